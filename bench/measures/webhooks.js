// Webhooks taken per second, with no worker behind either server, and whether any that was accepted can be lost.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Queue } from 'bullmq';
import getPort from 'get-port';
import { Redis } from 'ioredis';
import { Inbox } from '../../dist/store/inbox.js';
import { keyOf } from '../../dist/store/redis.js';
import { startRedisServer } from '../../dist/store/redis-server.js';
import { percentile, withRig } from '../rig.js';
import { deliveryOf, send } from '../webhooks/sender.js';

const [REPOSITORIES, ISSUES_EACH] = [20, 100];
const [WARM_UP_MS, ROUND_MS, ROUNDS] = [2000, 2000, 3];
const BODY = 'When the cart is empty, the total should read “0,00 €” and not be left blank.\n\n'.repeat(40);

export default (options) =>
  withRig({ ...options, delay: 0, serve: false }, async (rig) => {
    const deliveries = await labelledIssues(rig);
    const [armature, stock] = await takeTurns(rig, deliveries);
    const { accepted, lost } = await killUnderLoad(rig, deliveries);
    if (lost > 0) throw new Error(`Of ${accepted} deliveries that were accepted, ${lost} were lost`);
    const perSecond = (rate) => `${Math.round(rate).toLocaleString('en')} a second`;
    return [
      {
        measure: `Webhooks taken, of ${Math.round(deliveries[0].bytes.length / 1000)} kB over ${deliveries.length.toLocaleString('en')} issues`,
        figure: `${perSecond(armature)}, ${(armature / stock).toFixed(2)} times`,
        baseline: `${perSecond(stock)} by stock Probot`,
        target: '1.5 times',
      },
      {
        measure: 'Accepted webhooks lost when the service and Redis are killed under that load',
        figure: `${lost} of ${accepted.toLocaleString('en')}`,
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

/** Answers with Armature's median rate and the baseline's. */
async function takeTurns(rig, deliveries) {
  const { env } = rig.ground;
  const stockPort = await getPort({ host: '127.0.0.1' });
  const stock = fork(new URL('../webhooks/stock-probot.js', import.meta.url), { env: { ...env, PORT: stockPort } });
  const redis = new Redis(env.REDIS_URL);
  async function rateAt(port, ms) {
    await redis.flushall();
    const startedAt = performance.now();
    const { sent, accepted } = await send(port, deliveries, AbortSignal.timeout(ms));
    if (accepted < sent) throw new Error(`Port ${port} accepted ${accepted} of ${sent} deliveries`);
    return accepted / ((performance.now() - startedAt) / 1000);
  }
  try {
    const [service] = await Promise.all([rig.startService({}, 'web'), once(stock, 'message')]);
    const servers = [Number(env.PORT), stockPort].map((port) => ({ port, rates: [] }));
    for (const { port } of servers) await rateAt(port, WARM_UP_MS);
    for (let round = 0; round < ROUNDS; round++)
      for (const { port, rates } of servers) rates.push(await rateAt(port, ROUND_MS));
    await service.stop();
    return servers.map(({ rates }) => percentile(rates, 50));
  } finally {
    stock.kill();
    redis.disconnect();
  }
}

/** A delivery is kept if Redis, started again from its files, counts it in the inbox and has a job for its repository. */
async function killUnderLoad(rig, template) {
  const deliveries = template.map((delivery) => ({ ...delivery, accepted: 0 }));
  const directory = join(rig.ground.directory, 'doomed-redis');
  const { accepted } = await withRedis(directory, async (redis, url) => {
    const pid = Number(/process_id:(\d+)/.exec(await redis.info('server'))[1]);
    const service = await rig.startService({ REDIS_URL: url }, 'web');
    const sending = send(Number(rig.ground.env.PORT), deliveries, new AbortController().signal);
    await setTimeout(ROUND_MS);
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
    const kept = ({ repo, number }) => Number(inboxes.get(repo)?.get(number) ?? 0);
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
