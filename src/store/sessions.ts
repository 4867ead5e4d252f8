import { createHash, randomBytes } from 'node:crypto';
import type { Redis } from 'ioredis';
import { EncryptJWT, jwtDecrypt } from 'jose';
import { keyOf } from './redis.js';

/** As long as GitHub's token lasts. */
export const SESSION_SECONDS = 8 * 60 * 60;

export interface Session {
  login: string;
  token: string;
}

const derive = (use: 'name' | 'seal', secret: string): Buffer =>
  createHash('sha256')
    .update(use + secret)
    .digest();
const keyFor = (secret: string): string => keyOf('session', derive('name', secret).toString('hex'));

/** Each session is encrypted with a secret that only its browser holds, so neither Redis nor a backup has anyone's token. */
export class Sessions {
  constructor(private readonly redis: Redis) {}

  /** Returns the secret for the browser to keep. */
  async open(session: Session): Promise<string> {
    const secret = randomBytes(32).toString('base64url');
    const encrypted = await new EncryptJWT({ ...session })
      .setProtectedHeader({ alg: 'dir', enc: 'A256GCM' })
      .encrypt(derive('seal', secret));
    await this.redis.set(keyFor(secret), encrypted, 'EX', SESSION_SECONDS);
    return secret;
  }

  async read(secret: string): Promise<Session | undefined> {
    const encrypted = await this.redis.get(keyFor(secret));
    return encrypted === null ? undefined : (await jwtDecrypt<Session>(encrypted, derive('seal', secret))).payload;
  }

  async close(secret: string): Promise<void> {
    await this.redis.del(keyFor(secret));
  }
}
