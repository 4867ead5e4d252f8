// Breaks a CI job's steps into commands, each with its purpose.
import { type Ecosystem, ecosystemWith } from '../toolchains/ecosystems.js';
import { filesUnder, type ProjectFiles } from '../toolchains/toolchain.js';
import type { CiJob, CiStep } from './job.js';
import { commandsReachedBy } from './package-scripts.js';
import { doubtOf, type Purpose, purposeOf, RELEASE } from './purposes.js';
import { commandsIn, programOf, splitScript } from './shell.js';

const OBSTACLES: Partial<Record<Purpose, string>> = {
  root: 'needs root',
  docker: 'needs Docker',
  benchmark: 'is a benchmark',
  comparison: 'compares with a branch that a sandbox does not have',
};

/** One command of a CI job. */
export interface CiCommand extends Pick<CiStep, 'directory' | 'env' | 'obstacle'> {
  script: string;
  purpose: Purpose;
  job: CiJob;
  ecosystem: Ecosystem | undefined;
  /** See `doubtOf`. */
  doubt: number;
}

/** Leaves out what releases, and what only prints or uploads. */
export async function commandsOf(job: CiJob, files: ProjectFiles): Promise<CiCommand[]> {
  const commands: CiCommand[] = [];
  for (const { run, name = '', env, obstacle, ...step } of job.steps) {
    for (const { text, directory } of splitScript(forSandbox(run), step.directory)) {
      const own = commandsIn(text);
      const purpose = purposeOf(text, own, await commandsReachedBy(text, filesUnder(files, directory)));
      // In a job or a step that says that it releases, only what is plainly a check is safe to run.
      const isSafe = !RELEASE.test(`${job.name} ${name}`) || ['install', 'test', 'lint'].includes(purpose);
      if (purpose === 'release' || purpose === 'aside' || !isSafe) continue;
      const ecosystem = own.map((words) => ecosystemWith(programOf(words))).find(Boolean);
      const doubt = doubtOf(own);
      commands.push({
        script: text,
        purpose,
        job,
        directory,
        env,
        ecosystem,
        doubt,
        obstacle: obstacle ?? OBSTACLES[purpose],
      });
    }
  }
  return commands;
}

/** A sandbox runs all of the tests and not one shard, has no root for `--with-deps`, and has no use for Corepack. */
function forSandbox(script: string): string {
  return script.replace(/ --shard[= ]\S*\/\S*| --with-deps\b/g, '').replace(/\bcorepack (?=(npm|pnpm|yarn)\b)/g, '');
}
