// Whether a webhook that was accepted can be lost in a burst, when the service and Redis are killed in the middle of it.
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { Inbox } from '../../dist/store/inbox.js';
import { keyOf } from '../../dist/store/redis.js';
import { startRedisServer } from '../../dist/store/redis-server.js';
import { withRig } from '../rig.js';
import { deliveryOf, send } from '../webhooks/sender.js';

const [REPOSITORIES, ISSUES_EACH] = [20, 100];
const [PER_SECOND, BURST_MS] = [1000, 10_000];
const BODY = 'When the cart is empty, the total should read “0,00 €” and not be left blank.\n\n'.repeat(40);

export default (options) =>
  withRig({ ...options, delay: 0, serve: false }, async (rig) => {
    const { accepted, lost } = await killUnderLoad(rig, await labelledIssues(rig));
    if (lost > 0) throw new Error(`Of ${accepted} deliveries that were accepted, ${lost} were lost`);
    const count = (number) => Math.round(number).toLocaleString('en');
    return [
      {
        measure: `Accepted webhooks lost when the service and Redis are killed in a burst of ${count(PER_SECOND)} a second`,
        figure: `${lost} of ${count(accepted)}, accepted at ${count(accepted / (BURST_MS / 1000))} a second`,
        target: 'none',
      },
    ];
  });

/** The simulator's own `issues.labeled`, as it would be for many issues. */
async function labelledIssues({ github, maintainer }) {
  github.webhooks.drop();
  await github.addRepository('web');
  await maintainer.fileIssue('web', 'Show a total for an empty cart', BODY);
  await maintainer.api.request('POST /repos/acme/web/issues/1/labels', { labels: ['agent-ready'] });
  const { event, payload } = github.webhooks.journal.findLast(({ action }) => action === 'labeled');
  return Array.from({ length: REPOSITORIES * ISSUES_EACH }, (_, at) => {
    const [repo, number] = [`acme/web-${at % REPOSITORIES}`, Math.floor(at / REPOSITORIES) + 1];
    const about = { issue: { ...payload.issue, number }, repository: { ...payload.repository, full_name: repo } };
    return { repo, number, ...deliveryOf(event, { ...payload, ...about }, github.app.webhookSecret) };
  });
}

/** A delivery is kept if Redis, started again from its files, counts it in the inbox and has a job for its repository. */
async function killUnderLoad(rig, deliveries) {
  const directory = join(rig.ground.directory, 'doomed-redis');
  const accepted = await withRedis(directory, async (redis, url) => {
    const pid = Number(/process_id:(\d+)/.exec(await redis.info('server'))[1]);
    const service = await rig.startService({ REDIS_URL: url }, 'web');
    const sending = send(Number(rig.ground.env.PORT), deliveries, PER_SECOND);
    await setTimeout(BURST_MS);
    redis.disconnect();
    process.kill(pid, 'SIGKILL');
    await service.stop('SIGKILL');
    return sending;
  });

  return withRedis(directory, async (redis) => {
    const control = new Queue('control', { connection: redis, prefix: keyOf('queue') });
    const queued = (await control.getWaiting()).map(({ data }) => data.repo);
    await control.close();
    const inboxes = new Map(await Promise.all(queued.map(async (repo) => [repo, await new Inbox(redis).read(repo)])));
    const kept = ({ repo, number }) => Number(inboxes.get(repo)?.find(({ key }) => key.issue === number)?.count ?? 0);
    return { accepted, lost: deliveries.reduce((sum, each) => sum + Math.max(0, each.accepted - kept(each)), 0) };
  });
}

async function withRedis(directory, use) {
  const server = await startRedisServer(directory);
  if (!server) throw new Error('This measure needs valkey-server or redis-server on PATH');
  const redis = new Redis(server.url);
  try {
    return await use(redis, server.url);
  } finally {
    redis.disconnect();
    await server.stop();
  }
}
