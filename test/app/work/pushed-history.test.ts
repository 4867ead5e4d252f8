import { describe, expect, test } from '@jest/globals';
import type { Change, Task } from '../../../src/core/run.js';
import { as, block, scriptedBut, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
type Runtime = ReturnType<typeof newRuntime>;
const feedback = [{ id: 'review-1', source: 'review' as const, heading: 'ada', text: 'Add mail.' }];
const commit = (message: string) => `git add -A; git commit -qm '${message}'`;
const LEAK = 'echo mail > mail.js; echo SECRET > .env';

const carryOut = async (runtime: Runtime, task?: Task) =>
  as('ready', await runtime.run(runtime.assign(task && { task }))).change;
const patches = (runtime: Runtime, { base, head }: Change) =>
  runtime.git(head, 'log', '-p', '--text', `${base}..${head}`);
const subjects = async (runtime: Runtime, { base, head }: Change) =>
  (await runtime.git(head, 'log', '--reverse', '--format=%an: %s', `${base}..${head}`)).split('\n');

/** The change on a default branch that has moved, as the stack planner replays it. */
async function replayed(runtime: Runtime, { base, head }: Change, files: Record<string, string>): Promise<Change> {
  const onto = runtime.commit(runtime.base, files);
  runtime.onGitHub('fetch', '-q', (await runtime.newDisk().mirrorWith(runtime.repository, [head])).directory, head);
  runtime.onGitHub('cherry-pick', `${base}..${head}`);
  return { base: onto, head: runtime.onGitHub('rev-parse', 'HEAD') };
}

describe('before the first push', () => {
  test.each([
    ['a file, in a fix round', LEAK, 'rm .env'],
    ['a line, in a fix round', "printf 'mail\\nSECRET\\n' > mail.js", 'echo mail > mail.js'],
    ['a file, within one step', `${LEAK}; ${commit('one')}; rm .env; ${commit('Drop SECRET')}`, ''],
    ['a file, without committing that', `${LEAK}; ${commit('one')}; rm .env`, ''],
    ['a file that had moved', `${LEAK}; ${commit('one')}; mv .env key`, 'rm key'],
  ])('what was removed is in no commit: %s', async (_, implement, fix) => {
    const runtime = newRuntime(
      block('implement', implement) + block('review', '! git grep -q SECRET') + block('fix', fix),
    );
    const { change, receipt } = as('ready', await runtime.run());
    expect(await patches(runtime, change)).not.toContain('SECRET');
    expect(await subjects(runtime, change)).toEqual(['armature[bot]: feat: add a greeting']);
    expect(receipt.verify.commit).toBe(change.head);
  });

  test('guidance after a refused push runs a fixer, whose result lacks the refused commit', async () => {
    const runtime = newRuntime(block('implement', LEAK) + block('fix', 'rm .env'));
    await carryOut(runtime);
    runtime.deps.commits = runtime.newDisk();
    const { change } = as('ready', await runtime.retry('Take the key out.'));
    expect(runtime.steps()).toEqual(['implement', 'review', 'fix', 're-review']);
    expect(await patches(runtime, change)).not.toContain('SECRET');
  });

  test('another worker can re-review a fix against a commit that has left the history', async () => {
    const diffs: string[] = [];
    const agent = scriptedBut(async ({ step, prompt }, sandbox) => {
      if (step !== 're-review') return undefined;
      const [, range = ''] = /only the fix, (\w+\.\.\w+)/.exec(prompt)!;
      diffs.push((await sandbox.run(['git', 'diff', range])).tail);
      return diffs.length === 1 ? { outcome: 'failed', detail: 'No report.' } : undefined;
    });
    const runtime = newRuntime(block('implement', LEAK) + block('fix', 'rm .env'), { agent });
    await carryOut(runtime);
    as('stopped', await runtime.retry('Take the key out.'));
    runtime.deps.commits = runtime.newDisk();
    as('ready', await runtime.retry());
    expect(diffs).toEqual([expect.stringContaining('-SECRET'), expect.stringContaining('-SECRET')]);
  });

  test('a fix on a new base reaches the commits that were replayed there', async () => {
    const runtime = newRuntime(block('implement', LEAK) + block('fix', 'rm .env'));
    const change = await replayed(runtime, await carryOut(runtime), { 'test/env.sh': '! ls .env || false' });
    expect(await patches(runtime, await carryOut(runtime, { kind: 'verify', change }))).not.toContain('SECRET');
  });
});

describe('after a push', () => {
  const MAIL = block('implement', 'echo polling > mail.js');
  const PUSHED_AND_FIX = ['armature[bot]: feat: add a greeting', 'armature[bot]: fix: address feedback on the change'];

  async function pushed(body: string) {
    const runtime = newRuntime(MAIL + body);
    const change = await carryOut(runtime);
    await runtime.push(change.head);
    return { runtime, change };
  }

  test('a revision pushes nothing that it adds and removes again', async () => {
    const fix = `if [ -e .env ]; then rm .env; else ${LEAK}; fi`;
    const { runtime, change } = await pushed(block('review', '! ls .env') + block('fix', fix));
    const revised = await carryOut(runtime, { kind: 'revise', change, feedback });
    expect(await runtime.git(revised.head, 'rev-parse', `${revised.head}^`)).toBe(change.head);
    expect(await patches(runtime, revised)).not.toContain('SECRET');
  });

  test('a revision that undoes itself adds no commit', async () => {
    const fix = 'if [ -e .env ]; then rm .env; else echo SECRET > .env; fi';
    const { runtime, change } = await pushed(block('review', '! ls .env') + block('fix', fix));
    expect(await carryOut(runtime, { kind: 'revise', change, feedback })).toEqual(change);
  });

  test('guidance after a refused revision takes out the refused commit alone', async () => {
    const { runtime, change } = await pushed(block('fix', `if [ -e .env ]; then rm .env; else ${LEAK}; fi`));
    await carryOut(runtime, { kind: 'revise', change, feedback });
    const fixed = as('ready', await runtime.retry('Take the key out.'));
    expect(await runtime.git(fixed.change.head, 'rev-parse', `${fixed.change.head}^`)).toBe(change.head);
    expect(await patches(runtime, fixed.change)).not.toContain('SECRET');
    expect(fixed.replies).toHaveLength(1);
  });

  test('guidance after a rejection runs a fixer on top of what was pushed', async () => {
    const { runtime, change } = await pushed(block('fix', 'echo websockets > mail.js'));
    const { head } = as('ready', await runtime.retry('Use websockets.')).change;
    expect(await runtime.git(head, 'rev-parse', `${head}^`)).toBe(change.head);
    expect(await runtime.git(head, 'show', `${head}:mail.js`)).toBe('websockets');
  });

  test('a commit counts as pushed when GitHub made it again to sign it', async () => {
    const { runtime, change } = await pushed(block('fix', 'echo websockets > mail.js'));
    await runtime.push(runtime.onGitHub('commit-tree', '-p', change.base, '-m', 'Signed', `${change.head}^{tree}`));
    const { head } = as('ready', await runtime.retry('Use websockets.')).change;
    expect(await runtime.git(head, 'rev-parse', `${head}^`)).toBe(change.head);
  });

  test("a fix on a new base leaves the replays of pushed commits, and a person's commit", async () => {
    const { runtime, change: built } = await pushed(block('fix', 'echo websockets | tee mail.js > theirs.txt'));
    const head = runtime.commit(built.head, { 'theirs.txt': 'theirs\n' });
    await runtime.push(head);
    const change = await replayed(runtime, { ...built, head }, { 'test/mail.sh': 'grep websockets mail.js' });
    const fixed = await carryOut(runtime, { kind: 'verify', change });
    expect(await runtime.git(fixed.head, 'rev-parse', `${fixed.head}^`)).toBe(change.head);
  });

  test.each([
    ['beside the conflict', 'echo both > mail.js; echo SECRET > .env'],
    ['in the conflicting file', "printf 'both\\nSECRET\\n' > mail.js"],
  ])('what a resolver adds %s and a fix removes is in no commit', async (_, resolve) => {
    const fix = block('fix', 'rm -f .env; echo both > mail.js; touch fixed');
    const { runtime, change } = await pushed(block('resolve', resolve) + block('review', '! git grep -q SECRET') + fix);
    const onto = runtime.commit(runtime.base, { 'mail.js': 'theirs\n' });
    const resolved = await carryOut(runtime, { kind: 'resolve', change, onto });
    expect(await patches(runtime, resolved)).not.toContain('SECRET');
    expect(await subjects(runtime, resolved)).toEqual(PUSHED_AND_FIX);
  });

  test('what a resolver removes from commits that were never pushed is in no commit', async () => {
    const runtime = newRuntime(block('implement', LEAK) + block('resolve', 'echo both > mail.js; git rm -qf .env'));
    const change = await carryOut(runtime);
    const onto = runtime.commit(runtime.base, { 'mail.js': 'theirs\n' });
    expect(await patches(runtime, await carryOut(runtime, { kind: 'resolve', change, onto }))).not.toContain('SECRET');
  });
});
