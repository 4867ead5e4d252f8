// Writing to git through the API: trees, commits and branches.
import type { BareRepository, CommitSignature, GitTreeEntry } from '../git/bare-repository.js';
import { refusalOfUpdate } from '../git/guard-hook.js';
import { type Caller, canWrite, forbid, isBot } from './access.js';
import { signatures } from './merges.js';
import { moveBranch } from './pushes.js';
import { unprocessable } from './refusal.js';
import { violation } from './rules.js';
import type { SimulatedRepository } from './types.js';
import type { World } from './world.js';

/** A null `sha` deletes the path. */
export interface TreeChange {
  path: string;
  mode: string;
  type?: string;
  sha?: string | null;
  content?: string;
}

export interface CommitInput {
  message: string;
  tree: string;
  parents: string[];
  author?: Partial<CommitSignature>;
  committer?: Partial<CommitSignature>;
  signature?: string;
}

const TYPES: Record<string, string> = { '040000': 'tree', '160000': 'commit' };

async function isA(type: string, git: BareRepository, oid: string): Promise<boolean> {
  return (await git.object(oid))?.type === type;
}

export async function createTree(
  caller: Caller,
  repository: SimulatedRepository,
  edits: TreeChange[],
  base?: string,
): Promise<string> {
  const { git } = repository;
  if (edits.length === 0) unprocessable('Invalid tree info');
  if (base && !(await git.object(`${base}^{tree}`))) unprocessable('base_tree is not a valid tree oid');
  for (const { path } of edits) {
    if (/(^|\/)(\.{0,2}|\.git)(\/|$)|\0/i.test(path)) unprocessable('tree.path contains a malformed path component');
    if (path.startsWith('.github/workflows/') && !canWrite(caller, repository, 'workflows', 'write')) forbid(caller);
  }
  return git.writeTree(await edited(git, base, edits));
}

async function edited(
  git: BareRepository,
  base: string | undefined,
  edits: TreeChange[],
): Promise<Omit<GitTreeEntry, 'size'>[]> {
  const existing = base ? await git.entries(base) : [];
  const entries = new Map<string, Omit<GitTreeEntry, 'size'>>(existing.map((entry) => [entry.name, entry]));
  const below = new Map<string, TreeChange[]>();
  for (const edit of edits) {
    const [name = '', ...rest] = edit.path.split('/');
    if (rest.length > 0) below.set(name, [...(below.get(name) ?? []), { ...edit, path: rest.join('/') }]);
    else if (edit.sha !== null) entries.set(name, await entryFor(git, edit));
    else if (!entries.delete(name)) unprocessable('GitRPC::BadObjectState');
  }
  for (const [name, inner] of below) {
    const folder = entries.get(name);
    const children = await edited(git, folder?.type === 'tree' ? folder.oid : undefined, inner);
    if (children.length === 0) entries.delete(name);
    else entries.set(name, { name, mode: '040000', type: 'tree', oid: await git.writeTree(children) });
  }
  return [...entries.values()];
}

async function entryFor(
  git: BareRepository,
  { path, mode, sha, content, ...edit }: TreeChange,
): Promise<Omit<GitTreeEntry, 'size'>> {
  const type = TYPES[mode] ?? 'blob';
  if ((sha === undefined) === (content === undefined)) {
    unprocessable('Must supply either tree.sha or tree.content. Request will be rejected if both are present.');
  }
  const oid = sha ?? (await git.writeBlob(Buffer.from(content ?? '')));
  // A submodule's commit is in another repository.
  const exists = type === 'commit' || (await isA(type, git, oid));
  if (!exists || (edit.type ?? type) !== type) unprocessable(`tree.sha ${oid} is not a valid ${edit.type ?? type}`);
  return { name: path, mode, type, oid };
}

/** GitHub signs only for an App, and only if the request leaves authorship to it. */
export async function createCommit(
  world: World,
  caller: Caller,
  { git }: SimulatedRepository,
  input: CommitInput,
): Promise<string> {
  if (!(await isA('tree', git, input.tree))) unprocessable('Tree SHA does not exist');
  for (const parent of input.parents) {
    if (!(await isA('commit', git, parent))) unprocessable('Parent SHA does not exist or is not a commit object');
  }
  const usual = signatures(world, caller.actor);
  const signs = isBot(caller) && !input.author && !input.committer && input.signature === undefined;
  const author = { ...usual.author, ...input.author };
  const committer = signs ? usual.committer : { ...author, ...input.committer };
  const oid = await git.createCommit({ ...input, message: input.message.trimEnd(), author, committer });
  return signs || input.signature ? git.signatures.sign(oid, input.signature) : oid;
}

/** Creates or moves a branch, under the same rules as a push. */
export function setBranch(
  world: World,
  caller: Caller,
  repository: SimulatedRepository,
  branch: string,
  oid: string,
  how: 'create' | 'advance' | 'force',
): Promise<void> {
  const { git } = repository;
  return git.exclusively(async () => {
    const before = repository.branches.get(branch);
    if (!(await git.isBranchName(branch))) unprocessable(`refs/heads/${branch} is not a valid ref name.`);
    if (how === 'create' && before) unprocessable('Reference already exists');
    if (how !== 'create' && !before) unprocessable('Reference does not exist');
    const nests = (other: string): boolean => other.startsWith(`${branch}/`) || branch.startsWith(`${other}/`);
    if ([...repository.branches.keys()].some(nests)) unprocessable('Reference update failed');
    if (!(await isA('commit', git, oid))) unprocessable('Object does not exist');
    if (how === 'advance' && before && !(await git.isAncestor(before, oid)))
      unprocessable('Update is not a fast forward');
    const refusal = await refusalOfUpdate(world, caller, repository, branch, oid);
    if (refusal?.rule) unprocessable(violation(refusal.rule));
    if (refusal) unprocessable(refusal.reason);
    await moveBranch(world, caller, repository, branch, oid);
  });
}
