// Restarts of the two servers that the workers depend on.
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import type { Stage } from '../support/stage.js';

const REDIS_SETTINGS = ['bind', 'port', 'requirepass', 'dir', 'appendonly', 'save', 'logfile', 'hz'];
const REDIS_DOWN_MS = 1500;
/** Seeds that run at once share the engine, and must get some work done between its restarts. */
const ENGINE_UP_MS = 45_000;
/** The engine may not be the trial's to restart, so it has to be told how. */
const RESTART_COMMAND = process.env.CHAOS_RESTART_ENGINE;

let engineIsUpSince = 0;
let engineIsBack: Promise<unknown> = Promise.resolve();

export async function restartRedis(stage: Stage) {
  const [info, settings] = await stage.withRedis((redis) =>
    Promise.all([redis.info('server'), Promise.all(REDIS_SETTINGS.map((name) => redis.config('GET', name)))]),
  );
  const field = (name: string) => new RegExp(`^${name}:(.*)`, 'm').exec(info)![1]!;
  process.kill(Number(field('process_id')), 'SIGKILL');
  await sleep(REDIS_DOWN_MS);
  const input = (settings as string[][]).map(([name, value]) => `${name} "${value}"`).join('\n');
  const server = execa(basename(field('executable')), ['-'], { input, reject: false });
  stage.onClose(async () => server.kill() && server);
  await stage.withRedis((redis) => redis.on('error', () => {}).ping());
}

export function mayRestartEngine() {
  return RESTART_COMMAND !== undefined && Date.now() - engineIsUpSince > ENGINE_UP_MS;
}

export function restartEngine() {
  if (mayRestartEngine()) {
    engineIsUpSince = Number.POSITIVE_INFINITY;
    engineIsBack = execa(RESTART_COMMAND!, { shell: true }).then(() => (engineIsUpSince = Date.now()));
  }
  return engineIsBack;
}
