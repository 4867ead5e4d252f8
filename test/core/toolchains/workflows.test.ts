// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are GitHub's expressions.
import { describe, expect, test } from '@jest/globals';
import { stringify } from 'yaml';
import { installsOf } from '../../../src/core/toolchains/installs.js';
import { commandsOf, filesOf, recipeOf } from './files.js';

const CI = '.github/workflows/ci.yml';
const SCRIPTS = {
  test: 'jest',
  lint: 'eslint .',
  build: 'tsc',
  e2e: 'jest --config e2e.js',
  ship: 'npm run build && npm publish',
};
const NODE = {
  'package.json': JSON.stringify({ scripts: SCRIPTS, devDependencies: { jest: '30' } }),
  'package-lock.json': '{}',
};
const job = (steps, more = {}) => ({
  'runs-on': 'ubuntu-latest',
  ...more,
  steps: steps.map((step) => (typeof step === 'string' ? { run: step } : step)),
});
const workflow = (jobs, more = {}) => stringify({ on: 'pull_request', ...more, jobs });
const project = (jobs, more = {}) => ({ ...NODE, [CI]: workflow(jobs, more) });
const verifyOf = async (files) => (await commandsOf(files)).verify;
const setupNode = (version) => ({ uses: 'actions/setup-node@v4', with: { 'node-version': version } });

describe('which workflows count', () => {
  test.each([
    ['pull_request', true],
    [['push', 'pull_request'], true],
    ['push', true],
    [{ pull_request: null }, true],
    [{ pull_request: { branches: ['ma*'] } }, true],
    [{ pull_request: { branches: ['release/**'] } }, false],
    [{ pull_request: { branches: ['**', '!main'] } }, false],
    [{ pull_request: { types: ['closed'] } }, false],
    [{ push: { branches: 'main' } }, false],
    [{ push: { tags: ['v*'] } }, false],
    [['release', 'schedule', 'workflow_dispatch', 'pull_request_target'], false],
  ])('on: %j', async (on, counts) => {
    const verify = await verifyOf(project({ style: job(['npm run lint']) }, { on }));
    expect(verify).toEqual(counts ? ['npm run lint', 'npm test'] : ['npm test']);
  });

  test.each([
    ['broken YAML', 'on: [pull_request\njobs:', 'Flow sequence'],
    ['steps that are no list', 'on: pull_request\njobs:\n  a:\n    steps: lint', 'jobs.a.steps is not valid'],
    ['nothing', '', 'its top level is not valid'],
    ['aliases that multiply', `a: &a [x]\nb: &b [${'*a,'.repeat(99)}]\nc: [${'*b,'.repeat(99)}]`, 'alias'],
    ['an alias in itself', 'on: push\njobs:\n  a:\n    runs-on: &a [*a]', 'circular'],
    ['more than any workflow has', '#'.repeat(600_000), 'larger than 512 KiB'],
  ])('one with %s is reported, and the manifests decide', async (_, text, why) => {
    const { verify, problems } = await recipeOf({ ...NODE, [CI]: text });
    expect(verify.map(({ text }) => text)).toEqual(['npm test']);
    expect(problems).toEqual([expect.stringMatching(new RegExp(`^\`${CI}\` could not be read.*${why}`))]);
  });

  test('a job on macOS counts only where none is on Linux', async () => {
    const mac = job(['npm run lint'], { 'runs-on': 'macos-latest' });
    expect(await verifyOf(project({ mac }))).toEqual(['npm run lint', 'npm test']);
    expect(await verifyOf(project({ mac, linux: job(['npm test']) }))).toEqual(['npm test']);
  });

  test('one saved on Windows reads the same', async () => {
    const files = project({ all: job(['npm ci', 'npm run lint\nnpm test']) });
    const saved = Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
    expect(await recipeOf(Object.fromEntries(saved))).toEqual(await recipeOf(files));
  });
});

