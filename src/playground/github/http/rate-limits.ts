import { isBot, type Visitor } from '../model/access.js';
import type { Account } from '../model/types.js';
import type { World } from '../model/world.js';
import type { Plan, Reply, Resource } from './exchange.js';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const POINTS_PER_MINUTE = { core: 900, graphql: 2000 };
const MAX_CONCURRENT = 100;
const CONTENT_LIMITS = [
  { window: MINUTE, limit: 80 },
  { window: HOUR, limit: 500 },
];
/** What the headers report while limits are off. */
const AMPLE = 1_000_000;
const DOCUMENTATION = 'https://docs.github.com/rest/using-the-rest-api/rate-limits-for-the-rest-api';

export interface Quota {
  limit: number;
  used: number;
  remaining: number;
  /** Seconds since the epoch. */
  reset: number;
}

/** A count that starts with its first use and is forgotten `length` later. */
class Window {
  used = 0;
  endsAt = 0;

  constructor(private readonly length: number) {}

  at(now: number): this {
    if (now >= this.endsAt) Object.assign(this, { used: 0, endsAt: now + this.length });
    return this;
  }
}

class Usage {
  readonly primary = { core: new Window(HOUR), graphql: new Window(HOUR) };
  readonly secondary = { core: new Window(MINUTE), graphql: new Window(MINUTE) };
  /** When content was created, in the last hour. */
  created: number[] = [];
  running = 0;
}

/**
 * The limits are there to test Armature, so they hold for the tokens that it can be given. The others stand for people
 * at their browsers, and a script that plays one may set up a whole epic at once.
 */
function isExempt(visitor: Visitor): boolean {
  return visitor !== null && !visitor.grant && !visitor.scopes;
}

/** GitHub's limits, kept per account: all of an installation's tokens share them. */
export class RateLimits {
  readonly #usage = new Map<Account | 'exempt' | undefined, Usage>();

  constructor(private readonly world: World) {}

  quota(visitor: Visitor, resource: Resource): Quota {
    const { used, endsAt } = this.#of(visitor).primary[resource].at(this.world.clock.now());
    const limit = this.#primaryLimit(visitor);
    return { limit, used, remaining: Math.max(0, limit - used), reset: Math.ceil(endsAt / 1000) };
  }

  headers(visitor: Visitor, resource: Resource): Record<string, string> {
    const values = Object.entries({ ...this.quota(visitor, resource), resource });
    return Object.fromEntries(values.map(([name, value]) => [`x-ratelimit-${name}`, String(value)]));
  }

  /** Runs a request and charges for it, or gives GitHub's refusal. A 304 costs nothing of the primary limit. */
  async meter(visitor: Visitor, plan: Plan, run: () => Promise<Reply>): Promise<{ reply: Reply; counted: boolean }> {
    if (!plan.charge) return { reply: await run(), counted: false };
    const { resource, points } = plan.charge;
    const usage = this.#of(visitor);
    const primary = usage.primary[resource].at(this.world.clock.now());
    if (this.#holdFor(visitor)) {
      const exhausted = primary.used + points > this.#primaryLimit(visitor);
      const refusal = exhausted ? this.#primaryRefusal(visitor, resource) : this.#admit(usage, resource, plan);
      if (refusal) return { reply: refusal, counted: false };
    }
    primary.used += points;
    usage.running++;
    const reply = await run().finally(() => usage.running--);
    if (reply.status === 304) primary.used = Math.max(0, primary.used - points);
    return { reply, counted: reply.status !== 304 };
  }

  #holdFor(visitor: Visitor): boolean {
    return this.world.settings.limits && !isExempt(visitor);
  }

  #of(visitor: Visitor): Usage {
    const key = isExempt(visitor) ? 'exempt' : visitor?.actor;
    const usage = this.#usage.get(key) ?? new Usage();
    this.#usage.set(key, usage);
    return usage;
  }

  #primaryLimit(visitor: Visitor): number {
    if (!this.#holdFor(visitor)) return AMPLE;
    if (!visitor) return 60;
    const extraRepositories = isBot(visitor) ? Math.max(0, this.world.repositories.size - 20) : 0;
    return Math.min(12_500, 5000 + 50 * extraRepositories);
  }

  #primaryRefusal(visitor: Visitor, resource: Resource): Reply {
    const who =
      visitor && isBot(visitor)
        ? `installation ID ${this.world.app.installationId}`
        : `user ID ${visitor?.actor.databaseId}`;
    const message = `API rate limit exceeded for ${visitor ? who : '127.0.0.1'}.`;
    if (resource === 'graphql') return { status: 200, json: { errors: [{ type: 'RATE_LIMITED', message }] } };
    return { status: 403, json: { message, documentation_url: DOCUMENTATION, status: '403' } };
  }

  /** Charges the secondary limits, or refuses. */
  #admit(usage: Usage, resource: Resource, { writes, createsContent }: Plan): Reply | undefined {
    const now = this.world.clock.now();
    const points = writes ? 5 : 1;
    const minute = usage.secondary[resource].at(now);
    if (usage.running >= MAX_CONCURRENT) return secondaryRefusal(MINUTE);
    if (minute.used + points > POINTS_PER_MINUTE[resource]) return secondaryRefusal(minute.endsAt - now);
    if (createsContent) {
      usage.created = usage.created.filter((time) => time > now - HOUR);
      const wait = Math.max(
        ...CONTENT_LIMITS.map(({ window, limit }) => (usage.created.at(-limit) ?? 0) + window - now),
      );
      if (wait > 0) return secondaryRefusal(wait, ' and have been temporarily blocked from content creation');
      usage.created.push(now);
    }
    minute.used += points;
    return undefined;
  }
}

function secondaryRefusal(wait: number, detail = ''): Reply {
  const message = `You have exceeded a secondary rate limit${detail}. Please wait a few minutes before you try again.`;
  return {
    status: 403,
    headers: { 'retry-after': String(Math.ceil(wait / 1000)) },
    json: { message, documentation_url: `${DOCUMENTATION}#about-secondary-rate-limits`, status: '403' },
  };
}
