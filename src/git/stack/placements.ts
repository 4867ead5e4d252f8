// Turns seats into the answer: what must be verified first, what can be pushed now, and where pull requests point.
import type { Ref } from '../../core/refs.js';
import type { Change } from '../../core/run.js';
import type { Layout, Placement, Push } from '../../core/stack/layout.js';
import { type Overlap, sharedWith } from './collisions.js';
import type { Entry } from './entries.js';
import { mergesOf, type Scene } from './scene.js';
import { type Arrangement, lineBeneath, type Seats } from './seating.js';
import { targetOf, whereItIs } from './targets.js';

/** Branches that sit on one another and all change. Pushing only some would leave the rest showing foreign commits. */
interface Convoy {
  unverified: Ref[];
}

export async function layOut(
  scene: Scene,
  arrangement: Arrangement,
  seats: Seats,
  overlaps: Overlap[],
): Promise<Layout> {
  const { entries, forest, stopped } = arrangement;
  const convoys = await formConvoys(scene, arrangement, seats);
  const pushes: Push[] = [];

  async function place(entry: Entry): Promise<Placement> {
    const { ref, item, tip, versions } = entry;
    const seat = seats.get(ref);
    if (!seat) return placeUnseated(scene, arrangement, entry);

    const parent = forest.parentOf(ref);
    const shared = stopped.get(ref);
    if (shared) return { kind: 'collision', parent, shared };
    if (seat.kind === 'start') return { kind: 'start', parent, base: seat.base };

    const [pending] = convoys.get(ref)?.unverified ?? [];
    const isPushed = seat.kind === 'seated' && seat.change.head !== tip && !pending;
    const at = { parent, ...(await targetOf(scene, entry, lineBeneath(arrangement, ref), isPushed)) };
    if (seat.kind === 'wait') return { kind: 'wait', ...at, reason: seat.reason };

    const isBeingVerified = item.activity === 'verifying' && (seat.kind === 'conflict' || pending);
    if (isBeingVerified) return { kind: 'wait', ...at, reason: 'Its restacked commits are being verified.' };
    if (seat.kind === 'conflict') return { kind: 'conflict', ...at, ...seat.conflict, from: versions?.from };

    const { change } = seat;
    const { tree, verified } = await inspect(scene, entry, change);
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

async function formConvoys(scene: Scene, { entries, forest }: Arrangement, seats: Seats): Promise<Map<Ref, Convoy>> {
  const convoys = new Map<Ref, Convoy>();
  for (const [ref, seat] of seats) {
    const entry = entries.get(ref);
    if (!entry || seat.kind !== 'seated') continue;
    const parent = forest.parentOf(ref);
    const moves = seat.change.head !== entry.tip;
    const convoy = (parent && convoys.get(parent)) ?? (moves ? { unverified: [] } : undefined);
    if (!convoy) continue;
    convoys.set(ref, convoy);
    if (moves && !(await inspect(scene, entry, seat.change)).verified) convoy.unverified.push(ref);
  }
  return convoys;
}

async function inspect(
  { history }: Scene,
  { item }: Entry,
  change: Change,
): Promise<{ tree: string; verified: boolean }> {
  const { tree } = await history.read(change.head);
  const draftTree = item.draft?.verified ? history.find(item.draft.head)?.tree : undefined;
  return { tree, verified: tree === item.place?.tree || tree === draftTree };
}

function placeUnseated(scene: Scene, { emptied }: Arrangement, entry: Entry): Placement {
  const { ref, item, standing, parent } = entry;
  if (standing.kind === 'landed') return { kind: 'landed', parent };
  if (standing.kind === 'carried') return { kind: 'carried', parent, by: standing.by };
  if (!emptied.has(ref)) return { kind: 'wait', parent, ...whereItIs(scene, entry), reason: 'It is on hold.' };

  const on = emptied.get(ref);
  if (mergesOf(item).length === 0) return { kind: 'empty', parent: on };
  return on ? { kind: 'carried', parent: on, by: on } : { kind: 'landed' };
}
