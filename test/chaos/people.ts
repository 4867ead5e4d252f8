// A maintainer who acts on a whim, and later sees the epic through.
import { expect } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import type { Dice } from './dice.js';
import type { Project } from './project.js';
import { expectPromisesKept, PATIENCE_MS } from './promises.js';
import { look, type SeenTask, type Sight } from './sight.js';

const METHODS = ['squash', 'merge', 'rebase'] as const;

interface Whim {
  suits(task: SeenTask): unknown;
  act(task: SeenTask): Promise<unknown>;
}

/** The maintainer does not read the diff, even where there are no drafts: whatever GitHub would merge must be safe. */
const isMergeable = ({ open }: SeenTask) => open?.base.ref === 'main' && !open.draft;

const isStoppable = ({ state }: SeenTask) => state === 'working' || state === 'review';

const isBeforePublishing = ({ state, pulls }: SeenTask) => state === 'working' && pulls.length === 0;

export class People {
  private readonly branchOf = new Map<string, string>();
  private readonly whims: Record<string, Whim> = {
    merges: { suits: isMergeable, act: (task) => this.merge(task) },
    'pushes to': { suits: ({ open }) => open, act: (task) => this.commit(task.open!.head.ref, task.files) },
    'asks for changes to': {
      suits: ({ open }) => open,
      act: async ({ issue }) => (await issue.pull()).review('REQUEST_CHANGES', 'Once more, please.'),
    },
    'closes the pull request of': {
      suits: ({ open }) => open,
      act: async ({ issue }) => (await issue.pull()).setState('closed'),
    },
    stops: { suits: isStoppable, act: ({ issue }) => issue.say('/armature stop') },
    'stops the pull request of': {
      suits: (task) => isStoppable(task) && task.open,
      act: async ({ issue }) =>
        issue.repo.stage.maintainer.comment((await issue.pull()).conversation, '/armature stop'),
    },
    'stops the epic of': { suits: isStoppable, act: () => this.project.epic.say('/armature stop') },
    'retries the epic of': {
      suits: ({ state }) => state === 'stopped',
      act: () => this.project.epic.say('/armature retry'),
    },
    retries: { suits: ({ state }) => state === 'stopped', act: ({ issue }) => issue.say('/armature retry') },
    restarts: { suits: isBeforePublishing, act: ({ issue }) => issue.say('/armature restart') },
    'moves back the card of': { suits: isBeforePublishing, act: ({ issue }) => issue.moveTo('Todo') },
    'without access stops': {
      suits: ({ state }) => state === 'working',
      act: ({ issue }) => issue.say('/armature stop', issue.repo.stage.outsider),
    },
    'labels the already ordered': { suits: ({ state }) => state === 'working', act: ({ issue }) => issue.label() },
    'pushes to main, under': { suits: ({ state }) => state === 'review', act: () => this.commit('main', []) },
  };

  constructor(
    private readonly project: Project,
    private readonly dice: Dice,
    private readonly note: (line: string) => void,
  ) {}

  /** Returns false while there is nothing to act on yet. GitHub may refuse it, since Armature moves too. */
  async actOnAWhim() {
    const { tasks } = await look(this.project);
    const choice = this.dice.pick(Object.entries(this.whims).filter(([, { suits }]) => tasks.some(suits)));
    if (!choice) return tasks.every(({ state }) => state === 'done');
    const [name, { suits, act }] = choice;
    const task = this.dice.pick(tasks.filter(suits))!;
    this.note(`a person ${name} ${task.name}`);
    await act(task).catch((error) => this.note(`which is refused: ${error.message.split('\n')[0]}`));
    return true;
  }

  /** Retries what has stopped and merges what is ready, with the promises checked at each turn, until all has landed. */
  async finish() {
    for (let turn = 0; ; turn++) {
      const { epic, tasks } = await expectPromisesKept(this.project);
      const left = tasks.filter(({ state }) => state !== 'done');
      if (left.length === 0) return;
      const stopped = (epic.state === 'stopped' ? [epic] : left).filter(({ state }) => state === 'stopped');
      const ready = left.find((task) => task.state === 'review' && isMergeable(task));
      if (turn > 3 * tasks.length + 3 || (stopped.length === 0 && !ready)) {
        throw new Error(`No way forward: ${left.map(({ name, state }) => `${name} is ${state}`).join(', ')}`);
      }
      if (stopped.length > 0) await Promise.all(stopped.map((task) => this.retry(task)));
      else await this.merge(ready!);
    }
  }

  /** A restart leaves the old branch behind, with what was pushed to it. All else must reach `main`. */
  async filesDue() {
    const { tasks } = await look(this.project);
    const live = ['main', ...tasks.map(({ pulls }) => pulls.at(-1)?.head.ref)];
    return [...tasks.flatMap(({ files }) => files), ...this.project.byHand].filter((file) =>
      live.includes(this.branchOf.get(file) ?? 'main'),
    );
  }

  private async retry({ name, issue, statuses }: Sight['epic']) {
    this.note(`a person retries ${name}`);
    await issue.say('/armature retry');
    await eventually(async () => expect(await issue.heard()).not.toContain(statuses[0]), PATIENCE_MS);
  }

  private async merge({ name, issue }: SeenTask) {
    const method = this.dice.pick(METHODS);
    await (await issue.pull()).merge(method);
    this.note(`${name} is merged by ${method}`);
  }

  private async commit(branch: string, filesOfItsOwner: string[]) {
    const file = `by-hand-${this.project.byHand.length + 1}.txt`;
    await this.project.repo.push(branch, { [file]: 'Mine.\n' });
    this.project.byHand.push(file);
    this.branchOf.set(file, branch);
    filesOfItsOwner.push(file);
  }
}
