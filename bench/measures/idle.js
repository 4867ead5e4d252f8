// What an idle hour takes of GitHub's allowance. Nobody waits that hour: the built service runs in this process, and
// the clocks that it, the simulator and Redis go by are put forward one tick of its timer at a time.
import { Redis } from 'ioredis';
import { readConfig } from '../../dist/app/config/config.js';
import { SILENT } from '../../dist/app/operations/connection.js';
import { startService } from '../../dist/app/service.js';
import { Queues } from '../../dist/store/queues.js';
import { noteWebhook } from '../../dist/store/sweep-schedule.js';
import { until, withRig } from '../rig.js';

const TICK_MS = 20_000;
const [SETTLING_MS, HOUR_MS] = [15 * 60_000, 60 * 60_000];
const SIZES = [100, 10_000];

const AGE_KEYS = `
for _, key in ipairs(redis.call('KEYS', '*')) do
  local left = redis.call('PTTL', key)
  if left >= 0 then redis.call('PEXPIRE', key, left - ARGV[1]) end
end`;

export default async function idle(options) {
  const counts = { listening: [], polling: [] };
  for (const cards of SIZES) {
    await withRig({ ...options, sandbox: 'process', delay: 0, serve: false }, async (rig) => {
      rig.github.webhooks.drop();
      await rig.newRepository('web');
      rig.github.seedCards(Array.from({ length: cards }, () => ({ title: 'Old', repository: 'web', status: 'Todo' })));
      await withSkippingClock(async (skip) => {
        skip(HOUR_MS);
        const { polling, listening } = await countHours(rig, skip);
        counts.polling.push(polling);
        counts.listening.push(listening);
      });
    });
  }
  const figureOf = (each) => each.map((count, at) => `${count} at ${SIZES[at].toLocaleString('en')} cards`).join(', ');
  const measure = 'Idle requests that count against limits, per board and hour';
  return [
    { measure, figure: figureOf(counts.listening), target: '48, the same at both' },
    { measure: 'The same where no webhooks arrive, polling every 20 s', figure: figureOf(counts.polling) },
  ];
}

async function countHours({ ground, github }, skip) {
  const { REDIS_URL } = ground.env;
  const service = await startService(readConfig({ ...ground.env, ARMATURE_SWEEP_SECONDS: '' }), REDIS_URL, SILENT);
  const redis = new Redis(REDIS_URL);
  const queues = new Queues(redis, SILENT);
  const isQuiet = async () => (await queues.health()).every(({ active, waiting }) => active + waiting === 0);

  async function pass(ms) {
    const before = github.counts().counted;
    for (let gone = 0; gone < ms; gone += TICK_MS) {
      skip(TICK_MS);
      await redis.eval(AGE_KEYS, 0, TICK_MS);
      // As the service's own timer asks, so that a tick of that one adds no sweep.
      await queues.sweep(TICK_MS * 0.9);
      await until(isQuiet, { everyMs: 1 });
    }
    return github.counts().counted - before;
  }
  const hour = () => pass(SETTLING_MS).then(() => pass(HOUR_MS));

  try {
    await until(isQuiet);
    const polling = await hour();
    await noteWebhook(redis);
    return { polling, listening: await hour() };
  } finally {
    await service.stop();
    await queues.close();
    redis.disconnect();
  }
}

async function withSkippingClock(use) {
  let skipped = 0;
  const clocks = [Date, performance].map((clock) => ({ clock, now: clock.now }));
  for (const { clock, now } of clocks) clock.now = () => now.call(clock) + skipped;
  try {
    await use((ms) => {
      skipped += ms;
    });
  } finally {
    for (const { clock, now } of clocks) clock.now = now;
  }
}
