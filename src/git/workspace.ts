// Git inside a sandbox. Each operation is one shell script, and whatever it prints is untrusted.
import type { CommandResult, Sandbox } from '../core/ports.js';
import type { Change } from '../core/run.js';
import type { RewrittenFile } from '../core/work/entries.js';
import type { Identity } from './commits.js';
import { fieldsOf } from './git.js';
import { EXEMPT_FROM_CONVERSION, LIST_LEFT_OUT, skipUntouchedScript, trimScript } from './workspace-scripts.js';

export interface Checkout {
  /** The repository at the gateway. */
  url: string;
  branch: string;
  identity: Identity;
  submodulesAt(commit: string): Promise<{ filled: SubmoduleCheckout[]; gaps: string[] }>;
}

/** A submodule, with its repository at the gateway. */
interface SubmoduleCheckout {
  path: string;
  commit: string;
  url: string;
}

export interface CollectOptions {
  /** The new commits go on top of this one. */
  from: string;
  /** The commit message for edits that were left uncommitted. */
  message: string;
  /** Make one commit of it all, whatever history the agent wrote. */
  flatten: boolean;
  /** Take this one file, even if the repository ignores it, and no other edit. */
  only?: string | undefined;
}

export interface Collected {
  /** Missing when nothing has changed, or every changed file was too large. */
  commits?: { head: string; bundle: Uint8Array };
  /** It was too large to take out whole. `leftOut` names what is missing. */
  trimmed: boolean;
}

/** The workspace is in a state from which git can make no commit. */
export class UnreadableWorkspace extends Error {
  override name = 'UnreadableWorkspace';
}

/** The author of the commit that `collect` makes of uncommitted edits. */
export const COLLECTOR_EMAIL = 'armature@localhost';
/** Only these directories are excluded whole: an agent may need to add files to any other that a command made. */
const TOOL_DIRECTORY =
  /(^|\/)(node_modules|\.?venv|target|__pycache__|coverage|htmlcov|test-results|\.(nyc_output|\w+_cache|cache|next|nuxt|turbo|gradle|tox|terraform))\/$/;
