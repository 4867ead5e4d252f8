import { randomBytes } from 'node:crypto';
import type { Clock } from '../model/world.js';

/** Codes that a browser carries from one step of a flow to the next. Each works once, and only for a while. */
export class Codes<Meaning> {
  readonly #issued = new Map<string, { meaning: Meaning; expiresAt: number }>();

  constructor(
    private readonly clock: Clock,
    private readonly lifetime: number,
  ) {}

  issue(meaning: Meaning): string {
    const code = randomBytes(10).toString('hex');
    this.#issued.set(code, { meaning, expiresAt: this.clock.now() + this.lifetime });
    return code;
  }

  redeem(code: string): Meaning | undefined {
    const held = this.#issued.get(code);
    this.#issued.delete(code);
    return held && held.expiresAt > this.clock.now() ? held.meaning : undefined;
  }
}
