// The promises that `decide` keeps. A scenario shows them too, but mostly by waiting in vain when one is broken.
import { describe, expect, test } from '@jest/globals';
import { accountsOf } from '../../src/core/reconcile/budgets.js';
import { pendingCommands } from '../../src/core/reconcile/commands/read.js';
import { advance, decide } from '../../src/core/reconcile/decide.js';
import { BLANK_RECORD } from '../../src/core/record/record.js';
import { fromRecord } from '../../src/core/record/states.js';
import { DEFAULT_CEILING, parseSettings } from '../../src/core/settings/parse.js';

const AT = '2027-01-01T00:00:00Z';
const [EPIC, ITEM] = ['acme/api#1', 'acme/api#2'];
const ADA = { login: 'ada', kind: 'person' };
const trunk = { name: 'main', tip: 'a'.repeat(40) };
const columns = { todo: 'Todo', trigger: 'Agent Ready', claimed: 'Doing', review: 'Review', done: 'Done' };
const board = { id: 'board', owner: 'acme', number: 1, columns };
const approval = { id: 'first', at: AT, by: 'ada', on: ITEM, retry: false };
const run = { id: 'run-1', kind: 'build', held: false, capsUsd: 20 };
const BRANCH = 'armature/issue-2-work';

const labelled = (by = ADA) => ({ kind: 'labeled', id: 'label', at: AT, by, label: 'agent-ready' });
const said = (body) => ({ kind: 'comment', id: 'comment', databaseId: 1, at: AT, by: ADA, body });
const moved = (from, to) => ({ kind: 'moved', id: to, at: AT, by: ADA, boardId: board.id, from, to, automated: false });
const cardIn = (status) => [{ id: 'card', board, status }];
const stoppedBy = (cause) => ({ state: 'stopped', approval, branch: BRANCH, stop: { id: 'stop', cause, run } });

function observed({ ref = ITEM, issue = {}, current = {}, ...rest }) {
  const lists = { edits: [], labels: [], assignees: [], cards: [], timeline: [], children: [], blockedBy: [] };
  const subject = {
    ref,
    issue: { ref, title: 'Work', body: '', open: true, author: ADA, hiddenChildren: 0, ...lists, ...issue },
    repository: { name: ref.split('#')[0], cloneUrl: '', private: false, defaultBranch: trunk },
    settings: parseSettings(undefined, DEFAULT_CEILING),
    current: fromRecord({ ...BLANK_RECORD, ...current }),
    ...{ installed: true, trunk, board, dependsOn: [], dependencyProblems: [], pullRequests: [], failedChecks: [] },
    spentUsd: 0,
    ...rest,
  };
  return { ...subject, commands: pendingCommands(subject, AT) };
}

/** One that Ada has ordered, and whose pre-flight is over. */
function epicOf(child, { state = 'working', ...rest } = {}) {
  const plan = { rulings: [], dependencies: [], needPeople: [], fromStranger: false };
  const epic = { decree: { id: 'first', at: AT, kind: 'work' }, timesFinished: 0, plan };
  const current = { state, approval: { ...approval, on: EPIC }, epic };
  return { ref: EPIC, issue: { title: 'Epic: all', children: [child], cards: cardIn('Doing') }, current, ...rest };
}

function inReview(changes = {}) {
  const lists = { formerHeads: [], formerBaseBranches: [], comments: [], reviews: [] };
  const pull = { ref: 'acme/api#3', state: 'open', body: '', headBranch: BRANCH, baseBranch: 'main', ...lists };
  const current = { state: 'review', approval, branch: BRANCH, pullRequest: pull.ref };
  return { current, pullRequests: [pull], ...changes };
}

const SETTLED = { kind: 'settled', target: 'main', change: { base: 'a', head: 'b' }, verified: true, shared: [] };

/** What a pass does with the first of `issues`. Ada can write to acme/api, and to nothing else. */
function pass(issues, placement?) {
  const all = [issues].flat().map(observed);
  const [{ ref, repository }] = all;
  const snapshot = {
    repo: repository.name,
    now: Date.parse(AT),
    nonce: 'nonce',
    gone: [],
    policy: { ceiling: DEFAULT_CEILING, reviewQuietMs: 0, publicUrl: 'http://localhost' },
    issues: new Map(all.map((each) => [each.ref, each])),
    access: new Map([['acme/api ada', true]]),
  };
  const layout = placement && { placements: new Map([[ref, placement]]), pushes: [] };
  const { state, effects, requeue } = decide(advance(snapshot), layout);
  const item = state.issues.get(ref);
  const actions = effects.filter(({ items }) => items[0] === ref).flatMap((step) => step.actions);
  return {
    actions,
    requeue,
    kinds: actions.map(({ kind }) => kind),
    record: item.desired,
    starts: item.launch !== undefined,
    accounts: accountsOf(state, item),
    notice: actions.find(({ kind }) => kind === 'comment')?.body,
  };
}

