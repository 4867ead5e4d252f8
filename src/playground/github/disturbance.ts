// A bad day at GitHub, by chance but repeatably.
import { createHash } from 'node:crypto';
import type { SeenRequest } from './http/exchange.js';
import type { Fault, Gate } from './http/gate.js';
import type { Services } from './http/services.js';
import { restLogin } from './model/world.js';
import type { Webhook } from './webhooks/courier.js';

/** Each is the chance, from 0 to 1, that it befalls a webhook or a request. */
interface Chances {
  droppedWebhooks?: number;
  repeatedWebhooks?: number;
  /** Others overtake them, so this also reorders. */
  lateWebhooks?: number;
  /** A 502 for a request that had no effect. */
  failuresBefore?: number;
  /** A 502 for a request that took effect. */
  failuresAfter?: number;
  /** One field of a GraphQL query fails, and the rest is answered. */
  partialReplies?: number;
  primaryLimits?: number;
  secondaryLimits?: number;
}

export interface Disturbance extends Chances {
  seed: number;
  /** The most, in milliseconds, that a webhook is late or a rate limit lasts. 2,000 unless given. */
  longestDelay?: number;
  /** Whose requests suffer. The App's unless given. */
  logins?: string[];
}

/** Numbers from 0 up to 1, one for each question that is asked about one webhook or request. */
type Dice = (question: string) => number;

/** The dice for the nth of a kind depend on nothing else, so a seed holds however the kinds interleave. */
function diceFrom(seed: number): (kind: string) => Dice {
  const seen = new Map<string, number>();
  return (kind) => {
    const nth = (seen.get(kind) ?? 0) + 1;
    seen.set(kind, nth);
    return (question) =>
      createHash('sha256').update(`${seed} ${kind} ${nth} ${question}`).digest().readUInt32BE() / 2 ** 32;
  };
}

/** Returns a function that ends it. Webhooks that are already late still arrive. */
export function disturb({ world, courier, limits }: Services, gate: Gate, disturbance: Disturbance): () => void {
  const { seed, longestDelay = 2000, logins = [restLogin(world.bot), 'app'] } = disturbance;
  const diceFor = diceFrom(seed);
  const befalls = (dice: Dice, mishap: keyof Chances): boolean => dice(mishap) < (disturbance[mishap] ?? 0);

  function delaysOf({ event, action }: Webhook): number[] {
    const dice = diceFor(`${event}.${action}`);
    if (befalls(dice, 'droppedWebhooks')) return [];
    const first = befalls(dice, 'lateWebhooks') ? dice('delay') * longestDelay : 0;
    return befalls(dice, 'repeatedWebhooks') ? [first, dice('repeat') * longestDelay] : [first];
  }

  function faultOf({ method, route, operation, actor }: SeenRequest): Fault | undefined {
    if (actor === null || !logins.includes(actor)) return undefined;
    const dice = diceFor(`${method} ${operation ?? route}`);
    const account = world.account(actor);
    for (const kind of ['primary', 'secondary'] as const) {
      if (account && befalls(dice, `${kind}Limits`)) limits.impose(account, kind, dice('wait') * longestDelay);
    }
    if (befalls(dice, 'failuresBefore')) return { when: 'before' };
    if (befalls(dice, 'failuresAfter')) return { when: 'after' };
    return befalls(dice, 'partialReplies') ? { partial: dice('field') } : undefined;
  }

  courier.delaysOf = delaysOf;
  gate.interceptors.add(faultOf);
  return () => {
    courier.delaysOf = undefined;
    gate.interceptors.delete(faultOf);
  };
}
