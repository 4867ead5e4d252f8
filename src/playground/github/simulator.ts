import { generateKeyPair, randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { Controls } from './controls.js';
import { installHook } from './git/guard-hook.js';
import { Credentials } from './http/credentials.js';
import { Gate, type JournalEntry } from './http/gate.js';
import { RateLimits } from './http/rate-limits.js';
import { listenOnLoopback, serve } from './http/server.js';
import { createProject } from './model/projects.js';
import type { Permissions } from './model/types.js';
import { type Clock, type Settings, World } from './model/world.js';
import { Courier } from './webhooks/courier.js';
import { SUBSCRIBABLE_EVENTS, webhookFor } from './webhooks/payloads.js';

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

export interface SimulatorOptions extends Partial<Settings> {
  /** Where the git repositories go. The caller removes it. */
  directory: string;
  webhookUrl?: string;
  /** The App's `default_permissions`. */
  permissions?: Permissions;
  /** The App's `default_events`; all that are simulated unless given. */
  events?: readonly string[];
  /** Keep the JSON of each request and reply in the journal. */
  keepBodies?: boolean;
}

export interface Simulator extends Pick<Controls, keyof Controls> {
  readonly api: string;
  readonly graphql: string;
  readonly org: string;
  readonly project: number;
  readonly tokens: { maintainer: string; outsider: string };
  readonly app: { id: number; slug: string; privateKey: string; webhookSecret: string; installationId: number };
  /** Every request, in the order of the replies. */
  readonly requests: JournalEntry[];
  readonly webhooks: Omit<Courier, 'send' | 'close'>;
  /** Drives timestamps, token expiry and rate-limit windows. */
  readonly clock: Clock;
  /** May be changed while it runs. */
  readonly settings: Settings;
  close(): Promise<void>;
}

/** Starts a simulated GitHub on a free loopback port: the organization `acme`, its first project, and the App. */
export async function startSimulator(options: SimulatorOptions): Promise<Simulator> {
  const { permissions = PERMISSIONS, events = SUBSCRIBABLE_EVENTS, keepBodies = false } = options;
  const { limits = false, deleteBranchOnMerge = false, retargetOnApiDeletion = false } = options;
  const directory = resolve(options.directory);
  const [keys] = await Promise.all([
    promisify(generateKeyPair)('rsa', { modulusLength: 2048 }),
    installHook(directory),
  ]);
  const { server, origin } = await listenOnLoopback();

  const settings = { limits, deleteBranchOnMerge, retargetOnApiDeletion };
  const world = new World(origin, directory, { ...APP, permissions, events }, settings);
  const maintainer = world.addAccount('User', 'maintainer', 'owner');
  const outsider = world.addAccount('User', 'outsider');
  const project = createProject(world, { title: 'Roadmap' });

  const webhookSecret = randomBytes(20).toString('hex');
  const courier = new Courier(APP.id, webhookSecret, options.webhookUrl);
  world.announce = (happening) => {
    const webhook = webhookFor(world, happening);
    if (webhook) courier.send(webhook.event, webhook.payload);
  };

  const credentials = new Credentials(world, keys.publicKey);
  const services = { world, credentials, limits: new RateLimits(world) };
  const gate = new Gate(world, credentials, services.limits, keepBodies);
  const stopServing = serve(server, services, gate);
  const privateKey = keys.privateKey.export({ type: 'pkcs1', format: 'pem' }).toString();

  return Object.assign(new Controls(world, credentials, gate, maintainer), {
    api: origin,
    graphql: `${origin}/graphql`,
    org: world.organization.login,
    project: project.number,
    tokens: { maintainer: credentials.issue({ actor: maintainer }), outsider: credentials.issue({ actor: outsider }) },
    app: { id: APP.id, slug: APP.slug, installationId: APP.installationId, privateKey, webhookSecret },
    requests: gate.journal,
    webhooks: courier,
    clock: world.clock,
    settings,
    close: async (): Promise<void> => {
      await Promise.all([stopServing(), courier.close()]);
    },
  });
}
