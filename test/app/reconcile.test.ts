// One pass at a time, in this process, against the simulator and a real Redis.
import { afterAll, expect, test } from '@jest/globals';
import { Redis } from 'ioredis';
import { readConfig } from '../../src/app/config/config.js';
import { createContext } from '../../src/app/context.js';
import { openGitHub } from '../../src/app/github.js';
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

async function pass(keys) {
  const { repo } = keys[0];
  const pending = await context.inbox.read(repo);
  return withLease(redis, 'lease', over.signal, (lease) =>
    reconcile(keys, { ...context, repo, installation, github, lease, pending }),
  );
}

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

test('an issue that came from the cache is requeued, and not written to', async () => {
  const { issue, key } = await labelled({ verify: ['true'], concurrency: 1 });
  const queued = [];
  for (let index = 0; index < 20; index++) queued.push(await issue.repo.issue(`Queued ${index}`, writes('b')));
  await pass([key]);
  for (const each of queued) await each.label();
  const keys = queued.map(({ ref }) => keyFor(ref));
  await pass(keys);
  await pass(keys);

  await issue.say('/armature stop');
  const { requeue } = await pass([key]);
  expect([requeue.length, requeue[0].key, await issue.state()]).toEqual([2, key, 'working']);
  await pass(requeue.map((each) => each.key));
  expect(await queued.find(({ ref }) => keyFor(ref).issue === requeue[1].key.issue).state()).toBe('working');
});
