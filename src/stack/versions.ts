// Decides what an item's work is, between its branch, which people push to, and its draft, which an agent wrote.
import type { Conflict, StackItem, UnpushedChange } from '../core/stack-layout.js';
import { type Commit, commitFingerprint, walk } from '../git/commits.js';
import type { CommitGraph } from './history.js';
import type { OwnCommits } from './own-commits.js';
import { rangeOf, replay, type Work } from './replay.js';
import type { StackSnapshot } from './snapshot.js';

export interface Versions {
  /** What must reach the pull request. */
  work: Work;
  /** An earlier replay of it, to be used while it fits rather than verifying another. */
  replayed?: Work;
  /** The published head, all of which is in `work`. */
  from: string | undefined;
  agentWrote: boolean;
  /** The agent's commits, when they conflict with what was pushed while it worked. */
  clash?: Conflict;
}

/** `undefined` when there is nothing to go on: no draft, and no branch. */
export async function versionsOf(
  snapshot: StackSnapshot,
  item: StackItem,
  own: OwnCommits,
): Promise<Versions | undefined> {
  const { history } = snapshot;
  const { unpushed: draft, pullRequest } = item;
  // A pull request that has ended still holds its head when the branch is gone.
  const from =
    snapshot.tips.get(item.branch) ?? (pullRequest?.state === 'open' ? undefined : history.find(pullRequest?.head)?.id);
  const draftWork = async ({ base, head, from: madeFrom }: UnpushedChange): Promise<Work> => {
    if (!history.find(head)) throw new Error(`The draft of ${item.ref}, ${head}, is not in the mirror.`);
    return { head, commits: await own(head, base === madeFrom ? undefined : base) };
  };

  if (!from) {
    if (!draft || pullRequest?.state === 'open') return undefined;
    return { work: await draftWork(draft), from, agentWrote: draft.agentWrote };
  }

  const published: Versions = { work: { head: from, commits: await own(from) }, from, agentWrote: false };
  if (!draft || (await wasPushed(history, draft, from))) return published;
  const drafted = await draftWork(draft);
  if (!draft.agentWrote) return draft.from === from ? { ...published, replayed: drafted } : published;
  if (draft.from === from || published.work.commits.length === 0) return { work: drafted, from, agentWrote: true };

  const start = history.find(draft.from);
  const seen = start && { head: start.id, commits: await own(start.id) };
  return { ...published, agentWrote: true, ...(await combine(history, published.work, drafted, seen)) };
}

/** A process can die between a push and its record. What it pushed had the draft's tree, if not its very commits. */
async function wasPushed(history: CommitGraph, draft: UnpushedChange, head: string): Promise<boolean> {
  if (head === draft.head) return true;
  if (head === draft.from) return false;
  const { tree } = await history.read(draft.head);
  const since = await walk(history.git, [head], [history.find(draft.from)?.id ?? draft.base]);
  return since.some((commit) => commit.tree === tree);
}

/** The branch was at `seen` when the agent started, and someone has moved it since. */
async function combine(
  history: CommitGraph,
  published: Work,
  drafted: Work,
  seen: Work | undefined,
): Promise<Pick<Versions, 'work' | 'clash'>> {
  // Where the agent rewrote the commits, to resolve a conflict say, its work is kept by putting the new ones on top.
  if (
    seen &&
    !(await history.contains(drafted.head, seen.head)) &&
    (await history.contains(published.head, seen.head))
  ) {
    const old = new Set(seen.commits.map(({ id }) => id));
    const result = await extend(
      history,
      drafted,
      published.commits.filter(({ id }) => !old.has(id)),
    );
    if ('head' in result) return { work: result };
  }

  const added = addedTo(seen?.commits ?? [], drafted.commits);
  const result = await extend(history, published, added);
  if ('head' in result) return { work: result };
  const change = await rangeOf(history, { head: drafted.head, commits: added });
  const branchBase = await history.baseOf(published.commits);
  return { work: published, clash: { change, onto: published.head, files: result.conflicts, branchBase } };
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
