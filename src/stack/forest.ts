// Which item sits on which. A root sits on the default branch.
import type { Ref } from '../core/refs.js';

export class Forest {
  readonly #parents: Map<Ref, Ref | undefined>;

  /** Everything starts as a root. */
  constructor(refs: readonly Ref[]) {
    this.#parents = new Map(refs.map((ref) => [ref, undefined]));
  }

  has(ref: Ref): boolean {
    return this.#parents.has(ref);
  }

  parentOf(ref: Ref): Ref | undefined {
    return this.#parents.get(ref);
  }

  /** From its root up to the item itself. */
  lineOf(ref: Ref): Ref[] {
    const parent = this.parentOf(ref);
    return parent ? [...this.lineOf(parent), ref] : [ref];
  }

  /** Whether `upper` is `lower`, or sits on it at any height. */
  reaches(upper: Ref, lower: Ref): boolean {
    const parent = this.parentOf(upper);
    return upper === lower || (parent !== undefined && this.reaches(parent, lower));
  }

  /** The item and everything above it. */
  subtreeOf(ref: Ref): Ref[] {
    return [...this.#parents.keys()].filter((other) => this.reaches(other, ref));
  }

  /** Parents come before their children. */
  bottomUp(): Ref[] {
    return [...new Set([...this.#parents.keys()].flatMap((ref) => this.lineOf(ref)))];
  }

  /** Markers are written one at a time and may disagree, so a move that would make a cycle is ignored. */
  move(ref: Ref, onto: Ref | undefined): void {
    if (!onto || !this.reaches(onto, ref)) this.#parents.set(ref, onto);
  }

  /** Its children move onto its parent. */
  remove(ref: Ref): void {
    for (const [child, parent] of this.#parents) {
      if (parent === ref) this.#parents.set(child, this.parentOf(ref));
    }
    this.#parents.delete(ref);
  }

  /** The lowest item of `ref`'s line that is not in `other`'s. There is none when `other` reaches `ref`. */
  forkOf(ref: Ref, other: Ref): Ref | undefined {
    return this.lineOf(ref).find((item) => !this.reaches(other, item));
  }

  /**
   * Puts `lower` in `upper`'s line. The whole side moves, from where the two lines part, so that every item keeps
   * all that it sat on. With C as `lower` and E as `upper`:
   *
   *     A ─ B ─ C
   *      ╲            →    A ─ B ─ C ─ D ─ E
   *       D ─ E
   */
  stack(upper: Ref, lower: Ref): void {
    const fork = this.forkOf(upper, lower);
    if (fork && !this.reaches(upper, lower)) this.move(fork, lower);
  }
}
