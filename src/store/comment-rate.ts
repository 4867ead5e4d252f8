import type { Redis } from 'ioredis';
import type { Key } from '../core/keys.js';
import { fieldOf } from './inbox.js';
import { keyOf } from './redis.js';

/** More comments than this in one place, with no quiet minute between them, are a flood. */
const MAX_IN_A_ROW = 30;
const QUIET_MS = 60_000;

/** Counts a comment, and returns whether it is part of a flood. */
export async function isFlooded(redis: Redis, key: Key): Promise<boolean> {
  const name = keyOf('chatter', key.repo, fieldOf(key));
  const [count] = await Promise.all([redis.incr(name), redis.pexpire(name, QUIET_MS)]);
  return count > MAX_IN_A_ROW;
}
