import { describe, expect, test } from '@jest/globals';
import type { EpicFinding } from '../../../src/core/run.js';
import { as, block, reported, scriptedBut, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
const child = (number: number) => ({
  ref: `acme/shop#${number}` as const,
  title: `Child ${number}`,
  body: 'Do it. <!-- SECRET -->',
});

test('the pre-flight read is one read-only call, and only what concerns children is kept', async () => {
  const agent = scriptedBut((request) =>
    reported(request, {
      dependencies: [
        { item: 'Acme/Shop#102', blocker: 'acme/shop#101', why: 'uses its API' },
        { item: 'acme/shop#102', blocker: 'acme/other#1', why: 'not a child' },
        { item: 'acme/shop#102', blocker: 'acme/shop#102', why: 'itself' },
      ],
      needPeople: [{ item: '#101', why: 'a bare number' }],
    }),
  );
  const runtime = newRuntime('', { agent });
  const children = [101, 102].map((number) => ({ ...child(number), blockers: [] }));

  expect(await runtime.run(runtime.assign({ task: { kind: 'preflight', children } }))).toEqual({
    kind: 'preflight',
    preflight: {
      rulings: [],
      needPeople: [],
      dependencies: [{ item: 'acme/shop#102', blocker: 'acme/shop#101', why: 'uses its API' }],
    },
  });
  expect(runtime.calls).toMatchObject([{ readOnly: true, prompt: expect.not.stringContaining('SECRET') }]);
});

describe('the final review', () => {
  async function finalReview(body: string, changes: Record<string, string>[], earlier?: EpicFinding[]) {
    const runtime = newRuntime(body);
    const items = changes.map((files, at) => ({
      ...child(101 + at),
      change: { base: runtime.base, head: runtime.commit(runtime.base, files) },
    }));
    const stacks = [{ repository: runtime.repository, settings: runtime.assign().settings, items }];
    const { findings } = as(
      'final-review',
      await runtime.run(runtime.assign({ task: { kind: 'final-review', stacks, earlier } })),
    );
    return { findings, calls: runtime.calls };
  }

  test('sees all pull requests merged, on the strong model, and with earlier findings is a re-review', async () => {
    const earlier = [{ text: 'The seam leaks.' }];
    const { findings, calls } = await finalReview(
      block('review', 'cat b.txt c.txt'),
      [{ 'b.txt': '' }, { 'c.txt': '' }],
      earlier,
    );
    expect(findings).toEqual([]);
    expect(calls).toMatchObject([{ model: 'strong', prompt: expect.stringContaining('- The seam leaks.') }]);
  });

  test('gives a finding to the child whose file it names', async () => {
    const { findings } = await finalReview(block('review', 'echo b.txt is empty; exit 1'), [
      { 'b.txt': '' },
      { 'c.txt': '' },
    ]);
    expect(findings).toEqual([{ item: 'acme/shop#101', text: 'b.txt is empty' }]);
  });

  test('reports a verify that is red only once they are merged', async () => {
    const { findings } = await finalReview('', [{ 'test/b.sh': '! ls c.txt' }, { 'c.txt': '' }]);
    expect(findings).toEqual([{ item: 'acme/shop#102', text: expect.stringContaining('Verify fails in acme/shop') }]);
  });

  test('reports a conflict without asking an agent', async () => {
    const { findings, calls } = await finalReview('', [{ 'a.txt': 'b' }, { 'a.txt': 'c' }]);
    expect(findings).toEqual([{ item: 'acme/shop#102', text: expect.stringContaining('a.txt') }]);
    expect(calls).toEqual([]);
  });
});
