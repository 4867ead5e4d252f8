// Keeps what was added and removed again out of the commits that GitHub does not have yet. It may be a secret.
//
//   base ── P ── A ── B      =>      base ── P ── AB        P is pushed, and B changes a file of A's
import type { Change } from '../core/run.js';
import {
  type Commit,
  commitFingerprint,
  commitsOf,
  type Identity,
  readCommit,
  signedBy,
  writeCommit,
} from './commits.js';
import { changedFiles, entriesByPath, isRegularFile, readBlob } from './contents.js';
import type { Git } from './git.js';
import { type EntriesByPath, rewriteFiles } from './rewrite.js';

interface TidyOptions {
  identity: Identity;
  /** The item's commits on GitHub, parents first. */
  pushed: Commit[];
  /** The message of a commit that replaces several. */
  message: string;
}

/** Returns a head with the same tree. Commits that are pushed stay as they are, and so do people's. */
export async function tidyUnpushed(
  git: Git,
  change: Change,
  { identity, pushed, message }: TidyOptions,
): Promise<string> {
  const commits = await commitsOf(git, change);
  const originals = originalsOf(commits, pushed);
  const isUnpushed = (commit: Commit): boolean =>
    commit.author.email === identity.email && commit.parents.length === 1 && !originals.has(commit.id);
  const lastFixed = commits.findLastIndex((commit) => !isUnpushed(commit));
  const [fixed, unpushed] = [commits.slice(0, lastFixed + 1), commits.slice(lastFixed + 1)];
  const [first, last] = [unpushed[0], unpushed.at(-1)];
  if (!first || !last) return change.head;

  const edited = (await Promise.all(unpushed.map((commit) => pathsOf(git, commit)))).flat();
  const replays = fixed.slice(fixed.findLastIndex(({ id }) => originals.get(id)?.id === id) + 1);
  const withdrawn = await withdrawnFrom(git, replays, originals, new Set(edited), change.head);
  if (withdrawn.size === 0 && new Set(edited).size === edited.length) return change.head;

  const base = (await rewriteFiles(git, replays, ({ id }) => withdrawn.get(id) ?? new Map())) ?? parentOf(first);
  if ((await readCommit(git, base)).tree === last.tree) return base;
  return (await writeCommit(git, { tree: last.tree, parents: [base], message, ...signedBy(identity, last) })).id;
}

/** Maps each commit's id to the pushed commit that it matches: itself, one that it replays, or GitHub's signed copy. */
function originalsOf(commits: Commit[], pushed: Commit[]): Map<string, Commit> {
  const left = new Map(pushed.map((commit) => [commit.id, commit]));
  const originals = new Map<string, Commit>();
  let previousMatched = true;
  for (const commit of commits) {
    const isLike = (other: Commit): boolean =>
      other.tree === commit.tree || commitFingerprint(other) === commitFingerprint(commit);
    // A commit that follows new work may well restore a pushed tree, and is new all the same.
    const original: Commit | undefined =
      left.get(commit.id) ?? (previousMatched ? [...left.values()].find(isLike) : undefined);
    previousMatched = original !== undefined;
    if (!original) continue;
    originals.set(commit.id, original);
    left.delete(original.id);
  }
  return originals;
}

/**
 * A resolver's lines end up inside the replays of pushed commits. If `head` has since dropped some of them, that replay
 * and the later ones must take the file from `head`. Returns those files by commit id.
 */
async function withdrawnFrom(
  git: Git,
  replays: Commit[],
  originals: Map<string, Commit>,
  edited: Set<string>,
  head: string,
): Promise<Map<string, EntriesByPath>> {
  const withdrawn = new Map<string, EntriesByPath>();
  const files: EntriesByPath = new Map();
  for (const commit of replays) {
    const original = originals.get(commit.id) ?? commit;
    for (const path of (await pathsOf(git, commit)).filter((each) => edited.has(each))) {
      const [own, ...others] = await Promise.all(
        [commit.id, parentOf(commit), original.id, head].map((id) => linesOf(git, id, path)),
      );
      const known = new Set(others.flat());
      if (own?.some((line) => !known.has(line))) files.set(path, (await entriesByPath(git, head)).get(path));
    }
    if (files.size > 0) withdrawn.set(commit.id, new Map(files));
  }
  return withdrawn;
}

async function linesOf(git: Git, commit: string, path: string): Promise<string[]> {
  const [mode = '', id = ''] = (await entriesByPath(git, commit)).get(path)?.split(' ') ?? [];
  return isRegularFile(mode) ? (await readBlob(git, id)).toString('latin1').split('\n') : [];
}

async function pathsOf(git: Git, commit: Commit): Promise<string[]> {
  return (await changedFiles(git, { base: parentOf(commit), head: commit.id })).map(({ path }) => path);
}

function parentOf({ id, parents: [parent = id] }: Commit): string {
  return parent;
}
