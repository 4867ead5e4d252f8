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
import { COUNT } from './spend.js';

const SYNC_EVERY_MS = 500;
/** After Redis is emptied, nothing is spent for this long, so that every worker can restore its counts. */
const RESTORE_WITHIN_MS = 4 * SYNC_EVERY_MS;
/** By then a count is in its marker, or its day is over. */
const KEEP_MS = 25 * 3_600_000;

// KEYS[1] is an id that changes when Redis is emptied, and KEYS[2] exists for a short time after. The rest are counts.
// ARGV is a new id, that short time, the id that the copy was made under, an expiry, and the copy's totals.
// The copy is compared with `spent` alone, because a reservation made since the loss may yet be settled for less.
const SYNC = `${COUNT}
if redis.call('SET', KEYS[1], ARGV[1], 'NX') then redis.call('SET', KEYS[2], 1, 'PX', ARGV[2]) end
local id, totals = redis.call('GET', KEYS[1]), {}
for at = 3, #KEYS do
  local copied = ARGV[at + 2]
  if id ~= ARGV[3] and tonumber(redis.call('HGET', KEYS[at], 'spent') or 0) < tonumber(copied) then
    redis.call('HSET', KEYS[at], 'spent', copied)
    redis.call('EXPIRE', KEYS[at], ARGV[4])
  end
  local cost, open = count(KEYS[at], 0)
  totals[at - 2] = cost + open
end
return {id, redis.call('EXISTS', KEYS[2]), totals}`;

type Reply = [id: string, isRestoring: number, totals: number[]];

const copySchema = z.object({
  /** The id that Redis had at the last sync. */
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

  /** Restores lost counts to Redis and copies them back, adding `used`. Returns false while workers may be restoring. */
  async sync(used: string[] = []): Promise<boolean> {
    const { life, counts } = this.copy;
    for (const [key, { usedAt }] of Object.entries(counts)) if (usedAt < Date.now() - KEEP_MS) delete counts[key];
    for (const key of used) counts[key] = Object.assign(counts[key] ?? { total: 0 }, { usedAt: Date.now() });
    const copied = Object.values(counts);
    const keys = [keyOf('life'), keyOf('life', 'young'), ...Object.keys(counts)];
    const values = [randomUUID(), RESTORE_WITHIN_MS, life, RETENTION_SECONDS, ...copied.map(({ total }) => total)];
    const [id, isRestoring, totals] = (await this.redis.eval(SYNC, keys.length, ...keys, ...values)) as Reply;

    if (id !== this.copy.life || copied.some(({ total }, at) => total !== totals[at])) {
      this.copy.life = id;
      for (const [at, count] of copied.entries()) count.total = totals[at] ?? 0;
      writeFileSync(`${this.file}.${process.pid}`, JSON.stringify(this.copy));
      renameSync(`${this.file}.${process.pid}`, this.file);
    }
    return isRestoring === 0;
  }

  async keepInSync(until: AbortSignal, log: Log): Promise<void> {
    while (!until.aborted) {
      await this.sync().catch((err) => until.aborted || log.warn({ err }, 'Could not copy the spend counts'));
      await sleep(SYNC_EVERY_MS, undefined, { ref: false });
    }
  }
}
