// Turns seats into the answer: what must be verified first, what can be pushed now, and where pull requests point.
import type { Ref } from '../core/refs.js';
import type { Change } from '../core/run.js';
import type { Layout, Placement, Push } from '../core/stack-layout.js';
import { type Overlap, sharedWith } from './collisions.js';
import type { StackEntry } from './entries.js';
import { type Arrangement, lineBeneath, type RestackResults } from './restack.js';
import { mergesOf, type StackSnapshot } from './snapshot.js';
import { targetOf, whereItIs } from './targets.js';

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
  const { entries, forest, stopped } = arrangement;
  const groups = await groupPushes(snapshot, arrangement, results);
  const pushes: Push[] = [];

  async function place(entry: StackEntry): Promise<Placement> {
    const { ref, item, tip, versions } = entry;
    const result = results.get(ref);
    if (!result) return placeUnseated(snapshot, arrangement, entry);

    const parent = forest.parentOf(ref);
    const shared = stopped.get(ref);
    if (shared) return { kind: 'collision', parent, shared };
    if (result.kind === 'start') return { kind: 'start', parent, base: result.base };

    const [pending] = groups.get(ref)?.unverified ?? [];
    const isPushed = result.kind === 'seated' && result.change.head !== tip && !pending;
    const at = { parent, ...(await targetOf(snapshot, entry, lineBeneath(arrangement, ref), isPushed)) };
    if (result.kind === 'wait') return { kind: 'wait', ...at, reason: result.reason };

    const isBeingVerified = item.activity === 'verifying' && (result.kind === 'conflict' || pending);
    if (isBeingVerified) return { kind: 'wait', ...at, reason: 'Its restacked commits are being verified.' };
    if (result.kind === 'conflict') return { kind: 'conflict', ...at, ...result.conflict, from: versions?.from };

    const { change } = result;
    const { tree, verified } = await inspect(snapshot, entry, change);
    if (change.head !== tip && !verified) {
      const draft = { ...change, from: versions?.from, verified, agentWrote: versions?.agentWrote ?? false };
      return { kind: 'verify', ...at, draft };
    }
    if (pending) return { kind: 'wait', ...at, reason: `It moves together with ${pending}, which is being verified.` };
    if (isPushed) pushes.push({ branch: item.branch, from: tip, to: change.head });
    return { kind: 'settled', ...at, change, tree, verified, shared: sharedWith(ref, overlaps) };
  }

  const placements = new Map<Ref, Placement>();
  for (const entry of entries.values()) placements.set(entry.ref, await place(entry));
  return { placements, pushes };
}

async function groupPushes(
  snapshot: StackSnapshot,
  { entries, forest }: Arrangement,
  results: RestackResults,
): Promise<Map<Ref, PushGroup>> {
  const groups = new Map<Ref, PushGroup>();
  for (const [ref, result] of results) {
    const entry = entries.get(ref);
    if (!entry || result.kind !== 'seated') continue;
    const parent = forest.parentOf(ref);
    const moves = result.change.head !== entry.tip;
    const group = (parent && groups.get(parent)) ?? (moves ? { unverified: [] } : undefined);
    if (!group) continue;
    groups.set(ref, group);
    if (moves && !(await inspect(snapshot, entry, result.change)).verified) group.unverified.push(ref);
  }
  return groups;
}

async function inspect(
  { history }: StackSnapshot,
  { item }: StackEntry,
  change: Change,
): Promise<{ tree: string; verified: boolean }> {
  const { tree } = await history.read(change.head);
  const draftTree = item.unpushed?.verified ? history.find(item.unpushed.head)?.tree : undefined;
  return { tree, verified: tree === item.place?.tree || tree === draftTree };
}

function placeUnseated(snapshot: StackSnapshot, { emptied }: Arrangement, entry: StackEntry): Placement {
  const { ref, item, standing, parent } = entry;
  if (standing.kind === 'landed') return { kind: 'landed', parent };
  if (standing.kind === 'carried') return { kind: 'carried', parent, by: standing.by };
  if (!emptied.has(ref)) return { kind: 'wait', parent, ...whereItIs(snapshot, entry), reason: 'It is on hold.' };

  const on = emptied.get(ref);
  if (mergesOf(item).length === 0) return { kind: 'empty', parent: on };
  return on ? { kind: 'carried', parent: on, by: on } : { kind: 'landed' };
}
