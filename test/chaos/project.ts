// The repository that is worked on while things go wrong, and what the checker must know of it.
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { type Issue, type Repo, type Stage, script } from '../support/stage.js';

export interface Task {
  name: string;
  issue: Issue;
  blockers: Task[];
  /** All that its pull request may change. People's commits add to it. */
  files: string[];
}

export class Project {
  readonly tasks: Task[] = [];
  /** Each of people's commits adds one file. */
  readonly byHand: string[] = [];

  private constructor(
    readonly repo: Repo,
    readonly epic: Issue,
    private readonly ledger: string,
  ) {}

  /** With an epic that has no children yet. */
  static async create(stage: Stage) {
    recordPushes(stage);
    const ledger = join(stage.ground.directory, `verified-${randomUUID()}`);
    writeFileSync(ledger, '');
    const verify = [`test ! -e broken && git rev-parse 'HEAD^{tree}' >> ${ledger}`];
    const repo = await stage.repository({ verify }, { 'menu.txt': 'home\n' });
    return new Project(repo, await repo.issue('Epic: the whole', 'All of it.'), ledger);
  }

  /** The first try at `left` is red, so it takes a fix round. */
  async addDiamond() {
    const root = await this.add('root');
    const left = await this.add('left', [root], 'touch broken');
    const right = await this.add('right', [root]);
    await this.add('join', [left, right]);
  }

  /** Two more children, which conflict in one file. */
  async addCollision() {
    for (const name of ['cart', 'help']) (await this.add(name, [], `echo ${name} >> menu.txt`)).files.push('menu.txt');
  }

  get issues() {
    return [this.epic, ...this.tasks.map(({ issue }) => issue)];
  }

  /** The trees on which the verify command has passed, by its own account. */
  get verifiedTrees() {
    return readFileSync(this.ledger, 'utf8').split('\n');
  }

  async add(name: string, blockers: Task[] = [], also = '') {
    const body = script({
      implement: [...blockers.map((each) => `test -e ${each.name}.txt`), `echo ${name} > ${name}.txt`, also].join('\n'),
      fix: `rm -f broken; echo fixed >> ${name}.txt`,
      resolve: "printf 'home\\ncart\\nhelp\\n' > menu.txt",
    });
    const issue = await this.repo.issue(name, body, {
      parent: this.epic,
      blockedBy: blockers.map(({ issue }) => issue),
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
