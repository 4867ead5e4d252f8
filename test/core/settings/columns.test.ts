import { expect, test } from '@jest/globals';
import { columnsOf, isBackwards } from '../../../src/core/settings/columns.js';
import { DEFAULT_CEILING, parseSettings } from '../../../src/core/settings/parse.js';

const bare = { id: 'P', owner: 'acme', number: 1, title: 'Roadmap', url: '' };
const board = (names) => ({
  ...bare,
  statusField: { id: 'F', options: names.split(', ').map((name) => ({ id: name, name })) },
});
const settings = (file = {}) => parseSettings(JSON.stringify(file), DEFAULT_CEILING);

test.each<[string, object, Record<string, string>]>([
  [
    'Todo, Agent Ready, In Progress, In Review, Done',
    {},
    { todo: 'Todo', trigger: 'Agent Ready', claimed: 'In Progress', review: 'In Review', done: 'Done' },
  ],
  [
    '📋 Backlog, 🔖 Ready, 2. Doing (max 3), On hold',
    {},
    { todo: '🔖 Ready', claimed: '2. Doing (max 3)', blocked: 'On hold' },
  ],
  [
    'Backlog, Ready, 進行中',
    { triggers: { column: 'ready' } },
    { todo: 'Backlog', trigger: 'Ready', claimed: '進行中' },
  ],
  [
    'Cooking, In Progress',
    { statuses: { claimed: 'cooking', review: 'in-progress' } },
    { claimed: 'Cooking', review: 'In Progress' },
  ],
])('the statuses %s with %j have their meanings', (names, file, columns) => {
  expect(columnsOf(board(names), settings(file))).toEqual(columns);
});

test.each([
  [bare, {}, /has no Status field/],
  [board('Todo, Cooking'), {}, /`Todo`, `Cooking`.*`statuses.claimed`/],
  [board('Doing, Shipped'), { statuses: { done: 'Shiped' } }, /`statuses.done`.*Did you mean `Shipped`/],
  [board('Agent Ready, Doing'), { statuses: { claimed: 'agent ready' } }, /trigger column/],
])('a board that cannot be used is refused with the fix (%#)', (unusable, file, message) => {
  expect(() => columnsOf(unusable, settings(file))).toThrow(message);
});

test('only a move to no status, or to one before the work starts, takes the work back', () => {
  const names = 'Blocked, Shaping, Todo, Agent Ready, In Progress, QA, In Review, Done, Backlog';
  expect(['', ...names.split(', ')].filter((status) => isBackwards(status, board(names), settings()))).toEqual([
    '',
    'Shaping',
    'Todo',
    'Backlog',
  ]);
  expect(isBackwards('Ready', board('Doing, Ready'), settings({ statuses: { review: 'Ready' } }))).toBe(false);
});
