// Reads and writes commit objects.
import type { Change } from '../core/run.js';
import { asLines, fieldsOf, type Git, objectId } from './git.js';

export interface Identity {
  name: string;
  email: string;
}

export interface Signature extends Identity {
  /** As git stores it: `1700000000 +0100`. */
  date: string;
}

export interface Commit {
  id: string;
  tree: string;
  parents: string[];
  author: Signature;
  committer: Signature;
  message: string;
}

const FORMAT = ['%H', '%T', '%P', '%an', '%ae', '%ad', '%cn', '%ce', '%cd', '%B'].join('%n');
const LOG = ['log', '-z', '--date=raw', `--format=${FORMAT}`, '--stdin'];

/** Returns the commits that `heads` reach and `excluding` do not, parents first. */
export async function walk(git: Git, heads: readonly string[], excluding: readonly string[]): Promise<Commit[]> {
  if (heads.length === 0) return [];
  const input = asLines([...heads.map(objectId), ...excluding.map((id) => `^${objectId(id)}`)]);
  return fieldsOf(await git.cached([...LOG, '--topo-order', '--reverse'], { input }), '\0').map(parseCommit);
}

export function commitsOf(git: Git, change: Change): Promise<Commit[]> {
  return walk(git, [change.head], [change.base]);
}

export async function readCommits(git: Git, ids: readonly string[]): Promise<Commit[]> {
  const input = asLines(ids.map(objectId));
  return fieldsOf(await git.cached([...LOG, '--no-walk'], { input }), '\0').map(parseCommit);
}

export async function readCommit(git: Git, id: string): Promise<Commit> {
  const [commit] = await readCommits(git, [id]);
  if (!commit) throw new Error(`${id} is not a commit.`);
  return commit;
}

/** Returns the `ids` that are not commits in this repository. */
export async function missingCommits(git: Git, ids: readonly string[]): Promise<string[]> {
  const unknown = ids.filter((id) => !git.knownCommits.has(id));
  if (unknown.length === 0) return [];
  const input = asLines(unknown.map(objectId));
  const types = fieldsOf(await git.text(['cat-file', '--batch-check=%(objecttype)'], { input }), '\n');
  for (const id of unknown.filter((_, index) => types[index] === 'commit')) git.knownCommits.set(id, true);
  return unknown.filter((_, index) => types[index] !== 'commit');
}

/** Nothing comes from the clock, so the same contents give the same id on any machine. */
export async function writeCommit(git: Git, contents: Omit<Commit, 'id'>): Promise<Commit> {
  const headers = [
    `tree ${contents.tree}`,
    ...contents.parents.map((parent) => `parent ${parent}`),
    `author ${signatureLine(contents.author)}`,
    `committer ${signatureLine(contents.committer)}`,
  ];
  const message = contents.message.replaceAll('\0', '').replace(/(?<!\n)$/, '\n');
  const input = `${asLines(headers)}\n${message}`;
  const id = await git.cached(['hash-object', '-t', 'commit', '-w', '--stdin'], { input });
  git.knownCommits.set(id, true);
  return { ...contents, message, id };
}

/** Armature as author and committer, with the date of the commit `like`. */
export function signedBy(identity: Identity, like: Commit): Pick<Commit, 'author' | 'committer'> {
  const signature = { ...identity, date: like.committer.date };
  return { author: signature, committer: signature };
}

function signatureLine({ name, email, date }: Signature): string {
  return `${name} <${email}> ${date || '0 +0000'}`;
}

function parseCommit(record: string): Commit {
  const [id = '', tree = '', parents = '', ...rest] = record.split('\n');
  const signature = ([name = '', email = '', date = '']: string[]): Signature => ({ name, email, date });
  return {
    id,
    tree,
    parents: fieldsOf(parents, ' '),
    author: signature(rest.slice(0, 3)),
    committer: signature(rest.slice(3, 6)),
    message: rest.slice(6).join('\n'),
  };
}

/** Identifies a commit across replays, whether by Armature or by GitHub's rebase. */
export function commitFingerprint({ author, message }: Commit): string {
  return JSON.stringify([author.email, author.date, message.trim()]);
}
