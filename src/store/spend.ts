// Model spend, counted in millionths of a dollar so that sums are exact.
import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { TryLater } from '../core/errors.js';
import type { Meter, Reservation } from '../core/ports.js';
import type { Ref } from '../core/refs.js';
import type { Assignment } from '../core/run.js';
import { keyOf, RETENTION_SECONDS } from './redis.js';

export type Cap = 'item' | 'epic' | 'day';

export interface RunMeter extends Meter {
  /** The cap that last had no room for a request. Each refusal is a new object. */
  readonly refusal: { cap: Cap } | undefined;
  /** The last request has to wait, because other requests have reserved the rest of a budget. */
  readonly contended: boolean;
  /** Called for each request that the budgets have room for. */
  onRequest?: (() => void) | undefined;
}

/** A reservation that goes this long without being renewed belongs to a dead worker. */
export const LAPSE_MS = 15_000;
const RENEW_EVERY_MS = 3000;
const RETRY_MS = 250;
const CONTENDED = -1;

// Each key is a hash of amounts. `spent` is what has been settled, and each reservation is a field with its amount and
// the time at which it lapses. A lapsed one counts as cost in full, since nobody knows what its request really used.
export const COUNT = `
local function count(key, now)
  local cost, open = 0, 0
  for _, value in ipairs(redis.call('HVALS', key)) do
    local amount, lapse = string.match(value, '^(%d+) ?(%d*)$')
    if (tonumber(lapse) or 0) > tonumber(now) then open = open + amount else cost = cost + amount end
  end
  return cost, open
end`;

const COSTS = `${COUNT}
local costs = {}
for at, key in ipairs(KEYS) do costs[at] = count(key, ARGV[1]) end
return costs`;

// ARGV is the time, the expiry, the reservation's field, value and amount, and then a cap and a floor for each key.
// Returns 0 on success, the position of a key that is full, or CONTENDED when only open reservations are in the way.
const RESERVE = `${COUNT}
local amount = tonumber(ARGV[5])
local full, contended = nil, false
for at, key in ipairs(KEYS) do
  local cap, floor = tonumber(ARGV[2 * at + 4]), tonumber(ARGV[2 * at + 5])
  local cost, open = count(key, ARGV[1])
  if cost < floor then
    redis.call('HINCRBY', key, 'spent', floor - cost)
    cost = floor
  end
  redis.call('EXPIRE', key, ARGV[2])
  if cost >= cap or cost + amount > cap then full = full or at end
  contended = contended or cost + open + amount > cap
end
if full or amount == 0 then return full or 0 end
if contended then return ${CONTENDED} end
for _, key in ipairs(KEYS) do
  redis.call('HSET', key, ARGV[3], ARGV[4])
  redis.call('EXPIRE', key, ARGV[2])
end
return 0`;

// ARGV is the expiry, the reservation's field, and then its new value, or its cost and its amount.
// A missing reservation is already counted: it was settled, or Redis lost it and `SpendCopy` restores it as cost.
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
    private readonly copy?: { sync(keys: string[]): Promise<boolean> },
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
      contended: false,

      reserve: async (usd: number): Promise<Reservation | undefined> => {
        const counts = countsFor(accounts, dailyBudgetUsd);
        const reservation = new StoredReservation(this.redis, counts, micros(usd));
        const result = await this.takeIfRestored(reservation);
        meter.contended = result === CONTENDED;
        if (meter.contended) throw new TryLater("Other requests hold what is left of Armature's budget.", RETRY_MS);
        const full = counts[result - 1];
        if (full) {
          meter.refusal = { cap: full.cap };
          return undefined;
        }
        meter.onRequest?.();
        return reservation;
      },
    };
    return meter;
  }

  /**
   * The copy on disk records the reservation before the request is sent. A Redis that was just emptied may show room
   * that is not there, so requests wait until the workers have restored their counts.
   */
  private async takeIfRestored(reservation: StoredReservation): Promise<number> {
    const taking = Promise.all([reservation.take(), this.copy?.sync(reservation.keys) ?? true]);
    const [result, isRestored] = await taking.catch(async (error) => {
      // Nobody else could settle it, and it would be renewed for ever.
      await reservation.settle(0);
      throw error;
    });
    if (isRestored || result !== 0 || reservation.amount === 0) return result;
    await reservation.settle(0);
    return CONTENDED;
  }

  private async costs(keys: string[]): Promise<number[]> {
    const costs = (await this.redis.eval(COSTS, keys.length, keys.concat(`${Date.now()}`))) as number[];
    return costs.map((cost) => cost / 1e6);
  }
}

/** One reservation, which stays open for as long as this worker lives. */
class StoredReservation implements Reservation {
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
    const result = await this.run(RESERVE, Date.now(), RETENTION_SECONDS, field, this.value(), amount, ...limits);
    if (result === 0 && amount > 0) {
      // If renewals fail, the worst that happens is that the reservation lapses and counts as cost.
      const renew = (): void => void this.run(RENEW, RETENTION_SECONDS, field, this.value()).catch(() => {});
      this.renewal = setInterval(renew, RENEW_EVERY_MS).unref();
    }
    return Number(result);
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

/** The item's and the epic's caps come first: reaching one stops the run, while the day's only makes it wait. */
function countsFor(accounts: Assignment['accounts'], dailyBudgetUsd: number): Count[] {
  return [
    ...(['item', 'epic'] as const).flatMap((cap) => {
      const account = accounts[cap];
      return account ? [{ ...account, cap, key: keyOf('spend', account.ref) }] : [];
    }),
    { cap: 'day', key: keyOf('spend', 'day', dayOf(Date.now())), capUsd: dailyBudgetUsd, spentUsd: 0 },
  ];
}
