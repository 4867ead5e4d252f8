// Takes an agent's work out of its sandbox, and judges it by what the mirror shows.
import { messageOf } from '../../core/errors.js';
import { SETTINGS_FILE } from '../../core/onboarding/proposal.js';
import type { Change } from '../../core/run.js';
import { inertCommitMessage } from '../../core/text/inert.js';
import type { SavedChange, Stop } from '../../core/work/entries.js';
import { beyondSettings, breachOf, MAX_PATCH_MIB, tooLarge } from '../../core/work/guards.js';
import { conventionalTitle } from '../../core/work/receipt/title.js';
import { type ByProduct, withoutByProducts } from '../../git/by-products.js';
import { brokenLinks } from '../../git/links.js';
import { tidyUnpushed } from '../../git/unpushed.js';
import { type CollectOptions, UnreadableWorkspace, type Workspace } from '../../git/workspace.js';
import type { Project } from './project.js';
import { StepAborted, threadOf } from './run.js';
import type { StepContext } from './steps/context.js';

export const FIX_MESSAGE = 'fix: address feedback on the change';

/** `message` is for uncommitted edits. `title` is the one that the agent has just given to the whole change. */
export async function saveEdits(
  context: StepContext,
  workspace: Workspace,
  message: string,
  title?: string,
): Promise<SavedChange> {
  const { project, implementer, progress } = context;
  const { change, initialHead } = progress;
  // Trying commands out leaves files behind, and none of them belongs in an onboarding.
  const only = project.run.assignment.onboarding ? SETTINGS_FILE : undefined;
  const snapshot = { from: change.head, message, flatten: false, only };
  const { head: taken, trimmed } = await exportCommits(project, workspace, snapshot, implementer.rewritten());
  const { head } = await tidyHistory(context, { base: change.base, head: taken }, title);
  const kept = await saveChange(project, { base: change.base, head }, { base: initialHead, head });
  if (!trimmed) return kept;
  const detail = `It was too large to keep whole. These files were left out:\n${await workspace.leftOut()}`;
  return { ...kept, breach: tooLarge(detail) };
}

/** What an agent added and removed again has to leave the history too, not only the tree. */
export async function tidyHistory({ project, pushed }: StepContext, change: Change, title?: string): Promise<Change> {
  const { mirror, run } = project;
  const titles = threadOf(run).map((entry) =>
    entry.kind === 'role' ? entry.pullRequestTitle : 'status' in entry ? entry.title : '',
  );
  const latest = [...titles, title].findLast((each) => each?.trim()) ?? run.assignment.brief.item.title;
  const message = (pushed.length > 0 ? FIX_MESSAGE : conventionalTitle(latest)) + (await signOffOf(project));
  const head = await tidyUnpushed(mirror.git, change, { identity: await mirror.identity(), pushed, message });
  return { ...change, head };
}

/** Returns a commit in the mirror that has the workspace's files and descends from `from`, with inert messages. */
export async function exportCommits(
  project: Project,
  workspace: Workspace,
  snapshot: CollectOptions,
  byProducts: ByProduct[],
): Promise<{ head: string; trimmed: boolean }> {
  const { mirror } = project;
  const { commits: collected, trimmed } = await workspace.collect(snapshot).catch((error: unknown) => {
    throw error instanceof UnreadableWorkspace ? unreadable(error.message) : error;
  });
  if (!collected) return { head: snapshot.from, trimmed };

  await mirror.importBundle(collected.bundle, collected.head).catch((error: unknown) => {
    throw unreadable(messageOf(error));
  });
  const added = { base: snapshot.from, head: collected.head };
  const commits = await mirror.commits(added);
  const isLinear = commits.every(({ parents }, at) => parents.join() === (commits[at - 1]?.id ?? snapshot.from));
  if (commits.length === 0 || !isLinear)
    throw unreadable('Its commits do not continue from the one that it was given.');
  const own = { ...added, head: await withoutByProducts(mirror.git, added, byProducts) };
  const signOff = await signOffOf(project);
  const head = await mirror.rewriteMessages(own, (message) => inertCommitMessage(message).trimEnd() + signOff);
  return { head, trimmed };
}

async function signOffOf({ mirror, run }: Project): Promise<string> {
  const { name, email } = await mirror.identity();
  return run.assignment.settings.signOff ? `\n\nSigned-off-by: ${name} <${email}>` : '';
}

/** Stores `change` for every worker. The guards check only `edits`, the part that agents wrote, and skip `excused` paths. */
export async function saveChange(
  project: Project,
  change: Change,
  edits: Change,
  excused: string[] = [],
): Promise<SavedChange> {
  const { mirror, run } = project;
  const [files, edited, patch] = await Promise.all([
    mirror.changedFiles(change),
    mirror.changedFiles(edits),
    mirror.patch(edits, MAX_PATCH_MIB * 1024 ** 2),
    change.head !== change.base && run.deps.commits.save(run.assignment.repository, change.head),
  ]);
  const paths = edited.map(({ path }) => path).filter((path) => !excused.includes(path));
  const breach =
    (run.assignment.onboarding ? beyondSettings(paths) : undefined) ??
    breachOf(paths, patch.truncated) ??
    unpushable(await brokenLinks(mirror.git, edits, paths));
  return { change, empty: files.length === 0, breach };
}

function unpushable(paths: string[]): Stop | undefined {
  const headline = 'The change writes to Git LFS or moves a submodule, and Armature can push neither.';
  return paths.length > 0 ? { cause: 'blocked', headline, detail: paths.join('\n') } : undefined;
}

function unreadable(detail: string): StepAborted {
  return new StepAborted({
    cause: 'agent',
    headline: 'The agent left its workspace in a state that git cannot read.',
    detail,
  });
}
