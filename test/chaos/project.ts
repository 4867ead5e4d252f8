// The repository that is worked on while things go wrong, and what the checker must know of it.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll } from '@jest/globals';
import { parse } from 'yaml';
import { type Issue, type Repo, type Stage, script, useStage, writes } from '../support/stage.js';
import { spendAll, startWitness, type Witness } from './witness.js';

export interface Task {
  name: string;
  issue: Issue;
  blockers: Task[];
  /** All that its pull request may change. People's commits add to it. */
  files: string[];
}

/** In dollars. The day's is the service's to be given. */
export interface Caps {
  item: number;
  epic: number;
  day: number;
}

export interface ProjectOptions {
  /** With caps, its agents spend all that they can. */
  caps?: Caps;
  concurrency?: number;
  /** Blockers are written as `Blocked by #2` instead of being linked. */
  hasBlockersInText?: boolean;
}

/** For a test file: a stage, and a way to start projects on it. */
export function useProjects() {
  let witness: Witness;
  beforeAll(async () => {
    witness = await startWitness();
  });
  afterAll(() => witness.close());
  const stage = useStage({}, () => witness.env);
  return { stage, newProject: (options: ProjectOptions = {}) => Project.create(stage, witness, options) };
}

export class Project {
  readonly tasks: Task[] = [];
  /** Each of people's commits adds one file. */
  readonly byHand: string[] = [];
  /** Issues that must never be worked: one that only a stranger orders, and one that names a blocker by a number with no `#`. */
  decoys?: { unordered: Issue; vague: Issue };

  private constructor(
    readonly repo: Repo,
    readonly epic: Issue,
    readonly witness: Witness,
    readonly options: ProjectOptions,
  ) {}

  /** With an epic that has no children yet. */
  static async create(stage: Stage, witness: Witness, options: ProjectOptions) {
    const { caps, concurrency } = options;
    recordPushes(stage);
    const settings = {
      verify: [`test ! -e broken && ${witness.attest}`],
      concurrency,
      ...(caps && { limits: { itemBudgetUsd: caps.item, epicBudgetUsd: caps.epic } }),
    };
    const repo = await stage.repository(settings, { 'menu.txt': 'home\n' });
    return new Project(repo, await repo.issue('Epic: the whole', 'All of it.'), witness, options);
  }

  /** The first try at `left` is red, so it takes a fix round. */
  async addChain() {
    const root = await this.add('root');
    return { root, left: await this.add('left', [root], 'touch broken') };
  }

  async addDiamond() {
    const { root, left } = await this.addChain();
    const right = await this.add('right', [root]);
    await this.add('join', [left, right]);
  }

  /** Two children that conflict in one file. */
  async addCollision() {
    for (const name of ['cart', 'help']) (await this.add(name, [], `echo ${name} >> menu.txt`)).files.push('menu.txt');
  }

  async addDecoys() {
    const { repo } = this;
    const unordered = await repo.issue('unordered', writes('unordered'));
    const vague = await repo.issue('vague', `Depends on ${this.epic.at.issue_number}\n\n${writes('vague')}`);
    await unordered.say('/armature work', repo.stage.outsider);
    await vague.label();
    this.decoys = { unordered, vague };
  }

  get issues() {
    return [this.epic, ...this.tasks.map(({ issue }) => issue), ...Object.values(this.decoys ?? {})];
  }

  async add(name: string, blockers: Task[] = [], also = '') {
    const { caps, hasBlockersInText } = this.options;
    const spend = caps ? spendAll(name) : '';
    const checks = blockers.map((each) => `test -e ${each.name}.txt`);
    const body = script({
      implement: [...checks, spend, `echo ${name} > ${name}.txt`, also].join('\n'),
      fix: `${spend}\nrm -f broken; echo fixed >> ${name}.txt`,
      resolve: "printf 'home\\ncart\\nhelp\\n' > menu.txt",
    });
    const [linked, written] = hasBlockersInText ? [[], blockers] : [blockers, []];
    const lines = written.map(({ issue }) => `Blocked by #${issue.at.issue_number}\n\n`);
    const issue = await this.repo.issue(name, lines.join('') + body, {
      parent: this.epic,
      blockedBy: linked.map(({ issue }) => issue),
    });
    const task = { name, issue, blockers, files: [`${name}.txt`] };
    this.tasks.push(task);
    return task;
  }
}

/** Puts every push in the journal of webhooks. The App does not ask for them, so none is delivered. */
function recordPushes({ github }: Stage) {
  const manifest = parse(readFileSync(new URL('../../app.yml', import.meta.url), 'utf8'));
  github.setInstallation({ events: [...manifest.default_events, 'push'] });
  github.webhooks.drop(({ event }) => event === 'push');
}