describe('a Spec: or an Epic:', () => {
  test.each(['Spec: carts', 'Epic: carts'])('is not worked when "%s" is ordered', (title) => {
    expect(pass({ issue: { title, timeline: [labelled()] } })).toMatchObject({
      starts: false,
      record: { state: 'stopped' },
    });
  });

  test('gets no workstream, whose pull request would close it', () => {
    const on = (title) => pass({ issue: { title, timeline: [said('/armature workstream Tidy up.')] } });
    expect([on('Carts').starts, on('Spec: carts').starts]).toEqual([true, false]);
  });

  test('is not claimed as the child of an epic', () => {
    const childCalled = (title) => pass([{ issue: { title, parent: EPIC } }, epicOf(ITEM)]);
    expect(childCalled('Carts').starts).toBe(true);
    expect(childCalled('Spec: carts').actions).toEqual([]);
  });

  test('is not closed when its children are done, nor moved where a workflow would close it', () => {
    const child = {
      issue: { parent: EPIC, open: false },
      current: { state: 'done', owner: { epic: EPIC, decree: 'first' } },
    };
    const epic = epicOf(ITEM, { state: 'done' });
    epic.issue.timeline = [{ ...moved('Todo', 'Doing'), by: { login: 'armature', kind: 'armature' } }];
    const { record, kinds, actions } = pass([epic, child]);
    expect(record.state).toBe('done');
    expect(kinds).not.toContain('close-issue');
    expect(actions.filter(({ kind }) => kind === 'move-card')).toMatchObject([{ to: 'Review' }]);
  });
});

test('the card and the status comment are claimed before the run is dispatched', () => {
  expect(pass({ issue: { timeline: [labelled()], cards: cardIn('Todo') } }).actions).toMatchObject([
    { kind: 'move-card', to: 'Doing' },
    { kind: 'record', record: { state: 'working' } },
    { kind: 'dispatch' },
  ]);
});

describe('one item, one pull request', () => {
  test('an order that was obeyed is not obeyed again', () => {
    const issue = { timeline: [labelled()] };
    const { appliedCommands: obeyed } = pass({ issue }).record;
    expect(pass({ issue, current: { ...stoppedBy('blocked'), obeyed } }).starts).toBe(false);
  });

  test('an item whose run waits gets no second run', () => {
    const runStatus = { runId: run.id, phase: 'waiting', reason: 'An outage.' };
    expect(pass({ current: { state: 'waiting', approval, run }, runStatus }).starts).toBe(false);
  });

  test('an item keeps its branch when its title changes', () => {
    const issue = { title: 'Renamed', timeline: [said('/armature retry')] };
    expect(pass({ issue, current: stoppedBy('blocked') })).toMatchObject({ starts: true, record: { branch: BRANCH } });
  });

  test('one is opened only where none is open', () => {
    expect(pass(inReview({ pullRequests: [] }), SETTLED).kinds).toContain('open-pull-request');
    expect(pass(inReview(), SETTLED).kinds).not.toContain('open-pull-request');
  });

  test('a restart closes the old one, and takes a new branch', () => {
    const { kinds, record } = pass(inReview({ issue: { timeline: [said('/armature restart')] } }));
    expect(kinds).toContain('close-pull-request');
    expect(record.branch).toBe(`${BRANCH}-2`);
  });
});

describe('a stop', () => {
  test('says what happened, what landed and what to type', () => {
    const outcome = { kind: 'stopped', cause: 'verify', headline: 'Verify still fails.', detail: 'Expected 2.' };
    const runStatus = { runId: run.id, phase: 'ended', outcome };
    expect(pass({ current: { state: 'working', approval, run }, runStatus }).notice ?? '').toMatch(
      /@ada .*Verify still fails.*Expected 2.*No pull request was opened.*\/armature retry/s,
    );
  });

  test('stays stopped, with a pull request or without', () => {
    const current = stoppedBy('blocked');
    expect(pass({ current })).toMatchObject({ starts: false, record: { state: 'stopped' } });
    expect(pass(inReview({ current }), SETTLED).record.state).toBe('stopped');
  });
});

test('a report too long for a comment is shortened, and links to the whole (field case 16)', () => {
  const files = [{ name: 'thread.md', file: '/files/whole/thread.md' }];
  const outcome = { kind: 'workstream', slug: 'long', report: 'Many words. '.repeat(10_000), files };
  const current = { state: 'working', approval, run, idea: { kind: 'research', request: 'first' } };
  const { notice } = pass({ current, runStatus: { runId: run.id, phase: 'ended', outcome } });
  expect(notice.length).toBeLessThanOrEqual(65_536);
  expect(notice).toMatch(/Many words.*\(http:\/\/localhost\/files\/whole\/thread\.md\)/s);
});