describe('which steps are run', () => {
  test("CI's install is the setup, the tests must pass on the base, and the rest may be left out", async () => {
    const files = project({
      test: job(['npm ci --legacy-peer-deps && npm run build', 'node -v\nnpm test', 'npx codecov']),
      lint: job(['npm ci', 'npm run lint']),
    });
    const { setup, verify } = await recipeOf(files);
    expect(setup).toMatchObject([{ text: 'npm ci --legacy-peer-deps', from: CI }]);
    expect(verify).toMatchObject([
      { text: 'npm run lint', optional: true, kind: 'lint', from: CI },
      { text: 'npm run build', optional: true, kind: undefined },
      { text: 'npm test', optional: false, kind: 'test' },
    ]);
  });

  test.each([
    'npm publish',
    'npm run ship',
    'npx semantic-release',
    './scripts/deploy.sh staging',
    'node scripts/release.js',
    'make deploy',
    'git push origin HEAD',
    'if true; then twine upload dist/*; fi',
    'npx --yes vercel@latest --prod',
    'uv run twine upload dist/*',
    'dotnet nuget push a.nupkg',
    './gradlew publishToSonatype',
    'make docker-push',
    'aws s3 sync dist s3://site',
    { name: 'Deploy the preview', run: './up' },
    { run: 'npm run build', if: "github.event_name == 'push' && github.repository == 'acme/shop'" },
    { run: 'npm run build', if: "${{ startsWith(github.ref, 'refs/tags/') }}" },
    { run: 'npm run build', if: 'failure()' },
    { run: 'npm run build', if: "runner.os == 'Windows'" },
    { run: 'npm run build', 'continue-on-error': true },
    'echo "done" >> $GITHUB_STEP_SUMMARY',
    'sudo apt-get install -y lcov',
    'corepack enable',
    { run: 'npm i -g npm@$BEST', 'working-directory': '${{ runner.temp }}' },
  ])('%j is neither run nor listed', async (step) => {
    const { verify, leftOut } = await recipeOf(project({ all: job(['npm test', step]) }));
    expect([verify.map(({ text }) => text), leftOut]).toEqual([['npm test'], []]);
  });

  test.each([
    'cargo build --release',
    'npx jest test/release.test.js',
    'git diff --exit-code',
    `cargo fetch${' --flag'.repeat(60)} ./path`,
    'node scripts/check-release-notes.js',
    './gradlew assembleRelease',
    { name: 'Build Release', run: 'npm run build' },
    { run: 'npm run build', if: "github.base_ref == 'main' && needs.a.result == 'success'" },
    { run: 'npm run build', if: "contains(needs.a.outputs.folders, 'web')" },
    { run: 'npm run build', if: '!needs.a.outputs.skip' },
    'test -f dist/index.js',
    'for f in *.sh; do sh -n "$f"; done',
    { run: 'npm run build', if: "needs.changes.outputs.code == 'true'" },
    { run: 'npm run build', if: "github.repository_owner == 'acme' && !github.event.pull_request.draft" },
  ])('%j is run', async (step) => {
    expect(await verifyOf(project({ all: job(['npm test', step]) }))).toEqual(['npm test', step.run ?? step]);
  });

  test('nothing of a job that only deploys is run, and only the checks of one that releases', async () => {
    const jobs = { site: job(['npm run build'], { environment: 'live' }), release: job(['npm run lint', './up']) };
    expect(await verifyOf(project(jobs))).toEqual(['npm run lint', 'npm test']);
  });

  test.each([
    [{ run: 'npm run e2e', env: { KEY: '${{ secrets.KEY }}' } }, 'npm run e2e', 'needs a secret'],
    ['npm run e2e -- --key ${{ secrets["KEY"] }}', 'npm run e2e -- --key …', 'needs a secret'],
    ['npm run e2e -- --key "$TOKEN"', 'npm run e2e -- --key "$TOKEN"', 'needs a secret'],
    [
      'npx commitlint --from ${{ github.event.pull_request.base.sha }}',
      'npx commitlint --from …',
      'needs a value that only CI has',
    ],
    ['npx nx affected -t test', 'npx nx affected -t test', 'compares with a branch that a sandbox does not have'],
    ['source $VENV\npytest', 'source $VENV\npytest', 'needs a value that only CI has'],
    ['npm run lint || npm publish', 'npm run lint || npm publish', 'also releases or deploys'],
    ['docker compose run tests', 'docker compose run tests', 'needs Docker'],
    [{ run: 'Invoke-Pester', shell: 'pwsh' }, 'Invoke-Pester', 'is not written for bash'],
    [
      { uses: 'golangci/golangci-lint-action@v6' },
      'golangci/golangci-lint-action',
      'is an action, which only GitHub can run',
    ],
  ])('%j is left out and named', async (step, command, why) => {
    const recipe = await recipeOf(project({ all: job(['npm test', step], { env: { TOKEN: '${{ github.token }}' } }) }));
    expect(recipe).toMatchObject({ verify: [{ text: 'npm test' }], leftOut: [{ command, from: CI, why }] });
    expect(recipe.env).toEqual({});
  });

  test.each([
    [
      'a pipeline in named bash',
      { a: job([{ run: 'npm test | tee log', shell: 'bash' }]) },
      ['set -o pipefail; npm test | tee log'],
    ],
    [
      'a comparison after each generator',
      { a: job(['npm test', './a', 'git diff --quiet']), b: job(['./b', 'git diff --quiet']) },
      ['npm test', './a', 'git diff --quiet', './b', 'git diff --quiet'],
    ],
    [
      'the same command with other variables',
      { a: job(['npm test'], { env: { DB: 'a' } }), b: job(['npm test'], { env: { DB: 'b' } }) },
      ['export DB=a && npm test', 'export DB=b && npm test'],
    ],
    [
      'every shard',
      { a: job(['npx jest --part ${{ matrix.group }}'], { strategy: { matrix: { group: [1, 2] } } }) },
      ['npx jest --part 1', 'npx jest --part 2'],
    ],
    [
      'a folder that was put on the PATH',
      { a: job(['echo "$PWD/bin" >> $GITHUB_PATH', 'npm test']) },
      ['export PATH="$PWD/bin:$PATH" && npm test'],
    ],
    [
      'a checkout in a folder',
      { a: job([{ uses: 'actions/checkout@v5', with: { path: 'src/app' } }, 'cd src/app && npm test']) },
      ['npm test'],
    ],
    [
      'the tests of a job with an environment',
      { a: job(['npm run lint', 'npm test', './up'], { environment: 'qa' }) },
      ['npm run lint', 'npm test'],
    ],
  ])('verify keeps %s', async (_, jobs, verify) => {
    expect(await verifyOf(project(jobs))).toEqual(verify);
  });

  test.each([
    [['pip install flake8 pytest\nif [ -f r.txt ]; then pip install -r r.txt; fi', 'flake8 .', 'pytest'], 'pytest'],
    [['bin/rails db:test:prepare', 'bundle exec rspec'], 'bundle exec rspec'],
    [
      [
        { run: 'tox', env: { TOXENV: 'lint' } },
        { run: 'tox', env: { TOXENV: 'py312' } },
      ],
      'export TOXENV=py312 && tox',
    ],
    [['mvn -B verify sonar:sonar'], 'mvn -B verify'],
  ])('of %j the main tests are %s, and no install is a check', async (steps, text) => {
    const { verify } = await recipeOf({ [CI]: workflow({ all: job(steps) }) });
    expect(verify.filter(({ optional }) => !optional)).toMatchObject([{ text }]);
    expect(verify.filter((command) => command.text.includes('install'))).toEqual([]);
  });

  test('a job that commits its fixes is no check', async () => {
    const fix = job(['npm run lint -- --fix', { uses: 'autofix-ci/action@v1' }]);
    expect(await verifyOf(project({ fix }))).toEqual(['npm test']);
  });

  test.each([
    [{ uses: 'actions/setup-node@v4', with: { 'node-version': 'lts/*' } }, 'node', '24'],
    [{ uses: 'actions/setup-node@v4', with: { 'node-version-file': 'tools/version' } }, 'node', '20.1.0'],
    [{ uses: 'pnpm/setup@v1', with: { runtime: 'node@26' } }, 'node', '26'],
    [{ uses: 'acme/setup@v1', with: { 'python-version': '3.9\n3.13\n' } }, 'python', '3.13'],
    [{ uses: 'dtolnay/rust-toolchain@1.80.0' }, 'rust', '1.80.0'],
  ])('%j names %s %s', async (step, name, version) => {
    const { tools } = await recipeOf({ ...project({ all: job([step, 'npm test']) }), 'tools/version': 'v20.1.0' });
    expect(tools).toMatchObject([{ name, version }]);
  });

  test('a job that swaps a dependency does not spoil the checkout of the others', async () => {
    const jobs = { old: job(['npm ci', 'npm i typescript@4', 'npx tsc']), test: job(['npm ci', 'npm test']) };
    expect(await recipeOf(project(jobs))).toMatchObject({
      verify: [{ text: 'npm test' }],
      leftOut: [{ command: 'npx tsc' }],
    });
  });

  test('the unit tests are the ones that must pass, wherever they stand, and all shards of them', async () => {
    const { verify } = await recipeOf(project({ a: job(['npm run e2e']), b: job(['npx jest --shard=1/4']) }));
    expect(verify).toMatchObject([
      { text: 'npx jest', optional: false },
      { text: 'npm run e2e', optional: true },
    ]);
  });

  test('folders and variables are kept, as text that an agent can copy and a snapshot can hold', async () => {
    const web = job(['npm ci', { run: 'npm test', env: { SAY: 'it\'s "$(x)"', PATH: '/x' } }], {
      defaults: { run: { 'working-directory': './web/' } },
    });
    const api = job(['cd api && go test ./...'], { env: { DATA: '${{ github.workspace }}/data' } });
    const files = {
      'web/package.json': NODE['package.json'],
      'api/go.mod': 'module api',
      [CI]: workflow({ web, api }, { env: { TZ: 'UTC', RETRIES: 2 } }),
    };
    const { setup, verify } = await commandsOf(files);
    expect(setup).toEqual(['cd api && go mod download', 'cd web && npm ci']);
    expect(verify).toEqual([
      'cd web && export SAY="it\'s \\"\\$(x)\\"" && npm test',
      'cd api && export DATA="${GITHUB_WORKSPACE}/data" && go test ./...',
    ]);
    expect((await recipeOf(files)).env).toEqual({ TZ: 'UTC', RETRIES: '2' });
    expect((await installsOf(setup, {}, filesOf(files))).commands).toEqual(setup);
  });

  test("local actions and workflows are followed, and another repository's is known by its inputs", async () => {
    const files = {
      ...project({
        own: { uses: './.github/workflows/run.yml', with: { script: 'build' } },
        theirs: { uses: 'acme/shared/.github/workflows/node.yml@v1', with: { lint: true, other: 'x' } },
      }),
      '.github/workflows/run.yml': workflow(
        { run: job([{ uses: './.github/setup' }, 'npm run ${{ inputs.script }}']) },
        { on: { workflow_call: { inputs: { script: { type: 'string' } } } } },
      ),
      '.github/setup/action.yml': stringify({
        inputs: { node: { default: 20 } },
        runs: { using: 'composite', steps: [setupNode('${{ inputs.node }}'), { uses: './.github/setup' }] },
      }),
    };
    expect(await recipeOf(files)).toMatchObject({
      verify: [{ text: 'npm run lint' }, { text: 'npm run build' }, { text: 'npm test' }],
      tools: [{ name: 'node', version: '20', from: '.github/workflows/run.yml' }],
      leftOut: [{ command: 'acme/shared/.github/workflows/node.yml' }],
    });
  });
});

