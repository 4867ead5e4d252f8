import { unprocessable } from './refusal.js';
import { resolveCommit } from './repositories.js';
import type { CheckRun, CommitStatus, Conclusion, SimulatedCheck, SimulatedRepository } from './types.js';
import type { World } from './world.js';

export interface CheckRunInput {
  name: string;
  /** Null for one that is still running. */
  conclusion: Conclusion | null;
  title?: string;
  summary?: string;
  steps?: { name: string; conclusion: Conclusion }[];
  log?: string;
  /** Makes it part of a new run of this workflow. An earlier check of the same name then stays on the commit. */
  workflow?: CheckRun['workflow'];
}

export type CommitStatusInput = Pick<CommitStatus, 'context' | 'state'> & { description?: string; targetUrl?: string };

export async function commitFor(repository: SimulatedRepository, ref: string): Promise<string> {
  return (await resolveCommit(repository, ref)) ?? unprocessable(`No commit found for SHA: ${ref}`);
}

function nameOf(check: SimulatedCheck): string {
  return check.__typename === 'CheckRun' ? `run ${check.name}` : `status ${check.context}`;
}

/** A check replaces the commit's earlier one of the same name, as a rerun does. */
function keep(world: World, sha: string, check: SimulatedCheck, replaces = true): void {
  const { checks } = check.repository;
  const others = (checks.get(sha) ?? []).filter((each) => !replaces || nameOf(each) !== nameOf(check));
  checks.set(sha, [...others, world.register(check)]);
}

export function checkRunsOf(repository: SimulatedRepository, sha: string): CheckRun[] {
  return (repository.checks.get(sha) ?? []).filter((check) => check.__typename === 'CheckRun');
}

export function statusesOf(repository: SimulatedRepository, sha: string): CommitStatus[] {
  return (repository.checks.get(sha) ?? []).filter((check) => check.__typename === 'StatusContext');
}

export async function recordCheckRun(
  world: World,
  repository: SimulatedRepository,
  ref: string,
  input: CheckRunInput,
): Promise<CheckRun> {
  const commit = await repository.git.commit(await commitFor(repository, ref));
  const run: CheckRun = {
    ...world.entity('CheckRun'),
    title: null,
    summary: null,
    steps: [],
    log: '',
    workflow: { id: 1, event: 'pull_request' },
    ...input,
    repository,
    sha: commit.oid,
    suite: world.entity('CheckSuite'),
  };
  keep(world, commit.oid, run, !input.workflow);
  const sender = world.actionsBot;
  world.announce({ event: 'check_run', action: run.conclusion ? 'completed' : 'created', sender, run });
  if (run.conclusion) world.announce({ event: 'check_suite', action: 'completed', sender, run, commit });
  return run;
}

export async function recordStatus(
  world: World,
  repository: SimulatedRepository,
  ref: string,
  input: CommitStatusInput,
): Promise<void> {
  const commit = await repository.git.commit(await commitFor(repository, ref));
  const status = { ...world.entity('StatusContext'), description: null, targetUrl: null, ...input, repository };
  keep(world, commit.oid, status);
  world.announce({ event: 'status', sender: world.actionsBot, status, commit });
}

export function rollUp(checks: SimulatedCheck[]): 'FAILURE' | 'PENDING' | 'SUCCESS' {
  const outcomes = checks.map((check) =>
    check.__typename === 'CheckRun' ? (check.conclusion ?? 'pending') : check.state.toLowerCase(),
  );
  if (outcomes.some((outcome) => !['success', 'neutral', 'skipped', 'pending'].includes(outcome))) return 'FAILURE';
  return outcomes.includes('pending') ? 'PENDING' : 'SUCCESS';
}
