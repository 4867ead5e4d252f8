// Imports go down only, and the adapters never import each other.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

const ADAPTERS = ['github', 'git', 'store', 'sandbox', 'gateway', 'agents'];
const BELOW_DOORS = ['app', 'stack', ...ADAPTERS, 'core'];
const MAY_IMPORT = {
  cli: ['index.js', 'server', 'mcp', ...BELOW_DOORS],
  'index.ts': BELOW_DOORS,
  server: BELOW_DOORS,
  mcp: BELOW_DOORS,
  app: BELOW_DOORS,
  ...Object.fromEntries(ADAPTERS.map((adapter) => [adapter, ['core']])),
  sandbox: ['gateway', 'core'],
  stack: ['git', 'core'],
  core: [],
  // It starts a Redis. Of GitHub it must know nothing that the client knows.
  playground: ['store'],
};
const DEMO_COMMANDS = [join('cli', 'demo.ts'), join('cli', 'playground.ts')];
const IMPURE = /^(node:(?!crypto$|zlib$|util$|path\/posix$)|execa$|ioredis$|bullmq$|probot$|dockerode$|@octokit\/)/;

function isAllowed(file, specifier) {
  const [from] = file.split(sep);
  if (!specifier.startsWith('.')) return from !== 'core' || !IMPURE.test(specifier);
  const [to] = join(dirname(file), specifier).split(sep);
  return to === from || MAY_IMPORT[from].includes(to) || (to === 'playground' && DEMO_COMMANDS.includes(file));
}

for (const file of readdirSync('src', { recursive: true }).filter((path) => path.endsWith('.ts'))) {
  for (const [, specifier] of readFileSync(join('src', file), 'utf8').matchAll(
    /(?:from |^import |import\()'([^']+)'/gm,
  )) {
    if (isAllowed(file, specifier)) continue;
    console.error(`src/${file} may not import ${specifier}. See docs/architecture.md.`);
    process.exitCode = 1;
  }
}
