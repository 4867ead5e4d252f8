import { describe, expect, test } from '@jest/globals';
import type { Change, Task } from '../../../src/core/run.js';
import { as, block, scriptedBut, useWorkshop } from './runtime.js';

const workshop = useWorkshop();
type Shop = ReturnType<typeof workshop>;
const feedback = [{ id: 'review-1', source: 'review' as const, heading: 'ada', text: 'Add mail.' }];
const commit = (message: string) => `git add -A; git commit -qm '${message}'`;
const LEAK = 'echo mail > mail.js; echo SECRET > .env';

const carryOut = async (shop: Shop, task?: Task) => as('ready', await shop.run(shop.assign(task && { task }))).change;
const patches = (shop: Shop, { base, head }: Change) => shop.git(head, 'log', '-p', '--text', `${base}..${head}`);
const subjects = async (shop: Shop, { base, head }: Change) =>
  (await shop.git(head, 'log', '--reverse', '--format=%an: %s', `${base}..${head}`)).split('\n');

/** The change on a default branch that has moved, as the stack planner replays it. */
async function replayed(shop: Shop, { base, head }: Change, files: Record<string, string>): Promise<Change> {
  const onto = shop.commit(shop.base, files);
  shop.onGitHub('fetch', '-q', (await shop.newDisk().mirrorWith(shop.repository, [head])).directory, head);
  shop.onGitHub('cherry-pick', `${base}..${head}`);
  return { base: onto, head: shop.onGitHub('rev-parse', 'HEAD') };
}

describe('before the first push', () => {
  test.each([
    ['a file, in a fix round', LEAK, 'rm .env'],
    ['a line, in a fix round', "printf 'mail\\nSECRET\\n' > mail.js", 'echo mail > mail.js'],
    ['a file, within one step', `${LEAK}; ${commit('one')}; rm .env; ${commit('Drop SECRET')}`, ''],
    ['a file, without committing that', `${LEAK}; ${commit('one')}; rm .env`, ''],
    ['a file that had moved', `${LEAK}; ${commit('one')}; mv .env key`, 'rm key'],
  ])('what was removed is in no commit: %s', async (_, implement, fix) => {
    const shop = workshop(block('implement', implement) + block('review', '! git grep -q SECRET') + block('fix', fix));
    const { change, receipt } = as('ready', await shop.run());
    expect(await patches(shop, change)).not.toContain('SECRET');
    expect(await subjects(shop, change)).toEqual(['armature[bot]: feat: add a greeting']);
    expect(receipt.verify.commit).toBe(change.head);
  });

  test('guidance after a refused push runs a fixer, whose result lacks the refused commit', async () => {
    const shop = workshop(block('implement', LEAK) + block('fix', 'rm .env'));
    await carryOut(shop);
    shop.deps.commits = shop.newDisk();
    const { change } = as('ready', await shop.retry('Take the key out.'));
    expect(shop.steps()).toEqual(['implement', 'review', 'fix', 're-review']);
    expect(await patches(shop, change)).not.toContain('SECRET');
  });

  test('another worker can re-review a fix against a commit that has left the history', async () => {
    const diffs: string[] = [];
    const agent = scriptedBut(async ({ step, prompt }, box) => {
      if (step !== 're-review') return undefined;
      const [, range = ''] = /only the fix, (\w+\.\.\w+)/.exec(prompt)!;
      diffs.push((await box.run(['git', 'diff', range])).tail);
      return diffs.length === 1 ? { outcome: 'failed', detail: 'No report.' } : undefined;
    });
    const shop = workshop(block('implement', LEAK) + block('fix', 'rm .env'), { agent });
    await carryOut(shop);
    as('stopped', await shop.retry('Take the key out.'));
    shop.deps.commits = shop.newDisk();
    as('ready', await shop.retry());
    expect(diffs).toEqual([expect.stringContaining('-SECRET'), expect.stringContaining('-SECRET')]);
  });

  test('a fix on a new base reaches the commits that were replayed there', async () => {
    const shop = workshop(block('implement', LEAK) + block('fix', 'rm .env'));
    const change = await replayed(shop, await carryOut(shop), { 'test/env.sh': '! ls .env || false' });
    expect(await patches(shop, await carryOut(shop, { kind: 'verify', change }))).not.toContain('SECRET');
  });
});

