import { setTimeout } from 'node:timers/promises';
import { TryLater } from '../../core/errors.js';
import type { Meter, Reservation } from '../../core/ports.js';
import { GatewayRefusal } from '../http.js';

/** No agent retries a 400, and Claude Code knows this wording for a spent account. */
const OVER_BUDGET = "Your credit balance is too low: this request does not fit in Armature's budget.";
/** Past this the agent is told of a rate limit, and in the end its item waits without a container. */
const LONGEST_WAIT_MS = 45_000;

/** What has been set aside for one request. */
export class RequestBudget {
  readonly #reservations: Reservation[] = [];
  #usd = 0;

  constructor(private readonly meter: Meter) {}

  /** Waits while other requests' reservations are all that is in the way. */
  async open(usd: number, signal: AbortSignal): Promise<void> {
    const giveUpAt = Date.now() + LONGEST_WAIT_MS;
    for (;;) {
      try {
        return await this.#reserve(usd);
      } catch (error) {
        if (!(error instanceof TryLater)) throw error;
        if (Date.now() >= giveUpAt) throw new GatewayRefusal(429, error.message);
        await setTimeout(error.waitMs, undefined, { signal });
      }
    }
  }

  /** It cannot wait, because the provider is at work meanwhile. */
  async raiseTo(usd: number): Promise<void> {
    if (usd > this.#usd) await this.#reserve(usd);
  }

  /** The cost is counted before anything is freed. */
  async settle(usd: number): Promise<void> {
    await Promise.all(this.#reservations.map((reservation, at) => reservation.settle(at === 0 ? usd : 0)));
  }

  /** Of a reply that had to be cut, no more than this can have been used. */
  get usd(): number {
    return this.#usd;
  }

  async #reserve(totalUsd: number): Promise<void> {
    const reservation = await this.meter.reserve(totalUsd - this.#usd);
    if (!reservation) throw new GatewayRefusal(400, OVER_BUDGET);
    this.#reservations.push(reservation);
    this.#usd = totalUsd;
  }
}
