import type { Redis } from 'ioredis';
import { EVERYTHING, type Place } from './inbox.js';
import { keyOf } from './redis.js';

/** More comments than this in one place, with no quiet minute between them, are a flood. */
const MAX_IN_A_ROW = 30;
const QUIET_MS = 60_000;

/** Counts a comment, and answers whether it is part of a flood. */
export async function isFlooded(redis: Redis, { repo, issue = EVERYTHING }: Place): Promise<boolean> {
  const key = keyOf('chatter', repo, issue);
  const [count] = await Promise.all([redis.incr(key), redis.pexpire(key, QUIET_MS)]);
  return count > MAX_IN_A_ROW;
}
