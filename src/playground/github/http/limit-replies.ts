// How GitHub says that a rate limit was exceeded.
import { isBot, type Visitor } from '../model/access.js';
import type { World } from '../model/world.js';
import type { Resource, SimulatedReply } from './exchange.js';

const DOCUMENTATION = 'https://docs.github.com/rest/using-the-rest-api/rate-limits-for-the-rest-api';

function graphqlRefusal({ settings }: World, message: string): SimulatedReply {
  const kind = settings.newGraphqlLimits
    ? { type: 'RATE_LIMIT', code: 'graphql_rate_limit' }
    : { type: 'RATE_LIMITED' };
  return { status: 200, json: { errors: [{ ...kind, message }] } };
}

function httpRefusal(
  { settings }: World,
  resource: Resource,
  message: string,
  documentation_url: string,
): SimulatedReply {
  const status = settings.limitsAre429 && resource === 'core' ? 429 : 403;
  return { status, json: { message, documentation_url, status: String(status) } };
}

export function primaryRefusal(world: World, visitor: Visitor, resource: Resource): SimulatedReply {
  const who =
    visitor && (isBot(visitor) ? `installation ID ${world.app.installationId}` : `user ID ${visitor.actor.databaseId}`);
  const message = `API rate limit exceeded for ${who ?? '127.0.0.1'}.`;
  return resource === 'graphql' ? graphqlRefusal(world, message) : httpRefusal(world, resource, message, DOCUMENTATION);
}

export function secondaryRefusal(world: World, resource: Resource, wait: number, detail = ''): SimulatedReply {
  const { newGraphqlLimits, sendRetryAfter } = world.settings;
  const message = `You have exceeded a secondary rate limit${detail}. Please wait a few minutes before you try again.`;
  const reply =
    resource === 'graphql' && newGraphqlLimits
      ? graphqlRefusal(world, message)
      : httpRefusal(world, resource, message, `${DOCUMENTATION}#about-secondary-rate-limits`);
  return sendRetryAfter ? { ...reply, headers: { 'retry-after': String(Math.ceil(wait / 1000)) } } : reply;
}
