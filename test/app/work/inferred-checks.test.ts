// Verify as a repository's CI has it, with real shells.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { stringify } from 'yaml';
import { renderReceipt } from '../../../src/core/work/receipt/render.js';
import { as, block, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
const scratch = mkdtempSync(join(tmpdir(), 'armature-inferred-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const WRITE = block('implement', 'echo a >b.txt');
const workflow = (...steps) => ({
  '.github/workflows/ci.yml': stringify({
    on: 'pull_request',
    jobs: { all: { steps: steps.map((step) => (typeof step === 'string' ? { run: step } : step)) } },
  }),
});
const inferring = (body: string, files) =>
  newRuntime(body, {
    settings: { verify: undefined },
    files: { 'test.sh': '', 'lint.sh': 'test ! -e untidy', ...files },
  });
const ran = ({ receipt }) => receipt.verify.commands.map(({ command }) => command);

test('a step that the change breaks gets a fix round', async () => {
  const body = block('implement', 'touch untidy b.txt') + block('fix', 'rm untidy');
  const runtime = inferring(body, workflow('sh lint.sh', 'sh test.sh'));
  const ready = as('ready', await runtime.run());
  expect([ran(ready), ready.receipt.rounds]).toEqual([['sh lint.sh', 'sh test.sh'], 1]);
  expect(runtime.sandboxes.map(({ step }) => step)).not.toContain('base');
});

test('a step that is red on the base or needs a secret is left out, and the receipt names it', async () => {
  const secret = { run: 'sh e2e.sh', env: { KEY: ['$', '{{ secrets.KEY }}'].join('') } };
  const runtime = inferring(WRITE, { ...workflow('sh lint.sh', 'sh test.sh', 'no-such-checker', secret), untidy: '' });
  const ready = as('ready', await runtime.run());
  expect([ran(ready), ready.receipt.rounds]).toEqual([['sh test.sh'], 0]);
  const { body } = renderReceipt(ready.receipt, { item: 'acme/shop#1', costUsd: 0 });
  expect(body).toContain(
    '- `sh lint.sh`, from `.github/workflows/ci.yml`, was left out because it is red on the base.',
  );
  expect(body).toMatch(/`no-such-checker`.*because it needs the program `no-such-checker`/);
  expect(body).toMatch(/`sh e2e.sh`.*because it needs a secret/);
});

test('a red build whose output the tests need is still run, so that verify sees what the base saw', async () => {
  const files = {
    ...workflow('sh build.sh', 'sh test.sh'),
    'build.sh': 'touch built; false',
    'test.sh': 'test -e built',
  };
  expect(ran(as('ready', await inferring(WRITE, files).run()))).toEqual(['sh test.sh']);
});

test.each([
  ['is held to the tests in it', 'touch broken b.txt', 1],
  ['is not held to the linter in it', 'touch b.txt', 0],
])('where the test script is red only for its linter, a change %s', async (_, implement, rounds) => {
  const files = {
    'package.json': '{"scripts":{"test":"sh lint.sh && sh test.sh"}}',
    'test.sh': 'test ! -e broken',
    untidy: '',
  };
  const ready = as('ready', await inferring(block('implement', implement) + block('fix', 'rm broken'), files).run());
  expect([ran(ready), ready.receipt.rounds]).toEqual([[expect.stringMatching(/ sh test.sh$/)], rounds]);
  expect(ready.receipt.verify.gaps).toEqual([
    expect.stringMatching(/^`npm test`.*as a whole/),
    expect.stringMatching(/sh lint.sh`.*red on the base/),
  ]);
});

test('red tests on the base are never left out', async () => {
  const runtime = inferring(WRITE, { ...workflow('sh lint.sh', 'sh test.sh'), 'test.sh': 'false' });
  expect(await runtime.run()).toMatchObject({ cause: 'baseline', detail: expect.stringContaining('$ sh test.sh') });
  expect(runtime.steps()).toEqual([]);
});

test.each([
  ['is red there too, and costs no round', { untidy: '' }, 0],
  ['is green there, and the change is held to it', {}, 1],
])('with no baseline, a failing step is tried on the base: it %s', async (_, files, rounds) => {
  const runtime = inferring(WRITE, { ...workflow('sh lint.sh', 'sh test.sh'), ...files });
  const change = { base: runtime.base, head: runtime.commit(runtime.base, { untidy: 'more', 'b.txt': '' }) };
  const brief = runtime.assign().brief;
  brief.item.body = block('fix', 'rm untidy');
  const ready = as('ready', await runtime.run(runtime.assign({ brief, task: { kind: 'verify', change } })));
  expect(ready.receipt.rounds).toBe(rounds);
  expect(ran(ready)).toEqual(rounds ? ['sh lint.sh', 'sh test.sh'] : ['sh test.sh']);
});

test('a retry does not pay an agent to fight what the sandbox lacks, unless a person says how', async () => {
  const runtime = inferring(block('implement', 'echo >test.sh'), {
    ...workflow('sh test.sh'),
    'test.sh': 'no-such-runner',
  });
  const stop = { cause: 'setup', headline: expect.stringContaining('lacks the program `no-such-runner`') };
  expect(await runtime.run()).toMatchObject(stop);
  expect(await runtime.retry()).toMatchObject(stop);
  expect(runtime.steps()).toEqual([]);
  as('ready', await runtime.retry('The name of the runner is a typo.'));
});

test.each([
  ['nothing that checks it', {}, ''],
  ['a workflow that cannot be read', { '.github/workflows/ci.yml': 'jobs: [' }, 'ci.yml` could not be read'],
  ['only checks that are red', { ...workflow('sh lint.sh'), untidy: '' }, 'sh lint.sh, from'],
])('code with %s stops before anything is spent, and a retry goes on unverified', async (_, files, detail) => {
  const runtime = inferring(WRITE, { 'main.c': '', ...files });
  expect(await runtime.run()).toMatchObject({ cause: 'unverified', detail: expect.stringContaining(detail) });
  expect(runtime.steps()).toEqual([]);
  expect(ran(as('ready', await runtime.retry()))).toEqual([]);
});

test("a registry's outage during verify is a wait, and no fix round", async () => {
  const outage = 'echo "Armature\'s gateway could not reach packages.example.com (ETIMEDOUT)."; false';
  const runtime = newRuntime(WRITE, { settings: { setup: [`[ ! -e b.txt ] || { ${outage}; }`] } });
  expect(await runtime.run()).toMatchObject({
    kind: 'wait',
    reason: expect.stringContaining('`packages.example.com`'),
  });
  expect(runtime.steps()).not.toContain('fix');
});

test('an install that fails while a snapshot is made is not run again', async () => {
  const count = join(scratch, 'installs');
  const settings = { setup: [`echo >>${count}; false`], lockFiles: ['a.txt'] };
  const runtime = newRuntime(WRITE, { settings });
  const { open } = runtime.deps.sandboxes;
  runtime.deps.sandboxes.open = async (spec) => {
    await spec.warmStart?.prepare(await open(spec));
    return open(spec);
  };
  expect(await runtime.run()).toMatchObject({ cause: 'setup' });
  expect(readFileSync(count, 'utf8')).toBe('\n');
});
