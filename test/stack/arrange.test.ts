import { expect, test } from '@jest/globals';
import { arrange, type StackMember } from '../../src/stack/arrange.js';

const ref = (number: number) => `acme/shop#${number}` as const;

function member(number: number, { on = 0, needs = [] as number[], is = 'open', by = 0, weight = 1 } = {}) {
  const status = by ? { kind: 'carried', by: ref(by) } : { kind: is };
  return {
    ref: ref(number),
    parent: on ? ref(on) : undefined,
    blockers: needs.map(ref),
    status,
    weight,
  } as StackMember;
}

/** Each line of the forest, from its root to its top. */
function lines(...members: StackMember[]) {
  const forest = arrange(members);
  const tops = forest.bottomUp().filter((each) => forest.subtreeOf(each).length === 1);
  return tops.map((top) => forest.lineOf(top).join(' ').replaceAll('acme/shop#', '')).sort();
}

test('an item whose blockers are in one line sits on the highest', () => {
  expect(lines(member(1), member(2, { on: 1 }), member(3, { needs: [2, 1] }))).toEqual(['1 2 3']);
});

test('of two lines, the one with fewer pull requests moves, from where they part and with all that is on it', () => {
  const heavy = [member(2, { on: 1 }), member(3, { on: 2 }), member(4, { on: 3, weight: 2 })];
  const light = [member(5, { on: 1 }), member(6, { on: 5 }), member(7, { on: 5 })];

  expect(lines(member(1), ...heavy, ...light, member(8, { needs: [6, 4], weight: 0 }))).toEqual([
    '1 2 3 4 5 6 8',
    '1 2 3 4 5 7',
  ]);
});

test('what has landed is passed over, and what is carried is replaced by its carrier', () => {
  const below = [member(1, { is: 'landed' }), member(2, { on: 1 }), member(3, { by: 2 })];

  expect(lines(...below, member(4, { on: 3 }), member(5, { needs: [1, 3] }))).toEqual(['2 4', '2 5']);
});

test('a rejected item and what is paused on it are passed over, but an item that is merely stopped is not', () => {
  const rejected = [member(2, { on: 1, is: 'rejected' }), member(3, { on: 2, needs: [2], is: 'paused' })];

  expect(lines(member(1, { is: 'paused' }), ...rejected, member(4, { on: 3 }))).toEqual(['1 4']);
});

test('a blocker that is above its dependant changes places with it', () => {
  expect(lines(member(1, { needs: [2] }), member(2, { on: 1 }), member(3, { on: 2, needs: [1] }))).toEqual(['2 1 3']);
});

test('cycles among parents or blockers still give a forest', () => {
  expect(lines(member(1, { on: 2 }), member(2, { on: 1 }))).toEqual(['2 1']);
  expect(lines(member(1, { needs: [2] }), member(2, { needs: [1] }))).toEqual(['2 1']);
});
