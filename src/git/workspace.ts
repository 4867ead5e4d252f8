// Git inside a box. Each operation is one shell script, and whatever it prints is untrusted.
import type { Box, CommandResult } from '../core/ports.js';
import type { Change } from '../core/run.js';
import type { Identity } from './commits.js';
import { LIST_LEFT_OUT, trimmingTo } from './workspace-trim.js';

export interface Checkout {
  /** The repository at the gateway. */
  url: string;
  branch: string;
  identity: Identity;
  submodulesAt(commit: string): Promise<{ filled: Filled[]; gaps: string[] }>;
}

/** A submodule, with its repository at the gateway. */
interface Filled {
  path: string;
  commit: string;
  url: string;
}

export interface Snapshot {
  /** The new commits go on top of this one. */
  from: string;
  /** For edits that were left uncommitted. */
  message: string;
  /** Make one commit of it all, whatever history the agent wrote. */
  flatten: boolean;
}

export interface Collected {
  /** Missing when nothing has changed, or nothing that did was small enough. */
  commits?: { head: string; bundle: Uint8Array };
  /** It was too large to take out whole. `leftOut` names what is missing. */
  trimmed: boolean;
}

/** The workspace is in a state from which git can make no commit. */
export class UnreadableWorkspace extends Error {
  override name = 'UnreadableWorkspace';
}

const MAX_BUNDLE_BYTES = 64 * 1024 ** 2;
/** Ever less is tried. Only packing shows how well files compress, so the last leaves room for those that do not. */
const TRIMMINGS = ['', trimmingTo(Number.MAX_SAFE_INTEGER), trimmingTo(MAX_BUNDLE_BYTES * 0.75)];
const INIT = [
  'git -c init.defaultBranch=main init -q',
  // With no filter, LFS pointers stay pointers, even in an image that has git-lfs.
  `mkdir -p .git/info; echo '* -filter' >.git/info/attributes`,
  // A snapshot keeps only sizes and modification times. Trusting more would rewrite every file on a warm start.
  'git config core.checkStat minimal',
  'git config core.trustctime false',
].join('; ');
/** Or a file moved over another of the same size would pass for unchanged. */
const EVERY_EDIT = '-c core.checkStat=default -c core.trustctime=true';
/** Git adds nothing at all while an inner repository has no commit, so that becomes a plain directory. */
const UNNEST = `git -c core.quotePath=false ls-files --others --exclude-standard | sed -n '/[/]$/p' |
  while IFS= read -r inner; do
    git --git-dir="./$inner.git" rev-parse -q --verify HEAD >/dev/null || rm -rf "./$inner.git"
  done`;

export class Workspace {
  /** Where the workstream's files are: outside the checkout, so that they are never committed. */
  readonly notes: string;
  /** Why submodules of the checked-out commit are empty, each as a sentence. */
  gaps: string[] = [];

  constructor(
    readonly box: Box,
    private readonly checkout: Checkout,
  ) {
    this.notes = `${box.home}/workstream`;
  }

  /** Leaves exactly `commit` checked out, apart from ignored files, and writes `files` among the notes. */
  async reset(commit: string, files: Record<string, string> = {}): Promise<void> {
    const { filled, gaps } = await this.checkout.submodulesAt(commit);
    this.gaps = gaps;
    await this.must(`
      ${this.fetching(commit)}
      rm -rf .git/*.lock .git/rebase-merge .git/rebase-apply .git/sequencer
      git -c core.hooksPath=/dev/null checkout -q -f -B ${quote(this.checkout.branch)} ${quote(commit)}
      git clean -q -ffd
      ${filled.map(filling).join('\n')}
      mkdir -p ${quote(this.notes)}
      ${Object.entries(files)
        .map(([name, text]) => `printf %s ${quote(text)} >${quote(`${this.notes}/${name}`)}`)
        .join('\n')}`);
  }

  /**
   * What setup made is no part of the change, even where the repository forgets to ignore it. Only a directory of
   * dependencies is left out whole: an agent may have good reason to add to any other.
   */
  async ignoreUntracked(): Promise<void> {
    await this.must(String.raw`
      mkdir -p .git/info
      untracked() { git -c core.quotePath=false ls-files --others --exclude-standard "$@"; }
      exclude() { sed '/^$/d; s/[][*?\\]/\\&/g; s|^|/|' >>.git/info/exclude; }
      made=$(untracked --directory --no-empty-directory)
      printf '%s\n' "$made" | sed -nE '/(^|\/)(node_modules|\.?venv|target|__pycache__)\/$/p' | exclude
      made=$(untracked)
      printf '%s\n' "$made" | exclude`);
  }

