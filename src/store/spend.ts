// Model spend, counted in millionths of a dollar so that sums are exact.
import type { Redis } from 'ioredis';
import type { Meter, Reservation } from '../core/ports.js';
import type { Ref } from '../core/refs.js';
import type { Assignment } from '../core/run.js';
import { keyOf, RETENTION_SECONDS } from './redis.js';

export type Cap = 'item' | 'epic' | 'day';

export interface RunMeter extends Meter {
  /** The cap that last had no room for a request. */
  readonly refusedBy: Cap | undefined;
}

// Each key is a hash: `spent` is settled and `held` is reserved. What a dead worker held is never released.
// ARGV is the amount and the expiry, then a cap and a floor for each key. Answers the number of a full key, or 0.
const RESERVE = `
local amount = tonumber(ARGV[1])
local full = 0
for at = 1, #KEYS do
  local cap = tonumber(ARGV[2 * at + 1])
  local floor = ARGV[2 * at + 2]
  if redis.call('HINCRBY', KEYS[at], 'spent', 0) < tonumber(floor) then redis.call('HSET', KEYS[at], 'spent', floor) end
  redis.call('EXPIRE', KEYS[at], ARGV[2])
  local used = redis.call('HINCRBY', KEYS[at], 'spent', 0) + redis.call('HINCRBY', KEYS[at], 'held', 0)
  if full == 0 and (used >= cap or used + amount > cap) then full = at end
end
if full > 0 then return full end
for at = 1, #KEYS do redis.call('HINCRBY', KEYS[at], 'held', ARGV[1]) end
return 0`;

const SETTLE = `
for at = 1, #KEYS do
  if redis.call('HINCRBY', KEYS[at], 'held', ARGV[1]) < 0 then redis.call('HSET', KEYS[at], 'held', 0) end
  redis.call('HINCRBY', KEYS[at], 'spent', ARGV[2])
end
return 0`;

export interface DaySpend {
  /** A UTC date. */
  day: string;
  usd: number;
}

const DAY_MS = 24 * 60 * 60 * 1000;
const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);
const micros = (usd: number): number => Math.round(usd * 1e6);

export class Spend {
  constructor(private readonly redis: Redis) {}

  /** What has been settled. An epic's includes its children's. */
  async spent(refs: readonly Ref[]): Promise<Map<Ref, number>> {
    const counts = await Promise.all(refs.map((ref) => this.redis.hget(keyOf('spend', ref), 'spent')));
    return new Map(refs.map((ref, at) => [ref, Number(counts[at]) / 1e6]));
  }

  /** For as far back as counts are kept, oldest first. */
  byDay(): Promise<DaySpend[]> {
    const length = (RETENTION_SECONDS * 1000) / DAY_MS;
    const days = Array.from({ length }, (_, at) => dayOf(Date.now() - (length - 1 - at) * DAY_MS));
    return Promise.all(
      days.map(async (day) => ({ day, usd: Number(await this.redis.hget(keyOf('spend', 'day', day), 'spent')) / 1e6 })),
    );
  }

  /** It needs no lease: money that a replaced worker spent is spent all the same. */
  meterFor(accounts: Assignment['accounts'], dailyBudgetUsd: number): RunMeter {
    const { redis } = this;
    const meter = {
      refusedBy: undefined as Cap | undefined,

      async reserve(usd: number): Promise<Reservation | undefined> {
        const counts = countsFor(accounts, dailyBudgetUsd);
        const keys = counts.map(({ key }) => key);
        const limits = counts.flatMap(({ capUsd, spentUsd }) => [micros(capUsd), micros(spentUsd)]);
        const full = await redis.eval(RESERVE, keys.length, ...keys, micros(usd), RETENTION_SECONDS, ...limits);
        if (full !== 0) {
          meter.refusedBy = counts[Number(full) - 1]?.cap;
          return undefined;
        }
        return {
          async settle(cost: number): Promise<void> {
            await redis.eval(SETTLE, keys.length, ...keys, -micros(usd), micros(cost));
          },
        };
      },
    };
    return meter;
  }
}

interface Count {
  cap: Cap;
  key: string;
  capUsd: number;
  spentUsd: number;
}

/** The caps that stop come before the one that only waits. */
function countsFor(accounts: Assignment['accounts'], dailyBudgetUsd: number): Count[] {
  return [
    ...(['item', 'epic'] as const).flatMap((cap) => {
      const account = accounts[cap];
      return account ? [{ ...account, cap, key: keyOf('spend', account.ref) }] : [];
    }),
    { cap: 'day', key: keyOf('spend', 'day', dayOf(Date.now())), capUsd: dailyBudgetUsd, spentUsd: 0 },
  ];
}
