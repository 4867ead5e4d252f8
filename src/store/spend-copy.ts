// A worker's own copy of the spend counts that it has added to. Markers hold spend only as of an item's last change of
// state, and the day's not at all, so without this an emptied Redis would grant those budgets a second time.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import { jsonIn } from '../core/json.js';
import type { Log } from '../core/ports.js';
import { keyOf, RETENTION_SECONDS } from './redis.js';

const SYNC_EVERY_MS = 500;
/** How long a new Redis is given to hear from every worker, before anything is spent on its word. */
const RESTORE_WITHIN_MS = 4 * SYNC_EVERY_MS;
/** By then a count is in its marker, or its day is over. */
const KEEP_MS = 25 * 3_600_000;

// KEYS[1] names this life of Redis, and KEYS[2] exists while that is young. The rest are counts.
// ARGV is a name for a new life, how long it is young, the life that the copy is from, an expiry, and the copy's totals.
// A reservation in the new life makes up for nothing that was lost, since it may yet be settled for less.
const SYNC = `
if redis.call('SET', KEYS[1], ARGV[1], 'NX') then redis.call('SET', KEYS[2], 1, 'PX', ARGV[2]) end
local life, totals = redis.call('GET', KEYS[1]), {}
for at = 3, #KEYS do
  local total, copied = 0, ARGV[at + 2]
  if life ~= ARGV[3] and tonumber(redis.call('HGET', KEYS[at], 'spent') or 0) < tonumber(copied) then
    redis.call('HSET', KEYS[at], 'spent', copied)
    redis.call('EXPIRE', KEYS[at], ARGV[4])
  end
  for _, value in ipairs(redis.call('HVALS', KEYS[at])) do total = total + string.match(value, '^%d+') end
  totals[at - 2] = total
end
return {life, redis.call('EXISTS', KEYS[2]), totals}`;

type Reply = [life: string, isYoung: number, totals: number[]];

const copySchema = z.object({
  life: z.string(),
  counts: z.record(z.string(), z.object({ total: z.number(), usedAt: z.number() })),
});

export class SpendCopy {
  private readonly copy: z.infer<typeof copySchema>;

  constructor(
    private readonly redis: Redis,
    private readonly file: string,
  ) {
    mkdirSync(dirname(file), { recursive: true });
    const stored = existsSync(file) ? jsonIn(readFileSync(file, 'utf8')) : undefined;
    this.copy = copySchema.safeParse(stored).data ?? { life: '', counts: {} };
  }

  /** Gives Redis back what it has lost, and copies what it has, `used` included. Answers whether it is whole yet. */
  async sync(used: string[] = []): Promise<boolean> {
    const { life, counts } = this.copy;
    for (const [key, { usedAt }] of Object.entries(counts)) if (usedAt < Date.now() - KEEP_MS) delete counts[key];
    for (const key of used) counts[key] = Object.assign(counts[key] ?? { total: 0 }, { usedAt: Date.now() });
    const copied = Object.values(counts);
    const keys = [keyOf('life'), keyOf('life', 'young'), ...Object.keys(counts)];
    const values = [randomUUID(), RESTORE_WITHIN_MS, life, RETENTION_SECONDS, ...copied.map(({ total }) => total)];
    const [present, isYoung, totals] = (await this.redis.eval(SYNC, keys.length, ...keys, ...values)) as Reply;

    if (present !== this.copy.life || copied.some(({ total }, at) => total !== totals[at])) {
      this.copy.life = present;
      for (const [at, count] of copied.entries()) count.total = totals[at] ?? 0;
      writeFileSync(`${this.file}.${process.pid}`, JSON.stringify(this.copy));
      renameSync(`${this.file}.${process.pid}`, this.file);
    }
    return isYoung === 0;
  }

  async keepInSync(until: AbortSignal, log: Log): Promise<void> {
    while (!until.aborted) {
      await this.sync().catch((err) => until.aborted || log.warn({ err }, 'Could not copy the spend counts'));
      await sleep(SYNC_EVERY_MS, undefined, { ref: false });
    }
  }
}
