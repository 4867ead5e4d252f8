import type { World } from '../model/world.js';
import type { Credentials } from './credentials.js';
import type { RateLimits } from './rate-limits.js';

/** What REST and GraphQL have to work with. */
export interface Services {
  world: World;
  credentials: Credentials;
  limits: RateLimits;
}