  /** Removes all that an earlier setup left in the checkout. */
  async forgetSetup(): Promise<void> {
    await this.must('rm -f .git/info/exclude; git clean -q -ffdx');
  }

  /** Applies the change as a whole to what is checked out, and answers the files that conflict. */
  async apply({ base, head }: Change): Promise<string[]> {
    const { stdout } = await this.must(`
      ${this.fetching(base, head)}
      whole=$(git commit-tree -p ${quote(base)} -m 'this change' ${quote(`${head}^{tree}`)})
      git cherry-pick --no-commit "$whole" >&2 || [ -n "$(git ls-files --unmerged)" ]
      git diff --name-only --diff-filter=U -z`);
    return stdout.toString().split('\0').filter(Boolean);
  }

  /** Takes out the files as they are now, as commits. */
  async collect(snapshot: Snapshot): Promise<Collected> {
    for (const trimming of TRIMMINGS) {
      const { exitCode, stdout, stdoutTruncated, tail } = await this.sh(this.collecting(snapshot, trimming));
      if (stdoutTruncated) continue;
      if (exitCode !== 0) throw new UnreadableWorkspace(tail);
      const trimmed = trimming !== '';
      if (stdout.length === 0) return { trimmed };
      const end = stdout.indexOf('\n');
      return { commits: { head: stdout.toString('latin1', 0, end), bundle: stdout.subarray(end + 1) }, trimmed };
    }
    throw new UnreadableWorkspace(`Even when it is trimmed, the work packs to over ${MAX_BUNDLE_BYTES} bytes.`);
  }

  /** A line for each of the first files that `collect` last left out. */
  async leftOut(): Promise<string> {
    return (await this.sh(LIST_LEFT_OUT)).tail.trimEnd();
  }

  /**
   * Plumbing on an index of its own, so no hook runs and an agent that is still at work is no obstacle.
   * The agent's commits are kept when they are a straight line from `from`. Otherwise its files become one commit.
   */
  private collecting({ from, message, flatten }: Snapshot, trimming: string): string {
    return `
      from=${quote(from)}
      git --git-dir=.git cat-file -e "$from" 2>/dev/null || { ${this.fetching(from)}; }
      export GIT_INDEX_FILE="$(mktemp -d .git/index-XXXXXX)/index" GIT_LITERAL_PATHSPECS=1
      cp -p .git/index "$GIT_INDEX_FILE" 2>/dev/null || git read-tree "$from"
      ${UNNEST}
      git ${EVERY_EDIT} add --all >&2
      ${trimming}
      tree=$(git write-tree)
      [ "$tree" != "$(git rev-parse "$from^{tree}")" ] || exit 0
      head=$(git rev-parse -q --verify HEAD) && ${flatten || trimming ? 'false' : 'true'} &&
        git merge-base --is-ancestor "$from" "$head" && [ -z "$(git rev-list --merges "$from..$head")" ] || head=$from
      [ "$tree" = "$(git rev-parse "$head^{tree}")" ] ||
        head=$(git -c user.name=Armature -c user.email=armature@localhost commit-tree -p "$head" -m ${quote(message)} "$tree")
      git update-ref refs/armature/collected "$head"
      echo "$head"
      git bundle create -q - refs/armature/collected "^$from"`;
  }

  private fetching(...commits: string[]): string {
    const { url, identity } = this.checkout;
    return [
      INIT,
      `git config user.name ${quote(identity.name)}`,
      `git config user.email ${quote(identity.email)}`,
      fetch(url, commits),
    ].join('; ');
  }

  private async must(script: string): Promise<CommandResult> {
    const result = await this.sh(script);
    if (result.exitCode !== 0) throw new Error(`git failed in the sandbox: ${result.tail}`);
    return result;
  }

  /** The script arrives on standard input, which has no size limit. The braces keep its commands from reading it. */
  private sh(script: string): Promise<CommandResult> {
    return this.box.run(['sh', '-e'], { input: `{\n${script}\n} </dev/null\n`, maxStdoutBytes: MAX_BUNDLE_BYTES });
  }
}

function fetch(url: string, commits: string[]): string {
  return `git fetch -q --no-tags --no-auto-gc --no-recurse-submodules ${[url, ...commits].map(quote).join(' ')}`;
}

function filling({ path, commit, url }: Filled): string {
  const checkout = `git -c core.hooksPath=/dev/null checkout -q -f --detach ${quote(commit)}`;
  return `(cd ${quote(`./${path}`)}; ${INIT}; ${fetch(url, [commit])}; ${checkout})`;
}

function quote(text: string): string {
  return `'${text.replaceAll('\0', '').replaceAll("'", String.raw`'\''`)}'`;
}