describe('after a push', () => {
  const MAIL = block('implement', 'echo polling > mail.js');
  const PUSHED_AND_FIX = ['armature[bot]: feat: add a greeting', 'armature[bot]: fix: address feedback on the change'];

  async function pushed(body: string) {
    const shop = workshop(MAIL + body);
    const change = await carryOut(shop);
    await shop.push(change.head);
    return { shop, change };
  }

  test('a revision pushes nothing that it adds and removes again', async () => {
    const fix = `if [ -e .env ]; then rm .env; else ${LEAK}; fi`;
    const { shop, change } = await pushed(block('review', '! ls .env') + block('fix', fix));
    const revised = await carryOut(shop, { kind: 'revise', change, feedback });
    expect(await shop.git(revised.head, 'rev-parse', `${revised.head}^`)).toBe(change.head);
    expect(await patches(shop, revised)).not.toContain('SECRET');
  });

  test('a revision that undoes itself adds no commit', async () => {
    const fix = 'if [ -e .env ]; then rm .env; else echo SECRET > .env; fi';
    const { shop, change } = await pushed(block('review', '! ls .env') + block('fix', fix));
    expect(await carryOut(shop, { kind: 'revise', change, feedback })).toEqual(change);
  });

  test('guidance after a refused revision takes out the refused commit alone', async () => {
    const { shop, change } = await pushed(block('fix', `if [ -e .env ]; then rm .env; else ${LEAK}; fi`));
    await carryOut(shop, { kind: 'revise', change, feedback });
    const fixed = as('ready', await shop.retry('Take the key out.'));
    expect(await shop.git(fixed.change.head, 'rev-parse', `${fixed.change.head}^`)).toBe(change.head);
    expect(await patches(shop, fixed.change)).not.toContain('SECRET');
    expect(fixed.replies).toHaveLength(1);
  });

  test('guidance after a rejection runs a fixer on top of what was pushed', async () => {
    const { shop, change } = await pushed(block('fix', 'echo websockets > mail.js'));
    const { head } = as('ready', await shop.retry('Use websockets.')).change;
    expect(await shop.git(head, 'rev-parse', `${head}^`)).toBe(change.head);
    expect(await shop.git(head, 'show', `${head}:mail.js`)).toBe('websockets');
  });

  test('a commit counts as pushed when GitHub made it again to sign it', async () => {
    const { shop, change } = await pushed(block('fix', 'echo websockets > mail.js'));
    await shop.push(shop.onGitHub('commit-tree', '-p', change.base, '-m', 'Signed', `${change.head}^{tree}`));
    const { head } = as('ready', await shop.retry('Use websockets.')).change;
    expect(await shop.git(head, 'rev-parse', `${head}^`)).toBe(change.head);
  });

  test("a fix on a new base leaves the replays of pushed commits, and a person's commit", async () => {
    const { shop, change: built } = await pushed(block('fix', 'echo websockets | tee mail.js > theirs.txt'));
    const head = shop.commit(built.head, { 'theirs.txt': 'theirs\n' });
    await shop.push(head);
    const change = await replayed(shop, { ...built, head }, { 'test/mail.sh': 'grep websockets mail.js' });
    const fixed = await carryOut(shop, { kind: 'verify', change });
    expect(await shop.git(fixed.head, 'rev-parse', `${fixed.head}^`)).toBe(change.head);
  });

  test.each([
    ['beside the conflict', 'echo both > mail.js; echo SECRET > .env'],
    ['in the conflicting file', "printf 'both\\nSECRET\\n' > mail.js"],
  ])('what a resolver adds %s and a fix removes is in no commit', async (_, resolve) => {
    const fix = block('fix', 'rm -f .env; echo both > mail.js; touch fixed');
    const { shop, change } = await pushed(block('resolve', resolve) + block('review', '! git grep -q SECRET') + fix);
    const onto = shop.commit(shop.base, { 'mail.js': 'theirs\n' });
    const resolved = await carryOut(shop, { kind: 'resolve', change, onto });
    expect(await patches(shop, resolved)).not.toContain('SECRET');
    expect(await subjects(shop, resolved)).toEqual(PUSHED_AND_FIX);
  });

  test('what a resolver removes from commits that were never pushed is in no commit', async () => {
    const shop = workshop(block('implement', LEAK) + block('resolve', 'echo both > mail.js; git rm -qf .env'));
    const change = await carryOut(shop);
    const onto = shop.commit(shop.base, { 'mail.js': 'theirs\n' });
    expect(await patches(shop, await carryOut(shop, { kind: 'resolve', change, onto }))).not.toContain('SECRET');
  });
});
