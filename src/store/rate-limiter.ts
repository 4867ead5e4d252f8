import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import type { RateLimit, RateLimiter } from '../core/ports.js';
import { keyOf } from './redis.js';

// KEYS[1] is a sliding log of requests, and KEYS[2] is when a pause ends. Returns how long to wait, or 0 to go ahead.
// ARGV is the time, the request's id, then each rule's limit and window.
const TAKE = `
local now = tonumber(ARGV[1])
local wait = tonumber(redis.call('GET', KEYS[2]) or 0) - now
local longest = 1
for at = 3, #ARGV, 2 do
  local limit, window = tonumber(ARGV[at]), tonumber(ARGV[at + 1])
  local oldest = redis.call('ZRANGE', KEYS[1], -limit, -limit, 'WITHSCORES')[2]
  if oldest then wait = math.max(wait, tonumber(oldest) + window - now) end
  longest = math.max(longest, window)
end
if wait > 0 then return wait end
redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, now - longest)
redis.call('ZADD', KEYS[1], now, ARGV[2])
redis.call('PEXPIRE', KEYS[1], longest)
return 0`;

export class RedisRateLimiter implements RateLimiter {
  constructor(
    private readonly redis: Redis,
    private readonly now: () => number = Date.now,
  ) {}

  async take(key: string, rules: readonly RateLimit[]): Promise<number> {
    const limits = rules.flatMap(({ limit, windowMs }) => [limit, windowMs]);
    const keys = [keyOf('turns', key), keyOf('paused', key)];
    return Number(await this.redis.eval(TAKE, 2, ...keys, this.now(), randomUUID(), ...limits));
  }

  async pause(key: string, ms: number): Promise<void> {
    const span = Math.max(1, Math.ceil(ms));
    await this.redis.set(keyOf('paused', key), this.now() + span, 'PX', span);
  }
}
