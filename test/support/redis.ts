import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { startAnyRedis } from '../../src/store/redis-server.js';

/** A Redis of the test's own: the installed server, or outside CI the in-process stand-in. */
export async function startTestRedis() {
  const directory = await mkdtemp(join(tmpdir(), 'armature-redis-'));
  const server = await startAnyRedis(directory);
  if (process.env.CI && !server.durable) throw new Error('CI must test against a real Redis');
  const redis = new Redis(server.url, { maxRetriesPerRequest: null });
  return {
    url: server.url,
    redis,
    async stop() {
      redis.disconnect();
      await server.stop();
      await rm(directory, { recursive: true, force: true });
    },
  };
}
