import { afterEach, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { LostRace } from '../../src/core/errors.js';
import type { Placement } from '../../src/core/stack-layout.js';
import { planStacks } from '../../src/stack/plan.js';
import { METHODS } from './hub.js';
import { World } from './world.js';

let world: World;
beforeEach(async () => {
  world = await World.create();
});
afterEach(() => world.remove());

const inShared = (line: string, first = false) => [{ file: 'shared.txt', line, first }];
const shown = (...items) => items.map((item) => world.shown(item));
const kinds = (...items) => items.map((item) => world.placementOf(item).kind);

/** A has two commits to one file, so that replaying them over their own squash would conflict. */
async function stackOfThree() {
  const a = world.add(
    'a',
    [],
    ['a1', 'a2'].map((line) => ({ file: 'a.txt', line })),
  );
  const b = world.add('b', [a]);
  const c = world.add('c', [b]);
  await world.settle();
  return [a, b, c];
}

describe('after a merge', () => {
  test.each(METHODS)('by %s, those above show only their own changes, in one pass (field case 20)', async (method) => {
    const [a, b, c] = await stackOfThree();
    world.merge(a, method);
    await world.pass();

    expect(kinds(a, b, c)).toEqual(['landed', 'settled', 'settled']);
    expect(shown(b, c)).toEqual(['on main: +b', 'on b: +c']);
    expect(world.layout.pushes).toHaveLength(method === 'merge' ? 0 : 2);
    expect(world.counts).toMatchObject({ verifies: 0, resolves: 0 });
  });

  test('onto a default branch that has moved, the whole stack is verified before any of it is pushed', async () => {
    const [a, b, c] = await stackOfThree();
    world.hub.commit('main', { 'other.txt': 'other\n' });
    world.merge(a, 'squash');
    await world.pass();
    expect(kinds(b, c)).toEqual(['verify', 'verify']);

    world.finish(b);
    await world.pass();
    expect(kinds(b, c)).toEqual(['wait', 'wait']);
    expect(world.layout.pushes).toEqual([]);

    world.finish(c);
    world.hub.commit('main', { 'another.txt': 'another\n' });
    await world.pass();
    expect(world.layout.pushes).toHaveLength(2);
    expect(shown(b, c)).toEqual(['on main: +b', 'on b: +c']);
  });

  test('a mirror is fetched only when GitHub tells of something that it has not seen', async () => {
    const [a] = await stackOfThree();
    const fetch = jest.spyOn(world.mirror, 'fetch');
    await world.pass();
    expect(fetch).not.toHaveBeenCalled();

    world.merge(a, 'squash');
    await world.pass();
    expect(fetch).toHaveBeenCalledTimes(1);
  });

  test('a first push that meets a branch made behind the mirror’s back is followed by a fetch', async () => {
    await stackOfThree();
    const main = world.hub.tips.get('main')!;
    const theirs = world.hub.repository.setBranch('armature/new', world.hub.repository.commit(main, { x: 'x' }));

    await expect(world.mirror.push([{ branch: 'armature/new', from: undefined, to: main }])).rejects.toThrow(LostRace);
    await planStacks(world.mirror, world.question(), main);
    expect(world.mirror.lastTips()?.branches.get('armature/new')).toBe(theirs);
  });

  test('two machines plan the very same commits', async () => {
    const [a] = await stackOfThree();
    world.merge(a, 'squash');
    const here = await planStacks(world.mirror, world.question());

    expect(here.pushes).toHaveLength(2);
    expect(await planStacks(await world.openMirror('elsewhere'), world.question())).toEqual(here);
  });

  test('a pull request that closed with its deleted base is replaced (field case 22)', async () => {
    const [a, b, c] = await stackOfThree();
    world.merge(a, 'squash');
    world.hub.deleteBranch(a.branch);
    await world.settle();

    expect(world.pullRequestsOf(b).map(({ state }) => state)).toEqual(['closed', 'open']);
    expect(shown(b, c)).toEqual(['on main: +b', 'on b: +c']);
  });

  test('a root is replayed to gain a landed blocker of an item that is about to start above it', async () => {
    const [a, b] = [world.add('a'), world.add('b')];
    await world.settle();
    world.merge(a, 'squash');
    const c = world.add('c', [a, b]);
    await world.pass();

    expect(kinds(b, c)).toEqual(['verify', 'start']);
    expect(world.linesAt(c.place!.base, world.local)).toEqual(expect.arrayContaining(['a', 'b']));
  });

  test('a replay keeps renames, modes, symlinks, binaries and submodules', async () => {
    const [a, b] = await stackOfThree();
    world.hub.commit(b.branch, {
      'shared.txt': null,
      'moved.txt': 'one\ntwo\nthree\n',
      'run.sh': { mode: '100755', content: 'true\n' },
      link: { mode: '120000', content: 'run.sh' },
      vendor: { mode: '160000', content: '1'.repeat(40) },
      'logo.png': Buffer.from([0, 255, 1]),
    });
    const before = world.hub.repository.git('ls-tree', b.branch).split('\n');
    world.hub.commit('main', { 'shared.txt': 'one\ntwo\nthree\nfour\n' });
    world.merge(a, 'squash');
    await world.settle();

    const after = world.hub.repository.git('ls-tree', b.branch).split('\n');
    expect(after.filter((entry) => !before.includes(entry))).toEqual([expect.stringMatching(/\tmoved.txt$/)]);
    expect(after).toHaveLength(before.length);
    expect(world.hub.repository.git('show', `${b.branch}:moved.txt`)).toContain('four');
  });
});

describe('a root', () => {
  test('is left alone while the default branch moves, until the two conflict', async () => {
    const a = world.add('a', [], inShared('a'));
    const b = world.add('b', [a]);
    await world.settle();
    world.hub.commit('main', { 'other.txt': 'other\n' });
    expect(await world.pass()).toBe(0);

    const onto = world.hub.commit('main', { 'shared.txt': 'one\ntwo\nthree\nfour\n' });
    await world.pass();
    expect(world.placementOf(a)).toMatchObject({ kind: 'conflict', onto, files: ['shared.txt'] });
    expect(world.placementOf(b)).toMatchObject({ kind: 'wait', reason: `${a.ref} has a conflict to resolve first.` });

    await world.settle();
    expect(shown(a, b)).toEqual(['on main: +a', 'on a: +b']);
  });
});

describe('several blockers', () => {
  test('in a diamond are joined into one line', async () => {
    const a = world.add('a');
    const [b, c] = [world.add('b', [a]), world.add('c', [a])];
    const d = world.add('d', [b, c]);
    await world.settle();

    expect(shown(a, b, c, d)).toEqual(['on main: +a', 'on a: +b', 'on b: +c', 'on c: +d']);
  });

  test('change places when a dependency is added on an item further up', async () => {
    const [a, b] = [world.add('a', [], inShared('a')), world.add('b', [], inShared('b'))];
    await world.settle();
    a.blockers.push(b);
    await world.settle();

    expect(shown(b, a)).toEqual(['on main: +b', 'on b: +a']);
  });

  test('are waited for when a branch is missing, never replaced by the default branch (field case 23)', async () => {
    const a = world.add('a');
    await world.settle();
    world.hub.repository.git('update-ref', '-d', `refs/heads/${a.branch}`);
    const b = world.add('b', [a]);
    await world.pass();

    expect(world.placementOf(b)).toMatchObject({ kind: 'wait', reason: `The branch of ${a.ref} is missing.` });
  });

  test('are waited for when their merge is no longer on the default branch', async () => {
    const a = world.add('a');
    await world.settle();
    const before = world.hub.tip('main');
    world.merge(a, 'squash');
    world.hub.move('main', before);
    const b = world.add('b', [a]);
    await world.pass();

    expect(world.placementOf(b)).toMatchObject({ kind: 'wait', reason: expect.stringContaining('no longer') });
  });
});

describe('items that change the same file', () => {
  test('stay apart and name each other when they merge cleanly', async () => {
    const [a, b] = [world.add('a', [], inShared('a')), world.add('b', [], inShared('b', true))];
    await world.settle();

    expect(shown(a, b)).toEqual(['on main: +a', 'on main: +b']);
    expect(world.placementOf(a)).toMatchObject({ shared: [{ item: b.ref, files: ['shared.txt'] }] });
    expect(world.placementOf(b)).toMatchObject({ shared: [{ item: a.ref, files: ['shared.txt'] }] });
  });

  test('are stacked in order when they conflict, and each is resolved once', async () => {
    const items = [...'abcd'].map((name) => world.add(name, [], inShared(name)));
    await world.settle();

    expect(shown(...items)).toEqual(['on main: +a', 'on a: +b', 'on b: +c', 'on c: +d']);
    expect(world.counts.resolves).toBe(3);
  });

  test('take their blockers along when they are stacked', async () => {
    const [a, b] = [world.add('a', [], inShared('a')), world.add('b')];
    const c = world.add('c', [b], inShared('c'));
    await world.settle();

    expect(shown(a, b, c)).toEqual(['on main: +a', 'on a: +b', 'on b: +c']);
  });

  test('stop the later one under "stop", even if they would merge', async () => {
    world.collisions = 'stop';
    const [a, b] = [world.add('a', [], inShared('a')), world.add('b', [], inShared('b', true))];
    await world.pass();
    for (const item of [a, b]) world.finish(item);
    await world.pass();

    expect(world.placementOf(b)).toMatchObject({ kind: 'collision', shared: { item: a.ref, files: ['shared.txt'] } });
    expect(world.layout.pushes.map(({ branch }) => branch)).toEqual([a.branch]);
  });

  test('are not compared across epics', async () => {
    const [a, b] = [world.add('a', [], inShared('a')), world.add('b', [], inShared('b'))];
    await world.pass();
    for (const item of [a, b]) world.finish(item);
    const question = world.question();
    question.items[1].epic = 'acme/shop#998';

    expect((await planStacks(world.mirror, question)).pushes).toHaveLength(2);
  });

  test('leave the later one empty when they make the same change', async () => {
    const [a, b] = [world.add('a', [], inShared('same')), world.add('b', [], inShared('same'))];
    const c = world.add('c', [b]);
    await world.settle();
    world.merge(a, 'squash');
    b.blockers.push(a);
    await world.settle();

    expect(kinds(b)).toEqual(['empty']);
    expect(world.shown(c)).toBe('on main: +c');
  });
});

describe("a person's commit", () => {
  const authorsOn = (item) => world.hub.repository.git('log', '--format=%an: %s', item.branch).split('\n');

  test('is adopted where it is, and marked as not verified', async () => {
    const [, , c] = await stackOfThree();
    const head = world.hub.commit(c.branch, { 'note.txt': 'note\n' });
    await world.pass();

    expect(world.placementOf(c)).toMatchObject({ kind: 'settled', change: { head }, verified: false });
    expect(world.layout.pushes).toEqual([]);
  });

  test('survives the replay that a fix further down causes (field case 21)', async () => {
    const [a, b, c] = await stackOfThree();
    world.revise(a, { file: 'a.txt', line: 'fix' });
    world.hub.commit(b.branch, { 'note.txt': 'note\n' }, 'Add a note');
    await world.settle();

    expect(shown(a, b, c)).toEqual(['on main: +a1 +a2 +fix', 'on a: +b +note', 'on b: +c']);
    expect(authorsOn(b).slice(0, 3)).toEqual([
      'Ada Lövelace: Add a note',
      'armature[bot]: Add b',
      'armature[bot]: Add fix',
    ]);
  });

  test.each([
    ['is added', (branch) => world.hub.commit(branch, { 'note.txt': 'note\n' })],
    ['is an amendment', (branch) => world.hub.amend(branch, { 'note.txt': 'note\n' })],
    ['conflicts', (branch) => world.hub.commit(branch, { 'c.txt': 'c\nnote\n' })],
  ])('stays as it is when it %s while an agent works on the branch', async (_, push) => {
    const [, , c] = await stackOfThree();
    world.revise(c, { file: 'c.txt', line: 'fix' });
    const theirs = push(c.branch);
    await world.settle();

    expect(world.shown(c)).toBe('on b: +c +fix +note');
    expect(world.hub.repository.contains(c.branch, theirs)).toBe(true);
  });

  test('is put on top of a resolution that an agent was working on', async () => {
    const a = world.add('a', [], inShared('a'));
    await world.settle();
    world.hub.commit('main', { 'shared.txt': 'one\ntwo\nthree\nfour\n' });
    await world.pass();
    world.hub.commit(a.branch, { 'note.txt': 'note\n' }, 'Add a note');
    await world.settle();

    expect(authorsOn(a)[0]).toBe('Ada Lövelace: Add a note');
    expect(world.shown(a)).toBe('on main: +a +note');
    expect(world.counts.resolves).toBe(1);
  });

  test('from "Update branch" is kept until a replay, which keeps any edit made in it', async () => {
    const [a, b] = await stackOfThree();
    world.hub.commit(a.branch, { 'lower.txt': 'lower\n' });
    world.hub.updateBranch(world.pullRequestOf(b));
    const updated = world.hub.amend(b.branch, { 'edit.txt': 'edit\n' });
    await world.settle();
    expect(world.hub.tip(b.branch)).toBe(updated);

    world.merge(a, 'squash');
    await world.settle();
    expect(world.shown(b)).toBe('on main: +b +edit');
  });

  test('that was merged upwards and then rewritten does not become the upper item’s own', async () => {
    const [a, b] = await stackOfThree();
    world.hub.commit(a.branch, { 'lower.txt': 'first try\n' });
    world.hub.updateBranch(world.pullRequestOf(b));
    world.hub.amend(a.branch, { 'lower.txt': 'second try\n' });
    await world.settle();

    expect(world.shown(b)).toBe('on a: +b');
    expect(world.counts.resolves).toBe(0);
  });

  test.each(METHODS)('pushed after a merge by %s gets a pull request of its own', async (method) => {
    const a = world.add('a');
    await world.settle();
    world.merge(a, method);
    world.hub.commit(a.branch, { 'a.txt': 'a\nlate\n' });
    await world.settle();
    expect(world.shown(a)).toBe('on main: +late');

    world.merge(a, method);
    await world.settle();
    expect(kinds(a)).toEqual(['landed']);
  });
});

describe.each(METHODS)('an upper pull request, merged by %s', (method) => {
  test('into the lower one, is carried by it and lands with it', async () => {
    const [a, b, c] = await stackOfThree();
    world.merge(b, method);
    await world.settle();
    expect(world.placementOf(b)).toMatchObject({ kind: 'carried', by: a.ref });
    expect(shown(a, c)).toEqual(['on main: +a1 +a2 +b', 'on a: +c']);

    world.merge(a, 'squash');
    await world.settle();
    expect(kinds(a, b)).toEqual(['landed', 'landed']);
    expect(world.shown(c)).toBe('on main: +c');
  });

  test('into a branch that was merged already, gets a second one, with all that it carries', async () => {
    const [a, b, c] = await stackOfThree();
    world.merge(c, method);
    world.merge(a, 'squash');
    world.merge(b, method);
    world.hub.deleteBranch(b.branch);
    await world.settle();

    expect(kinds(a, b, c)).toEqual(['landed', 'settled', 'carried']);
    expect(world.shown(b)).toBe('on main: +b +c');
  });

  test('into one that is then closed, is taken out again when both are retried', async () => {
    const [a, b] = await stackOfThree();
    world.merge(b, method);
    world.pullRequestOf(a).state = 'closed';
    world.retry(a);
    await world.settle();

    expect(shown(a, b)).toEqual(['on main: +a1 +a2', 'on a: +b']);
  });

  test('between the lower one’s own commits, leaves an agent all of those to resolve', async () => {
    const a = world.add('a', [], inShared('a'));
    const b = world.add('b', [a]);
    await world.settle();
    world.pullRequestOf(a).state = 'closed';
    world.merge(b, method);
    world.hub.commit(a.branch, { 'note.txt': 'note\n' });
    world.hub.commit('main', { 'shared.txt': 'one\ntwo\nthree\nfour\n' });
    world.retry(a);
    await world.settle();

    expect(shown(a, b)).toEqual(['on main: +a +note', 'on a: +b']);
  });
});

describe('what cannot move', () => {
  test('a closed pull request holds its dependants, and what merely sat on it goes on without it', async () => {
    const a = world.add('a', [], inShared('a'));
    const [b, c] = [world.add('b', [a]), world.add('c', [], inShared('c'))];
    await world.settle();
    const held = world.hub.tip(b.branch);
    world.pullRequestOf(a).state = 'closed';
    await world.settle();
    expect(world.shown(c)).toBe('on main: +c');
    expect(world.hub.tip(b.branch)).toBe(held);

    world.retry(a);
    await world.settle();
    expect(shown(a, b, c)).toEqual(['on main: +a', 'on a: +b', 'on a: +c']);
  });

  test.each([
    ['is in the merge queue', (item) => Object.assign(world.pullRequestOf(item), { inMergeQueue: true })],
    ['has an agent on it', (item) => world.revise(item, { file: 'b.txt', line: 'fix' })],
    ['is stopped', (item) => Object.assign(item, { stopped: true })],
  ])('an item that %s waits with those above it, while the rest goes', async (_, freeze) => {
    const [a, b, c] = await stackOfThree();
    const d = world.add('d', [a]);
    await world.settle();
    freeze(b);
    world.merge(a, 'squash');
    await world.pass();

    expect(world.layout.pushes.map(({ branch }) => branch)).toEqual([d.branch]);
    expect(kinds(b)).toEqual(['wait']);
    expect(world.shown(c)).toBe('on b: +c');
  });
});

describe('no pull request can be merged into the default branch with another’s work in it', () => {
  /** C is stacked on A, with which it conflicts. Answers all that could have been merged from then on. */
  async function collided(hasDrafts: boolean) {
    world.hub.hasDrafts = hasDrafts;
    const [a, c] = [world.add('a', [], inShared('a')), world.add('c', [], inShared('c'))];
    await world.settle();
    const mergeable = new Set<string>();
    world.afterWrite = () => {
      for (const pullRequest of world.hub.open()) {
        if (pullRequest.baseBranch === 'main' && !pullRequest.draft)
          mergeable.add(world.hub.diff(pullRequest).join(' '));
      }
    };
    return { a, c, mergeable };
  }

  test.each([
    ['is rejected', (a) => Object.assign(world.pullRequestOf(a), { state: 'closed' })],
    ['is squashed', (a) => world.merge(a, 'squash')],
  ])('without drafts, when the one below %s', async (_, end) => {
    const { a, c, mergeable } = await collided(false);
    end(a);
    await world.settle();

    expect([world.shown(c), ...mergeable]).toEqual(['on main: +c', '+c']);
  });

  test('without drafts, when two change places', async () => {
    const { a, c, mergeable } = await collided(false);
    a.blockers.push(c);
    await world.settle();

    expect(shown(c, a)).toEqual(['on main: +c', 'on c: +a']);
    expect([...mergeable].sort()).toEqual(['+a', '+c']);
  });

  test('a draft, which anyone may mark ready, stays where it is until its push', async () => {
    const { a, c } = await collided(true);
    world.pullRequestOf(a).state = 'closed';
    await world.pass();
    await world.pass();
    expect(world.shown(c)).toBe('on a: +c');

    world.finish(c);
    await world.pass();
    expect(world.placementOf(c)).toMatchObject({ kind: 'settled', target: 'main', showsOthers: true });
  });

  test('a stopped one that is pointed there goes back to the branch whose work it holds', async () => {
    const { a, c } = await collided(false);
    world.pullRequestOf(a).state = 'closed';
    c.stopped = true;
    world.hub.retarget(world.pullRequestOf(c), 'main');
    await world.settle();

    expect(world.shown(c)).toBe('on a: +c');
  });

  test('it is made a draft when that branch is gone', async () => {
    const { a, c } = await collided(true);
    world.merge(a, 'squash');
    c.stopped = true;
    world.hub.retarget(Object.assign(world.pullRequestOf(c), { draft: false }), 'main');
    world.hub.deleteBranch(a.branch);
    await world.settle();

    expect(world.pullRequestOf(c)).toMatchObject({ baseBranch: 'main', draft: true });
  });

  test('nor into another’s branch, from where it would be carried there', async () => {
    world.hub.hasDrafts = false;
    const [a, b, c] = [...'abc'].map((name) => world.add(name, [], inShared(name)));
    await world.settle();
    world.pullRequestOf(b).state = 'closed';
    const seen = new Set<string>();
    world.afterWrite = () => seen.add(world.shown(c));
    await world.settle();

    expect([...seen].filter((each) => each.startsWith('on a'))).toEqual(['on a: +c']);
    expect(world.shown(a)).toBe('on main: +a');
  });
});

describe('a resolver is handed nothing of a rejected item', () => {
  async function conflictAfterRejecting(a, c) {
    world.pullRequestOf(a).state = 'closed';
    await world.pass();
    const { change } = world.placementOf(c) as Placement & { kind: 'conflict' };
    const commits = world.local.git('log', '--no-merges', '--format=%s', `${change.base}..${change.head}`).split('\n');
    return { lines: world.filesAt(change.head, world.local).get('shared.txt'), commits };
  }

  test('that its change sat next to', async () => {
    const [a, c] = [world.add('a', [], inShared('a')), world.add('c', [], inShared('c'))];
    await world.settle();

    expect((await conflictAfterRejecting(a, c)).lines).toEqual(['one', 'two', 'three', 'c']);
  });

  test('when a person has merged the default branch into it', async () => {
    const [a, c] = [world.add('a', [], inShared('a')), world.add('c', [], inShared('c'))];
    await world.settle();
    world.hub.commit('main', { 'other.txt': 'other\n' });
    world.hub.updateBranch({ ...world.pullRequestOf(c), baseBranch: 'main' });

    expect(await conflictAfterRejecting(a, c)).toEqual({
      lines: ['one', 'two', 'three', 'c'],
      commits: ['Resolve a conflict'],
    });
    await world.settle();
    expect(world.shown(c)).toBe('on main: +c');
  });
});

describe('after a crash', () => {
  test('between a push and its record, a draft that was replayed for the push is not applied again', async () => {
    const a = world.add('a');
    await world.settle();
    const b = world.add(
      'b',
      [a],
      ['b1', 'b2'].map((line) => ({ file: 'b.txt', line })),
    );
    await world.pass();
    world.merge(a, 'squash');
    world.finish(b);
    await world.pass(() => !world.hub.repository.git('branch', '--list', b.branch));
    world.hub.commit(b.branch, { 'note.txt': 'note\n' });
    await world.settle();

    expect(world.shown(b)).toBe('on main: +b1 +b2 +note');
    expect(world.counts).toMatchObject({ pushes: 2, resolves: 0 });
  });

  test('a branch with neither marker nor pull request is found on its parent', async () => {
    const [, b, c] = await stackOfThree();
    world.hub.pullRequests.pop();
    Object.assign(c, { place: undefined, blockers: [] });
    await world.pass();

    expect(world.placementOf(c)).toMatchObject({ kind: 'settled', parent: b.ref, verified: false });
    expect(world.shown(c)).toBe('on b: +c');
  });

  test('a former head that GitHub no longer serves is done without', async () => {
    const [a] = await stackOfThree();
    world.pullRequestOf(a).formerHeads.push('1'.repeat(40));

    expect(await world.pass()).toBe(0);
  });
});