describe('a matrix', () => {
  test.each([
    [{ os: ['windows-latest', 'ubuntu-latest'], node: [18, 22, 26] }, {}, '22'],
    [{ os: ['ubuntu-latest'], node: [14, 26] }, {}, '26'],
    [{ os: ['ubuntu-latest'], node: [18, 22, 24] }, { '.nvmrc': 'v18.20.1\n' }, '18'],
    [{ os: ['ubuntu-latest'], node: [20, 22], exclude: [{ node: 22 }] }, {}, '20'],
    [{ os: ['ubuntu-latest'], node: [20], include: [{ os: 'ubuntu-latest', node: 24, risky: true }] }, {}, '20'],
    [
      {
        include: [
          { os: 'macos-14', node: 24 },
          { os: 'ubuntu-22.04', node: 18 },
        ],
      },
      {},
      '18',
    ],
    [{ os: ['ubuntu-latest'], node: '${{ fromJSON(\'["20", "22"]\') }}' }, {}, '22'],
  ])('%j with %j gives one entry, on Node %s', async (matrix, files, version) => {
    const more = {
      'runs-on': '${{ matrix.os }}',
      'continue-on-error': '${{ matrix.risky == true }}',
      strategy: { matrix },
    };
    const steps = [setupNode('${{ matrix.node }}'), 'npm test -- --node=${{ matrix.node }}'];
    expect(await recipeOf({ ...project({ test: job(steps, more) }), ...files })).toMatchObject({
      verify: [{ text: `npm test -- --node=${version}` }],
      tools: [{ name: 'node', version }],
    });
  });
});

