// STACK_SEEDS=40 runs more epics, and STACK_FIRST_SEED=n starts from the one that a failure names.
import { expect, test } from '@jest/globals';
import { LostRace } from '../../src/core/errors.js';
import { METHODS } from './hub.js';
import { type Edit, type Item, World } from './world.js';

const FIRST_SEED = Number(process.env.STACK_FIRST_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.STACK_SEEDS ?? 14) }, (_, index) => FIRST_SEED + index);

class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x9e3779b1);
  }

  below(limit: number) {
    this.#state = (Math.imul(this.#state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  chance(percent: number) {
    return this.below(100) < percent;
  }

  pick<Value>(values: Value[]) {
    return values[this.below(values.length)];
  }
}

class Epic {
  readonly story: string[] = [];
  /** Each line that has to reach the default branch, with the items whose pull requests may show it. */
  readonly owners = new Map<string, Set<Item>>();
  readonly commitsByPeople: string[] = [];

  constructor(
    readonly world: World,
    readonly dice: Dice,
  ) {
    world.afterWrite = () => this.#checkWhatCanBeMerged();
    for (const name of [...'abcdefg'].slice(0, 3 + dice.below(5))) {
      const item = world.add(
        name,
        world.items.filter(() => dice.chance(35)),
        [],
      );
      item.edits.push(this.#edit(item, name));
      if (dice.chance(40)) item.edits.push(this.#edit(item, name));
      if (dice.chance(30)) item.edits.push({ ...this.#edit(item, 'shared'), first: dice.chance(30) });
      this.story.push(`${name} depends on [${item.blockers.map((blocker) => blocker.name)}]`);
    }
  }

  async liveThroughTrouble() {
    const { world, dice } = this;
    for (let round = 0; round < 14; round++) {
      let undisturbed = true;
      const survives = () => {
        const mishap = dice.below(100);
        undisturbed &&= mishap >= 9;
        if (mishap < 5) this.story.push('the process dies');
        else if (mishap < 9) this.#interfere(false);
        return mishap >= 5;
      };
      await world.pass(survives).catch((error) => {
        if (!(error instanceof LostRace)) throw error;
      });
      this.#notePass();
      if (undisturbed) this.#checkPass();
      for (const item of world.items) if (item.run && dice.chance(70)) world.finish(item);
      while (dice.chance(50)) this.#interfere(true);
    }
  }

  async mergeTheRest() {
    const { world, dice } = this;
    for (;;) {
      for (const item of world.items) if (world.isRejected(item)) world.retry(item);
      await world.settle();
      this.#notePass();
      this.#checkPass();
      const ready = world.hub.open().filter(({ draft, baseBranch }) => !draft && baseBranch === 'main');
      if (ready.length === 0) return;
      const merged = ready.filter(
        (each) => world.hub.merge(each, dice.pick(METHODS)) || world.hub.merge(each, 'squash'),
      );
      this.story.push(`merges ${merged.map(({ headBranch }) => headBranch)}`);
      expect(merged).not.toEqual([]);
    }
  }

  checkTheEnd() {
    const { world } = this;
    expect(world.items.map((item) => world.placementOf(item)?.kind)).toEqual(world.items.map(() => 'landed'));
    expect(world.linesAt(world.hub.tip('main')).sort()).toEqual([...this.owners.keys(), 'one', 'two', 'three'].sort());
    const subjects = world.hub.repository.git('log', '--format=%s', 'main').split('\n');
    const byPeople = subjects.filter((subject) => this.commitsByPeople.includes(subject));
    expect(byPeople).toEqual([...new Set(byPeople)]);
  }

  #checkPass() {
    const { world } = this;
    for (const item of world.items) {
      const placement = world.placementOf(item);
      if (placement?.kind !== 'settled' && placement?.kind !== 'start') continue;
      const base = world.linesAt(placement.kind === 'start' ? placement.base : placement.change.base, world.local);
      expect(base).toEqual(expect.arrayContaining(item.blockers.flatMap(({ edits }) => edits.map(({ line }) => line))));
      if (placement.kind === 'start') continue;
      expect(world.pullRequestOf(item)).toMatchObject({ head: placement.change.head, baseBranch: placement.target });
      // One that had to be pushed first is retargeted by the next pass.
      const wanted = world.items.find(({ ref }) => ref === placement.parent)?.branch ?? 'main';
      if (placement.target === wanted) expect([item.name, this.#foreignLines(item)]).toEqual([item.name, []]);
      else expect(world.layout.pushes.map(({ branch }) => branch)).toContain(item.branch);
    }
  }

  #checkWhatCanBeMerged() {
    for (const item of this.world.items) {
      const { state, draft, baseBranch } = this.world.pullRequestOf(item) ?? {};
      if (state === 'open' && !draft && baseBranch === 'main')
        expect([item.name, this.#foreignLines(item)]).toEqual([item.name, []]);
    }
  }

  #foreignLines(item: Item) {
    const diff = this.world.hub.diff(this.world.pullRequestOf(item));
    return diff.filter((line) => !this.owners.get(line.replace(/^\+/, ''))?.has(item));
  }

  /** Branches are deleted and pull requests closed only between passes, where GitHub would refuse no write. */
  #interfere(betweenPasses: boolean) {
    const { world, dice } = this;
    const { hub } = world;
    const published = world.items.filter((item) => world.pullRequestOf(item) && hub.tips.has(item.branch));
    const item = dice.pick(published);
    if (!item) return;
    const pullRequest = world.pullRequestOf(item);
    const isOpen = pullRequest.state === 'open';
    const roll = dice.below(100);
    const tell = (what: string) => this.story.push(`a person ${what} ${item.name}`);

    if (world.isRejected(item)) {
      world.retry(item);
      tell('retries');
    } else if (roll < 35) {
      if (isOpen) this.#merge(item, betweenPasses);
    } else if (roll < 55) {
      const edit = this.#edit(item, dice.chance(30) && isOpen ? item.name : `note${this.owners.size}`);
      this.commitsByPeople.push(`Note ${edit.line}`);
      hub.commit(item.branch, world.edited(hub.tip(item.branch), [edit]), `Note ${edit.line}`);
      tell(`commits ${edit.line} in ${edit.file} on`);
    } else if (roll < 62) {
      if (!isOpen) return;
      hub.amend(item.branch, world.edited(pullRequest.head, [this.#edit(item, `note${this.owners.size}`)]));
      tell('amends');
    } else if (roll < 74) {
      if (isOpen && hub.updateBranch(pullRequest)) tell('updates');
    } else if (roll < 82) {
      hub.commit('main', world.edited(hub.tip('main'), [this.#edit(undefined, dice.pick(['shared', 'main']))]));
      this.story.push('a person commits on main');
    } else if (roll < 90) {
      if (!isOpen || !betweenPasses) return;
      pullRequest.state = 'closed';
      tell('closes');
    } else if (isOpen && betweenPasses && !item.run && !item.draft && world.placementOf(item)?.kind === 'settled') {
      world.revise(item, this.#edit(item, `fix${this.owners.size}`));
      tell('requests changes to');
    }
  }

  /** Drafts too, and into whichever branch, but only when what the pull request shows is its own. */
  #merge(item: Item, mayDelete: boolean) {
    const { world, dice } = this;
    const pullRequest = world.pullRequestOf(item);
    const method = dice.pick(METHODS);
    if (this.#foreignLines(item).length > 0) return;
    const shown = world.hub.diff(pullRequest);
    if (!world.hub.merge(pullRequest, method)) return;
    this.story.push(`a person merges ${item.name} into ${pullRequest.baseBranch} by ${method}`);

    const lower = world.items.find(({ branch }) => branch === pullRequest.baseBranch);
    const carrier = lower && world.pullRequestOf(lower);
    if (lower && carrier?.state === 'open') for (const line of shown) this.owners.get(line.slice(1))!.add(lower);
    if (mayDelete && dice.chance(30)) {
      world.hub.deleteBranch(item.branch);
      this.story.push(`and deletes its branch`);
    }
  }

  #edit(item: Item | undefined, file: string): Edit {
    const line = `${item?.name ?? 'main'}${this.owners.size}`;
    this.owners.set(line, new Set(item && [item]));
    return { file: `${file}.txt`, line };
  }

  #notePass() {
    const { world } = this;
    const nameOf = (ref) => world.items.find((item) => item.ref === ref)?.name ?? 'main';
    const placed = [...world.layout.placements].map(
      ([ref, { kind, parent }]) => `${nameOf(ref)} ${kind} on ${nameOf(parent)}`,
    );
    this.story.push(`  pass: ${placed.join(', ')}; ${world.layout.pushes.length} pushes`);
  }
}

test.each(SEEDS)(
  'a random epic lands whole, whatever people do and wherever the process dies (seed %i)',
  async (seed) => {
    const world = await World.create();
    world.hub.hasDrafts = seed % 2 === 1;
    const epic = new Epic(world, new Dice(seed));
    try {
      await epic.liveThroughTrouble();
      await epic.mergeTheRest();
      epic.checkTheEnd();
    } catch (error) {
      throw new Error(`Seed ${seed}:\n${epic.story.join('\n')}`, { cause: error });
    } finally {
      world.remove();
    }
  },
);
