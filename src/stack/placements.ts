// Turns restack results into the layout: what must be verified first, what can be pushed now, and where pull requests point.
import type { Ref } from '../core/refs.js';
import type { Change } from '../core/run.js';
import type { Layout, Placement, Push } from '../core/stack-layout.js';
import { type Overlap, sharedWith } from './collisions.js';
import type { StackNode } from './nodes.js';
import { type Arrangement, lineBeneath, type RestackResults } from './restack.js';
import { mergesOf, type StackSnapshot } from './snapshot.js';
import { currentTarget, targetOf } from './targets.js';

/** Branches that sit on one another and all change. Pushing only some would leave the rest showing foreign commits. */
interface PushGroup {
  unverified: Ref[];
}

export async function layOut(
  snapshot: StackSnapshot,
  arrangement: Arrangement,
  results: RestackResults,
  overlaps: Overlap[],
): Promise<Layout> {
  const { nodes, forest, stopped } = arrangement;
  const groups = await groupPushes(snapshot, arrangement, results);
  const pushes: Push[] = [];

  async function place(node: StackNode): Promise<Placement> {
    const { ref, item, tip, versions } = node;
    const result = results.get(ref);
    if (!result) return placeWithoutResult(snapshot, arrangement, node);

    const parent = forest.parentOf(ref);
    const shared = stopped.get(ref);
    if (shared) return { kind: 'collision', parent, shared };
    if (result.kind === 'start') return { kind: 'start', parent, base: result.base };

    const [pending] = groups.get(ref)?.unverified ?? [];
    const isPushed = result.kind === 'placed' && result.change.head !== tip && !pending;
    const position = { parent, ...(await targetOf(snapshot, node, lineBeneath(arrangement, ref), isPushed)) };
    if (result.kind === 'wait') return { kind: 'wait', ...position, reason: result.reason };

    const isBeingVerified = item.activity === 'verifying' && (result.kind === 'conflict' || pending);
    if (isBeingVerified) return { kind: 'wait', ...position, reason: 'Its restacked commits are being verified.' };
    if (result.kind === 'conflict') return { kind: 'conflict', ...position, ...result.conflict, from: versions?.from };

    const { change } = result;
    const { tree, verified } = await inspect(snapshot, node, change);
    if (change.head !== tip && !verified) {
      const unpushed = { ...change, from: versions?.from, verified, agentWrote: versions?.agentWrote ?? false };
      return { kind: 'verify', ...position, unpushed };
    }
    if (pending)
      return { kind: 'wait', ...position, reason: `It moves together with ${pending}, which is being verified.` };
    if (isPushed) pushes.push({ branch: item.branch, from: tip, to: change.head });
    return { kind: 'settled', ...position, change, tree, verified, shared: sharedWith(ref, overlaps) };
  }

  const placements = new Map<Ref, Placement>();
  for (const node of nodes.values()) placements.set(node.ref, await place(node));
  return { placements, pushes };
}

async function groupPushes(
  snapshot: StackSnapshot,
  { nodes, forest }: Arrangement,
  results: RestackResults,
): Promise<Map<Ref, PushGroup>> {
  const groups = new Map<Ref, PushGroup>();
  for (const [ref, result] of results) {
    const node = nodes.get(ref);
    if (!node || result.kind !== 'placed') continue;
    const parent = forest.parentOf(ref);
    const moves = result.change.head !== node.tip;
    const group = (parent && groups.get(parent)) ?? (moves ? { unverified: [] } : undefined);
    if (!group) continue;
    groups.set(ref, group);
    if (moves && !(await inspect(snapshot, node, result.change)).verified) group.unverified.push(ref);
  }
  return groups;
}

async function inspect(
  { history }: StackSnapshot,
  { item }: StackNode,
  change: Change,
): Promise<{ tree: string; verified: boolean }> {
  const { tree } = await history.read(change.head);
  const unpushedTree = item.unpushed?.verified ? history.find(item.unpushed.head)?.tree : undefined;
  return { tree, verified: tree === item.place?.tree || tree === unpushedTree };
}

function placeWithoutResult(snapshot: StackSnapshot, { emptied }: Arrangement, node: StackNode): Placement {
  const { ref, item, status, parent } = node;
  if (status.kind === 'landed') return { kind: 'landed', parent };
  if (status.kind === 'carried') return { kind: 'carried', parent, by: status.by };
  if (!emptied.has(ref)) return { kind: 'wait', parent, ...currentTarget(snapshot, node), reason: 'It is on hold.' };

  const on = emptied.get(ref);
  if (mergesOf(item).length === 0) return { kind: 'empty', parent: on };
  return on ? { kind: 'carried', parent: on, by: on } : { kind: 'landed' };
}
