// Registering the App from a manifest, and installing it.
import { z } from 'zod';
import { parseJson } from '../http/exchange.js';
import { permits } from '../model/access.js';
import { install, register } from '../model/app.js';
import { notFound, unprocessable } from '../model/refusal.js';
import type { Terms } from '../model/types.js';
import { type Call, parse, type Routes } from '../rest/call.js';
import { EVENT_SCOPES } from '../webhooks/payloads.js';
import { type Html, html, page, redirect } from './html.js';

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

const address = z.url({ protocol: /^https?$/ });
const manifestSchema = z.strictObject({
  name: z.string().max(34).optional(),
  description: z.string().optional(),
  url: address,
  hook_attributes: z.strictObject({ url: address, active: z.boolean().default(true) }).optional(),
  redirect_url: address,
  callback_urls: z.array(address).max(10).default([]),
  setup_url: address.optional(),
  setup_on_update: z.boolean().optional(),
  request_oauth_on_install: z.literal(false, 'is not simulated').optional(),
  public: z.boolean().optional(),
  default_events: z.array(z.string()).default([]),
  default_permissions: z.record(z.string(), z.enum(['read', 'write'])).default({}),
});
const stateQuery = z.object({ state: z.string().optional() });

function readManifest(call: Call): { manifest: z.infer<typeof manifestSchema>; terms: Terms; hookUrl?: string } {
  call.organization();
  const manifest = parse(manifestSchema, parseJson(call.form(z.object({ manifest: z.string() })).manifest));
  const terms: Terms = {
    permissions: { ...manifest.default_permissions, metadata: 'read' },
    events: manifest.default_events,
  };
  const unsupported = terms.events.filter((event) => !permits(terms.permissions, EVENT_SCOPES[event] ?? '', 'read'));
  if (unsupported.length > 0) unprocessable(`Default events are not supported by permissions: ${unsupported}`);
  const hookUrl = manifest.hook_attributes?.active ? manifest.hook_attributes.url : undefined;
  if (hookUrl && !LOOPBACK.includes(new URL(hookUrl).hostname)) {
    unprocessable('The simulator delivers webhooks only to this machine.');
  }
  return { manifest, terms, hookUrl };
}

function permissionList({ permissions }: Terms): Html {
  return html`<ul>${Object.entries(permissions).map(([scope, level]) => html`<li>${scope}: ${level}</li>`)}</ul>`;
}

function requireApp(call: Call): void {
  const { site, app } = call.world;
  if (call.parameter('apps') !== site.apps || call.parameter('slug') !== app.slug) notFound();
}

export const registrationPages: Routes = {
  'POST /organizations/{org}/settings/apps/new': (call) => {
    const { manifest, terms } = readManifest(call);
    const form = html`<form method="post" action="../apps${call.request.url.search}">
<input type="hidden" name="manifest" value="${JSON.stringify(manifest)}">
<button>Create GitHub App for ${call.world.organization.login}</button></form>`;
    return page('Create GitHub App', html`${permissionList(terms)}${form}`);
  },
  'POST /organizations/{org}/settings/apps': (call) => {
    const { credentials, courier } = call.services;
    const { manifest, terms, hookUrl } = readManifest(call);
    register(call.world, { ...terms, callbackUrls: manifest.callback_urls, setupUrl: manifest.setup_url });
    courier.url = hookUrl;
    const code = credentials.registrations.issue(call.world.app);
    return redirect(manifest.redirect_url, { code, ...call.query(stateQuery) });
  },
  'GET /{apps}/{slug}/installations/new': (call) => {
    requireApp(call);
    const { app, organization } = call.world;
    const form = html`<form method="post"><button>Install</button></form>`;
    return page(`Install ${app.slug} on ${organization.login}`, html`${permissionList(app)}${form}`);
  },
  'POST /{apps}/{slug}/installations/new': (call) => {
    requireApp(call);
    const { app } = call.world;
    install(call.world);
    if (!app.setupUrl) return page(`${app.slug} is installed`, permissionList(app));
    const outcome = { installation_id: String(app.installationId), setup_action: 'install' };
    return redirect(app.setupUrl, { ...outcome, ...call.query(stateQuery) });
  },
};
