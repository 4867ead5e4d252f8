import { describe, expect, test } from '@jest/globals';
import { as, block, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
const feedback = [
  { id: 'review-1', source: 'review', heading: 'ada', text: 'Say goodbye too.' },
  { id: 'check-2', source: 'check', heading: 'check "lint"', text: 'missing newline' },
] as const;

describe('revising a pull request', () => {
  test("one fix is re-reviewed and verified, keeps a person's commit, and carries the receipt on", async () => {
    const runtime = newRuntime(
      block('implement', 'echo hello > hello.txt') +
        block('fix', 'echo bye > bye.txt; git add -A; git commit -q --amend -m mine'),
    );
    const built = as('ready', await runtime.run());
    const change = {
      base: runtime.base,
      head: runtime.commit(runtime.base, { 'hello.txt': 'hello\n', '.github/workflows/ci.yml': 'on' }),
    };

    const revised = as(
      'ready',
      await runtime.run(runtime.assign({ task: { kind: 'revise', change, feedback: [...feedback] } })),
    );

    expect(runtime.steps()).toEqual(['implement', 'review', 'fix', 're-review']);
    expect(await runtime.git(revised.change.head, 'rev-parse', `${revised.change.head}^`)).toBe(change.head);
    expect(revised.replies).toEqual(
      feedback.map(({ id }) => ({ feedbackId: id, text: 'The fix script changed bye.txt.' })),
    );
    expect(revised.receipt).toMatchObject({ summary: built.receipt.summary, partial: false, rounds: 1 });
  });

  test('with no new commit and no earlier thread it is still ready, and the receipt says that it is partial', async () => {
    const runtime = newRuntime('');
    const change = { base: runtime.base, head: runtime.commit(runtime.base, { 'b.txt': '1' }) };
    const ready = as(
      'ready',
      await runtime.run(runtime.assign({ task: { kind: 'revise', change, feedback: [...feedback] } })),
    );
    expect(ready).toMatchObject({ change, receipt: { partial: true } });
    expect(ready.replies).toHaveLength(2);
  });
});

describe('verifying a replay', () => {
  test.each([
    ['true', [], false],
    ['test -f fixed', ['fix', 're-review'], true],
  ])('with the test "%s" it calls %j', async (check, steps, agentWrote) => {
    const runtime = newRuntime(block('fix', 'touch fixed'));
    const change = { base: runtime.base, head: runtime.commit(runtime.base, { 'test/b.sh': check }) };
    expect(await runtime.run(runtime.assign({ task: { kind: 'verify', change } }))).toMatchObject({
      kind: 'ready',
      agentWrote,
    });
    expect(runtime.steps()).toEqual(steps);
  });
});

describe('resolving a conflict', () => {
  function conflicted(body: string) {
    const runtime = newRuntime(body);
    const first = runtime.commit(runtime.base, { 'a.txt': 'ours\n' }, 'Reword a');
    const change = { base: runtime.base, head: runtime.commit(first, { 'b.txt': 'b\n' }, 'Add b, closes #5') };
    const onto = runtime.commit(runtime.base, { 'a.txt': 'theirs\n' });
    return { runtime, onto, assignment: runtime.assign({ task: { kind: 'resolve', change, onto } }) };
  }

  test("people's commits keep their authors and messages on the new base", async () => {
    const { runtime, onto, assignment } = conflicted(
      block('resolve', "sed -i '/^[<=>]\\{7\\}/d' a.txt; echo 1 > glue.txt"),
    );

    const { change } = as('ready', await runtime.run(assignment));

    expect(change.base).toBe(onto);
    expect(await runtime.git(change.head, 'show', `${change.head}~2:a.txt`)).toBe('theirs\nours');
    expect(await runtime.git(change.head, 'rev-parse', `${change.head}~3`)).toBe(onto);
    expect(
      (await runtime.git(change.head, 'log', '--reverse', '--format=%an: %s', `${onto}..${change.head}`)).split('\n'),
    ).toEqual(['Ada: Reword a', 'Ada: Add b, closes #5', 'armature[bot]: chore: adapt the change to its new base']);
    expect(runtime.steps()).toEqual(['resolve', 'review']);
  });

  test.each([
    ['leftover markers', '', 'Conflict markers are left in:\na.txt'],
    ['a failure', block('resolve', 'echo both > a.txt; echo cannot; exit 1'), 'cannot'],
  ])('%s stops it, and a retry tries the resolver again', async (_, body, detail) => {
    const { runtime, onto, assignment } = conflicted(body);
    expect(await runtime.run(assignment)).toMatchObject({ cause: 'conflict', detail, keptWork: expect.any(String) });

    const brief = {
      ...assignment.brief,
      item: { ...assignment.brief.item, body: block('resolve', 'echo both > a.txt') },
    };
    expect(as('ready', await runtime.retry(undefined, { brief })).change.base).toBe(onto);
  });
});
