import type { Happening } from './happenings.js';
import type { SimulatorSettings } from './settings.js';
import type {
  App,
  Entity,
  Node,
  SimulatedAccount,
  SimulatedProject,
  SimulatedRepository,
  Site,
  Terms,
  Topic,
} from './types.js';

export class Clock {
  #offset = 0;

  now(): number {
    return Date.now() + this.#offset;
  }

  advance(milliseconds: number): void {
    this.#offset += milliseconds;
  }
}

/** GitHub's timestamps have whole seconds. */
export function timestamp(milliseconds: number): string {
  return `${new Date(milliseconds).toISOString().slice(0, 19)}Z`;
}

export function restLogin(account: SimulatedAccount): string {
  return account.__typename === 'Bot' ? `${account.login}[bot]` : account.login;
}

type NodeOf<Name> = Extract<Node, { __typename: Name }>;

/** One organization with one App installed: all state, and its indexes. The rules are in the files beside this one. */
export class World {
  readonly origin: string;
  readonly clock = new Clock();
  readonly installedAt = timestamp(this.clock.now() - 3_600_000);
  /** When the installation's choice of repositories last changed. */
  installationUpdatedAt = this.installedAt;
  /** By lower-case REST login. */
  readonly accounts = new Map<string, SimulatedAccount>();
  /** By lower-case `owner/name`. */
  readonly repositories = new Map<string, SimulatedRepository>();
  /** The names that repositories have given up. */
  readonly formerNames = new Map<string, SimulatedRepository>();
  readonly projects: SimulatedProject[] = [];
  readonly organization: SimulatedAccount;
  /** The person who owns the organization. */
  readonly owner: SimulatedAccount;
  readonly bot: SimulatedAccount;
  readonly actionsBot: SimulatedAccount;
  readonly automationBot: SimulatedAccount;
  /** Undefined between the App's registration and its installation. */
  installation: Terms | undefined;
  announce: (happening: Happening) => void = () => {};
  readonly #nodes = new Map<string | number, Node>();
  #lastId = 1000;

  constructor(
    readonly site: Site,
    readonly directory: string,
    readonly app: App,
    readonly settings: SimulatorSettings,
  ) {
    this.origin = site.origin;
    this.organization = this.addAccount('Organization', 'acme');
    this.bot = this.addAccount('Bot', app.slug);
    this.actionsBot = this.addAccount('Bot', 'github-actions');
    this.automationBot = this.addAccount('Bot', 'github-project-automation');
    this.owner = this.addAccount('User', 'maintainer', 'owner');
    this.installation = { permissions: app.permissions, events: app.events };
  }

  now(): string {
    return timestamp(this.clock.now());
  }

  entity<Name extends string>(__typename: Name): Entity<Name> {
    const databaseId = ++this.#lastId;
    const id = `${__typename.replace(/[^A-Z]/g, '')}_${Buffer.from(`node:${databaseId}`).toString('base64url')}`;
    const bornAt = this.clock.now();
    const now = timestamp(bornAt);
    return { __typename, id, databaseId, bornAt, createdAt: now, updatedAt: now };
  }

  skipIdsTo(next: number): void {
    if (next <= this.#lastId) throw new Error(`The id ${next} has been passed already`);
    this.#lastId = next - 1;
  }

  /** Those that lists have caught up with. The others can already be read by their id or number. */
  listed<T extends Entity<string>>(entities: Iterable<T>): T[] {
    const { listingLag } = this.settings;
    const latest = listingLag > 0 ? this.clock.now() - listingLag : Number.POSITIVE_INFINITY;
    return [...entities].filter(({ bornAt }) => bornAt <= latest);
  }

  register<T extends Node>(node: T): T {
    this.#nodes.set(node.id, node).set(node.databaseId, node);
    return node;
  }

  forget(node: Node): void {
    this.#nodes.delete(node.id);
    this.#nodes.delete(node.databaseId);
  }

  /** Finds a node by its node id or its database id. With no type given, any will do. */
  find<Name extends Node['__typename']>(id: string | number, ...types: Name[]): NodeOf<Name> | undefined {
    const node = this.#nodes.get(id);
    const fits = types.length === 0 || types.some((type) => type === node?.__typename);
    return fits ? (node as NodeOf<Name> | undefined) : undefined;
  }

  addAccount(
    type: SimulatedAccount['__typename'],
    login: string,
    membership: SimulatedAccount['membership'] = 'none',
  ): SimulatedAccount {
    const account: SimulatedAccount = { ...this.entity(type), login, membership };
    const key = restLogin(account).toLowerCase();
    if (this.accounts.has(key)) throw new Error(`The account ${key} exists already`);
    this.accounts.set(key, account);
    return this.register(account);
  }

  account(login: string): SimulatedAccount | undefined {
    return this.accounts.get(login.toLowerCase());
  }

  /** An old name leads to its repository until another takes it. */
  repository(owner: string, name: string, followRenames = true): SimulatedRepository | undefined {
    const key = `${owner}/${name}`.toLowerCase();
    return this.repositories.get(key) ?? (followRenames ? this.formerNames.get(key) : undefined);
  }

  /** Adds an event to a timeline. `details` are the event's GraphQL fields. */
  record(topic: Topic, type: `${string}Event`, actor: SimulatedAccount, details: object = {}): void {
    topic.timeline.add({ ...this.entity(type), ...{ actor }, ...details });
  }
}
