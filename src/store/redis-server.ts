import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import getPort from 'get-port';
import { Redis } from 'ioredis';
import pRetry from 'p-retry';
import which from 'which';
import { NeedsPerson } from '../core/errors.js';

export interface RedisServer {
  url: string;
  stop(): Promise<void>;
}

/** Starts Valkey or Redis from PATH, persistent in `directory`. Answers nothing when neither is installed. */
export async function startRedisServer(directory: string): Promise<RedisServer | undefined> {
  const binary = (await which('valkey-server', { nothrow: true })) ?? (await which('redis-server', { nothrow: true }));
  if (!binary) return undefined;
  await mkdir(directory, { recursive: true, mode: 0o700 });
  const urlFile = join(directory, 'url');

  // A server outlives an Armature that was killed, and a second one on the same files would corrupt them.
  const survivor = existsSync(urlFile) ? await readFile(urlFile, 'utf8') : undefined;
  if (survivor && (await answers(survivor))) return { url: survivor, stop: () => shutDown(survivor) };

  const port = await getPort({ host: '127.0.0.1' });
  const password = randomBytes(24).toString('hex');
  const url = `redis://:${password}@127.0.0.1:${port}`;
  await writeFile(urlFile, url, { mode: 0o600 });
  const configuration = [
    'bind 127.0.0.1',
    `port ${port}`,
    `requirepass ${password}`,
    'appendonly yes',
    'save ""',
    'maxmemory-policy noeviction',
    'logfile redis.log',
    // Blocked clients are woken on this clock, and delayed jobs with them.
    'hz 100',
  ];
  // Detached, so that Ctrl-C reaches Armature alone and it can still write while it shuts down.
  const server = execa(binary, ['-'], {
    cwd: directory,
    input: configuration.join('\n'),
    detached: true,
    reject: false,
  });
  await pRetry(
    async () => {
      if (await answers(url)) return;
      throw new NeedsPerson(`${binary} did not start. Its log is ${join(directory, 'redis.log')}.`);
    },
    { retries: 3000, minTimeout: 20, factor: 1, shouldRetry: () => server.exitCode === null },
  );
  return {
    url,
    async stop(): Promise<void> {
      server.kill();
      await server;
    },
  };
}

/** For the playground and tests, which must run with only Node and git: the stand-in keeps nothing on disk. */
export async function startAnyRedis(directory: string): Promise<RedisServer & { durable: boolean }> {
  const installed = await startRedisServer(directory);
  if (installed) return { ...installed, durable: true };
  const { createRedisMock } = await import('js-redis-server');
  const standIn = await createRedisMock();
  return { url: standIn.url, durable: false, stop: () => standIn.close() };
}

async function answers(url: string): Promise<boolean> {
  return (await ask(url, 'PING')) === 'PONG';
}

async function shutDown(url: string): Promise<void> {
  await ask(url, 'SHUTDOWN');
}

async function ask(url: string, command: string): Promise<unknown> {
  // Told to close a connection that has already failed, ioredis would hold the process for its default of two seconds.
  const redis = new Redis(url, { retryStrategy: () => null, disconnectTimeout: 0 }).on('error', () => {});
  const reply = await redis.call(command).catch(() => undefined);
  redis.disconnect();
  return reply;
}
