// Turns recorded parents and blockers into a forest in which every item sits above all that it depends on.
import type { Ref } from '../core/refs.js';
import { Forest } from './forest.js';

export type MemberStatus =
  /** A `rejected` item has nothing left to build on: it was closed unmerged, or stopped before it had a branch. */
  | { kind: 'open' | 'paused' | 'rejected' | 'landed' }
  /** Its work is now part of `by`, which replaces it as parent and as blocker. */
  | { kind: 'carried'; by: Ref };

export interface StackMember {
  ref: Ref;
  /** The parent that is recorded for it. */
  parent?: Ref | undefined;
  blockers: Ref[];
  status: MemberStatus;
  /** What moving it would cost. Of two lines, the lighter moves. */
  weight: number;
}

type Members = ReadonlyMap<Ref, StackMember>;

/** The forest leaves out what has landed, is carried or was rejected, and what is paused on top of a rejected item. */
export function arrange(list: readonly StackMember[]): Forest {
  const members: Members = new Map(list.map((member) => [member.ref, member]));
  const present = list.filter(({ ref }) => isPresent(members, ref));
  const detached = new Set<Ref>();

  for (;;) {
    const forest = new Forest(present.map(({ ref }) => ref));
    for (const { ref } of present) {
      if (!detached.has(ref)) forest.move(ref, effectiveParent(members, forest, ref));
    }
    // A blocker that was added late can be above its dependant. Joining cannot fix that, so its subtree is rebuilt.
    const inverted = blockersFirst(members, present)
      .filter((member) => forest.has(member.ref) && !raiseAboveBlockers(members, forest, member))
      .flatMap(({ ref }) => forest.subtreeOf(ref))
      .filter((ref) => !detached.has(ref));
    if (inverted.length === 0) return forest;
    for (const ref of inverted) detached.add(ref);
  }
}

function isPresent(members: Members, ref: Ref): boolean {
  const kind = members.get(ref)?.status.kind;
  if (kind !== 'paused') return kind === 'open';
  const below = follow(members, ref, (member) => [...member.blockers, ...beneath(member)]);
  return !below.some(({ status }) => status.kind === 'rejected');
}

function effectiveParent(members: Members, forest: Forest, ref: Ref): Ref | undefined {
  return follow(members, ref, beneath).find((member) => member.ref !== ref && forest.has(member.ref))?.ref;
}

/** Returns false when a blocker is above the item. */
function raiseAboveBlockers(members: Members, forest: Forest, { ref, blockers }: StackMember): boolean {
  const effectiveBlockers = blockers
    .flatMap((blocker) => follow(members, blocker, carrierOf).slice(-1))
    .map((member) => member.ref)
    .filter((blocker) => blocker !== ref && forest.has(blocker));

  for (const blocker of effectiveBlockers) {
    if (forest.reaches(blocker, ref)) return false;
    const parent = forest.parentOf(ref);
    forest.move(ref, parent ? join(members, forest, parent, blocker) : blocker);
  }
  return true;
}

/** Makes one line of two, and returns its top. */
function join(members: Members, forest: Forest, first: Ref, second: Ref): Ref {
  const [firstFork, secondFork] = [forest.forkOf(first, second), forest.forkOf(second, first)];
  if (!firstFork) return second;
  if (!secondFork) return first;

  const weigh = (fork: Ref): number =>
    forest.subtreeOf(fork).reduce((sum, ref) => sum + (members.get(ref)?.weight ?? 0), 0);
  const [upper, lower] = weigh(firstFork) < weigh(secondFork) ? [first, second] : [second, first];
  forest.stack(upper, lower);
  return upper;
}

function blockersFirst(members: Members, list: readonly StackMember[]): StackMember[] {
  const depth = ({ ref }: StackMember): number =>
    follow(members, ref, (member) => [...member.blockers, ...carrierOf(member)]).length;
  const depths = new Map(list.map((member) => [member, depth(member)]));
  return list.toSorted((a, b) => (depths.get(a) ?? 0) - (depths.get(b) ?? 0));
}

/** Returns the member and all that `next` leads to from it, nearest first. */
function follow(members: Members, start: Ref, next: (member: StackMember) => Ref[]): StackMember[] {
  const refs = new Set([start]);
  const found: StackMember[] = [];
  for (const ref of refs) {
    const member = members.get(ref);
    if (!member) continue;
    found.push(member);
    for (const other of next(member)) refs.add(other);
  }
  return found;
}

function carrierOf({ status }: StackMember): Ref[] {
  return status.kind === 'carried' ? [status.by] : [];
}

function beneath({ status, parent }: StackMember): Ref[] {
  if (status.kind === 'carried') return [status.by];
  return parent ? [parent] : [];
}
