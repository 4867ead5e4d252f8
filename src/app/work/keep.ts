// Takes an agent's work out of its box, and judges it by what the mirror shows.
import { messageOf } from '../../core/errors.js';
import type { Change } from '../../core/run.js';
import { inertCommitMessage } from '../../core/text/inert.js';
import type { Kept, Stop } from '../../core/thread/entries.js';
import { breachOf, MAX_PATCH_MIB, tooLarge } from '../../core/thread/guards.js';
import type { Progress } from '../../core/thread/progress.js';
import { brokenLinks } from '../../git/links.js';
import { type Snapshot, UnreadableWorkspace, type Workspace } from '../../git/workspace.js';
import type { Project } from './project.js';
import { Cut } from './turn.js';

export async function keepEdits(
  project: Project,
  workspace: Workspace,
  progress: Progress,
  message: string,
): Promise<Kept> {
  const { change, handedIn, breach } = progress;
  // What could not be pushed has to leave the history too, not only the tree.
  const from = breach ? handedIn : change.head;
  const { head, trimmed } = await takeOut(project, workspace, { from, message, flatten: breach !== undefined });
  const kept = await keep(project, { base: change.base, head }, { base: handedIn, head });
  if (!trimmed) return kept;
  const detail = `It was too large to keep whole. These files were left out:\n${await workspace.leftOut()}`;
  return { ...kept, breach: tooLarge(detail) };
}

/** Answers a commit in the mirror that has the workspace's files and descends from `from`, with inert messages. */
export async function takeOut(
  { mirror, run }: Project,
  workspace: Workspace,
  snapshot: Snapshot,
): Promise<{ head: string; trimmed: boolean }> {
  const { commits: collected, trimmed } = await workspace.collect(snapshot).catch((error: unknown) => {
    throw error instanceof UnreadableWorkspace ? unreadable(error.message) : error;
  });
  if (!collected) return { head: snapshot.from, trimmed };

  await mirror.importBundle(collected.bundle, collected.head).catch((error: unknown) => {
    throw unreadable(messageOf(error));
  });
  const added = { base: snapshot.from, head: collected.head };
  const commits = await mirror.commits(added);
  const inLine = commits.every(({ parents }, at) => parents.join() === (commits[at - 1]?.id ?? snapshot.from));
  if (commits.length === 0 || !inLine) throw unreadable('Its commits do not continue from the one that it was given.');
  const { name, email } = await mirror.identity();
  const signOff = run.assignment.settings.signOff ? `\n\nSigned-off-by: ${name} <${email}>` : '';
  const head = await mirror.rewriteMessages(added, (message) => inertCommitMessage(message).trimEnd() + signOff);
  return { head, trimmed };
}

/** Stores `change` for every worker. `edits` is the part of it that agents answer for, but for the `excused` paths. */
export async function keep(project: Project, change: Change, edits: Change, excused: string[] = []): Promise<Kept> {
  const { mirror, run } = project;
  const [files, edited, patch] = await Promise.all([
    mirror.changedFiles(change),
    mirror.changedFiles(edits),
    mirror.patch(edits, MAX_PATCH_MIB * 1024 ** 2),
    change.head !== change.base && run.deps.commits.keep(run.assignment.repository, change.head),
  ]);
  const paths = edited.map(({ path }) => path).filter((path) => !excused.includes(path));
  const breach = breachOf(paths, patch.truncated) ?? unpushable(await brokenLinks(mirror.git, edits, paths));
  return { change, empty: files.length === 0, breach };
}

function unpushable(paths: string[]): Stop | undefined {
  const headline = 'The change writes to Git LFS or moves a submodule, and Armature can push neither.';
  return paths.length > 0 ? { cause: 'blocked', headline, detail: paths.join('\n') } : undefined;
}

function unreadable(detail: string): Cut {
  return new Cut({ cause: 'agent', headline: 'The agent left its workspace in a state that git cannot read.', detail });
}
