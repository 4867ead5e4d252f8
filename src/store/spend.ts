// Model spend, counted in millionths of a dollar so that sums are exact.
import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { TryLater } from '../core/errors.js';
import type { Meter, Reservation } from '../core/ports.js';
import type { Ref } from '../core/refs.js';
import type { Assignment } from '../core/run.js';
import { keyOf, RETENTION_SECONDS } from './redis.js';
import type { SpendCopy } from './spend-copy.js';

export type Cap = 'item' | 'epic' | 'day';

export interface RunMeter extends Meter {
  /** The cap that last had no room for a request. Each refusal is a new object. */
  readonly refusal: { cap: Cap } | undefined;
  /** The last request has to wait for others to settle. */
  readonly crowded: boolean;
  /** Called for each request that the budgets have room for. */
  onRequest?: (() => void) | undefined;
}

/** A reservation that goes this long without being renewed is a dead worker's. */
export const LAPSE_MS = 15_000;
const RENEW_EVERY_MS = 3000;
const ASK_AGAIN_MS = 250;
const CROWDED = -1;

// Each key is a hash of amounts. `spent` is what has been settled, and each reservation is a field with its amount and
// the time at which it lapses. All but the open reservations is cost: nobody knows what a dead worker's request used.
// ARGV starts with the time.
const COUNT = `
local function count(key)
  local cost, open = 0, 0
  for _, value in ipairs(redis.call('HVALS', key)) do
    local amount, lapse = string.match(value, '^(%d+) ?(%d*)$')
    if (tonumber(lapse) or 0) > tonumber(ARGV[1]) then open = open + amount else cost = cost + amount end
  end
  return cost, open
end`;

const COSTS = `${COUNT}
local costs = {}
for at, key in ipairs(KEYS) do costs[at] = count(key) end
return costs`;

// Then come the expiry, the reservation's field and value, its amount, and a cap and a floor for each key.
// Answers 0, or the number of a full key, or CROWDED when only open reservations are in the way.
const RESERVE = `${COUNT}
local amount = tonumber(ARGV[5])
local full, crowded = nil, false
for at, key in ipairs(KEYS) do
  local cap, floor = tonumber(ARGV[2 * at + 4]), tonumber(ARGV[2 * at + 5])
  local cost, open = count(key)
  if cost < floor then
    redis.call('HINCRBY', key, 'spent', floor - cost)
    cost = floor
  end
  redis.call('EXPIRE', key, ARGV[2])
  if cost >= cap or cost + amount > cap then full = full or at end
  crowded = crowded or cost + open + amount > cap
end
if full or amount == 0 then return full or 0 end
if crowded then return ${CROWDED} end
for _, key in ipairs(KEYS) do
  redis.call('HSET', key, ARGV[3], ARGV[4])
  redis.call('EXPIRE', key, ARGV[2])
end
return 0`;

// ARGV is the expiry, the reservation's field, and then its new value, or its cost and its amount.
// A reservation that is gone has been counted: it was settled, or Redis lost it and the copy gives it back as cost.
const RENEW = `
for _, key in ipairs(KEYS) do
  if redis.call('HEXISTS', key, ARGV[2]) == 1 then redis.call('HSET', key, ARGV[2], ARGV[3]) end
  redis.call('EXPIRE', key, ARGV[1])
end`;

const SETTLE = `
for _, key in ipairs(KEYS) do
  if redis.call('HDEL', key, ARGV[2]) == 1 or ARGV[4] == '0' then redis.call('HINCRBY', key, 'spent', ARGV[3]) end
  redis.call('EXPIRE', key, ARGV[1])
end`;

export interface DaySpend {
  /** A UTC date. */
  day: string;
  usd: number;
}

const DAY_MS = 24 * 60 * 60 * 1000;
const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);
const micros = (usd: number): number => Math.round(usd * 1e6);

export class Spend {
  constructor(
    private readonly redis: Redis,
    private readonly copy?: SpendCopy,
  ) {}

