// What the scenarios cannot easily show: the order in which work starts, and what an epic makes of its pre-flight.
import { expect, test } from '@jest/globals';
import { advance, decide } from '../../../src/core/reconcile/decide.js';
import { relativesOf } from '../../../src/core/reconcile/scope.js';
import { commandKey } from '../../../src/core/reconcile/state.js';
import { BLANK_RECORD } from '../../../src/core/record/record.js';
import { fromRecord } from '../../../src/core/record/states.js';
import { DEFAULT_CEILING, parseSettings } from '../../../src/core/settings/parse.js';

const AT = '2027-01-01T00:00:00Z';
const NO_PLAN = { rulings: [], dependencies: [], needPeople: [] };
const refOf = (number) => `acme/api#${number}`;
const trunk = { name: 'main', tip: 'a'.repeat(40) };

function issue(number, { parent, children = [], blockedBy = [], current = {}, runStatus } = {}) {
  const ref = refOf(number);
  const links = { parent: parent && refOf(parent), children: children.map(refOf), blockedBy: blockedBy.map(refOf) };
  const empty = { edits: [], labels: [], assignees: [], cards: [], timeline: [], hiddenChildren: 0 };
  return {
    ref,
    issue: {
      ref,
      title: `Issue ${number}`,
      body: '',
      open: true,
      author: { login: 'ada', kind: 'person' },
      ...links,
      ...empty,
    },
    repository: { name: 'acme/api', cloneUrl: '', private: false, defaultBranch: trunk },
    installed: true,
    trunk,
    current: fromRecord({ ...BLANK_RECORD, ...current }),
    runStatus,
    ...{ dependsOn: [], dependencyProblems: [], pullRequests: [], commands: [], failedChecks: [], spentUsd: 0 },
  };
}

/** An epic whose pre-flight has just ended. `children` gives each child's blockers. */
function epic(number, children, preflight = NO_PLAN) {
  const current = {
    state: 'working',
    approval: { id: `order-${number}`, at: AT, by: 'ada', on: refOf(number), retry: false },
    run: { id: `run-${number}`, kind: 'preflight', held: false, capsUsd: 150 },
    epic: { decree: { id: `order-${number}`, at: AT, kind: 'work' }, timesFinished: 0 },
  };
  const runStatus = { runId: `run-${number}`, phase: 'ended', outcome: { kind: 'preflight', preflight } };
  return [
    issue(number, { children: Object.keys(children), current, runStatus }),
    ...Object.entries(children).map(([child, blockedBy]) => issue(child, { parent: number, blockedBy })),
  ];
}

function decideFor(issues, concurrency = 8, voidOrders = []) {
  const settings = parseSettings(JSON.stringify({ concurrency }), DEFAULT_CEILING);
  const { state, effects } = decide(
    advance({
      repo: 'acme/api',
      now: Date.parse(AT),
      nonce: 'nonce',
      gone: [],
      policy: { ceiling: DEFAULT_CEILING, reviewQuietMs: 0, publicUrl: 'http://localhost' },
      issues: new Map(issues.map((each) => [each.ref, { ...each, settings }])),
      access: new Map([['acme/api ada', true], ...voidOrders.map((id) => [commandKey('acme/api', id), false])]),
    }),
  );
  const started = [...state.issues.values()].filter(({ launch }) => launch).map(({ ref }) => Number(ref.split('#')[1]));
  const actionsOn = (number) =>
    effects.filter(({ items }) => items[0] === refOf(number)).flatMap(({ actions }) => actions);
  return { started, actionsOn, commentOn: (number) => actionsOn(number).find(({ kind }) => kind === 'record')?.body };
}

test.each([
  ['every free child, when there is room', 8, [2, 3, 4]],
  ['the longest chain first, when there is not', 2, [3, 4]],
  ['the first listed, when they are worked in order', 1, [2]],
])('an epic starts %s', (_which, concurrency, expected) => {
  expect(decideFor(epic(1, { 2: [], 3: [], 4: [], 5: [3], 6: [4], 7: [6] }), concurrency).started).toEqual(expected);
});

test('two epics take turns for the slots of their repository', () => {
  const issues = [...epic(1, { 2: [], 3: [], 4: [], 5: [] }), ...epic(10, { 11: [], 12: [], 13: [] })];
  expect(decideFor(issues, 4).started).toEqual([2, 3, 11, 12]);
});

test('the claim is recorded before the run is dispatched', () => {
  expect(
    decideFor(epic(1, { 2: [] }))
      .actionsOn(2)
      .map(({ kind }) => kind),
  ).toEqual(['record', 'dispatch']);
});

test("a pre-flight's dependency holds a child, a child for a person is never claimed, and the epic's comment says so", () => {
  const { started, actionsOn, commentOn } = decideFor(
    epic(
      1,
      { 2: [], 3: [], 4: [] },
      {
        rulings: ['Amounts are cents, says @someone.'],
        dependencies: [{ item: refOf(3), blocker: refOf(2), why: 'It calls it.' }],
        needPeople: [{ item: refOf(4), why: 'A contract must be signed.' }],
      },
    ),
  );
  expect([started, actionsOn(4)]).toEqual([[2], []]);
  expect(commentOn(3)).toContain('Waiting for acme/api#2');
  expect(commentOn(1)).toMatch(/Needs a person: A contract must be signed.*n0 --> n1.*Amounts are cents/s);
  expect(commentOn(1)).not.toContain('@someone');
});

