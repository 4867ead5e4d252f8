// Debian's Maven repository plays Maven Central.
import { existsSync, readFileSync } from 'node:fs';
import type { StandIn } from '../gateway/stand-in.js';
import { hash, requireDebian } from './project.js';

export const CENTRAL = 'https://repo.maven.apache.org/maven2';
const DEBIAN = '/usr/share/maven-repo';

export function publishCentral(hosts: StandIn) {
  const packages = 'junit4 libmaven-compiler-plugin-java libmaven-resources-plugin-java libsurefire-java';
  requireDebian(`${DEBIAN}/org/apache/maven/plugins/maven-surefire-plugin`, packages);
  hosts.fallback = ({ href }) => {
    const path = href.replace(CENTRAL, DEBIAN).replace(/\.sha1$/, '');
    if (!path.startsWith(DEBIAN) || !existsSync(path)) return undefined;
    return href.endsWith('.sha1') ? hash('sha1', readFileSync(path)) : readFileSync(path);
  };
}

export const JAVA_SOURCE = 'src/main/java/shop/Shop.java';
export const JAVA_FILES = {
  [JAVA_SOURCE]: 'package shop;\npublic record Shop(String name) { String greet() { return "Hello " + name; } }\n',
  'src/test/java/shop/ShopTest.java': `package shop;
public class ShopTest {
  @org.junit.Test public void greets() { org.junit.Assert.assertTrue(new Shop("Ada").greet().contains("Hello")); }
}
`,
};
