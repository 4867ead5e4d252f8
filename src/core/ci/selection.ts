// CI gives each job a machine of its own, and Armature has one checkout. This picks the commands that can share it.
import { isDeepStrictEqual } from 'node:util';
import type { Package } from '../toolchains/packages.js';
import type { CiCommand } from './commands.js';
import { commandsIn, programOf } from './shell.js';

/** The commands of one job. */
type JobCommands = CiCommand[];

const OTHER_RUNTIME = /^(bunx?|deno)$/;

export interface Selection {
  /** For each package, the command most likely to run its unit tests. These must pass on the base. */
  mainTests: CiCommand[];
  /** What the jobs with the main tests install before they check anything. */
  installs: CiCommand[];
  /** In the order to run them in. */
  checks: CiCommand[];
  /** Each has its `obstacle`. */
  blocked: CiCommand[];
}

export function select(jobs: JobCommands[], packages: Package[]): Selection {
  const mainTests = mainTestsAmong(jobs, packages);
  const isMain = (list: JobCommands): boolean => list.some((command) => mainTests.includes(command));
  const runtimes = jobs.filter(isMain).flatMap(runtimesOf);
  const judged = jobs.map((list) =>
    isMain(list) ? list : withObstacles(list, mainTests.length > 0 ? runtimes : undefined),
  );
  const usable = judged.filter(isWorthRunning).map((list) => list.filter(({ obstacle }) => !obstacle));

  const main = usable.filter(isMain);
  // Lint comes first, while the checkout is as clean as the one that its own job gets.
  const lint = usable.filter((list) => list.every(({ purpose }) => purpose === 'lint' || purpose === 'install'));
  const needed = usable.filter(
    ([first]) => first && mainTests.some(({ job }) => job.from === first.job.from && job.needs.includes(first.job.id)),
  );
  const ordered = [...new Set([...lint, ...needed, ...main, ...usable])].flat();
  const installs = main.flatMap(leadingInstalls);
  return {
    mainTests,
    installs,
    checks: ordered.filter((command) => !installs.includes(command) && !isRepeat(command, ordered, mainTests)),
    blocked: judged
      .flat()
      .filter(
        (command) => command.obstacle && command.purpose !== 'install' && !ordered.some((it) => isSame(it, command)),
      ),
  };
}

function mainTestsAmong(jobs: JobCommands[], packages: Package[]): CiCommand[] {
  const isVariant = (list: JobCommands): number =>
    Number(list.some(({ purpose }) => purpose === 'variant')) + Number(runtimesOf(list).length > 0);
  const tests = jobs
    .flatMap((list) => list.map((command) => ({ command, doubt: command.doubt + 2 * isVariant(list) })))
    .filter(({ command, doubt }) => command.purpose === 'test' && !command.obstacle && Number.isFinite(doubt))
    .sort((one, other) => one.doubt - other.doubt)
    .map(({ command }) => command);
  const own = packages.flatMap(
    ({ ecosystem, directory }) => tests.find((it) => it.directory === directory && it.ecosystem === ecosystem) ?? [],
  );
  return own.length > 0 ? own : tests.slice(0, 1);
}

/** Marks what a job runs to try the project in another setting. `runtimes` are those of the main tests, if any. */
function withObstacles(list: JobCommands, runtimes: string[] | undefined): JobCommands {
  const blocking = (from: number, obstacle: string): JobCommands =>
    list.flatMap((command, at) => {
      if (at < from) return command;
      return isCheck(command) ? { ...command, obstacle: command.obstacle ?? obstacle } : [];
    });
  if (
    runtimes &&
    runtimesOf(list).some((runtime) => !runtimes.includes(runtime)) &&
    list.some(({ purpose }) => purpose === 'test')
  ) {
    return blocking(0, 'is for another runtime');
  }
  const swap = list.findIndex(({ purpose }) => purpose === 'variant');
  return swap < 0 ? list : blocking(swap, 'runs after its job has changed the dependencies or the sources');
}

function runtimesOf(list: JobCommands): string[] {
  const programs = list.flatMap(({ script }) => commandsIn(script).map(programOf));
  return [...programs, ...Object.keys(list[0]?.job.versions ?? {})]
    .filter((it) => OTHER_RUNTIME.test(it))
    .map((it) => it.replace('bunx', 'bun'));
}

/** Commands of no known purpose only prepare for the rest, where their job's real work cannot be done here. */
function isWorthRunning(list: JobCommands): boolean {
  if (list.some((command) => isCheck(command) && !command.obstacle)) return true;
  return (
    list.some(({ purpose }) => purpose === 'other') &&
    !list.some(({ obstacle, job }) => obstacle || job.downloadsArtifacts)
  );
}

function isCheck({ purpose }: CiCommand): boolean {
  return purpose === 'test' || purpose === 'lint' || purpose === 'build';
}

function leadingInstalls(list: JobCommands): CiCommand[] {
  const before = list.slice(
    0,
    list.findIndex(({ purpose }) => purpose === 'test' || purpose === 'lint'),
  );
  return before.slice(0, before.findLastIndex(({ purpose }) => purpose === 'install' || purpose === 'variant') + 1);
}

/** Jobs repeat each other's builds and tests, mostly for another version of the language. */
function isRepeat(command: CiCommand, all: CiCommand[], mainTests: CiCommand[]): boolean {
  // Such as `git diff --exit-code`, which checks whatever came before it.
  if (command.purpose === 'other') return false;
  const variablesOf = ({ job, env }: CiCommand): object =>
    command.purpose === 'install' ? {} : { ...job.env, ...env };
  const first = [...mainTests, ...all].find(
    (other) => isSame(other, command) && isDeepStrictEqual(variablesOf(other), variablesOf(command)),
  );
  return first !== command && (first?.job !== command.job || command.purpose === 'test');
}

function isSame(one: CiCommand, other: CiCommand): boolean {
  // A flag before `--` is npm's own.
  const plain = (script: string): string =>
    script.replace(/^(npm|pnpm|yarn) run /, '$1 ').replace(/^(npm (?!ci|i)\S+)( --\w[\w-]*)+$/, '$1');
  return one.directory === other.directory && plain(one.script) === plain(other.script);
}
