import type { Plan, Request } from '../http/exchange.js';
import type { Services } from '../http/services.js';
import { appRoutes } from './app.js';
import { Call } from './call.js';
import { checkRoutes, LOG_DOWNLOAD } from './checks.js';
import { commentRoutes } from './comments.js';
import { gitRoutes } from './git.js';
import { hookRoutes } from './hooks.js';
import { issueRoutes } from './issues.js';
import { labelRoutes } from './labels.js';
import { pullRoutes } from './pulls.js';
import { repositoryRoutes } from './repositories.js';
import { tableOf } from './table.js';
import { userRoutes } from './users.js';

const HANDLERS = {
  ...appRoutes,
  ...hookRoutes,
  ...userRoutes,
  ...repositoryRoutes,
  ...issueRoutes,
  ...labelRoutes,
  ...commentRoutes,
  ...pullRoutes,
  ...checkRoutes,
  ...gitRoutes,
};

export const SIMULATED_ROUTES = Object.keys(HANDLERS);

const findRoute = tableOf(HANDLERS);

export function planRest(services: Services, request: Request): Plan {
  const { method, url } = request;
  const line = `${method} ${url.pathname}`;
  const match = findRoute(line);
  const route = match?.route ?? url.pathname;
  const writes = method !== 'GET' && !/\/(access_tokens|token)$/.test(route);
  return {
    route,
    charge: ['/rate_limit', LOG_DOWNLOAD].includes(route) ? undefined : { resource: 'core', points: 1 },
    writes,
    createsContent: writes && method === 'POST',
    run: async (identity) => {
      // Never a 404, which a client could take for an answer.
      if (!match) return { status: 501, json: { message: `${line} is not simulated` } };
      return match.handle(new Call(services, request, identity, match.parameters));
    },
  };
}
