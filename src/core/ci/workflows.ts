// Reads the GitHub Actions workflows that run on a pull request, with the reusable workflows that they call.
import picomatch from 'picomatch';
import type { ServiceContainer } from '../environment.js';
import type { RepoName } from '../refs.js';
import type { ProjectFiles } from '../toolchains/project-files.js';
import { type Contexts, holds, interpolate, pullRequestInto } from './expressions.js';
import type { Ci, CiJob } from './job.js';
import { entriesOf, entriesToRun, nearestFirst } from './matrix.js';
import { serviceOf } from './services.js';
import { parseYamlFile, type WorkflowFile, type WorkflowJob, workflowSchema } from './workflow-file.js';
import { inputsOf, interpolateAll, isRequired, onlyKnown, StepReader } from './workflow-steps.js';

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const SHARED_WORKFLOW = /^([\w-]+\/[\w.-]+)\/(\.github\/workflows\/[\w.-]+)@(\w[\w./-]*)$/;
const MAX_WORKFLOWS = 100;
const MAX_JOBS = 200;
const MAX_CALL_DEPTH = 4;
const COMMITTING_ACTION = /autofix|auto-commit|add-and-commit|create-pull-request/i;
/** Any branch of Armature's will do, to tell whether a `push` workflow runs on it. */
const OWN_BRANCH = 'armature/issue-1';

export interface WorkflowOptions {
  /** The branch that pull requests go into. Without it, a workflow's `branches` are not looked at. */
  branch: string | undefined;
  /** The version to pick from a matrix, by tool. */
  preferred: Record<string, string | undefined>;
}

/** A project whose CI has no Linux job mostly runs on macOS what would run on Linux too. */
export async function readWorkflows(files: ProjectFiles, options: WorkflowOptions): Promise<Ci> {
  const onLinux = await readJobs(files, options, /windows|mac-?os/i);
  return onLinux.jobs.some(({ steps }) => steps.length > 0) ? onLinux : readJobs(files, options, /windows/i);
}

