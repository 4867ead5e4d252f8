import type { Redis } from 'ioredis';
import { keyOf } from './redis.js';

/** What GitHub last said of one of an installation's rate limits. */
export interface InstallationAllowance {
  installationId: number;
  /** Such as `core` or `graphql`. */
  resource: string;
  limit: number;
  remaining: number;
  /** In milliseconds since the epoch. */
  resetAt: number;
}

const KEY = keyOf('allowances');

export class Allowances {
  constructor(private readonly redis: Redis) {}

  /** The figures are only for display, so a call to GitHub neither waits for this write nor fails with it. */
  note(allowance: InstallationAllowance): void {
    const field = `${allowance.installationId} ${allowance.resource}`;
    this.redis.hset(KEY, field, JSON.stringify(allowance)).catch(() => {});
  }

  /** Those whose hour has not yet ended. */
  async current(): Promise<InstallationAllowance[]> {
    return (await this.redis.hvals(KEY))
      .map((json): InstallationAllowance => JSON.parse(json))
      .filter(({ resetAt }) => resetAt > Date.now())
      .sort((one, other) => one.installationId - other.installationId || one.resource.localeCompare(other.resource));
  }
}
