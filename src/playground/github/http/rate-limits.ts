import { isBot, type Visitor } from '../model/access.js';
import type { SimulatedAccount } from '../model/types.js';
import type { World } from '../model/world.js';
import type { RequestPlan, Resource, SimulatedReply } from './exchange.js';
import { primaryRefusal, secondaryRefusal } from './limit-replies.js';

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

/** Undefined is whoever has not signed in. */
type Spender = SimulatedAccount | 'exempt' | undefined;

class Usage {
  readonly primary = { core: new Window(HOUR), graphql: new Window(HOUR) };
  readonly secondary = { core: new Window(MINUTE), graphql: new Window(MINUTE) };
  /** When content was created, in the last hour. */
  created: number[] = [];
  running = 0;
  /** When a secondary limit that was imposed ends. */
  pausedUntil = 0;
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
  readonly #usage = new Map<Spender, Usage>();

  constructor(private readonly world: World) {}

  quota(visitor: Visitor, resource: Resource): Quota {
    const { used, endsAt } = this.#of(visitor).primary[resource].at(this.world.clock.now());
    const limit = this.#primaryLimit(visitor);
    return {
      limit,
      used: Math.min(used, limit),
      remaining: Math.max(0, limit - used),
      reset: Math.ceil(endsAt / 1000),
    };
  }

  headers(visitor: Visitor, resource: Resource): Record<string, string> {
    const values = Object.entries({ ...this.quota(visitor, resource), resource });
    return Object.fromEntries(values.map(([name, value]) => [`x-ratelimit-${name}`, String(value)]));
  }

  /** Has an account exceed a limit for a while, whether or not limits are on. */
  impose(account: SimulatedAccount, kind: 'primary' | 'secondary', milliseconds: number): void {
    const usage = this.#usageBy(account);
    const endsAt = this.world.clock.now() + milliseconds;
    if (kind === 'secondary') usage.pausedUntil = endsAt;
    else for (const window of Object.values(usage.primary)) Object.assign(window, { used: AMPLE, endsAt });
  }

  /** Runs a request and charges for it, or gives GitHub's refusal. A 304 costs nothing of the primary limit. */
  async meter(
    visitor: Visitor,
    plan: RequestPlan,
    run: () => Promise<SimulatedReply>,
  ): Promise<{ reply: SimulatedReply; counted: boolean }> {
    if (!plan.charge) return { reply: await run(), counted: false };
    const { resource, points } = plan.charge;
    const usage = this.#of(visitor);
    const primary = usage.primary[resource].at(this.world.clock.now());
    const exhausted = primary.used + points > this.#primaryLimit(visitor);
    const refusal = exhausted ? primaryRefusal(this.world, visitor, resource) : this.#admit(visitor, resource, plan);
    if (refusal) return { reply: refusal, counted: false };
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
    return this.#usageBy(isExempt(visitor) ? 'exempt' : visitor?.actor);
  }

  #usageBy(key: Spender): Usage {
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

  /** Charges the secondary limits, or refuses. */
  #admit(visitor: Visitor, resource: Resource, { writes, createsContent }: RequestPlan): SimulatedReply | undefined {
    const now = this.world.clock.now();
    const usage = this.#of(visitor);
    const refuse = (wait: number, detail?: string): SimulatedReply =>
      secondaryRefusal(this.world, resource, wait, detail);
    if (now < usage.pausedUntil) return refuse(usage.pausedUntil - now);
    if (!this.#holdFor(visitor)) return undefined;
    const points = writes ? 5 : 1;
    const minute = usage.secondary[resource].at(now);
    if (usage.running >= MAX_CONCURRENT) return refuse(MINUTE);
    if (minute.used + points > POINTS_PER_MINUTE[resource]) return refuse(minute.endsAt - now);
    if (createsContent) {
      usage.created = usage.created.filter((time) => time > now - HOUR);
      const wait = Math.max(
        ...CONTENT_LIMITS.map(({ window, limit }) => (usage.created.at(-limit) ?? 0) + window - now),
      );
      if (wait > 0) return refuse(wait, ' and have been temporarily blocked from content creation');
      usage.created.push(now);
    }
    minute.used += points;
    return undefined;
  }
}