test("the comment of the largest epic fits GitHub's limit, and keeps its table", () => {
  const children = Object.fromEntries(
    Array.from({ length: 250 }, (_, at) => [at + 2, [at - 1, at, at + 1].filter((each) => each > 1)]),
  );
  const issues = epic(1, children).map((each) => ({
    ...each,
    issue: { ...each.issue, title: 'A long title. '.repeat(18) },
  }));
  const comment = decideFor(issues).commentOn(1);
  expect(comment.length).toBeLessThanOrEqual(65_536);
  expect(comment).toContain('| acme/api#251 ');
});

test.each([
  [250, [1], 'Reading the whole epic'],
  [251, [], 'An epic needs 1 to 250 children, and this has 251'],
])('an epic of %d children starts %j and says: %s', (length, expected, saying) => {
  const [lead, ...children] = epic(1, Object.fromEntries(Array.from({ length }, (_, at) => [at + 2, []])));
  const ordered = { ...lead, current: { ...lead.current, run: undefined }, runStatus: undefined };
  const { started, commentOn } = decideFor([ordered, ...children]);
  expect([started, commentOn(1)]).toEqual([expected, expect.stringContaining(saying)]);
});

test('an epic whose groups list too many children is refused without reading those', () => {
  const [lead] = epic(1, { 2: [], 3: [], 4: [] });
  const ordered = { ...lead, current: { ...lead.current, run: undefined }, runStatus: undefined };
  const groupOf = (number) =>
    issue(number, { parent: 1, children: Array.from({ length: 100 }, (_, at) => number * 100 + at) });
  const wantedBy = (issues) =>
    relativesOf({ issues: new Map(issues.map((each) => [each.ref, each])), access: new Map(), asked: [] }, issues[1]);

  expect(wantedBy([ordered, ...[2, 3].map(groupOf)])).toHaveLength(101);
  expect(wantedBy([lead, ...[2, 3, 4].map(groupOf)])).toHaveLength(101);
  expect(wantedBy([ordered, ...[2, 3, 4].map(groupOf)])).toEqual([lead.ref]);
  expect(decideFor([ordered, ...[2, 3, 4].map(groupOf)]).commentOn(1)).toContain('this has 300 or more.');
});

test('an epic that has grown past 250 children keeps those that it has, and takes in no more', () => {
  const [lead, ...children] = epic(1, Object.fromEntries(Array.from({ length: 251 }, (_, at) => [at + 2, []])));
  const late = children.pop();
  const current = fromRecord({ ...BLANK_RECORD, state: 'waiting', owner: { epic: lead.ref, decree: 'order-1' } });
  const { started, actionsOn, commentOn } = decideFor([lead, ...children.map((each) => ({ ...each, current })), late]);
  expect([started.length, actionsOn(252)]).toEqual([8, []]);
  expect(commentOn(1)).toContain('acme/api#252 Issue 252 | The epic has over 250 children, and takes no more.');
});

test('an epic whose budget stopped its pre-flight takes it up again when the budget is raised', () => {
  const [lead, child] = epic(1, { 2: [] });
  const { run, ...rest } = lead.current;
  const current = { ...rest, state: 'stopped', stop: { id: 'stop', cause: 'epic-budget', run } };
  const order = { id: 'raise', at: AT, by: lead.issue.author, on: lead.ref, intents: [{ name: 'budget', usd: 200 }] };
  expect(decideFor([{ ...lead, current }, child]).started).toEqual([]);
  expect(decideFor([{ ...lead, current, commands: [order] }, child]).started).toEqual([1]);
});

test.each([
  ['Armature, which then died,', true, 'unchanged'],
  ['a person', false, 'stopped'],
])('an item with nothing left to change, whose pull request %s closed', (_who, closedByArmature, state) => {
  const run = { id: 'run', kind: 'resolve', held: false, capsUsd: 20 };
  const current = { state: 'working', branch: 'armature/issue-1', pullRequest: refOf(2), run };
  const runStatus = { runId: 'run', phase: 'ended', outcome: { kind: 'unchanged', summary: 'It is there already.' } };
  const pull = { ref: refOf(2), headBranch: current.branch, state: 'closed', closedByArmature, comments: [] };
  const { commentOn } = decideFor([{ ...issue(1, { current, runStatus }), pullRequests: [pull] }]);
  expect(commentOn(1)).toContain(`armature:state=${state}`);
});

test("an epic's order that was void for a stopped child does not resume it once its giver can write", () => {
  const [lead, child] = epic(1, { 2: [] });
  const stopped = {
    ...child,
    current: fromRecord({ ...BLANK_RECORD, state: 'stopped', stop: { id: 'stop', cause: 'ordered' } }),
  };
  expect(decideFor([lead, stopped]).started).toEqual([2]);
  expect(decideFor([lead, stopped], 8, ['order-1']).started).toEqual([]);
});
