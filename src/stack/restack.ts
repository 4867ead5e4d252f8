// Works out, from the bottom of each stack up, the commits that every branch should have.
import type { Ref } from '../core/refs.js';
import type { Change } from '../core/run.js';
import type { Conflict, SharedFiles } from '../core/stack-layout.js';
import { merge } from '../git/merge.js';
import { withOwnLines } from '../git/own-lines.js';
import type { Forest } from './forest.js';
import { type Need, needsOf, type StackNode, type StackNodes } from './nodes.js';
import { rangeOf, replay, type Work } from './replay.js';
import type { StackSnapshot } from './snapshot.js';
import { canTarget } from './targets.js';

/** What a pass has decided so far. Finding a collision changes it, and the results are then worked out again. */
export interface Arrangement {
  nodes: StackNodes;
  forest: Forest;
  emptied: Map<Ref, Ref | undefined>;
  stopped: Map<Ref, SharedFiles>;
}

export type RestackResult = {
  /** What the items above build on. Without it they can only wait. */
  head?: string | undefined;
  /** Why the items above may not move. */
  obstacle?: string | undefined;
  /** Its commits, if they are on the right base. */
  change?: Change | undefined;
} & (
  | { kind: 'placed'; change: Change }
  | { kind: 'start'; base: string }
  | { kind: 'conflict'; conflict: Conflict }
  | { kind: 'wait'; reason: string }
);

export type RestackResults = ReadonlyMap<Ref, RestackResult>;

interface RestackContext {
  snapshot: StackSnapshot;
  node: StackNode;
  /** What it sits on, lowest first. */
  line: StackNode[];
  /** The parent's head, or the default branch's. */
  onto: string;
  obstacle: string | undefined;
  /** For a root, the landed commits that it or anything above it needs. */
  landings: string[];
}

/** An item that turns out to be empty is taken out of the arrangement, and gets no result. */
export async function restackAll(snapshot: StackSnapshot, arrangement: Arrangement): Promise<RestackResults> {
  const { nodes, forest, emptied } = arrangement;
  const results = new Map<Ref, RestackResult>();
  for (const node of forest.bottomUp().flatMap((ref) => nodes.get(ref) ?? [])) {
    const result = await restackOne(snapshot, arrangement, results, node);
    if (result) {
      results.set(node.ref, result);
    } else {
      emptied.set(node.ref, forest.parentOf(node.ref));
      forest.remove(node.ref);
    }
  }
  return results;
}

/** Lowest first. */
export function lineBeneath({ nodes, forest }: Arrangement, ref: Ref): StackNode[] {
  return forest
    .lineOf(ref)
    .slice(0, -1)
    .flatMap((lower) => nodes.get(lower) ?? []);
}

async function restackOne(
  snapshot: StackSnapshot,
  arrangement: Arrangement,
  results: RestackResults,
  node: StackNode,
): Promise<RestackResult | undefined> {
  const { nodes, forest, emptied, stopped } = arrangement;
  const { ref, item, tip } = node;
  if (item.activity === 'paused') return waiting('It is on hold.', `${ref} is on hold.`, tip);
  if (stopped.has(ref)) return waiting('It collides with another item.', `${ref} collides with another item.`);

  const parentRef = forest.parentOf(ref);
  const below = parentRef && results.get(parentRef);
  const onto = below ? below.head : snapshot.history.defaultTip;
  if (!onto) return waiting(below?.obstacle ?? `${parentRef} has no branch yet.`);

  const needs = (of: StackNode | undefined): Need[] => (of ? needsOf(nodes, emptied, of) : []);
  const unmet = await firstUnmet(snapshot, arrangement, results, node, needs(node), onto);
  if (unmet) return waiting(unmet);
  if (item.activity === 'starting') return { kind: 'start', base: onto };

  const above = below ? [] : forest.subtreeOf(ref).flatMap((other) => needs(nodes.get(other)));
  const landings = above.flatMap(({ landing }) => (landing && snapshot.history.isLanded(landing) ? landing : []));
  const line = lineBeneath(arrangement, ref);
  return restackOnto({ snapshot, node, line, onto, obstacle: below?.obstacle, landings });
}

