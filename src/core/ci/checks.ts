// What a project's CI contributes to its recipe: commands, variables and services.
import type { ServiceContainer } from '../environment.js';
import { MAX_SERVICES, SERVICE_NAME } from '../settings/environment.js';
import type { Package } from '../toolchains/packages.js';
import type { ProjectFiles } from '../toolchains/project-files.js';
import type { LeftOut, ProjectCommand } from '../toolchains/recipe.js';
import { type CiCommand, commandsOf } from './commands.js';
import type { CiJob } from './job.js';
import { select } from './selection.js';
import { inPlace } from './shell.js';
import { partsOf } from './test-parts.js';

/** The sandbox sets these itself, and an agent's own program reads some of them. */
const RESERVED = /^(HOME|PATH|CI|(https?|no|all)_proxy|(ANTHROPIC|CLAUDE|OPENAI|CODEX)_\w+)$/i;

export interface CiChecks {
  /** The jobs that run the project's main tests come first. */
  jobs: CiJob[];
  hasTests: boolean;
  installs: CiCommand[];
  checks: CiCommand[];
  env: Record<string, string>;
  services: Record<string, ServiceContainer>;
  leftOut: LeftOut[];
  render(command: CiCommand): Promise<ProjectCommand>;
}

export async function checksOf(allJobs: CiJob[], packages: Package[], files: ProjectFiles): Promise<CiChecks> {
  const commands = await Promise.all(allJobs.map((job) => commandsOf(job, files)));
  const { mainTests, installs, checks, blocked } = select(commands, packages);
  const jobs = [...new Set([...mainTests, ...checks].map(({ job }) => job))];
  const shared = sharedVariables(jobs);
  return {
    jobs,
    hasTests: mainTests.length > 0,
    installs,
    checks,
    env: shared,
    services: servicesOf(jobs, (job) => mainTests.some((test) => test.job === job)),
    leftOut: blocked.map(({ script, directory, job, obstacle = '' }) => ({
      command: inPlace(script, directory),
      from: job.from,
      why: obstacle,
    })),
    async render(command) {
      const { script, directory, job, env, path = [], purpose } = command;
      const own = variablesWhere({ ...job.env, ...env }, (name, value) => shared[name] !== value);
      return {
        text: inPlace(script, directory, own, path),
        from: job.from,
        shell: 'bash',
        optional: !mainTests.includes(command),
        kind: purpose === 'test' || purpose === 'lint' || purpose === 'install' ? purpose : undefined,
        parts: mainTests.includes(command) ? await partsOf(script, directory, own, files) : undefined,
      };
    },
  };
}

/** What all jobs set alike is set for the whole sandbox, so that an agent's own test runs get it too. */
function sharedVariables(jobs: CiJob[]): Record<string, string> {
  return variablesWhere(
    jobs[0]?.env ?? {},
    (name, value) => !value.includes('GITHUB_WORKSPACE') && jobs.every(({ env }) => env[name] === value),
  );
}

function variablesWhere(
  env: Record<string, string>,
  keep: (name: string, value: string) => boolean,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).filter(
      ([name, value]) => /^[A-Za-z_]\w*$/.test(name) && !RESERVED.test(name) && keep(name, value),
    ),
  );
}

/** Services share one loopback address, so of two on one port the first is kept. */
function servicesOf(jobs: CiJob[], isMain: (job: CiJob) => boolean): Record<string, ServiceContainer> {
  const all = jobs.flatMap((job) =>
    Object.entries(job.services).map(([name, service]) => [name, { ...service, optional: !isMain(job) }] as const),
  );
  const distinct = all.filter(
    ([name, { port }], at) =>
      SERVICE_NAME.test(name) && all.findIndex(([other, it]) => other === name || it.port === port) === at,
  );
  return Object.fromEntries(distinct.slice(0, MAX_SERVICES));
}
