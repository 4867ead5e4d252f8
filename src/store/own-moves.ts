import type { Redis } from 'ioredis';
import { keyOf, RETENTION_SECONDS } from './redis.js';

const MAX_KEPT = 20;

/** The latest moves that Armature made to each card with somebody else's token. */
export class StoredMoves {
  constructor(private readonly redis: Redis) {}

  async note(cardId: string, to: string): Promise<void> {
    const key = keyOf('moves', cardId);
    const move = JSON.stringify({ to, at: Date.now() });
    await this.redis.multi().rpush(key, move).ltrim(key, -MAX_KEPT, -1).expire(key, RETENTION_SECONDS).exec();
  }

  async of(cardId: string): Promise<{ to: string; at: number }[]> {
    return (await this.redis.lrange(keyOf('moves', cardId), 0, -1)).map((move) => JSON.parse(move));
  }
}
