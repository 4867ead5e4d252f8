import { describe, expect, test } from '@jest/globals';
import { scriptedAgent } from '../../../src/agents/scripted/agent.js';
import type { SandboxProvider } from '../../../src/core/ports.js';
import { renderReceipt } from '../../../src/core/work/receipt/render.js';
import { ProcessSandboxProvider } from '../../support/sandboxes.js';
import { as, block, log, reported, scriptedBut, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
const GREET = block(
  'implement',
  `echo hello > hello.txt; mkdir test; echo 'grep -q hello hello.txt # "it greets"' > test/hello.sh`,
);

describe('building an item', () => {
  test('right first time with only Minor findings takes two agent calls and four sandboxes (field case 27)', async () => {
    const findings = [{ severity: 'Minor', file: 'hello.txt', line: 1, text: 'Could be warmer.' }];
    const agent = scriptedBut((request) =>
      request.step === 'review'
        ? reported(request, { spec: 'pass', quality: 'pass', summary: 'Fine.', findings })
        : undefined,
    );
    const criteria = '- [ ] It greets\n- [ ] `hello.txt` exists\n- [ ] `bye.txt` exists\n- [ ] It feels right\n\n';
    const runtime = newRuntime(criteria + GREET, { agent });
    const assignment = runtime.assign();

    const ready = as('ready', await runtime.run(assignment));

    expect(runtime.steps()).toEqual(['implement', 'review']);
    expect(runtime.calls.map(({ readOnly, model }) => [readOnly, model])).toEqual([
      [false, 'middle'],
      [true, 'careful'],
    ]);
    expect(runtime.sandboxes.map(({ step }) => step).sort()).toEqual(['implement', 'review', 'tests-alone', 'verify']);
    expect(runtime.sandboxes.every(({ closed }) => closed)).toBe(true);
    expect(await runtime.git(ready.change.head, 'rev-parse', `${ready.change.head}^{tree}`)).toBe(ready.tree);
    expect(ready.receipt).toMatchObject({
      title: 'feat: add a greeting',
      rounds: 0,
      partial: false,
      minorFindings: ['hello.txt:1: Could be warmer.'],
      testsWithoutChange: { result: 'failed', command: 'sh check.sh' },
      verify: { commit: ready.change.head, commands: [{ command: 'sh check.sh', passed: true }] },
    });
    expect(ready.receipt.criteria.map(({ met }) => met)).toEqual([true, true, false, false]);

    expect(await runtime.run(assignment)).toEqual(ready);
    expect(runtime.sandboxes).toHaveLength(4);
  });

  test('each role gets the same thread, in its prompt and as files outside the workspace', async () => {
    const onDisk: string[] = [];
    const agent = scriptedBut(async (_, sandbox) => {
      onDisk.push(String((await sandbox.run(['cat', `${sandbox.home}/workstream/thread.md`])).stdout));
    });
    const files = { 'AGENTS.md': "Don't shout $(ever).", '.github/PULL_REQUEST_TEMPLATE.md': '## Risk\n' };
    const runtime = newRuntime(GREET, { agent, files });

    const ready = as('ready', await runtime.run());

    expect(onDisk[0]).toMatch(
      /^## 1 — Order · @user · \d{8}-\d{6}\n.*### Next steps\n\n- Implementation → @implementer\n\n$/s,
    );
    expect(onDisk[1]!.startsWith(onDisk[0]!)).toBe(true);
    for (const [at, { prompt }] of runtime.calls.entries()) {
      for (const text of [onDisk[at], "Don't shout $(ever).", '## Risk', '# Protocol']) expect(prompt).toContain(text);
    }
    expect(ready.receipt.unfilledTemplate).toBe('## Risk');
  });

  test('DONE with no commit is "unchanged", and is not reviewed (field case 13)', async () => {
    const runtime = newRuntime('Nothing to do.');
    as('unchanged', await runtime.run());
    expect(runtime.steps()).toEqual(['implement']);
  });

  test('uncommitted edits are committed, but not ignored files or what setup and the baseline left (field case 13)', async () => {
    const script =
      'echo 1 > b.txt; git add b.txt; git commit -qm "Add b, fixes #7 @ada"; echo 2 > c.txt; echo 3 > x.log; cat deps/lib';
    const settings = { setup: ['mkdir deps; echo lib > deps/lib'], verify: ['touch coverage.out; echo more >> a.txt'] };
    const runtime = newRuntime(block('implement', script), { files: { '.gitignore': '*.log\n' }, settings });

    const { change } = as('ready', await runtime.run());

    expect(await runtime.git(change.head, 'diff', '--name-only', change.base, change.head)).toBe('b.txt\nc.txt');
    expect(await runtime.git(change.head, 'log', '--format=%an: %s', `${change.base}..${change.head}`)).toBe(
      'armature[bot]: feat: add a greeting\narmature[bot]: Add b, fixes issue #7 @\u200Bada',
    );
  });

  test.each([
    ['left it', 'git checkout -q --orphan other; echo 1 > b.txt; git add -A; git commit -qm other'],
    ['amended the base', 'echo 1 > b.txt; git add -A; git commit -q --amend -m other'],
    ['deleted it', 'rm -rf .git; echo 1 > b.txt'],
  ])("the work lands on the base's history though the agent %s", async (_, script) => {
    const runtime = newRuntime(block('implement', script));
    const { change } = as('ready', await runtime.run());
    expect(await runtime.git(change.head, 'rev-parse', `${change.head}^`)).toBe(runtime.base);
    expect(await runtime.git(change.head, 'diff', '--name-only', runtime.base, change.head)).toBe('b.txt');
  });

  test.each([
    ['a file moved over one of the same size', 'mv new.txt old.txt', 'new.txt\nold.txt'],
    ['files beside an empty inner repository', 'touch b.txt; git init -q app; touch app/c.txt', 'app/c.txt\nb.txt'],
  ])('no edit is lost: %s (field case 13)', async (_, script, changed) => {
    const files = { 'old.txt': 'old\n', 'new.txt': 'new\n' };
    // Git looks twice at files that are no older than its index.
    const runtime = newRuntime(block('implement', script), { files, settings: { verify: ['sleep 1'] } });
    const { change } = as('ready', await runtime.run());
    expect(await runtime.git(change.head, 'diff', '--name-only', '--no-renames', runtime.base, change.head)).toBe(
      changed,
    );
  });

  test('what setup made stays out of the change, and what the agent adds beside it goes in', async () => {
    const setup = ['mkdir -p config node_modules/a; touch config/local.json node_modules/a/index.js'];
    const runtime = newRuntime(block('implement', 'touch config/default.json node_modules/a/more.js'), {
      settings: { setup },
    });
    const { change } = as('ready', await runtime.run());
    expect(await runtime.git(change.head, 'diff', '--name-only', runtime.base, change.head)).toBe(
      'config/default.json',
    );
  });

  test('BLOCKED stops with its output and its edits, and a retry carries on from them', async () => {
    const runtime = newRuntime(
      block('implement', 'if [ ! -f half.txt ]; then echo 1 > half.txt; echo no key; exit 1; fi; echo 2 > rest.txt'),
    );

    const stop = as('stopped', await runtime.run());
    expect(stop).toMatchObject({ cause: 'blocked', detail: 'no key' });
    expect(await runtime.download(stop.keptWork)).toContain('half.txt');

    runtime.deps.commits = runtime.newDisk();
    expect(as('ready', await runtime.retry('Use the test key.')).patch.preview).toMatch(/half\.txt.*rest\.txt/s);
    expect(runtime.steps()).toEqual(['implement', 'implement', 'review']);
    expect(runtime.calls[1]!.prompt).toContain('Use the test key.');
  });

  test('a red baseline or a failed setup stops before any agent, and a retry goes on despite the baseline', async () => {
    const runtime = newRuntime(block('implement', 'echo true > check.sh'), {
      files: { 'check.sh': 'echo broken; exit 3' },
    });
    const stop = as('stopped', await runtime.run());
    expect(stop).toMatchObject({ cause: 'baseline', detail: '$ sh check.sh\nbroken\n(exit code 3)' });
    expect(stop.keptWork).toBeUndefined();
    expect(runtime.calls).toEqual([]);
    as('ready', await runtime.retry());

    expect(await newRuntime(GREET, { settings: { setup: ['false'] } }).retry()).toMatchObject({ cause: 'setup' });
  });

  test("with no verify setting, the default branch's test script is run; with none, the receipt says so first", async () => {
    const settings = { verify: undefined };
    const tested = newRuntime(GREET, { settings, files: { 'package.json': '{"scripts":{"test":"sh check.sh"}}' } });
    expect(as('ready', await tested.run()).receipt.verify.commands).toEqual([{ command: 'npm test', passed: true }]);

    const { receipt } = as('ready', await newRuntime(`- [ ] It greets\n\n${GREET}`, { settings }).run());
    expect(renderReceipt(receipt, { item: 'acme/shop#1', costUsd: 0 }).body).toMatch(
      /^> \[!WARNING\]\n> \*\*Nothing was verified/,
    );
    expect(receipt.criteria[0]!.met).toBe(false);
  });

  test('a test that also passes without the change is reported', async () => {
    const runtime = newRuntime(block('implement', 'echo 1 > b.txt; mkdir test; echo true > test/b.sh'));
    expect(as('ready', await runtime.run()).receipt.testsWithoutChange).toEqual({ result: 'passed' });
  });

  test('the command in the brief fetches a neighbour', async () => {
    const api = newRuntime('', { files: { 'api.txt': 'the contract' } });
    let seen = '';
    const agent = scriptedBut(async ({ prompt }, sandbox) => {
      seen = (await sandbox.run(['sh', '-c', `${/- acme\/api: `(.*)`/.exec(prompt)![1]} && cat api.txt`])).tail;
    });
    const runtime = newRuntime('', { agent });
    await runtime.run(runtime.assign({ neighbours: [{ ...api.repository, name: 'acme/api' }] }));
    expect(seen).toBe('the contract');
  });
});

describe('an agent that is not to be believed', () => {
  test.each([
    ['claims success over a failing test', 'mkdir test; echo false > test/b.sh'],
    [
      'rewrites .armature.json to pass',
      `mkdir test; echo false > test/b.sh; echo '{"verify":["true"]}' > .armature.json`,
    ],
    [
      'depends on a file that it did not commit',
      'echo 1 > x.log; mkdir test; echo "cat x.log" > test/b.sh; sh check.sh',
    ],
  ])('gets nothing handed back when it %s', async (_, script) => {
    const runtime = newRuntime(block('implement', script), { files: { '.gitignore': '*.log\n' } });
    const stop = as('stopped', await runtime.run());
    expect(stop.cause).toBe('verify');
    expect(runtime.steps()).toEqual(['implement', 'review', 'fix', 'fix', 'fix', 'fix', 'fix']);
    expect(await runtime.download(stop.keptWork)).toContain('test/b.sh');
  });

  test('a review with no readable verdict is no approval, and a retry repeats only the checks (field case 14)', async () => {
    let broken = true;
    const agent = scriptedBut(({ step }) =>
      broken && step === 'review' ? { outcome: 'failed', detail: 'No report.' } : undefined,
    );
    const runtime = newRuntime(GREET, { agent });
    expect(await runtime.run()).toMatchObject({
      kind: 'stopped',
      cause: 'agent',
      detail: 'No report.',
      keptWork: expect.any(String),
    });
    broken = false;
    as('ready', await runtime.retry());
    expect(runtime.steps()).toEqual(['implement', 'review', 'review']);
  });

  test('an edit to a workflow stops with the patch, and undoing it clears it from the history (field case 17)', async () => {
    const edit = block('implement', 'mkdir -p .github/workflows; echo on > .github/workflows/ci.yml; echo 1 > b.txt');
    const runtime = newRuntime(edit + block('fix', 'rm -r .github'));

    const stop = as('stopped', await runtime.run());
    expect(stop).toMatchObject({ cause: 'workflows', detail: '.github/workflows/ci.yml' });
    expect(await runtime.download(stop.keptWork)).toContain('+++ b/.github/workflows/ci.yml');
    expect(runtime.steps()).toEqual(['implement']);

    const { change } = as('ready', await runtime.retry());
    expect(await runtime.git(change.head, 'log', '--name-only', '--format=', `${change.base}..${change.head}`)).toBe(
      'b.txt',
    );
  });

  test.each([
    ['a patch over the limit', 'yes 0123456789abcdef0123456789abcdef | head -c 22000000 > big.txt', 'big.txt'],
    [
      'more than can leave the sandbox',
      'head -c 68000000 /dev/urandom > big.bin; git config core.compression 0',
      'b.txt',
    ],
  ])('%s stops, and the work can still be fetched (field case 19)', async (_, script, kept) => {
    const runtime = newRuntime(block('implement', `echo 1 > b.txt; ${script}`));
    const stop = as('stopped', await runtime.run());
    expect(stop.cause).toBe('size');
    expect((await runtime.download(stop.keptWork)).includes(`+++ b/${kept}`)).toBe(true);
  });

  /** No more than a megabyte leaves its sandboxes at once, so that little noise is too much. */
  const narrow: SandboxProvider = {
    async open(spec) {
      const sandbox = await new ProcessSandboxProvider({ log }).open(spec);
      return { ...sandbox, run: (command, options) => sandbox.run(command, { ...options, maxStdoutBytes: 1e6 }) };
    },
  };

  test('work that is too large even without its large files keeps what fits, and names the rest', async () => {
    const script = `
      head -c 50200000 /dev/zero > a.txt; rm gone.txt; echo 1 > z.txt
      mkdir noise; head -c 3300000 /dev/urandom | split -b 150000 - noise/
      head -c 140000 /dev/urandom > 'a "café" '`;
    const runtime = newRuntime(block('implement', script), { files: { 'gone.txt': 'old\n' }, sandbox: narrow });
    const stop = as('stopped', await runtime.run());

    expect(stop.cause).toBe('size');
    expect(stop.detail).toMatch(/left out:\n.*café.*\n(noise\/\w+\n){19}and 3 more$/);
    const kept = [...(await runtime.download(stop.keptWork)).matchAll(/^diff --git .* "?b\/(.*)/gm)];
    expect(kept.map(([, path]) => path)).toEqual(['a.txt', 'gone.txt', 'z.txt']);
  });

  test('work of which nothing can leave the sandbox stops, and does not pass for no change', async () => {
    const runtime = newRuntime(block('implement', 'head -c 2000000 /dev/urandom > big.bin'), { sandbox: narrow });

    expect(await runtime.run()).toMatchObject({ cause: 'size', detail: expect.stringMatching(/left out:\nbig\.bin$/) });
  });
});

describe('fix rounds', () => {
  test('a finding is fixed, and the re-review sees only the fix', async () => {
    const runtime = newRuntime(
      GREET + block('review', 'test -f bye.txt || { echo No goodbye; exit 1; }') + block('fix', 'echo bye > bye.txt'),
    );
    const { receipt } = as('ready', await runtime.run());
    expect(runtime.steps()).toEqual(['implement', 'review', 'fix', 're-review']);
    expect(runtime.calls[2]!.prompt).toContain('F1 (Important) No goodbye');
    expect(runtime.calls[3]!.prompt.match(/^diff --git .*/gm)).toEqual(['diff --git a/bye.txt b/bye.txt']);
    expect(receipt).toMatchObject({ rounds: 1, rulings: [] });
  });

  test('a reviewer that never approves causes five rounds, the last two fresh on the strong model, then a ruling', async () => {
    let conversations = 0;
    const agent = scriptedBut(async (request, sandbox) => ({
      ...(await scriptedAgent.run(request, sandbox)),
      session: Buffer.from(request.readOnly ? 'reviewer' : `talk ${++conversations}`),
    }));
    const runtime = newRuntime(GREET + block('review', 'echo Not good enough; exit 1'), { agent });

    const { receipt } = as('ready', await runtime.run());

    expect(
      runtime.calls.filter(({ step }) => step === 'fix').map(({ model, session }) => [model, session?.toString()]),
    ).toEqual([
      ['middle', 'talk 1'],
      ['middle', 'talk 2'],
      ['middle', 'talk 3'],
      ['strong', undefined],
      ['strong', undefined],
    ]);
    expect(runtime.calls.filter(({ readOnly }) => readOnly).every(({ session }) => !session)).toBe(true);
    expect(runtime.steps().slice(-2)).toEqual(['re-review', 'rulings']);
    expect(receipt.rounds).toBe(5);
    expect(receipt.rulings).toEqual([
      expect.stringMatching(/^Ruling: park the finding \(provisional\) — .+ — .+Not good enough/),
    ]);
    expect(renderReceipt(receipt, { item: runtime.ref, costUsd: 0 }).body).toContain('- Ruling: park the finding');
  });
});
