import type { Redis } from 'ioredis';
import { keyOf, RETENTION_SECONDS } from './redis.js';

export interface Bundle {
  bytes: Uint8Array;
  /** The commit on GitHub whose history the bundle leaves out. */
  prerequisite: string;
}

/** Commits that are not on GitHub yet. Workers share no disk, so they share these. */
export class Bundles {
  constructor(private readonly redis: Redis) {}

  async save(commit: string, { bytes, prerequisite }: Bundle): Promise<void> {
    const key = keyOf('bundle', commit);
    await this.redis.hset(key, { bytes: Buffer.from(bytes), prerequisite });
    await this.redis.expire(key, RETENTION_SECONDS);
  }

  async read(commit: string): Promise<Bundle | undefined> {
    const [bytes, prerequisite] = await this.redis.hmgetBuffer(keyOf('bundle', commit), 'bytes', 'prerequisite');
    return bytes && prerequisite ? { bytes, prerequisite: prerequisite.toString() } : undefined;
  }
}
