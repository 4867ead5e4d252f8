// Breaks a CI job's steps into commands, each with its purpose.
import posix from 'node:path/posix';
import { type Ecosystem, ecosystemWith } from '../toolchains/ecosystems.js';
import { filesUnder, type ProjectFiles } from '../toolchains/project-files.js';
import type { CiJob, CiStep } from './job.js';
import { commandsReachedBy } from './package-scripts.js';
import { doubtOf, type Purpose, purposeOf, RELEASE } from './purposes.js';
import { commandsIn, programOf, splitScript } from './shell.js';

const OBSTACLES: Partial<Record<Purpose, string>> = {
  'check-and-release': 'also releases or deploys',
  root: 'needs root',
  docker: 'needs Docker',
  benchmark: 'is a benchmark',
  comparison: 'compares with a branch that a sandbox does not have',
};

/** One command of a CI job. */
export interface CiCommand extends Pick<CiStep, 'directory' | 'env' | 'path' | 'obstacle'> {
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
  for (const { run, name = '', obstacle, pipefail, ...step } of job.steps) {
    for (const piece of splitScript(forSandbox(run), step.directory)) {
      const { text } = piece;
      const directory = posix.relative(`/${job.checkoutPath ?? ''}`, `/${piece.directory}`).replace(/^(\.\..*)?$/, '.');
      // tox takes what to run from a variable, too.
      const own = commandsIn(text).map((words) =>
        words.includes('tox') ? [...words, step.env.TOXENV ?? job.env.TOXENV ?? ''] : words,
      );
      const purpose = purposeOf(text, own, await commandsReachedBy(text, filesUnder(files, directory)));
      // In a job or a step that says that it releases, only what is plainly a check is safe to run.
      const isSafe = purpose !== 'other' || !(job.deploys || RELEASE.test(`${job.name} ${name}`));
      if (purpose === 'release' || purpose === 'aside' || !isSafe) continue;
      commands.push({
        ...step,
        script: pipefail && /(?<!\|)\|(?!\|)/.test(text) ? `set -o pipefail; ${text}` : text,
        purpose,
        job,
        directory,
        ecosystem: own.map((words) => ecosystemWith(programOf(words))).find(Boolean),
        doubt: doubtOf(own),
        obstacle: obstacle ?? OBSTACLES[purpose],
      });
    }
  }
  return job.deploys && !commands.some(({ purpose }) => purpose === 'test') ? [] : commands;
}

/** Takes out what only suits CI: running one shard of the tests, installing as root, reporting to Sonar, and Corepack. */
function forSandbox(script: string): string {
  return script
    .replace(/ --shard[= ]\S*\/\S*| --with-deps\b| (\S+:)?sonar(?= |$)/gm, '')
    .replace(/\bcorepack (?=(npm|pnpm|yarn)\b)/g, '');
}
