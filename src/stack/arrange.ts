// Turns recorded parents and blockers into a forest in which every item sits above all that it depends on.
import type { Ref } from '../core/refs.js';
import { Forest } from './forest.js';

export type MemberStatus =
  /** A `rejected` item has nothing left to build on: it was closed unmerged, or stopped before it had a branch. */
  | { kind: 'open' | 'held' | 'rejected' | 'landed' }
  /** Its work is now part of `by`, which stands in for it as parent and as blocker. */
  | { kind: 'carried'; by: Ref };

export interface StackMember {
  ref: Ref;
  /** As recorded. */
  parent?: Ref | undefined;
  blockers: Ref[];
  standing: MemberStatus;
  /** What moving it would cost. Of two lines, the lighter moves. */
  weight: number;
}

type Members = ReadonlyMap<Ref, StackMember>;

/** The forest leaves out what has landed, is carried or was rejected, and what is held on top of a rejection. */
export function arrange(list: readonly StackMember[]): Forest {
  const members: Members = new Map(list.map((member) => [member.ref, member]));
  const present = list.filter(({ ref }) => isPresent(members, ref));
  const uprooted = new Set<Ref>();

  for (;;) {
    const forest = new Forest(present.map(({ ref }) => ref));
    for (const { ref } of present) {
      if (!uprooted.has(ref)) forest.move(ref, effectiveParent(members, forest, ref));
    }
    // A blocker that was added late can be above its dependant. Joining cannot mend that, so its tree is built afresh.
    const tangled = blockersFirst(members, present)
      .filter((member) => forest.has(member.ref) && !raiseAboveBlockers(members, forest, member))
      .flatMap(({ ref }) => forest.subtreeOf(ref))
      .filter((ref) => !uprooted.has(ref));
    if (tangled.length === 0) return forest;
    for (const ref of tangled) uprooted.add(ref);
  }
}

function isPresent(members: Members, ref: Ref): boolean {
  const kind = members.get(ref)?.standing.kind;
  if (kind !== 'held') return kind === 'open';
  const below = follow(members, ref, (member) => [...member.blockers, ...beneath(member)]);
  return !below.some(({ standing }) => standing.kind === 'rejected');
}

function effectiveParent(members: Members, forest: Forest, ref: Ref): Ref | undefined {
  return follow(members, ref, beneath).find((member) => member.ref !== ref && forest.has(member.ref))?.ref;
}

/** Answers false when a blocker is above the item. */
function raiseAboveBlockers(members: Members, forest: Forest, { ref, blockers }: StackMember): boolean {
  const standIns = blockers
    .flatMap((blocker) => follow(members, blocker, carrierOf).slice(-1))
    .map((member) => member.ref)
    .filter((blocker) => blocker !== ref && forest.has(blocker));

  for (const blocker of standIns) {
    if (forest.reaches(blocker, ref)) return false;
    const parent = forest.parentOf(ref);
    forest.move(ref, parent ? join(members, forest, parent, blocker) : blocker);
  }
  return true;
}

/** Makes one line of two, and answers its top. */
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

/** The member and all that `next` leads to from it, nearest first. */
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

function carrierOf({ standing }: StackMember): Ref[] {
  return standing.kind === 'carried' ? [standing.by] : [];
}

function beneath({ standing, parent }: StackMember): Ref[] {
  if (standing.kind === 'carried') return [standing.by];
  return parent ? [parent] : [];
}
