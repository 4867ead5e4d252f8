import { CENTRAL, JAVA_FILES, JAVA_SOURCE, publishCentral } from '../maven-central.js';
import type { Publish } from '../project.js';

/** The versions that Debian 12 has. */
const PLUGINS = Object.entries({ compiler: '3.10.1', resources: '3.3.0', surefire: '2.22.3' }).map(
  ([name, version]) => `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version></plugin>`,
);

export const publish: Publish = async (hosts) => {
  publishCentral(hosts);
  return {
    files: {
      ...JAVA_FILES,
      '.gitignore': 'target/\n',
      'pom.xml': `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>acme</groupId><artifactId>shop</artifactId><version>1.0</version>
  <properties><maven.compiler.release>21</maven.compiler.release></properties>
  <dependencies>
    <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency>
  </dependencies>
  <build><plugins>${PLUGINS.join('')}</plugins></build>
</project>
`,
    },
    source: JAVA_SOURCE,
    verify: 'mvn -B test',
    downloads: [`${CENTRAL}/junit/junit/4.13.2/junit-4.13.2.jar`],
  };
};
