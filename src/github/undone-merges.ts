// Whether the work of a pull request is on its branch now, whoever opened it.
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { PullRequest } from '../core/facts.js';
import { numberOf, type Ref, repoOf, splitRepo } from '../core/refs.js';
import { readBranch } from './branches.js';
import type { GitHub } from './client.js';
import { PullRequestDocument } from './graphql/operations.generated.js';
import { lookUpEach } from './graphql/paging.js';
import { pullRequestOf } from './pull-requests.js';
import { splitRef } from './shapes.js';
import { hasStatus } from './transport/failures.js';

const comparisonSchema = z.object({
  behind_by: z.number(),
  commits: z.array(z.object({ sha: z.string(), commit: z.object({ message: z.string() }) })),
});
const REVERTS_COMMIT = /\bThis reverts commit ([\da-f]{7,40})\b/g;
const REVERTS_PULL_REQUEST = /^Reverts (\S+#\d+)|^Revert ".*\(#(\d+)\)"/gm;

/** Caches whether a merge is undone at a tip, since that never changes for the same two commits. */
const undoneAtTip = new LRUCache<string, boolean>({ max: 10_000 });

/** Keyed by the ref that was asked for. Leaves out what is missing, hidden or an issue. */
export function readPullRequestsAt(github: GitHub, refs: Ref[]): Promise<Map<Ref, PullRequest>> {
  const query = github.batch();
  return lookUpEach(refs, async (ref) => {
    const node = (await query(PullRequestDocument, splitRef(ref), 'repository.pullRequest')).repository?.pullRequest;
    return node ? pullRequestOf(github, node) : undefined;
  });
}

/**
 * Whether a merged pull request has since been reverted, or force-pushed off the branch that it went into. GitHub lists
 * the latest 250 commits of a comparison, and a revert is known by the message that git or GitHub gives it.
 */
export async function isUndone(github: GitHub, pull: PullRequest, knownTip?: string): Promise<boolean> {
  const { ref, mergeCommit, baseBranch } = pull;
  const tip = knownTip ?? (await readBranch(github, repoOf(ref), baseBranch))?.tip;
  // A branch that is gone says nothing of where its work went.
  if (!mergeCommit || !tip || mergeCommit === tip) return false;
  const key = `${ref} ${mergeCommit} ${tip}`;
  const known = undoneAtTip.get(key);
  if (known !== undefined) return known;

  // Compares with the branch by name, since `knownTip` may have been read before the merge.
  const parameters = { ...splitRepo(repoOf(ref)), basehead: `${mergeCommit}...${baseBranch}` };
  try {
    const since = await github.rest.get('GET /repos/{owner}/{repo}/compare/{basehead}', parameters, comparisonSchema);
    const undone = since.behind_by > 0 || isReverted(pull, since.commits);
    if (since.commits.at(-1)?.sha === tip) undoneAtTip.set(key, undone);
    return undone;
  } catch (error) {
    // The commit is gone, or shares no history with the branch.
    if (hasStatus(error, 404)) return true;
    // So much has changed since that GitHub will not compare them, and the merge is all that there is to go by.
    if (hasStatus(error, 422)) return false;
    throw error;
  }
}

/** `commits` are oldest first. Reverting a revert brings the work back. */
function isReverted(pull: PullRequest, commits: z.infer<typeof comparisonSchema>['commits']): boolean {
  let latest = [pull.mergeCommit ?? '', pull.head];
  let latestNumber = numberOf(pull.ref);
  let reverted = false;
  for (const { sha, commit } of commits) {
    const ids = [...commit.message.matchAll(REVERTS_COMMIT)].flatMap(([, id]) => id ?? []);
    const numbers = [...commit.message.matchAll(REVERTS_PULL_REQUEST)].map(([, ref, number]) =>
      Number(number ?? ref?.replace(`${repoOf(pull.ref)}#`, '')),
    );
    if (!ids.some((id) => latest.some((known) => known.startsWith(id))) && !numbers.includes(latestNumber)) continue;
    reverted = !reverted;
    latest = [sha];
    latestNumber = Number(/\(#(\d+)\)$/m.exec(commit.message)?.[1]);
  }
  return reverted;
}
