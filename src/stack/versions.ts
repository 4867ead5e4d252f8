// Decides what an item's work is, between its branch, which people push to, and its unpushed change, which an agent wrote.
import type { Conflict, StackItem, UnpushedChange } from '../core/stack-layout.js';
import { type Commit, commitFingerprint, walk } from '../git/commits.js';
import type { CommitGraph } from './commit-graph.js';
import type { OwnCommits } from './own-commits.js';
import { rangeOf, replay, type Work } from './replay.js';
import type { StackSnapshot } from './snapshot.js';

export interface Versions {
  /** What must reach the pull request. */
  work: Work;
  /** An earlier replay of it. Reusing that while it still fits saves verifying another. */
  replayed?: Work;
  /** The published head, all of which is in `work`. */
  from: string | undefined;
  agentWrote: boolean;
  /** The agent's commits, when they conflict with what was pushed while it worked. */
  pushConflict?: Conflict;
}

/** Returns undefined when there is neither an unpushed change nor a branch. */
export async function versionsOf(
  snapshot: StackSnapshot,
  item: StackItem,
  own: OwnCommits,
): Promise<Versions | undefined> {
  const { history } = snapshot;
  const { unpushed, pullRequest } = item;
  // A pull request that has ended still holds its head when the branch is gone.
  const from =
    snapshot.tips.get(item.branch) ?? (pullRequest?.state === 'open' ? undefined : history.find(pullRequest?.head)?.id);
  const workOf = async ({ base, head, from: madeFrom }: UnpushedChange): Promise<Work> => {
    if (!history.find(head)) throw new Error(`The unpushed change of ${item.ref}, ${head}, is not in the mirror.`);
    return { head, commits: await own(head, base === madeFrom ? undefined : base) };
  };

  if (!from) {
    if (!unpushed || pullRequest?.state === 'open') return undefined;
    return { work: await workOf(unpushed), from, agentWrote: unpushed.agentWrote };
  }

  const published: Versions = { work: { head: from, commits: await own(from) }, from, agentWrote: false };
  if (!unpushed || (await wasPushed(history, unpushed, from))) return published;
  const local = await workOf(unpushed);
  if (!unpushed.agentWrote) return unpushed.from === from ? { ...published, replayed: local } : published;
  if (unpushed.from === from || published.work.commits.length === 0) return { work: local, from, agentWrote: true };

  const start = history.find(unpushed.from);
  const atStart = start && { head: start.id, commits: await own(start.id) };
  return { ...published, agentWrote: true, ...(await combine(history, published.work, local, atStart)) };
}

/** A process can die between a push and its record. What it pushed had the same tree, if not its very commits. */
async function wasPushed(history: CommitGraph, unpushed: UnpushedChange, head: string): Promise<boolean> {
  if (head === unpushed.head) return true;
  if (head === unpushed.from) return false;
  const { tree } = await history.read(unpushed.head);
  const since = await walk(history.git, [head], [history.find(unpushed.from)?.id ?? unpushed.base]);
  return since.some((commit) => commit.tree === tree);
}

/** The branch was at `atStart` when the agent started, and someone has moved it since. */
async function combine(
  history: CommitGraph,
  published: Work,
  local: Work,
  atStart: Work | undefined,
): Promise<Pick<Versions, 'work' | 'pushConflict'>> {
  // Where the agent rewrote the commits, to resolve a conflict say, its work is kept by putting the new ones on top.
  if (
    atStart &&
    !(await history.contains(local.head, atStart.head)) &&
    (await history.contains(published.head, atStart.head))
  ) {
    const old = new Set(atStart.commits.map(({ id }) => id));
    const result = await extend(
      history,
      local,
      published.commits.filter(({ id }) => !old.has(id)),
    );
    if ('head' in result) return { work: result };
  }

  const added = addedTo(atStart?.commits ?? [], local.commits);
  const result = await extend(history, published, added);
  if ('head' in result) return { work: result };
  const change = await rangeOf(history, { head: local.head, commits: added });
  const branchBase = await history.baseOf(published.commits);
  return { work: published, pushConflict: { change, onto: published.head, files: result.conflicts, branchBase } };
}

async function extend(history: CommitGraph, work: Work, commits: Commit[]): ReturnType<typeof replay> {
  const result = await replay(history, commits, work.head);
  return 'head' in result ? { head: result.head, commits: [...work.commits, ...result.commits] } : result;
}

/** The commits of `after`, from the first that is neither in `before` nor a replay of one that is. */
function addedTo(before: readonly Commit[], after: readonly Commit[]): Commit[] {
  const unmatched = before.map(commitFingerprint);
  for (const [position, commit] of after.entries()) {
    const match = unmatched.indexOf(commitFingerprint(commit));
    if (match < 0) return after.slice(position);
    unmatched.splice(match, 1);
  }
  return [];
}
