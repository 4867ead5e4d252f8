// One pass at a time, in this process, against the simulator and a real Redis.
import { setTimeout } from 'node:timers/promises';
import { afterAll, expect, test } from '@jest/globals';
import { Redis } from 'ioredis';
import { readConfig } from '../../src/app/config/config.js';
import { createContext } from '../../src/app/context.js';
import { openGitHub } from '../../src/app/github.js';
import { apply } from '../../src/app/reconcile/apply.js';
import { withInterrupts } from '../../src/app/reconcile/interrupts.js';
import { reconcile } from '../../src/app/reconcile/reconciler.js';
import { keyFor } from '../../src/core/keys.js';
import { withLease } from '../../src/store/lease.js';
import { log } from '../github/support/scripted-api.js';
import { Stage, writes } from '../support/stage.js';

const stage = new Stage();
await stage.set({}, {});
const redis = new Redis(stage.ground.env.REDIS_URL, { maxRetriesPerRequest: null });
const config = readConfig(stage.ground.env);
const over = new AbortController();
const context = createContext(config, { ...(await openGitHub(config, redis, log)), redis, log, shutdown: over.signal });
const [installation] = await context.app.installations();
const github = context.app.client(installation.id);

afterAll(async () => {
  over.abort();
  await context.queues.close();
  redis.disconnect();
  await stage.close();
});

async function during(repo, work) {
  const pending = await context.inbox.read(repo);
  return withLease(redis, 'lease', over.signal, (lease) =>
    work({ ...context, repo, installation, github, lease, pending }),
  );
}

const pass = (keys) => during(keys[0].repo, (each) => reconcile(keys, each));

async function labelled(settings?) {
  const issue = await (await stage.repository(settings)).issue('Work', writes('a'));
  await issue.label();
  return { issue, key: keyFor(issue.ref) };
}

test('a label is claimed and given a run, and the same key again writes nothing', async () => {
  const { issue, key } = await labelled();
  expect(await pass([key])).toEqual({ requeue: [] });
  expect([await issue.state(), (await context.runs.status(issue.ref)).phase]).toEqual(['working', 'active']);

  const { writes: before } = stage.github.counts();
  expect(await pass([key])).toEqual({ requeue: [] });
  expect(stage.github.counts().writes).toBe(before);
});

test('a stop ends the run even though its comment cannot be written', async () => {
  const { issue, key } = await labelled();
  await pass([key]);
  await issue.say('/armature stop');
  const mend = stage.github.fail(
    { method: 'POST', route: '/repos/{owner}/{repo}/issues/{issue_number}/comments' },
    { status: 500, times: 99 },
  );
  const { error } = await pass([key]).finally(mend);
  expect(error).toBeDefined();
  expect([await issue.state(), (await context.runs.status(issue.ref)).phase]).toEqual(['working', 'revoked']);
});

test('a refused write requeues its issue, and the next pass says so', async () => {
  const { issue, key } = await labelled();
  const mend = stage.github.fail({ operation: 'SetStatus' }, { status: 403 });
  expect((await pass([key]).finally(mend)).requeue).toMatchObject([{ key }]);
  expect(await issue.state()).toBeUndefined();
  await pass([key]);
  await issue.reaches('stopped', 'A write was refused');
});

test('an issue that came from the cache is refetched before it is written to, in the same pass', async () => {
  const { issue, key } = await labelled({ verify: ['true'], concurrency: 1 });
  const queued = [];
  for (let index = 0; index < 20; index++) queued.push(await issue.repo.issue(`Queued ${index}`, writes('b')));
  await pass([key]);
  const [next, ...later] = queued;
  await next.label();
  stage.github.clock.advance(2000);
  for (const each of later) await each.label();
  const keys = queued.map(({ ref }) => keyFor(ref));
  await pass(keys);
  await pass(keys);

  // No key names this stop, so only a fresh read of the issue that is next in line can find it.
  await next.say('/armature stop');
  await issue.say('/armature stop');
  await pass([key]);
  expect([await issue.state(), await next.state()]).toEqual(['stopped', 'stopped']);
  expect(await Promise.all(later.map((each) => each.state()))).toContain('working');
});

test('a slow pass is interrupted for a key that may be a stop, and not for a routine one', async () => {
  const { key } = await labelled();
  await pass([key]);
  const interruptsFor = (routine) =>
    during(key.repo, async (each) => {
      const interrupts = [];
      await context.queues.requeue([{ key, routine, why: 'news' }]);
      await withInterrupts(
        each,
        async (keys) => interrupts.push(keys),
        () => setTimeout(1500),
      );
      return interrupts;
    });
  expect([await interruptsFor(true), await interruptsFor(false)]).toEqual([[], [[key]]]);
});

test("a child's pull request waits for a key on its epic that may be a stop, and not for a routine one", async () => {
  const repo = await stage.repository();
  const [epic, child] = [await repo.issue('Epic: all', ''), await repo.issue('Child', '')];
  const key = keyFor(epic.ref);
  const git = await repo.clone();
  await git('commit', '--allow-empty', '--message', 'feat: a child');
  await git('push', 'origin', 'HEAD:armature/child');
  const item = { ref: child.ref, issue: { open: true }, desired: { state: 'idle', owner: { epic: epic.ref } } };
  const open = { kind: 'open-pull-request', branch: 'armature/child', base: 'main', title: 'Child', draft: false };
  const decision = {
    state: { repo: key.repo, issues: new Map([[child.ref, item]]), gone: [] },
    effects: [{ items: [child.ref], actions: [{ ...open, formerBody: '', description: {} }] }],
    requeue: [],
  };
  const whyRequeued = (routine) =>
    during(key.repo, async (each) => {
      await context.queues.requeue([{ key, routine, why: 'news' }]);
      return (await apply(decision, [], each)).requeue.map(({ why }) => why);
    });
  expect(await whyRequeued(false)).toEqual(['a stop may have arrived']);
  expect(await whyRequeued(true)).toEqual(['what it published or filed has to be reported']);
});
