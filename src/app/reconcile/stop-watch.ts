// A pass can spend many seconds waiting its turn to write, and a stop must not wait behind it. Ending a run takes no
// write to GitHub, so it is done beside the pass. The next pass then says so on the issue.
import { setInterval } from 'node:timers/promises';
import { type Key, refsIn } from '../../core/keys.js';
import { advance } from '../../core/reconcile/decide.js';
import { unwantedRunOf } from '../../core/reconcile/effects.js';
import { type Ref, repoOf } from '../../core/refs.js';
import { describe } from './describe.js';
import { survey } from './observe.js';
import { type Pass, rereading } from './pass.js';

const LOOK_EVERY_MS = 1000;

/** Resolves when `over` aborts. */
export async function watchForStops(pass: Pass, over: AbortSignal): Promise<void> {
  const { inbox, repo } = pass;
  let seen = pass.pointers;
  try {
    for await (const _tick of setInterval(LOOK_EVERY_MS, undefined, { signal: over })) {
      const now = await inbox.read(repo);
      const pointedAt = await inbox.addedSince(repo, seen);
      seen = now;
      await revokeStopped(rereading(pass), await stoppable(pass, pointedAt));
    }
  } catch (err) {
    if (!over.aborted) pass.log.warn({ err }, 'stops will wait for the next pass');
  }
}

async function stoppable({ records, runs, repo }: Pass, keys: Key[]): Promise<Ref[]> {
  const refs = keys.some((key) => 'all' in key) ? await records.underWay(repo) : refsIn(keys);
  const isAtWork = async (ref: Ref): Promise<boolean> =>
    (await runs.status(ref))?.phase === 'active' || (await records.read(ref))?.record.epic !== undefined;
  const atWork = await Promise.all(refs.map(isAtWork));
  return refs.filter((_, at) => atWork[at]);
}

/** Most pointers are Armature's own, and these issues alone show that, without a survey of their whole epic. */
async function mayBeStopped(pass: Pass, refs: Ref[]): Promise<boolean> {
  for (const fetched of (await pass.reader.issues(refs)).values()) {
    const { issue, commands, current } = await describe(pass, fetched);
    // An order may also be on its pull request, or come from its epic.
    if (commands.length > 0 || !issue.open || current.pullRequest) return true;
    const epic = current.owner && (await pass.records.read(current.owner.epic));
    if (epic?.record.epic?.decree.id !== current.owner?.decree) return true;
  }
  return false;
}

async function revokeStopped(pass: Pass, refs: Ref[]): Promise<void> {
  if (refs.length === 0 || !(await mayBeStopped(pass, refs))) return;
  const { repo, lease } = pass;
  const { snapshot: observation } = await survey(pass, refs, []);
  for (const item of advance(observation).issues.values()) {
    const runId = unwantedRunOf(item);
    // A run that is not on record may be one that the pass has only just started.
    if (repoOf(item.ref) === repo && runId && runId === item.current.run?.id)
      await pass.runs.revoke(lease, item.ref, runId);
  }
}
