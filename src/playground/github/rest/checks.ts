import { z } from 'zod';
import { checkRunJson, jobJson, statusJson, workflowRunJson } from '../json/checks.js';
import { repositoryJson } from '../json/repositories.js';
import { checkRunsOf, commitFor, rollUp, statusesOf } from '../model/checks.js';
import { notFound, Refusal } from '../model/refusal.js';
import type { CheckRun } from '../model/types.js';
import { apiUrl } from '../model/urls.js';
import { type Call, ok, type Routes } from './call.js';

/** Stands in for the storage host that GitHub redirects to. It is no part of the API. */
export const LOG_DOWNLOAD = '/_logs/{job}';

const LINK_LIFETIME = 60_000;

function runOf(call: Call, scope: string, parameter: string): CheckRun {
  const run = call.world.find(call.number(parameter), 'CheckRun');
  return run?.repository === call.repository(scope) ? run : notFound();
}

export const checkRoutes: Routes = {
  'GET /repos/{owner}/{repo}/commits/{ref}/check-runs': async (call) => {
    const repository = call.repository('checks');
    const { check_name, status } = call.query(z.object({ check_name: z.string(), status: z.string() }).partial());
    const runs = checkRunsOf(repository, await commitFor(repository, call.parameter('ref')))
      .filter((run) => !check_name || run.name === check_name)
      .filter((run) => !status || status === (run.conclusion ? 'completed' : 'in_progress'));
    return call.page(runs, checkRunJson, 'check_runs');
  },
  'GET /repos/{owner}/{repo}/commits/{ref}/status': async (call) => {
    const repository = call.repository('statuses');
    const sha = await commitFor(repository, call.parameter('ref'));
    const statuses = statusesOf(repository, sha);
    const commit_url = `${apiUrl(call.world, repository)}/commits/${sha}`;
    return call.page(statuses, statusJson, 'statuses', {
      state: statuses.length > 0 ? rollUp(statuses).toLowerCase() : 'pending',
      sha,
      repository: repositoryJson(call.world, repository),
      commit_url,
      url: `${commit_url}/status`,
    });
  },
  'GET /repos/{owner}/{repo}/check-runs/{check_run_id}': (call) =>
    ok(checkRunJson(call.world, runOf(call, 'checks', 'check_run_id'))),
  'GET /repos/{owner}/{repo}/actions/runs': (call) => {
    const repository = call.repository('actions');
    const { head_sha } = call.query(z.object({ head_sha: z.string().optional() }));
    const runs = (head_sha ? [head_sha] : [...repository.checks.keys()]).flatMap((sha) => checkRunsOf(repository, sha));
    return call.page(runs.reverse(), workflowRunJson, 'workflow_runs');
  },
  'GET /repos/{owner}/{repo}/actions/jobs/{job_id}': (call) =>
    ok(jobJson(call.world, runOf(call, 'actions', 'job_id'))),
  'GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs': (call) => {
    const { site, clock, settings } = call.world;
    const { id } = runOf(call, settings.logsNeedActions ? 'actions' : 'checks', 'job_id');
    return { status: 302, headers: { location: `${site.api}/_logs/${id}?expires=${clock.now() + LINK_LIFETIME}` } };
  },
  [`GET ${LOG_DOWNLOAD}`]: (call) => {
    const { log, createdAt } = call.world.find(call.parameter('job'), 'CheckRun') ?? notFound();
    const { expires } = call.query(z.object({ expires: z.coerce.number() }));
    if (expires < call.world.clock.now()) throw new Refusal(403, 'The link has expired.');
    // Actions stamps every line.
    const raw = log.replace(/^(?=.|\n)/gm, `${createdAt.replace('Z', '.0000000Z')} `);
    return { status: 200, headers: { 'content-type': 'text/plain; charset=utf-8' }, raw };
  },
};
