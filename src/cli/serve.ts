import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Config, readBasics, readConfig } from '../app/config/config.js';
import { dataDirectory, loadEnvironment, needsSetup, type Variables } from '../app/config/environment.js';
import { openDashboard } from '../app/dashboard/dashboard.js';
import { openGitHub } from '../app/github.js';
import { openIngress } from '../app/ingress.js';
import { createLog } from '../app/log.js';
import { noteSecretsIn } from '../app/secrets.js';
import { startService } from '../app/service.js';
import { messageOf, NeedsPerson } from '../core/errors.js';
import type { Log } from '../core/ports.js';
import armature from '../index.js';
import { dashboardSite } from '../server/dashboard.js';
import { serveMetrics } from '../server/metrics.js';
import { createServer, listen } from '../server/server.js';
import { webhooks } from '../server/webhooks.js';
import { type DirectoryLock, lockDirectory } from '../store/directory-lock.js';
import { type RedisServer, startRedisServer } from '../store/redis-server.js';
import { askedToStop } from './signals.js';

/** With Redis down nothing can be handed back, and a dead worker's jobs are recovered anyway. */
const SHUTDOWN_LIMIT_MS = 8000;

/** `web` takes webhooks and serves the dashboard. `worker` runs both loops, and alone needs a container engine. */
type Role = 'all' | 'web' | 'worker';

export async function serve({ role }: { role: Role }): Promise<void> {
  const given = loadEnvironment();
  const lock = role === 'all' ? await lockDataDirectory(given) : undefined;
  try {
    if (role === 'all' && needsSetup(given)) await (await import('./first-run.js')).firstRun(given);
    const config = readConfig(loadEnvironment());
    const log = createLog(config);
    const redis = await findRedis(config, role, log);
    await serveOn({ ...config, REDIS_URL: redis.url }, role, log).finally(() => redis.stop());
  } finally {
    await lock?.release();
  }
}

/** Processes that are given a Redis may share a machine, each at an address of its own. */
async function lockDataDirectory(given: Variables): Promise<DirectoryLock> {
  const directory = dataDirectory(given);
  const { HOST, PORT } = readBasics(given);
  const name = given.REDIS_URL ? `${HOST}-${PORT}` : 'redis';
  const lock = await lockDirectory(join(directory, 'locks', encodeURIComponent(name))).catch((error: unknown) => {
    throw new NeedsPerson(`Cannot use ${directory} (${messageOf(error)}). Correct that, or change ARMATURE_DATA_DIR.`);
  });
  if (lock) return lock;
  throw new NeedsPerson(
    `Armature is already running on ${directory}. Stop it first, or give this one its own ARMATURE_DATA_DIR and PORT.`,
  );
}

async function serveOn(config: Config & { REDIS_URL: string }, role: Role, log: Log): Promise<void> {
  const ingress = await openIngress(config.REDIS_URL, log);
  const service = role === 'web' ? undefined : await startService(config, config.REDIS_URL, log);
  const login = service?.login ?? (await (await openGitHub(config, ingress.redis, log)).app.login());
  const stopRequest = askedToStop();
  let isDraining = false;
  const server = createServer({ log, healthy: ingress.healthy, ready: () => !isDraining });
  const dashboard = openDashboard(config, ingress, log);
  serveMetrics(server, dashboard);
  if (role !== 'worker') {
    await server.register(webhooks, {
      appId: config.APP_ID,
      privateKey: config.PRIVATE_KEY,
      secret: config.WEBHOOK_SECRET,
      app: (probot) => armature(probot, { self: login, redis: ingress.redis, queues: ingress.queues }),
    });
    await server.register(dashboardSite, { dashboard, log });
  }
  try {
    const address = await listen(server, config);
    log.info({ app: login, role, address, dashboard: config.ARMATURE_PUBLIC_URL }, 'ready');
    await stopRequest;
    isDraining = true;
    log.info({ drainSeconds: config.ARMATURE_DRAIN_SECONDS }, 'shutting down');
    const deadline = sleep(config.ARMATURE_DRAIN_SECONDS * 1000, undefined, { ref: false });
    await Promise.race([service?.drain(), deadline, askedToStop()]);
  } finally {
    setTimeout(() => process.exit(1), SHUTDOWN_LIMIT_MS).unref();
    await Promise.all([server.close(), service?.stop()]);
    await ingress.close();
  }
}

async function findRedis({ REDIS_URL, ARMATURE_DATA_DIR }: Config, role: Role, log: Log): Promise<RedisServer> {
  if (REDIS_URL) return { url: REDIS_URL, stop: async () => {} };
  if (role !== 'all') throw new NeedsPerson(`With --role ${role}, set REDIS_URL to the Redis that all roles share.`);
  const server = await startRedisServer(join(ARMATURE_DATA_DIR, 'redis'));
  if (!server) {
    throw new NeedsPerson(
      'Armature needs Redis. Install Valkey or Redis (`apt install redis-server`, `brew install valkey`) and Armature ' +
        'starts it for you, or set REDIS_URL to one that is persistent and evicts nothing.',
    );
  }
  noteSecretsIn({ REDIS_URL: server.url });
  void server.keepRunning(log);
  return server;
}
