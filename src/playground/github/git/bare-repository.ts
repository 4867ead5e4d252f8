import pLimit from 'p-limit';
import { type RunGitOptions, runGit } from './run-git.js';
import { Signatures } from './signatures.js';

export interface CommitSignature {
  name: string;
  email: string;
  date: string;
}

export interface CommitDetails {
  oid: string;
  tree: string;
  parents: string[];
  author: CommitSignature;
  committer: CommitSignature;
  message: string;
}

export interface ComparedFile {
  path: string;
  previousPath: string | undefined;
  status: 'added' | 'removed' | 'modified' | 'renamed';
  oid: string;
  additions: number;
  deletions: number;
  patch: string | undefined;
}

export interface DiffSummary {
  /** Oldest first. */
  commits: CommitDetails[];
  files: ComparedFile[];
}

export interface GitObject {
  oid: string;
  type: string;
  content: Buffer;
}

export interface GitTreeEntry {
  mode: string;
  type: string;
  oid: string;
  size: number;
  name: string;
}

const STATUSES: Record<string, ComparedFile['status']> = { A: 'added', D: 'removed', R: 'renamed' };
const LOG_FORMAT = '--format=%H%n%T%n%P%n%an%n%ae%n%aI%n%cn%n%ce%n%cI%n%B';

/** Git's plumbing, on one repository on disk. */
export class BareRepository {
  /** Whatever moves a ref, or acts on where the refs are, takes its turn here. */
  readonly exclusively = pLimit(1);
  readonly signatures: Signatures;

  constructor(readonly directory: string) {
    this.signatures = new Signatures(directory);
  }

  async init(): Promise<void> {
    await this.#text(['init', '--bare', '--template=', '--initial-branch=main']);
  }

  async setHead(branch: string): Promise<void> {
    await this.#text(['symbolic-ref', 'HEAD', `refs/heads/${branch}`]);
  }

  async branches(): Promise<Map<string, string>> {
    const listing = await this.#text(['for-each-ref', '--format=%(objectname)%(refname:lstrip=2)', 'refs/heads']);
    return new Map(split(listing, '\n').map((line) => [line.slice(40), line.slice(0, 40)]));
  }

  async isBranchName(name: string): Promise<boolean> {
    if (name.includes('\0')) return false;
    return (await runGit(this.directory, ['check-ref-format', `refs/heads/${name}`], { tolerate: [1] })).ok;
  }

  /** Without a commit, deletes the ref. */
  async setRef(ref: string, oid: string | undefined): Promise<void> {
    await this.#text(oid ? ['update-ref', ref, oid] : ['update-ref', '-d', ref]);
  }

