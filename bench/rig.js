// What the measures share: a playground under GitHub's rate limits, with the built service running against it.
import { openSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { startPlayground } from '../dist/playground/playground.js';

export const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
export const percentile = (values, rank) =>
  values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1];
/** An issue's body that has the scripted agent run these lines. */
export const script = (lines) => `\`\`\`sh implement\n${lines}\n\`\`\``;

/** Answers with the time at which it became so. */
export async function until(isSo, { everyMs = 25, withinMs = 300_000 } = {}) {
  const deadline = Date.now() + withinMs;
  while (!(await isSo())) {
    if (Date.now() > deadline) throw new Error(`Still not so after ${seconds(withinMs)}: ${isSo}`);
    await setTimeout(everyMs);
  }
  return Date.now();
}

/**
 * Hands `use` a rig of its own, and closes it afterwards. `env` adds to the service's environment. With
 * `serve: false`, no service runs until `rig.startService` is called.
 */
export async function withRig({ sandbox, delay, env, serve = true }, use) {
  const ground = await startPlayground({ sandbox, limits: true });
  try {
    const rig = new Rig(ground);
    if (delay > 0)
      ground.github.intercept(async ({ actor }) => void (actor === 'maintainer' || (await setTimeout(delay))));
    if (serve) await rig.startService(env);
    return await use(rig);
  } finally {
    await ground.close();
  }
}

class Rig {
  constructor(ground) {
    this.ground = ground;
    this.github = ground.github;
    this.maintainer = ground.person('maintainer', ground.github.tokens.maintainer);
  }

  startService(env, role) {
    const log = openSync(join(this.ground.directory, 'service.log'), 'a');
    return this.ground.startService(log, { ARMATURE_SWEEP_SECONDS: '300', ...env }, role);
  }

  async newRepository(name, config) {
    await this.maintainer.createRepository(name, { '.armature.json': JSON.stringify({ verify: ['true'], ...config }) });
    return name;
  }

  /** The open ones, oldest first. */
  pullsOf(repo) {
    return this.maintainer.api.paginate('GET /repos/{owner}/{repo}/pulls', { owner: 'acme', repo, direction: 'asc' });
  }

  /** Like `until`, but it asks only after the App has written something, so that waiting takes no CPU from the service. */
  afterWrites(isSo) {
    let seen;
    const isNewlySo = () => {
      const before = seen;
      seen = this.github.counts().writes;
      return seen !== before && isSo();
    };
    return until(isNewlySo, { everyMs: 10 });
  }

  reaches(issue, state) {
    return this.afterWrites(async () => (await this.maintainer.status(issue))?.state === state);
  }

  /** Orders work on it. */
  label({ at }) {
    const route = 'POST /repos/{owner}/{repo}/issues/{issue_number}/labels';
    return this.maintainer.api.request(route, { ...at, labels: ['agent-ready'] });
  }

  /** `blockers[i]` lists the positions of child i's blockers. Each child runs `work`. */
  async fileEpic(repo, blockers, work) {
    const epic = await this.maintainer.fileIssue(repo, 'Epic: timed', '');
    const children = [];
    for (const [index, before] of blockers.entries()) {
      const links = { parent: epic, blockedBy: before.map((at) => children[at]) };
      const body = script(`${work}; touch file-${index}`);
      children.push(await this.maintainer.fileIssue(repo, `Child ${index}`, body, links));
    }
    return epic;
  }

  /** Answers with the milliseconds from the order until the epic is handed back. */
  async runEpic(epic) {
    const orderedAt = Date.now();
    await this.maintainer.comment(epic, '/armature epic');
    return (await this.reaches(epic, 'review')) - orderedAt;
  }
}
