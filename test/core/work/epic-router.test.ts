import { expect, test } from '@jest/globals';
import type { Entry, Step } from '../../../src/core/work/entries.js';
import { nextForEpic, ownerOf } from '../../../src/core/work/epic-router.js';

const api: Step = { name: 'final-review', repository: 'acme/api' };
const web: Step = { name: 'final-review', repository: 'acme/web' };
const order: Entry = { kind: 'epic-order', steps: [api, web] };
const reviewed = ({ repository }: Step): Entry => ({
  kind: 'final-review',
  repository: repository!,
  summary: '',
  findings: [],
});
const stop = { cause: 'epic-budget', headline: '', detail: '' } as const;

test.each<[string, Entry[], object]>([
  ['reviews every repository at once', [order], { steps: [api, web] }],
  ['resumes with those that are left', [order, reviewed(web)], { steps: [api] }],
  ['finishes after the last', [order, reviewed(web), reviewed(api)], { kind: 'finish' }],
  ['stops when one is cut', [order, { kind: 'cut', step: 'final-review', stop }], { stop }],
  [
    'starts afresh for a new order',
    [order, reviewed(web), { kind: 'cut', step: 'final-review', stop }, order],
    { steps: [api, web] },
  ],
])('the final review %s', (_, thread, move) => {
  expect(nextForEpic(thread)).toMatchObject(move);
});

test.each([
  ['src/a.ts:3: wrong', 'acme/api#12', 'acme/api#12'],
  ['src/a.ts:3: wrong', 'acme/elsewhere#9', 'acme/api#1'],
  ['acme/api#12 forgot it.', undefined, 'acme/api#12'],
  ['at /workspace/src/shared.ts:1', undefined, 'acme/api#12'],
  ['data.ts is wrong', undefined, undefined],
])('the finding "%s", said to be of %s, belongs to %s', (text, named, owner) => {
  const children = [
    { ref: 'acme/api#1' as const, files: ['src/a.ts', 'src/shared.ts'] },
    { ref: 'acme/api#12' as const, files: ['src/shared.ts', 'a.ts.map'] },
  ];
  expect(ownerOf(text, children, named)).toBe(owner);
});