describe('nothing starts', () => {
  test.each([
    ['a label by someone who cannot write', labelled({ login: 'eve', kind: 'person' })],
    ["a command edited into a writer's comment", { ...said('/armature work'), lastEdit: { at: AT, by: ADA } }],
    ["a move that a workflow made in a writer's name", { ...moved('Todo', 'Agent Ready'), automated: true }],
  ])('on %s', (_, entry) => {
    expect(pass({ issue: { timeline: [entry] } }).actions).toEqual([]);
  });

  test("in a repository that the giver of an epic's order cannot write to", () => {
    const childIn = (ref, current) => pass([{ ref, issue: { parent: EPIC }, current }, epicOf(ref)]);
    for (const current of [{}, stoppedBy('blocked')]) {
      expect([childIn(ITEM, current).starts, childIn('acme/web#2', current).starts]).toEqual([true, false]);
      // Nor is the child claimed or resumed, only to be stopped as its run is about to start.
      expect(childIn('acme/web#2', current).record.owner).toBeUndefined();
    }
  });

  test('on a request for changes by someone who cannot write', () => {
    const reviewedBy = (login) => {
      const item = inReview();
      const by = { login, kind: 'person' };
      item.pullRequests[0].reviews = [{ id: 'review', at: AT, by, verdict: 'changes-requested', body: 'Redo it.' }];
      return pass(item, SETTLED);
    };
    expect([reviewedBy('ada').starts, reviewedBy('eve').starts]).toEqual([true, false]);
  });

  test('while a Depends on line is refused', () => {
    const dependencyProblems = ['`#12` names no repository.'];
    expect(pass({ issue: { timeline: [labelled()] }, dependencyProblems })).toMatchObject({
      starts: false,
      notice: expect.stringContaining('names no repository'),
    });
  });
});

describe('spend', () => {
  const ORDERS = [
    ['a retry', [said('/armature retry')]],
    ['a restart', [said('/armature restart')]],
    ['a card moved out and back in', [moved('Doing', 'Todo'), moved('Todo', 'Agent Ready')]],
  ];

  test('is capped by default, for an item and for its epic', () => {
    expect(pass([{ issue: { parent: EPIC } }, epicOf(ITEM)]).accounts).toMatchObject({
      item: { ref: ITEM, capUsd: 20 },
      epic: { ref: EPIC, capUsd: 150 },
    });
  });

  test.each(ORDERS)('that has reached its cap holds the item through %s (field case 9)', (_, timeline) => {
    expect(pass({ issue: { timeline }, current: stoppedBy('item-budget'), spentUsd: 20 }).starts).toBe(false);
  });

  test.each(ORDERS)('keeps counting after %s (field case 9)', (_, timeline) => {
    const { starts, accounts, actions } = pass({ issue: { timeline }, current: stoppedBy('blocked'), spentUsd: 7 });
    expect([starts, accounts.item.spentUsd]).toEqual([true, 7]);
    expect(actions.find(({ kind }) => kind === 'record').record.spentUsd).toBe(7);
  });

  test("cannot be raised past the operator's cap", () => {
    const current = { ...stoppedBy('item-budget'), budgetUsd: 5000 };
    expect(pass({ current }).accounts.item.capUsd).toBe(DEFAULT_CEILING.itemBudgetUsd);
  });
});

test('a blocker that cannot be read is waited for, and never taken for none', () => {
  const { starts, record } = pass({ issue: { timeline: [labelled()], hasHiddenBlocker: true } });
  expect({ starts, ...record }).toMatchObject({
    starts: false,
    state: 'waiting',
    note: expect.stringContaining('cannot see'),
  });
});

test('a pull request that seems empty is closed before its item is called unchanged, in case it was merged', () => {
  const seenOpen = inReview();
  const first = pass(seenOpen, { kind: 'empty' });
  expect([first.record.state, first.kinds[0]]).toEqual(['review', 'close-pull-request']);

  const seenClosed = { ...seenOpen.pullRequests[0], state: 'closed', closedByArmature: true };
  expect(pass(inReview({ pullRequests: [seenClosed] }), { kind: 'empty' }).record.state).toBe('unchanged');
});

describe('a key for another repository', () => {
  const CHILD = 'acme/web#2';
  const owner = { epic: EPIC, decree: 'first' };
  const working = { state: 'working', approval: { ...approval, on: EPIC }, owner, run };
  const child = { ref: CHILD, issue: { parent: EPIC }, current: working };

  test("is routine when it brings an epic its child's news", () => {
    const { requeue } = pass([{ ...child, issue: { parent: EPIC, open: false } }, epicOf(CHILD)]);
    expect(requeue).toMatchObject([{ key: { repo: 'acme/api', issue: 1 }, routine: true }]);
  });

  test.each([
    ['stopped', { timeline: [said('/armature stop')] }],
    ['closed as not planned', { open: false, abandoned: true }],
  ])('is not routine when it tells a child that its epic was %s', (_how, changes) => {
    const epic = epicOf(CHILD);
    const { requeue } = pass([{ ...epic, issue: { ...epic.issue, ...changes } }, child]);
    expect(requeue).toMatchObject([{ key: { repo: 'acme/web', issue: 2 }, routine: false }]);
  });
});
