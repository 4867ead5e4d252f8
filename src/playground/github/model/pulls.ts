import { type Caller, requireAuthorOr, requireWrite } from './access.js';
import { closeAsCompleted, relink, targetsDefaultBranch } from './closing.js';
import { commitAt } from './commits.js';
import { runWorkflow } from './projects.js';
import { invalid, unprocessable } from './refusal.js';
import { changed, checkText, editText, newTopic, type Text } from './topics.js';
import type { SimulatedAccount, SimulatedPullRequest, SimulatedRepository } from './types.js';
import type { World } from './world.js';

const NO_DRAFTS = 'Draft pull requests are not supported in this repository.';

export interface PullChanges extends Text {
  base?: string;
  state?: 'open' | 'closed';
}

function refuse(message: string, field?: string): never {
  invalid({ resource: 'PullRequest', code: field === 'base' ? 'invalid' : 'custom', field, message });
}

function tipOf(repository: SimulatedRepository, branch: string, field: 'base' | 'head'): string {
  return repository.branches.get(branch) ?? invalid({ resource: 'PullRequest', code: 'invalid', field });
}

export function openPulls(repository: SimulatedRepository): SimulatedPullRequest[] {
  return repository.pulls.filter((pull) => pull.state === 'OPEN');
}

function isProposed(repository: SimulatedRepository, head: string, base: string): boolean {
  return openPulls(repository).some((pull) => pull.headRefName === head && pull.baseRefName === base);
}

export function createPull(
  world: World,
  caller: Caller,
  repository: SimulatedRepository,
  input: Text & { title: string; head: string; base: string; draft?: boolean },
): Promise<SimulatedPullRequest> {
  requireWrite(caller, repository, 'pull_requests');
  checkText(input);
  if (input.draft && !world.settings.allowDrafts) refuse(NO_DRAFTS);
  const { git, owner } = repository;
  const { base } = input;
  const head = input.head.replace(new RegExp(`^${owner.login}:`, 'i'), '');
  return git.exclusively(async () => {
    const baseRefOid = tipOf(repository, base, 'base');
    const headRefOid = tipOf(repository, head, 'head');
    if (isProposed(repository, head, base)) refuse(`A pull request already exists for ${owner.login}:${head}.`);
    const fork = await git.mergeBase(baseRefOid, headRefOid);
    if (!fork) refuse(`The ${head} branch has no history in common with ${base}`);
    if (fork === headRefOid) refuse(`No commits between ${base} and ${head}`);
    const summary = await git.summarize(baseRefOid, headRefOid);
    const pull = world.register<SimulatedPullRequest>({
      ...world.entity('PullRequest'),
      ...newTopic(repository, caller.actor, input),
      state: 'OPEN',
      isDraft: input.draft ?? false,
      isInMergeQueue: false,
      headRefName: head,
      headRefOid,
      baseRefName: base,
      baseRefOid,
      summary,
      mergedAt: null,
      mergedBy: null,
      mergeCommitOid: null,
      closes: new Set(),
      linkedByHand: new Set(),
      reviewers: new Set(),
      reviews: [],
      threads: [],
    });
    repository.topics.push(pull);
    repository.pulls.push(pull);
    await git.setRef(`refs/pull/${pull.number}/head`, headRefOid);
    changed(world, caller.actor, pull, 'opened');
    relink(world, pull);
    return pull;
  });
}

export function updatePull(
  world: World,
  caller: Caller,
  pull: SimulatedPullRequest,
  changes: PullChanges,
): Promise<void> {
  const { actor } = caller;
  // A triager can close and reopen any pull request.
  const edits = [changes.title, changes.body, changes.base].some((change) => change !== undefined);
  requireAuthorOr(edits ? 'write' : 'triage', caller, pull.author, pull);
  checkText(changes);
  return pull.repository.git.exclusively(async () => {
    const base = changes.base ?? pull.baseRefName;
    if (base !== pull.baseRefName) {
      if (pull.state === 'MERGED' || (pull.state === 'CLOSED' && !world.settings.retargetClosed)) {
        refuse('Cannot change the base branch of a closed pull request.', 'base');
      }
      await checkNewBase(pull, base);
      const details = { previousRefName: pull.baseRefName, currentRefName: base };
      world.record(pull, 'BaseRefChangedEvent', actor, details);
      await retarget(world, actor, pull, base);
    }
    if (changes.state === 'open' && pull.state !== 'OPEN') await reopen(world, actor, pull);
    const { body } = pull;
    editText(world, actor, pull, changes);
    if (pull.body !== body) relink(world, pull);
    if (changes.state === 'closed' && pull.state === 'OPEN') closePull(world, actor, pull);
  });
}

