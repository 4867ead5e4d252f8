import { expect, test } from '@jest/globals';
import { goModulesOf } from '../../src/core/go-modules.js';
import { requireKnownModule } from '../../src/gateway/packages/go-proxy.js';
import { parseRegistry, Registries } from '../../src/gateway/packages/registries.js';

const FILES: Record<string, string> = {
  'go.mod': [
    'module example.com/shop',
    'go 1.24',
    'require example.com/Lib v1.2.0',
    'require (',
    '\t"example.com/quoted" v0.1.0 // indirect',
    '\t// example.invalid/dropped v1.0.0',
    ')',
    'replace example.com/old => example.com/fork v1.0.1',
  ].join('\r\n'),
  'tools/go.sum': 'example.com/deep/v2 v2.0.0/go.mod h1:AA//A=\nexample.com/last v1.0.0 h1:AAA=',
  'README.md': 'example.invalid/mentioned v1.0.0',
};
const goModules = await goModulesOf({ paths: Object.keys(FILES), read: async (path) => FILES[path] });
const registries = new Registries([parseRegistry('proxy.golang.org/listed.example')]);
const check = (url: string) => () =>
  requireKnownModule(new URL(`https://${url}`), { labels: {}, repositories: {}, sources: { goModules } }, registries);

test("a project's modules are those that its go.mod and go.sum files name", async () => {
  expect(goModules).toEqual(['Lib', 'quoted', 'fork', 'deep/v2', 'last'].map((name) => `example.com/${name}`));
  expect(await goModulesOf({ paths: ['package.json'], read: async () => '' })).toBeUndefined();
});

test.each([
  'proxy.golang.org/example.com/%21lib/@v/v1.3.0.zip',
  'proxy.golang.org/example.com/deep/v2/@latest',
  'proxy.golang.org/github.com/new/dependency/@v/v2.0.0+incompatible.mod',
  'proxy.golang.org/golang.org/toolchain/@v/v0.0.1-go1.24.0.linux-amd64.zip',
  'proxy.golang.org/listed.example/new/@v/list',
  'proxy.golang.org/sumdb/sum.golang.org/supported',
  'proxy.golang.org/sumdb/sum.golang.org/lookup/example.com/fork@v1.0.1',
  'sum.golang.org/lookup/listed.example/new@v1.0.0',
  'sum.golang.org/tile/8/0/x123/456.p/7',
])('%s is served', (url) => {
  expect(check(url)).not.toThrow();
});

test.each([
  'proxy.golang.org/example.invalid/secret/@v/list',
  'proxy.golang.org/example.com/fork/secret/@latest',
  'proxy.golang.org/github.com.example.invalid/secret/@latest',
  'proxy.golang.org/listed.example.invalid/secret/@latest',
  'proxy.golang.org/sumdb/sum.golang.org/lookup/example.invalid/secret@v1.0.0',
  'proxy.golang.org/sumdb/example.invalid/lookup/github.com/a/b@v1.0.0',
  'sum.golang.org/lookup/example.invalid/secret@v1.0.0',
  'proxy.golang.org/example.invalid/secret',
])('%s is refused', (url) => {
  expect(check(url)).toThrow('refuses');
});
