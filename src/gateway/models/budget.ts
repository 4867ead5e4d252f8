import { setTimeout } from 'node:timers/promises';
import { TryLater } from '../../core/errors.js';
import type { Meter, Reservation } from '../../core/ports.js';
import { GatewayRefusal } from '../http.js';

/** No agent retries a 400, and Claude Code knows this wording for a spent account. */
const OVER_BUDGET = "Your credit balance is too low: this request does not fit in Armature's budget.";
/** After this wait the agent gets a 429. Once it gives up, its item waits without holding a container. */
const LONGEST_WAIT_MS = 45_000;

/** The money reserved for one model request. */
export class RequestBudget {
  readonly #reservations: Reservation[] = [];
  /** The total reserved, which is the most that an aborted reply can have cost. */
  usd = 0;

  constructor(private readonly meter: Meter) {}

  /** Reserves `usd`. If only other requests' reservations leave no room, it waits for them to settle. */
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

  /** Unlike `open`, this never waits for room, because the provider keeps working meanwhile. */
  async raiseTo(usd: number): Promise<void> {
    if (usd > this.usd) await this.#reserve(usd);
  }

  /** The first reservation takes the whole cost, so that it is counted before the others are released. */
  async settle(usd: number): Promise<void> {
    await Promise.all(this.#reservations.map((reservation, at) => reservation.settle(at === 0 ? usd : 0)));
  }

  async #reserve(totalUsd: number): Promise<void> {
    const reservation = await this.meter.reserve(totalUsd - this.usd);
    if (!reservation) throw new GatewayRefusal(400, OVER_BUDGET);
    this.#reservations.push(reservation);
    this.usd = totalUsd;
  }
}
