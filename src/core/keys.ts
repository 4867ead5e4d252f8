import { numberOf, type Ref, type RepoName, refOf, repoOf } from './refs.js';

/**
 * What to reconcile: one issue, or all that Armature has under way in a repository. A key never says what happened, so
 * one that is late or repeated does no harm.
 */
export type Key = { repo: RepoName } & ({ issue: number } | { all: true });

/** The one way in which a pass asks for another. */
export interface Requeue {
  key: Key;
  afterMs?: number | undefined;
  /** It is known to bring no stop, so it neither interrupts a pass nor holds back a push. */
  routine?: boolean;
  /** For the log. */
  why: string;
}

export function keyFor(ref: Ref): Key {
  return { repo: repoOf(ref), issue: numberOf(ref) };
}

export function refsIn(keys: readonly Key[]): Ref[] {
  return keys.flatMap((key) => ('issue' in key ? refOf(key.repo, key.issue) : []));
}