/** Each becomes a pattern that git tries on every path. Files beyond these rely on the repository's own ignore rules. */
const MAX_IGNORED_FILES = 5000;
const MAX_BUNDLE_BYTES = 64 * 1024 ** 2;
/** Tried in order until the bundle fits. Only packing shows how well files compress, so the last assumes that none does. */
const TRIMMINGS = ['', trimScript(Number.MAX_SAFE_INTEGER), trimScript(MAX_BUNDLE_BYTES * 0.75)];
const INIT = [
  'git -c init.defaultBranch=main init -q',
  // With no filter, LFS pointers stay pointers, even in an image that has git-lfs.
  `mkdir -p .git/info; grep -qsx '[*] -filter' .git/info/attributes || echo '* -filter' >.git/info/attributes`,
  'git config core.autocrlf false',
  // A snapshot keeps only sizes and modification times. Trusting more would rewrite every file on a warm start.
  'git config core.checkStat minimal',
  'git config core.trustctime false',
].join('; ');
/** Without these, a file moved over another of the same size would look unchanged. */
const EVERY_EDIT = '-c core.checkStat=default -c core.trustctime=true';
const OWN_INDEX = 'export GIT_INDEX_FILE="$(mktemp -d .git/index-XXXXXX)/index"';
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
    readonly sandbox: Sandbox,
    private readonly checkout: Checkout,
  ) {
    this.notes = `${sandbox.home}/workstream`;
  }

  /** Leaves exactly `commit` checked out, apart from ignored files, and writes `files` among the notes. */
  async reset(commit: string, files: Record<string, string> = {}): Promise<void> {
    const { filled, gaps } = await this.checkout.submodulesAt(commit);
    this.gaps = gaps;
    await this.run(`
      ${this.fetchScript(commit)}
      rm -rf .git/*.lock .git/rebase-merge .git/rebase-apply .git/sequencer
      git -c core.hooksPath=/dev/null checkout -q -f -B ${quote(this.checkout.branch)} ${quote(commit)}
      git clean -q -ffd
      ${EXEMPT_FROM_CONVERSION}
      ${filled.map(submoduleScript).join('\n')}
      mkdir -p ${quote(this.notes)}
      ${Object.entries(files)
        .map(([name, text]) => `printf %s ${quote(text)} >${quote(`${this.notes}/${name}`)}`)
        .join('\n')}`);
  }

  /** Brings in a commit that may be no part of the checked-out history. */
  async fetch(commit: string): Promise<void> {
    await this.run(this.fetchScript(commit));
  }

  /** What setup made is no part of the change, even if the repository does not ignore it, or the agent un-ignores it. */
  async ignoreUntracked(): Promise<void> {
    await this.ignore(await this.untracked());
  }

  /** Returns the paths that commands have made, whether or not the repository ignores them. */
  async untracked(): Promise<string[]> {
    const others = 'git ls-files -z --others --exclude-standard';
    const [topmost, ignored] = await Promise.all([
      this.list(`${others} --directory --no-empty-directory`),
      // Git also lists a directory that merely holds nothing but ignored files.
      this.list(`${others} --directory --ignored | git check-ignore -z --stdin || [ $? = 1 ]`),
    ]);
    const whole = [...topmost, ...ignored].filter((path) => TOOL_DIRECTORY.test(path));
    const excluded = whole.map((path) => `--exclude=${quote(patternFor(path))}`).join(' ');
    const [unignored, all] = await Promise.all([
      this.list(`${others} ${excluded}`),
      this.list(`git ls-files -z --others ${excluded}`),
    ]);
    return [...new Set([...whole, ...unignored, ...all.slice(0, MAX_IGNORED_FILES)])];
  }

  /** These stay out of the change, unless the agent adds them by force. */
  async ignore(paths: string[]): Promise<void> {
    if (paths.length === 0) return;
    await this.run(`
      printf '%s\\n' ${paths.map((path) => quote(patternFor(path))).join(' ')} >>.git/info/exclude
      sort -u -o .git/info/exclude .git/info/exclude`);
  }

  /** Returns the tracked files that commands have changed since the last reset. */
  async rewritten(): Promise<RewrittenFile[]> {
    const { stdout } = await this.run(`
      ${OWN_INDEX}
      cp -p .git/index "$GIT_INDEX_FILE"
      git add --update --ignore-errors >&2 || true
      git diff-index --cached --raw -z HEAD`);
    return [...stdout.toString().matchAll(/:\d+ (\d+) \w+ (\w+) (\w)\0([^\0]+)\0/g)].map(
      ([, mode, id, status, path = '']) => ({ path, entry: status === 'D' ? undefined : `${mode} ${id}` }),
    );
  }

  /** Removes all that an earlier setup left in the checkout. */
  async forgetSetup(): Promise<void> {
    await this.run('rm -f .git/info/exclude; git clean -q -ffdx');
  }

  /** Applies the change as a whole to what is checked out, and returns the files that conflict. */
  async apply({ base, head }: Change): Promise<string[]> {
    return this.list(`
      ${this.fetchScript(base, head)}
      whole=$(git commit-tree -p ${quote(base)} -m 'this change' ${quote(`${head}^{tree}`)})
      git cherry-pick --no-commit "$whole" >&2 || [ -n "$(git ls-files --unmerged)" ]
      git diff --name-only --diff-filter=U -z`);
  }

  /** Exports the files as they are now, as a bundle of commits. */
  async collect(snapshot: CollectOptions): Promise<Collected> {
    for (const trimming of TRIMMINGS) {
      const { exitCode, stdout, stdoutTruncated, tail } = await this.sh(this.collectScript(snapshot, trimming));
      if (stdoutTruncated) continue;
      if (exitCode !== 0) throw new UnreadableWorkspace(tail);
      const trimmed = trimming !== '';
      if (stdout.length === 0) return { trimmed };
      const end = stdout.indexOf('\n');
      return { commits: { head: stdout.toString('latin1', 0, end), bundle: stdout.subarray(end + 1) }, trimmed };
    }
    throw new UnreadableWorkspace(`Even when it is trimmed, the work packs to over ${MAX_BUNDLE_BYTES} bytes.`);
  }

  /** Returns a line for each of the first files that `collect` last left out. */
  async leftOut(): Promise<string> {
    return (await this.sh(LIST_LEFT_OUT)).tail.trimEnd();
  }

  /**
   * Uses plumbing commands on a separate index, so no hook runs and an agent that is still working is not in the way.
   * The agent's commits are kept when they are a straight line from `from`. Otherwise its files become one commit.
   */
  private collectScript({ from, message, flatten, only }: CollectOptions, trimming: string): string {
    const staging = only
      ? `git read-tree "$from"; git update-index --add --remove -- ${quote(only)}`
      : `
        cp -p .git/index "$GIT_INDEX_FILE" 2>/dev/null || git read-tree "$from"
        ${UNNEST}
        ${skipUntouchedScript(EVERY_EDIT)}
        git ${EVERY_EDIT} add --all >&2`;
    return `
      from=${quote(from)}
      git --git-dir=.git cat-file -e "$from" 2>/dev/null || { ${this.fetchScript(from)}; }
      ${OWN_INDEX} GIT_LITERAL_PATHSPECS=1
      ${staging}
      ${trimming}
      tree=$(git write-tree)
      [ "$tree" != "$(git rev-parse "$from^{tree}")" ] || exit 0
      head=$(git rev-parse -q --verify HEAD) && ${flatten || only || trimming ? 'false' : 'true'} &&
        git merge-base --is-ancestor "$from" "$head" && [ -z "$(git rev-list --merges "$from..$head")" ] || head=$from
      [ "$tree" = "$(git rev-parse "$head^{tree}")" ] ||
        head=$(git -c user.name=Armature -c user.email=${COLLECTOR_EMAIL} commit-tree -p "$head" -m ${quote(message)} "$tree")
      git update-ref refs/armature/collected "$head"
      echo "$head"
      git bundle create -q - refs/armature/collected "^$from"`;
  }

  private fetchScript(...commits: string[]): string {
    const { url, identity } = this.checkout;
    return [
      INIT,
      `git config user.name ${quote(identity.name)}`,
      `git config user.email ${quote(identity.email)}`,
      fetchCommand(url, commits),
    ].join('; ');
  }

  private async list(script: string): Promise<string[]> {
    return fieldsOf((await this.run(script)).stdout.toString(), '\0');
  }

  private async run(script: string): Promise<CommandResult> {
    const result = await this.sh(script);
    if (result.exitCode !== 0) throw new Error(`git failed in the sandbox: ${result.tail}`);
    return result;
  }

  /** The script arrives on standard input, which has no size limit. The braces keep its commands from reading it. */
  private sh(script: string): Promise<CommandResult> {
    return this.sandbox.run(['sh', '-e'], { input: `{\n${script}\n} </dev/null\n`, maxStdoutBytes: MAX_BUNDLE_BYTES });
  }
}

function fetchCommand(url: string, commits: string[]): string {
  return `git fetch -q --no-tags --no-auto-gc --no-recurse-submodules ${[url, ...commits].map(quote).join(' ')}`;
}

function submoduleScript({ path, commit, url }: SubmoduleCheckout): string {
  const checkout = `git -c core.hooksPath=/dev/null checkout -q -f --detach ${quote(commit)}`;
  return `(cd ${quote(`./${path}`)}; ${INIT}; ${fetchCommand(url, [commit])}; ${checkout})`;
}

/** Matches just this path in an ignore file, where a line break cannot be written. */
function patternFor(path: string): string {
  return `/${path.replace(/[[\]*?\\ ]/g, '\\$&').replace(/[\r\n]/g, '?')}`;
}

function quote(text: string): string {
  return `'${text.replaceAll('\0', '').replaceAll("'", String.raw`'\''`)}'`;
}
