import { openPulls } from '../model/pulls.js';
import type { CheckRun, CommitStatus } from '../model/types.js';
import { apiUrl, webUrl } from '../model/urls.js';
import type { World } from '../model/world.js';
import { appJson, ids, type Json, times } from './accounts.js';
import { pullUrl } from './pulls.js';
import { repositoryJson } from './repositories.js';

function progress({ conclusion, createdAt }: CheckRun): Json {
  const status = conclusion ? 'completed' : 'in_progress';
  return { status, conclusion, started_at: createdAt, completed_at: conclusion && createdAt };
}

function headBranch({ repository, sha }: CheckRun): string | null {
  return [...repository.branches].find(([, tip]) => tip === sha)?.[0] ?? null;
}

function pullsOf(world: World, { repository, sha }: CheckRun): Json[] {
  const repo = { id: repository.databaseId, name: repository.name, url: apiUrl(world, repository) };
  return openPulls(repository)
    .filter((pull) => pull.headRefOid === sha)
    .map((pull) => ({
      id: pull.databaseId,
      number: pull.number,
      url: pullUrl(world, pull),
      head: { ref: pull.headRefName, sha, repo },
      base: { ref: pull.baseRefName, sha: pull.baseRefOid, repo },
    }));
}

export function checkSuiteJson(world: World, run: CheckRun): Json {
  const url = `${apiUrl(world, run.repository)}/check-suites/${run.suite.databaseId}`;
  return {
    ...ids(run.suite),
    status: progress(run).status,
    conclusion: run.conclusion,
    head_branch: headBranch(run),
    head_sha: run.sha,
    before: null,
    after: run.sha,
    pull_requests: pullsOf(world, run),
    app: appJson(world, world.actionsBot),
    ...times(run.suite),
    url,
    check_runs_url: `${url}/check-runs`,
    latest_check_runs_count: 1,
  };
}

export function checkRunJson(world: World, run: CheckRun): Json {
  const url = `${apiUrl(world, run.repository)}/check-runs/${run.databaseId}`;
  const { title, summary } = run;
  return {
    ...ids(run),
    name: run.name,
    head_sha: run.sha,
    external_id: run.id,
    ...progress(run),
    output: { title, summary, text: null, annotations_count: 0, annotations_url: `${url}/annotations` },
    check_suite: { id: run.suite.databaseId },
    app: appJson(world, world.actionsBot),
    pull_requests: pullsOf(world, run),
    url,
    html_url: webUrl(world, run),
    details_url: webUrl(world, run),
  };
}

/** Each check run is the only job of its workflow's run. */
export function workflowRunJson(world: World, run: CheckRun): Json {
  const { suite, workflow } = run;
  const api = apiUrl(world, run.repository);
  const url = `${api}/actions/runs/${suite.databaseId}`;
  const repository = repositoryJson(world, run.repository);
  return {
    ...ids(suite),
    check_suite_id: suite.databaseId,
    workflow_id: workflow.id,
    event: workflow.event,
    path: `.github/workflows/${workflow.id}.yml`,
    run_number: suite.databaseId,
    display_title: run.name,
    status: progress(run).status,
    conclusion: run.conclusion,
    head_branch: headBranch(run),
    head_sha: run.sha,
    head_commit: null,
    pull_requests: pullsOf(world, run),
    repository,
    head_repository: repository,
    ...times(suite),
    url,
    ...Object.fromEntries(['jobs', 'logs', 'artifacts', 'cancel', 'rerun'].map((at) => [`${at}_url`, `${url}/${at}`])),
    html_url: webUrl(world, run),
    check_suite_url: `${api}/check-suites/${suite.databaseId}`,
    workflow_url: `${api}/actions/workflows/${workflow.id}`,
  };
}

export function jobJson(world: World, run: CheckRun): Json {
  const api = apiUrl(world, run.repository);
  return {
    ...ids(run),
    name: run.name,
    workflow_name: 'CI',
    run_id: run.suite.databaseId,
    head_sha: run.sha,
    head_branch: headBranch(run),
    ...progress(run),
    created_at: run.createdAt,
    steps: run.steps.map((step, index) => ({ ...step, number: index + 1, status: 'completed' })),
    labels: ['ubuntu-latest'],
    runner_id: null,
    runner_name: null,
    runner_group_id: null,
    runner_group_name: null,
    url: `${api}/actions/jobs/${run.databaseId}`,
    html_url: webUrl(world, run),
    run_url: `${api}/actions/runs/${run.suite.databaseId}`,
    check_run_url: `${api}/check-runs/${run.databaseId}`,
  };
}

export function statusJson(world: World, status: CommitStatus): Json {
  const { context, description, targetUrl, state, repository, databaseId } = status;
  const urls = { url: `${apiUrl(world, repository)}/statuses/${databaseId}`, target_url: targetUrl, avatar_url: null };
  return { ...ids(status), context, description, state: state.toLowerCase(), ...urls, ...times(status) };
}
