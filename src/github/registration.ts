// How the App is set up on GitHub. These are read with its JWT, and cost an installation nothing.
import { z } from 'zod';
import type { Delivery, Registration } from '../core/operations/app-findings.js';
import { tolerate } from './transport/failures.js';
import type { Rest } from './transport/rest.js';

const DELIVERIES_READ = 30;

const grantSchema = z.object({
  permissions: z.record(z.string(), z.string()),
  events: z.array(z.string()),
  html_url: z.string(),
});
const appSchema = grantSchema.extend({ slug: z.string() });
const installationSchema = grantSchema.extend({
  account: z.object({ login: z.string().optional() }).nullable(),
  suspended_at: z.string().nullish(),
});
const deliverySchema = z
  .object({ delivered_at: z.string(), status: z.string(), status_code: z.number() })
  .transform(({ delivered_at: at, status, status_code: code }): Delivery => ({ at, status, code }));

export async function readRegistration(asApp: Rest): Promise<Registration> {
  const [app, installations, deliveries = []] = await Promise.all([
    asApp.get('GET /app', {}, appSchema),
    asApp.list('GET /app/installations', {}, z.array(installationSchema)),
    // An App without a webhook has no such list.
    asApp.get('GET /app/hook/deliveries', { per_page: DELIVERIES_READ }, z.array(deliverySchema)).catch(tolerate(404)),
  ]);
  return {
    slug: app.slug,
    url: app.html_url,
    permissions: app.permissions,
    events: app.events,
    installations: installations.flatMap(({ account, permissions, events, html_url: url, suspended_at }) =>
      account?.login ? { owner: account.login, permissions, events, url, suspended: !!suspended_at } : [],
    ),
    deliveries,
  };
}
