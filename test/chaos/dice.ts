import { createHash } from 'node:crypto';

/** Chance that a seed repeats. */
export class Dice {
  #rolls = 0;

  constructor(private readonly seed: string) {}

  /** From 0 up to `limit`. */
  upTo(limit: number) {
    return (
      (createHash('sha256')
        .update(`${this.seed} ${this.#rolls++}`)
        .digest()
        .readUInt32BE() /
        2 ** 32) *
      limit
    );
  }

  chance(of: number) {
    return this.upTo(1) < of;
  }

  pick<Choice>(choices: readonly Choice[]) {
    return choices[Math.floor(this.upTo(choices.length))];
  }
}
