// A bundle is a header that names refs, a blank line, and a pack. Only the pack ever reaches git here.
import { missingCommits } from './commits.js';
import { asLines, fieldsOf, type Git, objectId } from './git.js';

export async function importBundle(git: Git, bytes: Uint8Array, head: string): Promise<void> {
  const bundle = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const endOfHeader = bundle.indexOf('\n\n');
  if (!/^# v[23] git bundle\n/.test(bundle.toString('latin1', 0, 16)) || endOfHeader < 0) {
    throw new Error('This is not a git bundle.');
  }
  // --strict refuses the whole pack for one malformed object, `.git` path or link to something absent.
  await git.run(['index-pack', '--stdin', '--strict', '--fix-thin'], { input: bundle.subarray(endOfHeader + 2) });
  if ((await missingCommits(git, [head])).length > 0) throw new Error(`The bundle does not hold the commit ${head}.`);
}

/** `git bundle create` packs only what a ref names, and unpushed commits have none. */
export async function createBundle(git: Git, head: string, excluding: readonly string[]): Promise<Buffer | undefined> {
  const input = asLines([objectId(head), ...excluding.map((id) => `^${objectId(id)}`)]);
  const listed = fieldsOf(await git.text(['rev-list', '--boundary', '--stdin'], { input }), '\n');
  if (listed.length === 0) return undefined;

  const prerequisites = listed.filter((line) => line.startsWith('-'));
  const pack = await git.run(['pack-objects', '--stdout', '--revs', '--thin', '--delta-base-offset', '--quiet'], {
    input: asLines([head, ...prerequisites.map((line) => line.replace('-', '^'))]),
  });
  return Buffer.concat([Buffer.from(asLines(['# v2 git bundle', ...prerequisites, `${head} HEAD`, ''])), pack.stdout]);
}