async function readJobs(files: ProjectFiles, { branch, preferred }: WorkflowOptions, unfitRunner: RegExp): Promise<Ci> {
  const ci: Ci = { jobs: [], problems: [] };
  const paths = files.paths.filter((path) => WORKFLOW.test(path)).slice(0, MAX_WORKFLOWS);
  const texts = await Promise.all(paths.map(files.read));
  const workflows = new Map(
    paths.map((path, at) => [path, parseYamlFile(path, texts[at] ?? '', workflowSchema, ci.problems)]),
  );
  let jobsRead = 0;

  /** Returns the name of the workflow that `caller` uses, and that workflow if it can be read. */
  async function called(uses: string, caller: string): Promise<[string, WorkflowFile | undefined]> {
    const local = uses.replace(/^\.\//, '');
    const [, callerName, , callerRef] = SHARED_WORKFLOW.exec(caller) ?? [];
    const name = callerName && local !== uses ? `${callerName}/${local}@${callerRef}` : local;
    const [, repository, path = '', ref = ''] = SHARED_WORKFLOW.exec(name) ?? [];
    if (repository && !workflows.has(name)) {
      const text = await files.readElsewhere?.(repository as RepoName, ref, path);
      workflows.set(name, text === undefined ? undefined : parseYamlFile(name, text, workflowSchema, ci.problems));
    }
    return [name, workflows.get(name)];
  }

  async function addJobs(from: string, workflow: WorkflowFile, inputs: Contexts, depth: number): Promise<void> {
    const given = { ...pullRequestInto(branch), inputs };
    for (const [id, job] of Object.entries(workflow.jobs)) {
      if (commitsFixes(job) || !holds(job.if, given)) continue;
      const entries = nearestFirst(entriesOf(job.strategy.matrix, given), preferred).filter(
        (matrix) => !unfitRunner.test(runnerOf(job, { ...given, matrix })) && isRequired(job, { ...given, matrix }),
      );
      const [name, inner] = job.uses && depth < MAX_CALL_DEPTH ? await called(job.uses, from) : [];
      for (const matrix of await entriesToRun(entries, files)) {
        if (++jobsRead > MAX_JOBS) return;
        const contexts = { ...given, matrix };
        if (name && inner)
          await addJobs(name, inner, inputsOf(inner.on.workflow_call?.inputs ?? {}, job.with, contexts), depth + 1);
        else ci.jobs.push(await readJob({ from, id, workflow, job, contexts }, files, ci.problems));
      }
    }
  }

  for (const [path, workflow] of [...workflows]) {
    if (workflow && runsOnPullRequests(workflow, branch)) await addJobs(path, workflow, {}, 0);
  }
  return ci;
}

function runsOnPullRequests({ on: { pull_request: pull, push } }: WorkflowFile, base: string | undefined): boolean {
  const covers = (event: NonNullable<typeof pull>, branch: string): boolean =>
    matches(event.branches ?? ['**'], branch) && !matches(event['branches-ignore'] ?? [], branch);
  const onCommits = pull?.types?.some((type) => type === 'opened' || type === 'synchronize') ?? true;
  if (pull && onCommits && (!base || covers(pull, base))) return true;
  return push !== undefined && (push.branches !== undefined || !push.tags) && covers(push, OWN_BRANCH);
}

/** The last pattern that matches decides, and one that starts with `!` says no. */
function matches(patterns: string[], branch: string): boolean {
  const last = patterns.findLast((pattern) =>
    picomatch.isMatch(branch, pattern.replace(/^!/, '') || '!', { nobrace: true }),
  );
  return last !== undefined && !last.startsWith('!');
}

/** Its formatters would mend in the checkout just what the other jobs look for. */
function commitsFixes({ steps }: WorkflowJob): boolean {
  return (
    steps.some(({ uses = '' }) => COMMITTING_ACTION.test(uses)) && !steps.some(({ run = '' }) => /\btest\b/.test(run))
  );
}

function runnerOf(job: WorkflowJob, contexts: Contexts & { matrix: Contexts }): string {
  // A job that calls a workflow has no runner of its own, but may pass one on from its matrix.
  return interpolate(JSON.stringify(job['runs-on'] ?? contexts.matrix.os ?? ''), contexts);
}

interface ChosenJob {
  from: string;
  id: string;
  workflow: WorkflowFile;
  job: WorkflowJob;
  contexts: Contexts;
}

async function readJob(chosen: ChosenJob, files: ProjectFiles, problems: string[]): Promise<CiJob> {
  const { from, id, workflow, job } = chosen;
  const shared = interpolateAll(workflow.env, chosen.contexts);
  const services = servicesOf(job, { ...chosen.contexts, env: shared }, from);
  const ports = Object.entries(services).map(([name, { port, publishedPort = port }]) => [
    name,
    { ports: { [port]: publishedPort } },
  ]);
  const contexts = { ...chosen.contexts, env: shared, job: { services: Object.fromEntries(ports) } };
  const env = { ...shared, ...interpolateAll({ ...job.env, ...job.container?.env }, contexts) };

  const result: CiJob = {
    from,
    id,
    needs: job.needs ?? [],
    deploys: Boolean(job.environment),
    name: `${id} ${job.name ?? ''}`,
    env: onlyKnown(env),
    services,
    versions: {},
    steps: [],
  };
  const reader = new StepReader(result, env, files, problems);
  if (job.container) reader.takeImage(interpolate(job.container.image, contexts));
  if (job.uses) await reader.takeForeignWorkflow(job.uses, job.with);
  await reader.takeSteps(job.steps, contexts, { ...workflow.defaults?.run, ...job.defaults?.run });
  return result;
}

function servicesOf(job: WorkflowJob, contexts: Contexts, from: string): Record<string, ServiceContainer> {
  return Object.fromEntries(
    Object.entries(job.services).flatMap(([name, { image, env, ports }]) => {
      const written = {
        image: interpolate(image, contexts),
        env: onlyKnown(interpolateAll(env, contexts)),
        ports: ports.map((port) => interpolate(port, contexts)),
      };
      const service = serviceOf(written, from);
      return service ? [[name, service]] : [];
    }),
  );
}
