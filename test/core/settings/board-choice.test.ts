import { expect, test } from '@jest/globals';
import { chooseBoard } from '../../../src/core/settings/board-choice.js';

const board = (number) => ({ owner: 'acme', number });
const several = { holding: [board(8), board(9)], linked: [board(8), board(9)] };

test.each([
  ['operator', { ...several, operator: board(1), repository: board(2), user: board(3) }],
  ['repository', { ...several, repository: board(1), user: board(3) }],
  ['user', { ...several, user: board(1) }],
  ['holding', { ...several, holding: [board(1), board(1)] }],
  ['linked', { holding: [], linked: [board(1)] }],
])('the %s board wins over those below it', (source, candidates) => {
  expect(chooseBoard(candidates)).toEqual({ address: board(1), source });
});

test('no board is no error, and several are named', () => {
  expect(chooseBoard({ holding: [], linked: [] })).toBeUndefined();
  expect(() => chooseBoard(several)).toThrow('`github:acme/8`, `github:acme/9`');
});
