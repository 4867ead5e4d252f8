import type { Subject } from '../../../core/reconcile/state.js';
import type { Push } from '../../../core/stack-layout.js';
import { type Commit, type Identity, walk } from '../../../git/commits.js';
import { editsOf } from '../../../git/contents.js';
import type { Mirror } from '../../../git/mirror.js';
import { requiresSignatures } from '../../../github/branches.js';
import { createSignedCommit } from '../../../github/signing.js';
import type { Pass } from '../pass.js';

export async function push(pass: Pass, { repository, trunk, settings }: Subject, pushes: Push[]): Promise<void> {
  const mirror = await pass.commits.mirrorWith(repository, []);
  const branches = [trunk?.name, pushes[0]?.branch].flatMap((name) => name ?? []);
  const rules = settings.sign
    ? [true]
    : await Promise.all(branches.map((name) => requiresSignatures(pass.github, pass.repo, name)));
  await mirror.push(trunk && rules.includes(true) ? await signed(pass, mirror, trunk.name, pushes) : pushes);
}

/** The same pushes, with each commit that GitHub does not have yet made again through its API, tree for tree. */
async function signed({ github, repo }: Pass, mirror: Mirror, trunk: string, pushes: Push[]): Promise<Push[]> {
  const [tips, identity] = await Promise.all([mirror.fetch(trunk), mirror.identity()]);
  const twins = new Map<string, string>();
  const twinOf = (id: string): string => twins.get(id) ?? id;
  const heads = pushes.map(({ to }) => to);
  for (const commit of await walk(mirror.git, heads, [tips.defaultTip, ...tips.branches.values()])) {
    const [base = ''] = commit.parents;
    const twin = await createSignedCommit(github, repo, {
      message: creditedMessage(commit, identity),
      parents: commit.parents.map(twinOf),
      tree: commit.tree,
      baseTree: await mirror.treeOf(base),
      edits: await editsOf(mirror.git, { base, head: commit.id }),
    });
    twins.set(commit.id, twin);
  }
  const signedPushes = pushes.map((each) => ({ ...each, to: twinOf(each.to) }));
  await mirror.fetchCommits(signedPushes.map(({ to }) => to));
  return signedPushes;
}

/** The App becomes the author, so a person whose commit was replayed is named in its message. */
function creditedMessage({ message, author }: Commit, identity: Identity): string {
  return author.name === identity.name
    ? message
    : `${message.trimEnd()}\n\nCo-authored-by: ${author.name} <${author.email}>\n`;
}
