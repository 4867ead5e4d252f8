import type { Plan, Request } from '../http/exchange.js';
import type { Services } from '../http/services.js';
import { notFound } from '../model/refusal.js';
import { appRoutes } from './app.js';
import { Call } from './call.js';
import { checkRoutes, LOG_DOWNLOAD } from './checks.js';
import { commentRoutes } from './comments.js';
import { gitRoutes } from './git.js';
import { issueRoutes } from './issues.js';
import { labelRoutes } from './labels.js';
import { pullRoutes } from './pulls.js';
import { repositoryRoutes } from './repositories.js';

/** GitHub lets a ref or a path span several segments. */
function patternOf(parameter: string): string {
  if (/_(number|id)$/.test(parameter)) return '\\d+';
  if (parameter === 'path') return '.*';
  return ['ref', 'branch', 'basehead'].includes(parameter) ? '.+' : '[^/]+';
}

const HANDLERS = {
  ...appRoutes,
  ...repositoryRoutes,
  ...issueRoutes,
  ...labelRoutes,
  ...commentRoutes,
  ...pullRoutes,
  ...checkRoutes,
  ...gitRoutes,
};

export const SIMULATED_ROUTES = Object.keys(HANDLERS);

const TABLE = Object.entries(HANDLERS).map(([key, handle]) => {
  const pattern = new RegExp(`^${key.replace(/\{(\w+)\}/g, (_, name) => `(?<${name}>${patternOf(name)})`)}$`);
  return { route: key.slice(key.indexOf(' ') + 1), pattern, handle };
});

export function planRest(services: Services, request: Request): Plan {
  const { method, url } = request;
  const line = `${method} ${url.pathname}`;
  const entry = TABLE.find(({ pattern }) => pattern.test(line));
  const route = entry?.route ?? url.pathname;
  const writes = method !== 'GET' && !/\/(access_tokens|token)$/.test(route);
  return {
    route,
    charge: ['/rate_limit', LOG_DOWNLOAD].includes(route) ? undefined : { resource: 'core', points: 1 },
    writes,
    createsContent: writes && method === 'POST',
    run: async (identity) => {
      // Never a 404, which a client could take for an answer.
      if (!entry) return { status: 501, json: { message: `${line} is not simulated` } };
      const found = Object.entries(entry.pattern.exec(line)?.groups ?? {});
      const parameters = Object.fromEntries(found.map(([name, value]) => [name, decode(value)]));
      return entry.handle(new Call(services, request, identity, parameters));
    },
  };
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return notFound();
  }
}