async function checkNewBase(
  { repository, headRefName, headRefOid }: SimulatedPullRequest,
  base: string,
): Promise<void> {
  const tip = repository.branches.get(base) ?? refuse(`Proposed base branch '${base}' was not found`, 'base');
  const pair = `base branch '${base}' and head branch '${headRefName}'`;
  if (isProposed(repository, headRefName, base)) refuse(`A pull request already exists for ${pair}`, 'base');
  if (await repository.git.isAncestor(headRefOid, tip)) refuse(`There are no new commits between ${pair}`, 'base');
}

export async function retarget(
  world: World,
  actor: SimulatedAccount,
  pull: SimulatedPullRequest,
  base: string,
): Promise<void> {
  const changes = { base: { ref: { from: pull.baseRefName }, sha: { from: pull.baseRefOid } } };
  await catchUp(pull, base);
  changed(world, actor, pull, 'edited', { extra: { changes } });
  if (world.settings.relinkOnRetarget || !targetsDefaultBranch(pull)) relink(world, pull);
}

/** Moves a pull request to where its branches are now, all at once for whoever is reading. */
export async function catchUp(pull: SimulatedPullRequest, baseRefName = pull.baseRefName): Promise<void> {
  const { repository } = pull;
  const baseRefOid = tipOf(repository, baseRefName, 'base');
  const headRefOid = tipOf(repository, pull.headRefName, 'head');
  if (headRefOid !== pull.headRefOid) await repository.git.setRef(`refs/pull/${pull.number}/head`, headRefOid);
  const summary = await repository.git.summarize(baseRefOid, headRefOid);
  Object.assign(pull, { baseRefName, baseRefOid, headRefOid, summary });
}

async function reopen(world: World, actor: SimulatedAccount, pull: SimulatedPullRequest): Promise<void> {
  const { repository, headRefName: head, baseRefName: base } = pull;
  const because = (reason: string): never => refuse(`state cannot be changed. ${reason}`, 'state');
  if (pull.state === 'MERGED') because('The pull request has already been merged.');
  const baseTip = repository.branches.get(base) ?? because(`The ${base} branch has been deleted.`);
  const headTip = repository.branches.get(head) ?? because(`The ${head} branch has been deleted.`);
  if (!world.settings.reopenRewritten && !(await repository.git.isAncestor(pull.headRefOid, headTip))) {
    because(`The ${head} branch was force-pushed or recreated.`);
  }
  if (isProposed(repository, head, base)) because(`There is already an open pull request from ${head} to ${base}.`);
  if (await repository.git.isAncestor(headTip, baseTip)) because(`There are no new commits on the ${head} branch.`);
  await catchUp(pull);
  Object.assign(pull, { state: 'OPEN', closedAt: null });
  world.record(pull, 'ReopenedEvent', actor, { stateReason: null });
  changed(world, actor, pull, 'reopened');
}

export function closePull(world: World, actor: SimulatedAccount, pull: SimulatedPullRequest): void {
  const merged = pull.mergedAt !== null;
  Object.assign(pull, { state: merged ? 'MERGED' : 'CLOSED', closedAt: world.now(), isInMergeQueue: false });
  world.record(pull, 'ClosedEvent', actor, { stateReason: null, closer: null });
  changed(world, actor, pull, 'closed');
  runWorkflow(world, merged ? 'Pull request merged' : 'Item closed', pull.projectItems);
}

export function markMerged(world: World, caller: Caller, pull: SimulatedPullRequest, mergeCommitOid: string): void {
  const { actor } = caller;
  Object.assign(pull, { mergedAt: world.now(), mergedBy: actor, mergeCommitOid });
  const commit = commitAt(pull.repository, mergeCommitOid);
  world.record(pull, 'MergedEvent', actor, { commit, mergeRefName: pull.baseRefName });
  closePull(world, actor, pull);
  if (targetsDefaultBranch(pull)) closeAsCompleted(world, caller, pull.closes, pull);
}

export function setDraft(world: World, caller: Caller, pull: SimulatedPullRequest, isDraft: boolean): void {
  requireAuthorOr('write', caller, pull.author, pull);
  if (caller.grant) requireWrite(caller, pull.repository, 'contents', 'read');
  if (pull.state !== 'OPEN') unprocessable('Pull request is closed');
  if (pull.isDraft === isDraft) return;
  if (isDraft && !world.settings.allowDrafts) refuse(NO_DRAFTS);
  pull.isDraft = isDraft;
  world.record(pull, isDraft ? 'ConvertToDraftEvent' : 'ReadyForReviewEvent', caller.actor);
  changed(world, caller.actor, pull, isDraft ? 'converted_to_draft' : 'ready_for_review');
}
