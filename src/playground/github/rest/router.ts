import type { Request, RequestIdentity, RequestPlan, SimulatedReply } from '../http/exchange.js';
import type { Services } from '../http/services.js';
import { canSee } from '../model/access.js';
import { DOCUMENTATION } from '../model/refusal.js';
import type { World } from '../model/world.js';
import { appRoutes } from './app.js';
import { Call } from './call.js';
import { checkRoutes, LOG_DOWNLOAD } from './checks.js';
import { commentRoutes } from './comments.js';
import { gitRoutes } from './git.js';
import { hookRoutes } from './hooks.js';
import { issueRoutes } from './issues.js';
import { labelRoutes } from './labels.js';
import { objectRoutes } from './objects.js';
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
  ...objectRoutes,
};

export const SIMULATED_ROUTES = Object.keys(HANDLERS);

const findRoute = tableOf(HANDLERS);

/** The path within the API, with a repository that is named by its id, as after a redirect, named in the usual way. */
function pathOf(world: World, { pathname }: URL): string | undefined {
  const root = world.site.api.slice(world.origin.length);
  if (!pathname.startsWith(`${root}/`)) return undefined;
  return pathname.slice(root.length).replace(/^\/repositories\/(\d+)/, (_, id) => {
    return `/repos/${world.find(Number(id), 'Repository')?.nameWithOwner ?? '-/-'}`;
  });
}

/** Sends a request for a repository's old name on to its id. Only a 307 keeps a write's method and body. */
function redirectOf(
  world: World,
  { method, url }: Request,
  identity: RequestIdentity,
  path: string,
): SimulatedReply | undefined {
  const [, owner = '', name = '', rest = ''] = /^\/repos\/([^/]+)\/([^/]+)(.*)/.exec(path) ?? [];
  const renamed = world.repository(owner, name, false) ? undefined : world.repository(owner, name);
  if (!renamed || (identity !== 'app' && !canSee(identity, renamed))) return undefined;
  const location = `${world.site.api}/repositories/${renamed.databaseId}${rest}${url.search}`;
  const json = { message: 'Moved Permanently', url: location, documentation_url: DOCUMENTATION };
  return { status: method === 'GET' ? 301 : 307, headers: { location }, json };
}

export function planRest(services: Services, request: Request): RequestPlan {
  const { world } = services;
  const { method, url } = request;
  const path = pathOf(world, url) ?? '';
  const match = findRoute(`${method} ${path}`);
  const route = match?.route ?? url.pathname;
  const writes = method !== 'GET' && !/\/(access_tokens|token)$/.test(route);
  return {
    route,
    charge: ['/rate_limit', LOG_DOWNLOAD].includes(route) ? undefined : { resource: 'core', points: 1 },
    writes,
    createsContent: writes && method === 'POST',
    run: async (identity) => {
      // Never a 404, which a client could take for an answer.
      if (!match) return { status: 501, json: { message: `${method} ${url.pathname} is not simulated` } };
      const call = new Call(services, request, identity, match.parameters);
      return redirectOf(world, request, identity, path) ?? match.handle(call);
    },
  };
}