  /** What has been settled, and what dead workers had reserved. An epic's includes its children's. */
  async spent(refs: readonly Ref[]): Promise<Map<Ref, number>> {
    const costs = await this.costs(refs.map((ref) => keyOf('spend', ref)));
    return new Map(refs.map((ref, at) => [ref, costs[at] ?? 0]));
  }

  /** For as far back as counts are kept, oldest first. */
  async byDay(): Promise<DaySpend[]> {
    const length = (RETENTION_SECONDS * 1000) / DAY_MS;
    const days = Array.from({ length }, (_, at) => dayOf(Date.now() - (length - 1 - at) * DAY_MS));
    const costs = await this.costs(days.map((day) => keyOf('spend', 'day', day)));
    return days.map((day, at) => ({ day, usd: costs[at] ?? 0 }));
  }

  /** It needs no lease: money that a replaced worker spent is spent all the same. */
  meterFor(accounts: Assignment['accounts'], dailyBudgetUsd: number): RunMeter {
    const meter: { -readonly [Key in keyof RunMeter]: RunMeter[Key] } = {
      refusal: undefined,
      crowded: false,

      reserve: async (usd: number): Promise<Reservation | undefined> => {
        const counts = countsFor(accounts, dailyBudgetUsd);
        const hold = new Hold(this.redis, counts, micros(usd));
        const answer = await this.takeIfWhole(hold);
        meter.crowded = answer === CROWDED;
        if (meter.crowded) throw new TryLater("Other requests hold what is left of Armature's budget.", ASK_AGAIN_MS);
        const full = counts[answer - 1];
        if (full) {
          meter.refusal = { cap: full.cap };
          return undefined;
        }
        meter.onRequest?.();
        return hold;
      },
    };
    return meter;
  }

  /** The copy has the reservation before the request leaves. A Redis that was just emptied may have room that is not there. */
  private async takeIfWhole(hold: Hold): Promise<number> {
    const taking = Promise.all([hold.take(), this.copy?.sync(hold.keys) ?? true]);
    const [answer, isWhole] = await taking.catch(async (error) => {
      // Nobody else could settle it, and it would be renewed for ever.
      await hold.settle(0);
      throw error;
    });
    if (isWhole || answer !== 0 || hold.amount === 0) return answer;
    await hold.settle(0);
    return CROWDED;
  }

  private async costs(keys: string[]): Promise<number[]> {
    const costs = (await this.redis.eval(COSTS, keys.length, keys.concat(`${Date.now()}`))) as number[];
    return costs.map((cost) => cost / 1e6);
  }
}

/** One reservation, which stays open for as long as this worker lives. */
class Hold implements Reservation {
  private readonly field = `open:${randomUUID()}`;
  private renewal: NodeJS.Timeout | undefined;

  constructor(
    private readonly redis: Redis,
    private readonly counts: Count[],
    readonly amount: number,
  ) {}

  get keys(): string[] {
    return this.counts.map(({ key }) => key);
  }

  async take(): Promise<number> {
    const { counts, field, amount } = this;
    const limits = counts.flatMap(({ capUsd, spentUsd }) => [micros(capUsd), micros(spentUsd)]);
    const answer = await this.run(RESERVE, Date.now(), RETENTION_SECONDS, field, this.value(), amount, ...limits);
    if (answer === 0 && amount > 0) {
      // A renewal that fails can only have the reservation counted as cost.
      const renew = (): void => void this.run(RENEW, RETENTION_SECONDS, field, this.value()).catch(() => {});
      this.renewal = setInterval(renew, RENEW_EVERY_MS).unref();
    }
    return Number(answer);
  }

  async settle(usd: number): Promise<void> {
    clearInterval(this.renewal);
    await this.run(SETTLE, RETENTION_SECONDS, this.field, micros(usd), this.amount);
  }

  private value(): string {
    return `${this.amount} ${Date.now() + LAPSE_MS}`;
  }

  private run(script: string, ...values: (string | number)[]): Promise<unknown> {
    return this.redis.eval(script, this.keys.length, ...this.keys, ...values);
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
