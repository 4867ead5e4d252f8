import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';

/** The right to write for one repository or one run. The board cannot be this lock: it has no compare-and-set. */
export interface Lease {
  key: string;
  token: string;
  /** Aborts once the lease is revoked or taken over, or the service shuts down. */
  signal: AbortSignal;
}

export type RedisCommand = (string | Buffer | number)[];

export class LeaseLost extends Error {
  override name = 'LeaseLost';

  constructor(key: string) {
    super(`The lease ${key} was revoked or taken over`);
  }
}

const RENEW_EVERY_MS = 500;
/** Only tidies up after a dead worker; nobody waits for it. */
const EXPIRY_SECONDS = 3600;

// ARGV is the token and the write's number, then each command as its length followed by its words.
// After a reconnect ioredis resends unanswered commands, so KEYS[2] holds the last write's number to skip a repeat.
const FENCED = `
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
if tonumber(redis.call('GET', KEYS[2]) or 0) >= tonumber(ARGV[2]) then return 1 end
redis.call('SET', KEYS[2], ARGV[2], 'EX', ${EXPIRY_SECONDS})
local at = 3
while at <= #ARGV do
  local length = tonumber(ARGV[at])
  redis.call(unpack(ARGV, at + 1, at + length))
  at = at + length + 1
end
return 1`;

let writes = 0;

/** Runs `commands` atomically, once, and only while the lease is held. */
export async function fenced(redis: Redis, lease: Lease, commands: RedisCommand[]): Promise<void> {
  const words = commands.flatMap((command) => [command.length, ...command]);
  const isHeld = await redis.eval(FENCED, 2, lease.key, lastWriteKey(lease), lease.token, ++writes, ...words);
  if (isHeld !== 1) throw new LeaseLost(lease.key);
}

function lastWriteKey({ key, token }: Lease): string {
  return `${key}:${token}`;
}

export function renew(redis: Redis, lease: Lease): Promise<void> {
  return fenced(redis, lease, [['EXPIRE', lease.key, EXPIRY_SECONDS]]);
}

/**
 * Takes the lease from whoever has it. The queue hands a job to a second worker only after the first has gone
 * silent, so the newcomer need not wait: it only has to make sure that the first can write nothing if it wakes.
 */
export async function withLease<Result>(
  redis: Redis,
  key: string,
  shutdown: AbortSignal,
  use: (lease: Lease) => Promise<Result>,
): Promise<Result> {
  shutdown.throwIfAborted();
  const ended = new AbortController();
  const lease: Lease = { key, token: randomUUID(), signal: ended.signal };
  const onShutdown = (): void => ended.abort(shutdown.reason);
  shutdown.addEventListener('abort', onShutdown);
  let renewal: NodeJS.Timeout | undefined;
  try {
    await redis.set(key, lease.token, 'EX', EXPIRY_SECONDS);
    renewal = setInterval(() => renew(redis, lease).catch((error) => ended.abort(error)), RENEW_EVERY_MS);
    return await use(lease);
  } finally {
    clearInterval(renewal);
    shutdown.removeEventListener('abort', onShutdown);
    // Fails when the lease is already someone else's, which is as good as released.
    void fenced(redis, lease, [['DEL', key, lastWriteKey(lease)]]).catch(() => {});
  }
}
