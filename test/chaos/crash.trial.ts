import { beforeAll, expect, test } from '@jest/globals';
import type { SeenRequest } from '../../src/playground/github/http/exchange.js';
import { eventually } from '../support/eventually.js';
import { isWrite, requeueActiveJobs, withEvidence } from './outages.js';
import { type Project, useProjects } from './project.js';
import { expectPromisesKept } from './promises.js';

const IS_THOROUGH = process.env.CRASH_AT === 'every-write';
const TIMEOUT_MS = IS_THOROUGH ? 3_600_000 : 600_000;

const { stage, newProject } = useProjects();
let restarting: Promise<unknown> = Promise.resolve();
let undisturbed: unknown;

beforeAll(async () => {
  undisturbed = await play(await newProject());
}, TIMEOUT_MS);

test.each(IS_THOROUGH ? (['after', 'before'] as const) : (['after'] as const))(
  `a service killed just %s ${IS_THOROUGH ? 'every write' : 'each kind of write'} ends where an undisturbed one does`,
  async (when) => {
    const project = await newProject();
    const kills: string[] = [];
    const spare = stage.github.intercept(async (request) => {
      const write = isWrite(request) && (IS_THOROUGH ? nameOf(request) : kindOf(request));
      if (!write || kills.includes(write)) return undefined;
      kills.push(write);
      await crash();
      return when === 'before' ? { when } : undefined;
    });

    try {
      expect(await play(project)).toEqual(undisturbed);
    } catch (error) {
      throw await withEvidence(
        error as Error,
        project,
        kills.map((write) => `killed ${when} ${write.slice(0, 160)}`),
      );
    } finally {
      spare();
      await restarting;
    }
    expect(kills.join()).toMatch(/git-receive-pack.*\/pulls.*MarkReady/s);
    if (IS_THOROUGH) console.info(`Killed ${when} ${kills.length} writes.`);
  },
  TIMEOUT_MS,
);

/** The epic is worked, and the bottom of its stack is squashed. Returns how things stood after each. */
async function play(project: Project) {
  await project.addDiamond();
  await project.epic.say('/armature epic');
  await project.epic.reaches('review', '', TIMEOUT_MS / 2);
  const handedBack = await outcomeOf(project);
  const root = project.tasks[0]!.issue;
  await (await root.pull()).merge('squash');
  await root.reaches('done', '', TIMEOUT_MS / 4);
  return { handedBack, afterMerge: await outcomeOf(project) };
}

async function outcomeOf(project: Project) {
  await eventually(() => restarting.then(() => stage.quiet()), TIMEOUT_MS / 4);
  const { epic, tasks } = await expectPromisesKept(project);
  const outcome = [epic, ...tasks].map(({ name, state, isOpen, column, notices }) => ({
    name,
    state,
    isOpen,
    column,
    notices: notices.length,
  }));
  const pulls = tasks.flatMap(({ pulls, diff }) =>
    pulls.map(({ title, state, draft, base, body, requested_reviewers }) => ({
      title,
      state,
      draft,
      diff,
      base: base.ref,
      reviewers: requested_reviewers?.map(({ login }) => login),
      headings: body?.match(/^#+ .*/gm),
    })),
  );
  return { outcome, pulls };
}

/** Resolves when the service is dead. It is back a moment later. */
async function crash() {
  await restarting;
  // Three crashes in one step stop an item on purpose, so steps that are running beside the write may finish.
  await eventually(async () => expect((await stage.jobCounts('work')).active).toBe(0), 20_000).catch(() => {});
  const dead = stage.service.stop('SIGKILL');
  restarting = dead.then(() => requeueActiveJobs(stage)).then(() => stage.start());
  await dead;
}

function kindOf({ method, route, operation }: SeenRequest) {
  return operation ?? `${method} ${route}`;
}

/** The same for a write that is made again after a crash. A record differs each time, by its run's id. */
function nameOf(request: SeenRequest) {
  const { route, path, body } = request;
  const pushes = stage.github.requests.filter((each) => each.wrote && each.route === route).length;
  const what = route === 'git-receive-pack' ? pushes : ((body as any)?.variables ?? body);
  return `${kindOf(request)} ${path} ${JSON.stringify(what)?.replace(/armature:record=\S+/, '')}`;
}