  async object(expression: string): Promise<GitObject | undefined> {
    // A bare repository has no directory for a relative path to start from.
    if (/[\n\0]|:\.\.?\//.test(expression)) return undefined;
    const { output } = await runGit(this.directory, ['cat-file', '--batch'], { input: `${expression}\n` });
    const end = output.indexOf('\n');
    const [, oid, type] = /^([0-9a-f]{40}) (\w+) \d+$/.exec(output.toString('utf8', 0, end)) ?? [];
    return oid && type ? { oid, type, content: output.subarray(end + 1, -1) } : undefined;
  }

  /** With `recursive`, each name is a path, and directories are listed too. */
  async entries(tree: string, recursive = false): Promise<GitTreeEntry[]> {
    return split(await this.#text(['ls-tree', '-z', '--long', ...(recursive ? ['-r', '-t'] : []), tree]), '\0').map(
      (line) => {
        const tab = line.indexOf('\t');
        const [mode = '', type = '', oid = '', size] = line.slice(0, tab).split(/ +/);
        return { mode, type, oid, size: Number(size) || 0, name: line.slice(tab + 1) };
      },
    );
  }

  /** Oldest first. */
  async log(...revisions: string[]): Promise<CommitDetails[]> {
    const log = await this.#text(['log', '-z', '--reverse', '--topo-order', LOG_FORMAT, ...revisions, '--']);
    return split(log, '\0').map(parseCommit);
  }

  async commit(oid: string): Promise<CommitDetails> {
    return parseCommit(await this.#text(['log', '-1', LOG_FORMAT, oid, '--']));
  }

  async mergeBase(one: string, other: string): Promise<string | undefined> {
    return (await this.#text(['merge-base', one, other], { tolerate: [1] })).trim() || undefined;
  }

  async isAncestor(ancestor: string, descendant: string): Promise<boolean> {
    return ancestor === descendant || (await this.mergeBase(ancestor, descendant)) === ancestor;
  }

  /** What `head` adds since it left `base`. Unrelated histories have no diff. */
  diff(base: string, head: string, ...options: string[]): Promise<string> {
    return this.#text(['diff', '--find-renames', ...options, `${base}...${head}`, '--'], { tolerate: [128] });
  }

  async summarize(base: string, head: string): Promise<DiffSummary> {
    const [commits, diff] = await Promise.all([
      this.log(`${base}..${head}`),
      this.diff(base, head, '--raw', '--no-abbrev', '-z', '--patch'),
    ]);
    return { commits, files: parseDiff(diff) };
  }

  /** The merged tree, or nothing if there is a conflict. */
  async mergeTrees(ours: string, theirs: string): Promise<string | undefined> {
    const args = ['merge-tree', '--write-tree', '--allow-unrelated-histories', ours, theirs];
    const { ok, output } = await runGit(this.directory, args, { tolerate: [1] });
    return ok ? output.toString().trim() : undefined;
  }

  async writeBlob(content: Buffer): Promise<string> {
    return (await this.#text(['hash-object', '-w', '--stdin'], { input: content })).trim();
  }

  async writeTree(entries: Omit<GitTreeEntry, 'size'>[]): Promise<string> {
    const input = entries.map(({ mode, type, oid, name }) => `${mode} ${type} ${oid}\t${name}\0`).join('');
    return (await this.#text(['mktree', '-z'], { input })).trim();
  }

  async createCommit({ tree, parents, message, author, committer }: Omit<CommitDetails, 'oid'>): Promise<string> {
    const args = ['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent])];
    const env = { ...identity('AUTHOR', author), ...identity('COMMITTER', committer) };
    return (await this.#text(args, { input: `${message}\n`, env })).trim();
  }

  async #text(args: string[], options?: RunGitOptions): Promise<string> {
    return (await runGit(this.directory, args, options)).output.toString();
  }
}

function split(text: string, separator: string): string[] {
  return text.split(separator).filter(Boolean);
}

function identity(role: string, { name, email, date }: CommitSignature): Record<string, string> {
  return { [`GIT_${role}_NAME`]: name, [`GIT_${role}_EMAIL`]: email, [`GIT_${role}_DATE`]: date };
}

function parseCommit(record: string): CommitDetails {
  const [oid = '', tree = '', parents = '', ...rest] = record.split('\n');
  const signature = ([name = '', email = '', date = '']: string[]): CommitSignature => ({ name, email, date });
  return {
    oid,
    tree,
    parents: split(parents, ' '),
    author: signature(rest),
    committer: signature(rest.slice(3)),
    message: rest.slice(6).join('\n').trimEnd(),
  };
}

/** Reads `git diff --raw -z --patch`: a record per file, an empty record, and then the patches in the same order. */
function parseDiff(output: string): ComparedFile[] {
  const records = output.split('\0');
  const patches = (records.at(-1) ?? '').split(/^diff --git /m).slice(1);
  const files: ComparedFile[] = [];
  while (records[0]?.startsWith(':')) {
    const [, , before = '', after = '', [letter = ''] = ''] = (records.shift() ?? '').split(' ');
    const previousPath = letter === 'R' ? records.shift() : undefined;
    // A change of type, as from a file to a link, is printed as a removal and an addition.
    const hunks = patches.splice(0, letter === 'T' ? 2 : 1).flatMap((text) => /(?<=\n)@@ .*/s.exec(text) ?? []);
    const patch = hunks.join('').replace(/\n$/, '');
    const count = (sign: string): number => patch.split('\n').filter((line) => line.startsWith(sign)).length;
    files.push({
      path: records.shift() ?? '',
      previousPath,
      status: STATUSES[letter] ?? 'modified',
      oid: letter === 'D' ? before : after,
      additions: count('+'),
      deletions: count('-'),
      patch: patch || undefined,
    });
  }
  return files;
}
