import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa, type ResultPromise } from 'execa';
import getPort from 'get-port';
import { Redis } from 'ioredis';
import pRetry from 'p-retry';
import which from 'which';
import { NeedsPerson } from '../core/errors.js';
import type { Log } from '../core/ports.js';

const CHECK_EVERY_MS = 1000;

export interface RedisServer {
  url: string;
  stop(): Promise<void>;
}

/**
 * Starts Valkey or Redis from PATH, persistent in `directory`, which the caller must have to itself. Returns undefined if
 * neither is installed.
 */
export async function startRedisServer(directory: string): Promise<OwnRedis | undefined> {
  const binary = (await which('valkey-server', { nothrow: true })) ?? (await which('redis-server', { nothrow: true }));
  if (!binary) return undefined;
  await mkdir(directory, { recursive: true, mode: 0o700 });
  const urlFile = join(directory, 'url');

  // A server outlives an Armature that was killed, and a second one on the same files would corrupt them.
  const survivor = existsSync(urlFile) ? await readFile(urlFile, 'utf8') : undefined;
  if (survivor && (await isUp(survivor))) return new OwnRedis(binary, directory, survivor);

  const url = `redis://:${randomBytes(24).toString('hex')}@127.0.0.1:${await getPort({ host: '127.0.0.1' })}`;
  await writeFile(urlFile, url, { mode: 0o600 });
  const server = new OwnRedis(binary, directory, url);
  await server.start();
  return server;
}

export class OwnRedis implements RedisServer {
  private readonly stopping = new AbortController();
  private starting: Promise<void> | undefined;
  /** Unset for a server that an earlier Armature started. */
  private child: ResultPromise | undefined;

  constructor(
    private readonly binary: string,
    private readonly directory: string,
    readonly url: string,
  ) {}

  async start(): Promise<void> {
    const { binary, directory, url } = this;
    // Detached, so that Ctrl-C reaches Armature alone and it can still write while it shuts down.
    const child = execa(binary, ['-'], { cwd: directory, input: configurationFor(url), detached: true, reject: false });
    let hasEnded = false;
    void child.then(() => (hasEnded = true));
    await pRetry(
      async () => {
        if (await isUp(url)) return;
        throw new NeedsPerson(`${binary} did not start. Its log is ${join(directory, 'redis.log')}.`);
      },
      { retries: 3000, minTimeout: 20, factor: 1, shouldRetry: () => !hasEnded },
    );
    this.child = child;
  }

  /** Starts it again whenever it dies, until `stop`. The address stays the same, so clients reconnect by themselves. */
  async keepRunning(log: Log): Promise<void> {
    const { signal } = this.stopping;
    while (await sleep(CHECK_EVERY_MS, true, { signal }).catch(() => false)) {
      if ((await isUp(this.url)) || signal.aborted) continue;
      log.warn({}, 'Redis has ended, and is being started again');
      this.starting = this.start().catch((err) => log.error({ err }, 'Redis could not be started again'));
      await this.starting;
    }
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.starting;
    if (this.child?.kill()) await this.child;
    else await send(this.url, 'SHUTDOWN');
  }
}

function configurationFor(url: string): string {
  const { port, password } = new URL(url);
  return [
    'bind 127.0.0.1',
    `port ${port}`,
    `requirepass ${password}`,
    'appendonly yes',
    'save ""',
    'maxmemory-policy noeviction',
    'logfile redis.log',
    // Redis wakes blocked clients at this rate, so it decides how punctual delayed jobs are.
    'hz 100',
  ].join('\n');
}

/** For the playground and tests, which must run with only Node and git: the stand-in keeps nothing on disk. */
export async function startAnyRedis(directory: string): Promise<RedisServer & { durable: boolean }> {
  const installed = await startRedisServer(directory);
  if (installed) return { url: installed.url, durable: true, stop: () => installed.stop() };
  const { createRedisMock } = await import('js-redis-server');
  const standIn = await createRedisMock();
  return { url: standIn.url, durable: false, stop: () => standIn.close() };
}

async function isUp(url: string): Promise<boolean> {
  return (await send(url, 'PING')) === 'PONG';
}

async function send(url: string, command: string): Promise<unknown> {
  // Told to close a connection that has already failed, ioredis would hold the process for its default of two seconds.
  const redis = new Redis(url, { retryStrategy: () => null, disconnectTimeout: 0 }).on('error', () => {});
  const reply = await redis.call(command).catch(() => undefined);
  redis.disconnect();
  return reply;
}