async function restackOnto(context: RestackContext): Promise<RestackResult | undefined> {
  const { snapshot, node, line, onto, obstacle } = context;
  const { ref, item, tip, versions } = node;
  const change =
    versions &&
    ((await changeIfInPlace(context, versions.work)) ?? (await changeIfInPlace(context, versions.replayed)));
  if (item.activity === 'running') {
    const reason = `An agent is working on ${ref}.`;
    return { kind: 'wait', reason, obstacle: reason, head: tip, change };
  }
  if (!versions) return waiting(`The branch of ${ref} is missing.`);
  const { work, pushConflict } = versions;
  if (work.commits.length === 0 && !pushConflict) return undefined;
  if (change && change.head === tip && !pushConflict) return { kind: 'placed', change, head: tip, obstacle };

  if (obstacle) return waiting(obstacle);
  if (item.pullRequest?.inMergeQueue) return waiting(`${ref} is in the merge queue.`, undefined, tip);
  if (!(await canTarget(snapshot, node, line))) return waiting(`${line.at(-1)?.ref} has to be pushed first.`);

  const conflicting = `${ref} has a conflict to resolve first.`;
  if (pushConflict) return { kind: 'conflict', conflict: pushConflict, obstacle: conflicting };
  if (change) return { kind: 'placed', change, head: change.head };

  const result = await replay(snapshot.history, work.commits, onto);
  const { tree } = await snapshot.history.read(onto);
  if ('head' in result) {
    if ((await snapshot.history.read(result.head)).tree === tree) return undefined;
    return { kind: 'placed', change: { base: onto, head: result.head }, head: result.head };
  }
  // Commits that conflict one by one can still add up to what is there already, as after a squash.
  const whole = await merge(snapshot.history.git, onto, work.head);
  if (whole.clean && whole.tree === tree && item.pullRequest?.state !== 'merged') return undefined;
  const { git, identity } = snapshot.history;
  const own = await withOwnLines(git, identity, await rangeOf(snapshot.history, work), onto);
  const conflict = { change: own, onto, files: result.conflicts };
  return { kind: 'conflict', conflict, obstacle: conflicting };
}

/** Returns the work as a change, if it needs no replay. A root may lag behind the default branch: replays are costly. */
async function changeIfInPlace(
  { snapshot: { history }, line, onto, landings }: RestackContext,
  work: Work | undefined,
): Promise<Change | undefined> {
  if (!work || work.commits.length === 0) return undefined;
  const { head, commits } = work;
  const own = new Set(commits.map(({ id }) => id));
  const shown = history.between([onto], head);
  if (shown.length !== own.size || shown.some(({ id }) => !own.has(id))) return undefined;

  const base = await history.baseOf(commits);
  if (base === onto) return { base, head };
  if (line.length > 0) return undefined;
  for (const landing of new Set(landings)) if (!(await history.contains(base, landing))) return undefined;
  return (await merge(history.git, onto, head)).clean ? { base, head } : undefined;
}

async function firstUnmet(
  { history }: StackSnapshot,
  { nodes, forest }: Arrangement,
  results: RestackResults,
  { ref, item }: StackNode,
  needs: Need[],
  onto: string,
): Promise<string | undefined> {
  const isStarting = item.activity === 'starting';
  for (const { blocker, landing } of needs) {
    const result = results.get(blocker);
    if (landing) {
      // If the default branch was rewritten, no replay can bring the commit back, so only a start is held up.
      if (!history.isLanded(landing)) {
        if (isStarting) return `The work of ${blocker} is no longer on the default branch.`;
        continue;
      }
    } else if (!forest.has(blocker) || (isStarting && nodes.get(blocker)?.item.activity === 'paused')) {
      return nodes.has(blocker) ? `${blocker} is on hold.` : `The branch of ${blocker} is missing.`;
    } else if (forest.reaches(blocker, ref)) {
      return `${ref} and ${blocker} depend on each other.`;
    }
    const commit = landing ?? result?.head;
    if (!commit || !(await history.contains(onto, commit))) return `The work of ${blocker} is not in its base yet.`;
  }
  return undefined;
}

function waiting(reason: string, obstacle: string = reason, head?: string): RestackResult {
  return { kind: 'wait', reason, obstacle, head };
}
