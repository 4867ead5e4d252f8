// Tries a project's commands on a base, to learn which of the inferred ones a change can be held to.
import type { ProjectCommand, Recipe } from '../../core/toolchains/recipe.js';
import type { BaseResults, CheckResult } from '../../core/work/checks.js';
import type { Thread } from '../../core/work/entries.js';
import { missingIn } from '../../core/work/missing.js';
import {
  type CommandOutcome,
  firstFailure,
  isFatal,
  mayBeExcused,
  runCommands,
  runsOf,
  TRIAL_MINUTES,
} from './commands.js';
import type { PreparedWorkspace } from './workspaces.js';

/** What `timeout` exits with, after its first signal and after its second. */
const TIMED_OUT = [124, 137];

/** `prepared` holds the base, and its setup was run as a trial. */
export async function tryOnBase(
  { workspace, setup }: PreparedWorkspace,
  verify: ProjectCommand[],
  commit: string,
): Promise<CheckResult> {
  const checks = setup.some(isFatal) ? [] : await runCommands(workspace, 'verify', verify, { isTrial: true });
  const all = [...setup, ...checks];
  const onBase = {
    commit,
    tried: all.map(({ command }) => command.text),
    red: all.filter((each) => mayBeExcused(each.command) && !isFatal(each)).flatMap(excuseFor),
    partlyRed: checks.flatMap(({ command, tests }) => (tests ? { command: command.text, tests } : [])),
  };
  // A failed install is excused only if something passed without it. Otherwise it is the likelier cause.
  const fatal = all.find(isFatal)?.failure;
  const commands = runsOf(checks.filter((each) => !each.failure || isFatal(each)));
  const isProven = !fatal && commands.length > 0;
  return {
    commands,
    failure: isProven ? undefined : (firstFailure(setup) ?? fatal),
    onBase: all.some(({ command }) => command.from) ? onBase : undefined,
  };
}

/** What an earlier step of the thread learned about this base. */
export function resultsOn(commit: string, thread: Thread): BaseResults | undefined {
  return thread.flatMap((entry) => ('onBase' in entry && entry.onBase?.commit === commit ? entry.onBase : [])).at(-1);
}

/** What the receipt has to say was not checked. */
export function gapsIn(
  { leftOut, problems }: Recipe,
  onBase: BaseResults | undefined,
): Pick<CheckResult, 'leftOut' | 'problems'> {
  return { leftOut: [...(onBase?.red ?? []), ...leftOut], problems };
}

function excuseFor({ command: { text, from = '', shell, parts }, failure }: CommandOutcome): BaseResults['red'] {
  if (!failure) return [];
  if (parts) return [{ command: text, from, why: 'is red on the base as a whole, so its parts were run one by one' }];
  if (shell && TIMED_OUT.includes(failure.exitCode)) {
    return [
      {
        command: text,
        from,
        why: `did not finish on the base within ${TRIAL_MINUTES} minutes and its memory`,
        timedOut: true,
      },
    ];
  }
  const missing = missingIn(failure);
  return [{ command: text, from, why: missing ? `needs ${missing.what}` : 'is red on the base' }];
}
