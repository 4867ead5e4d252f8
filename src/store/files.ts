import { randomBytes } from 'node:crypto';
import type { Redis } from 'ioredis';
import { type Ref, type RepoName, repoNameSchema } from '../core/refs.js';
import type { FilePath } from '../core/run.js';
import { keyOf, RETENTION_SECONDS } from './redis.js';

export interface StoredFile {
  /** Only people who can write to this repository may read the file. */
  repo: RepoName;
  content: Buffer;
}

/** Patches and whole reports that comments link to. */
export class Files {
  constructor(private readonly redis: Redis) {}

  /** A name starts with the issue that the file belongs to: `acme/cart#4.patch`. */
  async save(name: `${Ref}.${string}`, content: Uint8Array | string): Promise<FilePath> {
    const path: FilePath = `/files/${randomBytes(18).toString('base64url')}/${name.replace(/[^\w.-]/g, '-')}`;
    const key = keyOf('file', path);
    await this.redis.hset(key, { repo: repoNameSchema.parse(name.split('#')[0]), content: Buffer.from(content) });
    await this.redis.expire(key, RETENTION_SECONDS);
    return path;
  }

  async read(path: FilePath): Promise<StoredFile | undefined> {
    const [repo, content] = await this.redis.hmgetBuffer(keyOf('file', path), 'repo', 'content');
    return repo && content ? { repo: repoNameSchema.parse(repo.toString()), content } : undefined;
  }
}
