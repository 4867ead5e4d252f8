// What a browser sees. Nobody signs in: the pages are public, and the forms act for the organization's owner.
import type { Request, RequestPlan } from '../http/exchange.js';
import type { Services } from '../http/services.js';
import { Refusal } from '../model/refusal.js';
import { Call } from '../rest/call.js';
import { tableOf } from '../rest/table.js';
import { html, page } from './html.js';
import { oauthPages } from './oauth.js';
import { registrationPages } from './registration.js';
import { repositoryPages } from './repositories.js';

const findPage = tableOf({ ...oauthPages, ...registrationPages, ...repositoryPages });

export function planPage(services: Services, request: Request): RequestPlan | undefined {
  const match = findPage(`${request.method} ${request.url.pathname}`);
  const owner = match?.parameters.owner;
  // The API shares the origin, and `/{owner}/{repo}` fits many of its paths.
  if (!match || (owner && !services.world.account(owner))) return undefined;
  return {
    route: `web:${match.route}`,
    writes: false,
    createsContent: false,
    run: async () => {
      try {
        return await match.handle(new Call(services, request, null, match.parameters));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return page(`Error ${error.status}`, html`<pre>${error.message}</pre>`, error.status);
      }
    },
  };
}
