import { join } from 'node:path';
import { pino } from 'pino';
import { type Config, readConfig } from '../app/config/config.js';
import { loadEnvironment } from '../app/config/environment.js';
import { openIngress } from '../app/ingress.js';
import { startService } from '../app/service.js';
import { messageOf, NeedsPerson } from '../core/errors.js';
import type { Log } from '../core/ports.js';
import { files } from '../server/files.js';
import { createServer } from '../server/server.js';
import { WEBHOOK_PATH, webhooks } from '../server/webhooks.js';
import { type RedisServer, startRedisServer } from '../store/redis-server.js';
import { askedToStop } from './signals.js';

/** With Redis down nothing can be handed back, and a dead worker's jobs are recovered anyway. */
const SHUTDOWN_LIMIT_MS = 8000;

export async function serve(): Promise<void> {
  const config = readConfig(loadEnvironment());
  const log = pino({ level: config.LOG_LEVEL, timestamp: pino.stdTimeFunctions.isoTime });
  const redis = await findRedis(config);
  try {
    await serveOn(redis.url, config, log);
  } finally {
    await redis.stop();
  }
}

async function serveOn(redisUrl: string, config: Config, log: Log): Promise<void> {
  const ingress = await openIngress(redisUrl, log);
  const service = await startService(config, redisUrl, log);
  const stopRequest = askedToStop();
  const server = createServer({ log, healthy: ingress.healthy });
  const identity = { appId: config.APP_ID, privateKey: config.PRIVATE_KEY };
  await server.register(webhooks, {
    ...identity,
    secret: config.WEBHOOK_SECRET,
    self: service.login,
    take: ingress.take,
  });
  await server.register(files, { readFile: ingress.readFile });
  try {
    const address = await server.listen({ host: config.HOST, port: config.PORT }).catch((error) => {
      throw new NeedsPerson(
        `Cannot listen on ${config.HOST}:${config.PORT} (${messageOf(error)}). Change PORT or HOST.`,
      );
    });
    log.info({ app: service.login, webhooks: address + WEBHOOK_PATH }, 'ready');
    await stopRequest;
  } finally {
    log.info({}, 'shutting down');
    setTimeout(() => process.exit(1), SHUTDOWN_LIMIT_MS).unref();
    await Promise.all([server.close(), service.stop()]);
    await ingress.close();
  }
}

async function findRedis({ REDIS_URL, ARMATURE_DATA_DIR }: Config): Promise<RedisServer> {
  if (REDIS_URL) return { url: REDIS_URL, stop: async () => {} };
  const server = await startRedisServer(join(ARMATURE_DATA_DIR, 'redis'));
  if (server) return server;
  throw new NeedsPerson(
    'Armature needs Redis. Install Valkey or Redis (`apt install redis-server`, `brew install valkey`) and Armature ' +
      'starts it for you, or set REDIS_URL to one that is persistent and evicts nothing.',
  );
}
