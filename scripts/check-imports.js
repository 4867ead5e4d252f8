// Imports go down only, the adapters never import each other, and no two exported types share a name.
// Biome checks for import cycles.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

const ADAPTERS = ['github', 'git', 'store', 'sandbox', 'gateway', 'agents'];
const BELOW_ENTRY_POINTS = ['app', 'stack', ...ADAPTERS, 'core'];
const MAY_IMPORT = {
  cli: ['index.js', 'server', 'mcp', ...BELOW_ENTRY_POINTS],
  'index.ts': BELOW_ENTRY_POINTS,
  server: BELOW_ENTRY_POINTS,
  mcp: BELOW_ENTRY_POINTS,
  app: BELOW_ENTRY_POINTS,
  ...Object.fromEntries(ADAPTERS.map((adapter) => [adapter, ['core']])),
  stack: ['git', 'core'],
  core: [],
  // It starts a Redis. Of GitHub it must know nothing that the client knows.
  playground: ['store'],
};
const DEMO_COMMANDS = [join('cli', 'demo.ts'), join('cli', 'playground.ts')];
const IMPURE = /^(node:(?!crypto$|zlib$|util$|path\/posix$)|execa$|ioredis$|bullmq$|probot$|dockerode$|@octokit\/)/;
const IMPORT = /(?:from |^import |import\()'([^']+)'/gm;
const EXPORTED_TYPE = /^export (?:default |declare |abstract |const )*(?:interface|type|class|enum) (\w+)/gm;

function isAllowed(file, specifier) {
  const [from] = file.split(sep);
  if (!specifier.startsWith('.')) return from !== 'core' || !IMPURE.test(specifier);
  const [to] = join(dirname(file), specifier).split(sep);
  return to === from || MAY_IMPORT[from].includes(to) || (to === 'playground' && DEMO_COMMANDS.includes(file));
}

function refuse(message) {
  console.error(message);
  process.exitCode = 1;
}

const exporters = new Map();
for (const file of readdirSync('src', { recursive: true }).filter((path) => path.endsWith('.ts'))) {
  const source = readFileSync(join('src', file), 'utf8');
  for (const [, specifier] of source.matchAll(IMPORT)) {
    if (!isAllowed(file, specifier)) refuse(`src/${file} may not import ${specifier}. See docs/architecture.md.`);
  }
  for (const [, name] of source.matchAll(EXPORTED_TYPE)) {
    const first = exporters.get(name) ?? file;
    if (first !== file) refuse(`src/${first} and src/${file} both export a type called ${name}. Rename one.`);
    exporters.set(name, first);
  }
}
