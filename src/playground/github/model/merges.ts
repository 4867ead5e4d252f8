import type { BareRepository, CommitDetails, CommitSignature } from '../git/bare-repository.js';
import { type Caller, requireWrite } from './access.js';
import { markMerged, openPulls } from './pulls.js';
import { absorbPushes, moveBranch, retargetAbove } from './pushes.js';
import { Refusal, unprocessable } from './refusal.js';
import { requiresSignatures, UNSIGNED, violation } from './rules.js';
import type { SimulatedAccount, SimulatedPullRequest } from './types.js';
import { restLogin, type World } from './world.js';

export interface MergeInput {
  method: 'merge' | 'squash' | 'rebase';
  title?: string;
  message?: string;
  expectedHead?: string;
}

function refuse(message: string): never {
  throw new Refusal(405, message);
}

/** What a pull request is compared with: its base branch while it is open, and afterwards the base as it was. */
export function baseTip({ state, repository, baseRefName, baseRefOid }: SimulatedPullRequest): string {
  return (state === 'OPEN' && repository.branches.get(baseRefName)) || baseRefOid;
}

export function signatures(
  world: World,
  account: SimulatedAccount,
): { author: CommitSignature; committer: CommitSignature } {
  const name = restLogin(account);
  const date = world.now();
  return {
    author: { name, email: `${account.databaseId}+${name}@users.noreply.github.com`, date },
    committer: { name: 'GitHub', email: 'noreply@github.com', date },
  };
}

async function signedCommit(git: BareRepository, commit: Omit<CommitDetails, 'oid'>): Promise<string> {
  return git.signatures.sign(await git.createCommit(commit));
}

/** Unsigned commits block even a squash, though GitHub would sign its result. */
function checkSignatures({ repository, summary }: SimulatedPullRequest, { method }: MergeInput): void {
  if (summary.commits.some(({ oid }) => !repository.git.signatures.of(oid)?.verified)) refuse(violation(UNSIGNED));
  if (method === 'rebase') {
    refuse('Base branch requires signed commits. Rebase merges cannot be automatically signed by GitHub');
  }
}

/** Null for a pull request that is not open. */
export async function isMergeable(pull: SimulatedPullRequest): Promise<boolean | null> {
  if (pull.state !== 'OPEN') return null;
  return (await pull.repository.git.mergeTrees(baseTip(pull), pull.headRefOid)) !== undefined;
}

/** Returns the base branch's new tip. */
export function mergePull(
  world: World,
  caller: Caller,
  pull: SimulatedPullRequest,
  input: MergeInput,
): Promise<string> {
  const { repository } = pull;
  requireWrite(caller, repository, 'contents');
  return repository.git.exclusively(async () => {
    if (pull.state !== 'OPEN') refuse('Pull Request is not mergeable');
    if (pull.isDraft) refuse('Pull Request is still a draft');
    if (input.expectedHead && input.expectedHead !== pull.headRefOid) {
      throw new Refusal(409, 'Head branch was modified. Review and try the merge again.');
    }
    if (requiresSignatures(repository, pull.baseRefName)) checkSignatures(pull, input);
    const base = baseTip(pull);
    const tree = (await repository.git.mergeTrees(base, pull.headRefOid)) ?? refuse('Pull Request is not mergeable');
    const tip =
      input.method === 'rebase'
        ? await rebase(pull, signatures(world, caller.actor).committer)
        : await signedCommit(repository.git, {
            tree,
            parents: input.method === 'merge' ? [base, pull.headRefOid] : [base],
            message: commitMessage(pull, input),
            ...signatures(world, input.method === 'merge' ? caller.actor : pull.author),
          });
    await repository.git.setRef(`refs/heads/${pull.baseRefName}`, tip);
    // Whoever sees the pull request merged must also see the branch moved. The old map stays, to tell what was pushed.
    const before = repository.branches;
    repository.branches = new Map(before).set(pull.baseRefName, tip);
    pull.baseRefOid = base;
    markMerged(world, caller, pull, tip);
    await absorbPushes(world, caller, repository, { before });
    if (repository.deleteBranchOnMerge) await deleteHead(world, caller, pull);
    else if (world.settings.retargetOnMerge) await retargetAbove(world, caller, pull);
    return tip;
  });
}

/** GitHub's default messages. A squash quotes the commits, so closing keywords in them still count. */
function commitMessage(pull: SimulatedPullRequest, { method, title, message }: MergeInput): string {
  const join = (subject: string, body: string): string => `${title ?? subject}\n\n${message ?? body}`.trim();
  if (method === 'merge') {
    return join(
      `Merge pull request #${pull.number} from ${pull.repository.owner.login}/${pull.headRefName}`,
      pull.title,
    );
  }
  const messages = ownCommits(pull).map((commit) => commit.message);
  if (messages.length !== 1) return join(`${pull.title} (#${pull.number})`, `* ${messages.join('\n\n* ')}`);
  const [subject, ...body] = messages.join('').split('\n');
  return join(`${subject} (#${pull.number})`, body.join('\n').trim());
}

function ownCommits(pull: SimulatedPullRequest): CommitDetails[] {
  return pull.summary.commits.filter(({ parents }) => parents.length === 1);
}

/** Unlike git, GitHub rewrites every commit, even where a fast-forward would do. Empty ones are dropped. */
async function rebase(pull: SimulatedPullRequest, committer: CommitSignature): Promise<string> {
  const { git } = pull.repository;
  let { oid: tip, tree } = await git.commit(baseTip(pull));
  for (const commit of ownCommits(pull)) {
    // A stand-in with the tip's tree and the commit's parent turns a merge of the two into a cherry-pick.
    const standIn = await git.createCommit({ ...commit, tree });
    const picked = (await git.mergeTrees(standIn, commit.oid)) ?? refuse("This branch can't be rebased");
    if (picked === tree) continue;
    tree = picked;
    tip = await git.createCommit({ ...commit, tree, parents: [tip], committer });
  }
  return tip;
}

async function deleteHead(world: World, caller: Caller, pull: SimulatedPullRequest): Promise<void> {
  const { repository, headRefName } = pull;
  const stillProposed = openPulls(repository).some((other) => other.headRefName === headRefName);
  if (stillProposed || headRefName === repository.defaultBranch) return;
  if (world.settings.retargetOnAutoDeletion) await retargetAbove(world, caller, pull);
  await moveBranch(world, caller, repository, headRefName, undefined);
}

/** The "Update branch" button: merges the base into the head. */
export function updateBranch(
  world: World,
  caller: Caller,
  pull: SimulatedPullRequest,
  expectedHead?: string,
): Promise<void> {
  const { repository } = pull;
  const { git } = repository;
  requireWrite(caller, repository, 'contents');
  return git.exclusively(async () => {
    const [head, base] = [pull.headRefOid, baseTip(pull)];
    if (pull.state !== 'OPEN') unprocessable('Pull request is closed');
    if (expectedHead && expectedHead !== head) unprocessable("expected head sha didn't match current head ref.");
    if (await git.isAncestor(base, head)) unprocessable('There are no new commits on the base branch.');
    const merge = await signedCommit(git, {
      tree: (await git.mergeTrees(head, base)) ?? unprocessable('merge conflict between base and head'),
      parents: [head, base],
      message: `Merge branch '${pull.baseRefName}' into ${pull.headRefName}`,
      ...signatures(world, caller.actor),
    });
    await moveBranch(world, caller, repository, pull.headRefName, merge);
  });
}
