import type { World } from '../model/world.js';
import type { Courier } from '../webhooks/courier.js';
import type { IssuedCredentials } from './credentials.js';
import type { RateLimits } from './rate-limits.js';

/** What REST, GraphQL and the pages have to work with. */
export interface Services {
  world: World;
  credentials: IssuedCredentials;
  limits: RateLimits;
  courier: Courier;
}
