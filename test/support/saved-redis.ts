import { expect } from '@jest/globals';
import type { Redis } from 'ioredis';

function bytesOf(value) {
  if (value.base64) return Buffer.from(value.base64, 'base64');
  return value.json ? JSON.stringify(value.json) : value;
}

/** Replaces all that Redis holds with a fixture's keys, each of which is saved under the name of its type. */
export async function restoreRedis(redis: Redis, keys: Record<string, any>) {
  const load = redis.multi().flushall();
  for (const [key, { ttl, string, list, set, hash, zset, stream }] of Object.entries(keys)) {
    if (string !== undefined) load.set(key, bytesOf(string));
    if (list) load.rpush(key, ...list.map(bytesOf));
    if (set) load.sadd(key, set);
    for (const [field, value] of Object.entries(hash ?? {})) load.hset(key, field, bytesOf(value));
    for (const [member, score] of Object.entries<string>(zset ?? {})) load.zadd(key, score, member);
    for (const [id, words] of Object.entries<string[]>(stream ?? {})) load.xadd(key, id, ...words);
    if (ttl) load.expire(key, ttl);
  }
  await load.exec();
  expect(await redis.dbsize()).toBe(Object.keys(keys).length);
}