test('a matrix of commands or of folders has each of them run, on one version', async () => {
  const run = { run: 'npm run "$SCRIPT"', env: { SCRIPT: '${{ matrix.script }}' } };
  const files = project({
    scripts: job([run], { strategy: { matrix: { node: [20, 22], script: ['lint', 'test'] } } }),
    folders: job(['cd tools/${{ matrix.tool }} && make'], {
      strategy: { matrix: { tool: ['a', 'b'], mode: ['x', 'y'] } },
    }),
  });
  expect(await verifyOf({ ...files, 'tools/a/Makefile': '', 'tools/b/Makefile': '' })).toEqual([
    'npm run lint',
    'npm run test',
    'cd tools/a && make',
    'cd tools/b && make',
  ]);
});

describe('services', () => {
  const db = { image: 'postgres:17', ports: ['5433:5432'], env: { POSTGRES_PASSWORD: 'test' } };
  const files = project({
    test: job([{ run: 'npm test', env: { PORT: '${{ job.services.db.ports[5432] }}' } }], { services: { db } }),
    e2e: job(['npm run e2e'], { services: { cache: 'redis', odd: { image: '${{ vars.IMAGE }}' } } }),
  });

  test('come from the jobs, and only those of the main tests must start', async () => {
    const { services, verify } = await recipeOf(files);
    expect(services).toEqual({
      db: { image: 'postgres:17', port: 5432, publishedPort: 5433, env: db.env, from: CI, optional: false },
      cache: { image: 'redis:latest', port: 6379, env: {}, from: CI, optional: true },
    });
    expect(verify[0].text).toBe('export PORT=5433 && npm test');
  });

  test('and all else but versions are not taken from CI where the settings list their own checks', async () => {
    const withVersion = project({
      test: job([setupNode(20), 'npm i', 'npm test'], { services: { db }, env: { A: 'b' } }),
    });
    expect(await recipeOf(withVersion, { verify: ['npm run mine'] })).toEqual({
      tools: [{ name: 'node', version: '20', from: CI }],
      env: {},
      services: {},
      setup: [{ text: 'npm ci', from: 'package.json', optional: true }],
      verify: [{ text: 'npm run mine' }],
      leftOut: [],
      problems: [],
      lacksVerify: false,
    });
  });
});

test('a project without workflows is read from its .travis.yml', async () => {
  const travis = {
    node_js: ['12', '14'],
    services: ['mongodb', 'docker'],
    env: { global: ['PORT=3000 NAME="two words"', { secure: 'x' }] },
    script: ['npm run lint', 'npm test'],
    deploy: { script: 'npm run build' },
  };
  expect(await recipeOf({ ...NODE, '.travis.yml': stringify(travis) })).toMatchObject({
    tools: [{ name: 'node', version: '14', from: '.travis.yml' }],
    env: { PORT: '3000', NAME: 'two words' },
    services: { mongodb: { image: 'mongo:latest', port: 27_017 } },
    verify: [{ text: 'npm run lint' }, { text: 'npm test' }],
  });
});
