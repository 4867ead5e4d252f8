// A pass can spend many seconds on git or on a write, and a stop must not wait for it. Ending a run takes no write to
// GitHub, so it can be done beside the pass. The next pass then reports it on the issue.
import { setInterval } from 'node:timers/promises';
import { type Key, refsIn } from '../../core/keys.js';
import type { Ref } from '../../core/refs.js';
import { possibleStopsIn } from '../../store/inbox.js';
import type { Pass } from './pass.js';

const CHECK_EVERY_MS = 1000;

/** Runs `work`, and meanwhile hands `interrupt` each newer key that may be a stop. */
export async function withInterrupts<Value>(
  pass: Pass,
  interrupt: (keys: Key[]) => Promise<unknown>,
  work: () => Promise<Value>,
): Promise<Value> {
  const over = new AbortController();
  const watching = watch(pass, interrupt, over.signal).catch((err) => {
    if (!over.signal.aborted) pass.log.warn({ err }, 'stops will wait for the next pass');
  });
  return work().finally(() => {
    over.abort();
    return watching;
  });
}

async function watch(pass: Pass, interrupt: (keys: Key[]) => Promise<unknown>, signal: AbortSignal): Promise<void> {
  const { inbox, repo } = pass;
  let seen = pass.pending;
  for await (const _tick of setInterval(CHECK_EVERY_MS, undefined, { signal })) {
    const [now, added] = await Promise.all([inbox.read(repo), inbox.addedSince(repo, seen)]);
    seen = now;
    const newer = possibleStopsIn(added);
    const refs = newer.some((key) => 'all' in key) ? await pass.records.underWay(repo) : refsIn(newer);
    if ((await Promise.all(refs.map((ref) => hasRunToStop(pass, ref)))).includes(true)) await interrupt(newer);
  }
}

/** Most keys only say that a run has ended, and are not worth a read of GitHub before their turn. */
async function hasRunToStop({ runs, records }: Pass, ref: Ref): Promise<boolean> {
  return (await runs.status(ref))?.phase === 'active' || (await records.read(ref))?.record.epic !== undefined;
}
