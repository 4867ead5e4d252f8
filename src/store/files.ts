import { randomBytes } from 'node:crypto';
import type { Redis } from 'ioredis';
import type { FilePath } from '../core/run.js';
import { keyOf, RETENTION_SECONDS } from './redis.js';

/** Patches and whole reports that comments link to. Knowing a path is the permission to read it. */
export class Files {
  constructor(private readonly redis: Redis) {}

  async save(name: string, content: Uint8Array | string): Promise<FilePath> {
    const path: FilePath = `/files/${randomBytes(18).toString('base64url')}/${name.replace(/[^\w.-]/g, '-')}`;
    await this.redis.set(keyOf('file', path), Buffer.from(content), 'EX', RETENTION_SECONDS);
    return path;
  }

  async read(path: FilePath): Promise<Buffer | undefined> {
    return (await this.redis.getBuffer(keyOf('file', path))) ?? undefined;
  }
}
