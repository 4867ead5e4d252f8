import { generateKeyPair, randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { Controls } from './controls.js';
import { installHook } from './git/guard-hook.js';
import { IssuedCredentials } from './http/credentials.js';
import { Gate } from './http/gate.js';
import { Journal, type JournalEntry } from './http/journal.js';
import { RateLimits } from './http/rate-limits.js';
import { listenOnLoopback, serve } from './http/server.js';
import { createProject } from './model/projects.js';
import { type SimulatorSettings, settingsFrom } from './model/settings.js';
import type { Permissions, SimulatedApp } from './model/types.js';
import { siteAt } from './model/urls.js';
import { type Clock, World } from './model/world.js';
import { Courier } from './webhooks/courier.js';
import { EVENT_SCOPES, webhookFor } from './webhooks/payloads.js';

const APP = { id: 101, slug: 'armature', clientId: 'Iv23liSimulated', installationId: 202 };
const PERMISSIONS: Permissions = {
  organization_projects: 'write',
  issues: 'write',
  pull_requests: 'write',
  contents: 'write',
  metadata: 'read',
  checks: 'read',
  statuses: 'read',
  actions: 'read',
};

export interface SimulatorOptions extends Partial<SimulatorSettings> {
  /** Where the git repositories go. The caller removes it. */
  directory: string;
  /** Serve the APIs where Enterprise Server does, at `/api/v3` and `/api/graphql`. */
  enterprise?: boolean;
  webhookUrl?: string;
  /** Where people return to after signing in through the App. */
  callbackUrl?: string;
  /** The App's `default_permissions`. */
  permissions?: Permissions;
  /** The App's `default_events`; all that are simulated unless given. */
  events?: readonly string[];
  /** Keep the JSON of each request and reply, and the whole of both journals. Otherwise they hold only the latest. */
  keepBodies?: boolean;
}

export interface Simulator extends Pick<Controls, keyof Controls> {
  readonly api: string;
  readonly graphql: string;
  readonly org: string;
  readonly project: number;
  readonly tokens: { maintainer: string; outsider: string };
  readonly app: SimulatedApp;
  /** Requests, in the order of the replies. */
  readonly requests: JournalEntry[];
  readonly webhooks: Omit<Courier, 'send' | 'close' | 'delaysOf'>;
  /** Drives timestamps, token expiry and rate-limit windows. */
  readonly clock: Clock;
  /** May be changed while it runs. */
  readonly settings: SimulatorSettings;
  close(): Promise<void>;
}

/** Starts a simulated GitHub on a free loopback port: the organization `acme`, its first project, and the App. */
export async function startSimulator(options: SimulatorOptions): Promise<Simulator> {
  const { permissions = PERMISSIONS, events = Object.keys(EVENT_SCOPES), keepBodies = false } = options;
  const directory = resolve(options.directory);
  const [keys] = await Promise.all([
    promisify(generateKeyPair)('rsa', { modulusLength: 2048 }),
    installHook(directory),
  ]);
  const { server, origin } = await listenOnLoopback();

  const app: SimulatedApp = {
    ...APP,
    clientSecret: randomBytes(20).toString('hex'),
    webhookSecret: randomBytes(20).toString('hex'),
    privateKey: keys.privateKey.export({ type: 'pkcs1', format: 'pem' }).toString(),
  };
  const site = siteAt(origin, options.enterprise ?? false);
  const callbackUrls = options.callbackUrl ? [options.callbackUrl] : [];
  const world = new World(site, directory, { ...app, permissions, events, callbackUrls }, settingsFrom(options));
  const outsider = world.addAccount('User', 'outsider');
  const project = createProject(world, { title: 'Roadmap' });

  const courier = new Courier(world, options.webhookUrl, keepBodies);
  world.announce = (happening) => {
    const webhook = webhookFor(world, happening);
    if (webhook) courier.send(webhook.event, webhook.payload);
  };

  const credentials = new IssuedCredentials(world, keys.publicKey);
  const services = { world, credentials, courier, limits: new RateLimits(world) };
  const gate = new Gate(world, credentials, services.limits, new Journal(keepBodies));
  const stopServing = serve(server, services, gate);

  return Object.assign(new Controls(services, gate), {
    api: site.api,
    graphql: site.graphql,
    org: world.organization.login,
    project: project.number,
    tokens: { maintainer: credentials.issue({ actor: world.owner }), outsider: credentials.issue({ actor: outsider }) },
    app,
    requests: gate.journal.entries,
    webhooks: courier,
    clock: world.clock,
    settings: world.settings,
    close: async (): Promise<void> => {
      await Promise.all([stopServing(), courier.close()]);
    },
  });
}
