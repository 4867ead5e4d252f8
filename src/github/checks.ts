import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import { messageOf } from '../core/errors.js';
import type { Check } from '../core/facts.js';
import { type RepoName, splitRepo } from '../core/refs.js';
import type { GitHub } from './client.js';
import { retryRead, tolerate, Unavailable } from './transport/failures.js';

const LOG_TAIL_BYTES = 32 * 1024;
const LOG_TIMEOUT_MS = 120_000;
const TIMESTAMP = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z /gm;

const checkRunSchema = z.object({
  id: z.number(),
  name: z.string(),
  conclusion: z.string().nullable(),
  app: z.object({ slug: z.string().optional() }).nullable(),
  output: z.object({ title: z.string().nullable(), summary: z.string().nullable() }),
  check_suite: z.object({ id: z.number() }).nullable(),
});
type CheckRun = z.infer<typeof checkRunSchema>;
const workflowRunSchema = z.object({
  check_suite_id: z.number().optional(),
  workflow_id: z.number(),
  event: z.string(),
});
const statusSchema = z.object({ context: z.string(), state: z.string(), description: z.string().nullable() });
const jobSchema = z.object({
  steps: z.array(z.object({ name: z.string(), conclusion: z.string().nullable() })).default([]),
});

/** The latest result of each check run and each commit status. */
export async function readChecks(github: GitHub, repo: RepoName, commit: string): Promise<Check[]> {
  const parameters = { ...splitRepo(repo), ref: commit };
  const [runs, statuses] = await Promise.all([
    github.rest.list('GET /repos/{owner}/{repo}/commits/{ref}/check-runs', parameters, z.array(checkRunSchema)),
    github.rest.list(
      'GET /repos/{owner}/{repo}/commits/{ref}/status',
      parameters,
      z.object({ statuses: z.array(statusSchema) }).transform((page) => page.statuses),
    ),
  ]);
  return [
    ...(await withoutSuperseded(github, repo, commit, runs)).map((run) => ({
      name: run.name,
      result: resultOf(run.conclusion),
      // An Actions job and its check run share an id.
      jobId: isOfActions(run) ? run.id : undefined,
      summary: [run.output.title, run.output.summary].filter(Boolean).join('\n'),
    })),
    ...statuses.map(({ context, state, description }) => ({
      name: context,
      result: resultOf(state),
      summary: description ?? '',
    })),
  ];
}

/**
 * An edit, a label or a reopening can start a workflow again on the same commit, and GitHub goes on listing the old
 * failure. The name alone does not tell: two workflows may each have a job called `build`.
 */
async function withoutSuperseded(
  github: GitHub,
  repo: RepoName,
  commit: string,
  runs: CheckRun[],
): Promise<CheckRun[]> {
  const laterNamesakes = (run: CheckRun): CheckRun[] =>
    isOfActions(run) && resultOf(run.conclusion) === 'failed'
      ? runs.filter(({ id, name }) => name === run.name && id > run.id)
      : [];
  if (runs.every((run) => laterNamesakes(run).length === 0)) return runs;
  const workflowRuns = await github.rest.list(
    'GET /repos/{owner}/{repo}/actions/runs',
    { ...splitRepo(repo), head_sha: commit },
    z.array(workflowRunSchema),
  );
  const origins = new Map(workflowRuns.map((each) => [each.check_suite_id, `${each.workflow_id} ${each.event}`]));
  const supersedes = ({ check_suite: later }: CheckRun, { check_suite: earlier }: CheckRun): boolean =>
    !!later &&
    !!earlier &&
    later.id !== earlier.id &&
    origins.has(later.id) &&
    origins.get(later.id) === origins.get(earlier.id);
  return runs.filter((run) => !laterNamesakes(run).some((later) => supersedes(later, run)));
}

function isOfActions({ app }: CheckRun): boolean {
  return app?.slug === 'github-actions';
}

/** A run that was cancelled, or that awaits approval, has said nothing of the code. */
function resultOf(conclusion: string | null): Check['result'] {
  if (['success', 'neutral', 'skipped'].includes(conclusion ?? '')) return 'passed';
  return ['failure', 'error', 'timed_out', 'startup_failure'].includes(conclusion ?? '') ? 'failed' : 'pending';
}

export async function readJobFailure(
  github: GitHub,
  repo: RepoName,
  jobId: number,
): Promise<{ step?: string; logTail: string }> {
  const job = { ...splitRepo(repo), job_id: jobId };
  const { steps } = await github.rest.get('GET /repos/{owner}/{repo}/actions/jobs/{job_id}', job, jobSchema);
  const step = steps.find(({ conclusion }) => resultOf(conclusion) === 'failed')?.name;
  const url = await github.rest
    .locate('GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs', job)
    .catch(tolerate(404, 410));
  if (!url) return { step, logTail: '(GitHub has no log of this job.)' };
  return { step, logTail: readable(await retryRead(() => downloadTail(url))) };
}

async function downloadTail(url: URL): Promise<Buffer> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(LOG_TIMEOUT_MS) });
    if (!response.ok) throw new Error(`status ${response.status}`);
    let tail = Buffer.alloc(0);
    for await (const chunk of response.body ?? []) tail = Buffer.concat([tail, chunk]).subarray(-LOG_TAIL_BYTES);
    return tail;
  } catch (error) {
    throw new Unavailable(`A job's log could not be downloaded: ${messageOf(error)}`);
  }
}

function readable(tail: Buffer): string {
  const cutLineEnd = tail.length === LOG_TAIL_BYTES ? tail.subarray(0, -1).indexOf('\n') : -1;
  const text = tail.subarray(cutLineEnd + 1).toString();
  return stripVTControlCharacters(text).replaceAll('\r\n', '\n').replace(TIMESTAMP, '');
}
