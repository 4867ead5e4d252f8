// Repositories that a project depends on, in a form that a package manager can clone through the gateway.
import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { digestOf } from '../core/digest.js';
import {
  type CheckedRemote,
  isCommitId,
  type MirroredRepository,
  type NamedRepository,
  repositoryKey,
} from '../core/package-sources.js';
import { SharedWork } from '../core/shared-work.js';
import { openBare } from './bare.js';
import { missingCommits } from './commits.js';
import { asLines, type Git, objectId } from './git.js';
import type { PublicMirrors } from './submodules.js';

const FETCH = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--prune'];
const BRANCHES_AND_TAGS = ['+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*'];
const views = new SharedWork<MirroredRepository>();

/** Brings a public repository's branches, tags and named commits up to date. */
export async function mirrorDependency(
  mirrors: PublicMirrors,
  repository: NamedRepository,
  { url, addresses }: CheckedRemote,
): Promise<MirroredRepository> {
  // No owner's name starts with a dot, so this is never a submodule's mirror.
  const { git, exclusively } = await mirrors.open(`.dependencies/${digestOf(repositoryKey(repository.url))}`);
  const port = url.port || (url.protocol === 'https:' ? 443 : 80);
  const literals = addresses.map((address) => (address.includes(':') ? `[${address}]` : address));
  const config = {
    // A redirect or a second look-up could lead to a private address.
    'http.followRedirects': 'false',
    ...(!url.hostname.startsWith('[') && { 'http.curloptResolve': `${url.hostname}:${port}:${literals}` }),
    'http.lowSpeedLimit': '1',
    'http.lowSpeedTime': '120',
  };
  await exclusively(async () => {
    await git.run([...FETCH, '--', url.href, ...BRANCHES_AND_TAGS], { config });
    const head = await git.text(['ls-remote', '--symref', '--', url.href, 'HEAD'], { config });
    const [, defaultBranch] = /^ref: (refs\/heads\/\S+)\tHEAD$/m.exec(head) ?? [];
    if (defaultBranch) await git.run(['symbolic-ref', 'HEAD', defaultBranch]);
    // Such as a pull request's commit. If it is gone, only the installer that wants it should fail.
    for (const commit of await missingCommits(git, repository.revisions.filter(isCommitId))) {
      await git.run([...FETCH, '--', url.href, `${commit}:refs/named/${commit}`], { config, okExits: [1, 128] });
    }
  });
  return served(git);
}

/** A repository with a branch at each of these commits of a mirror, since a clone gets only what a ref reaches. */
export function viewOf(mirror: Git, commits: string[]): Promise<MirroredRepository> {
  const directory = join(mirror.directory, 'views', digestOf(commits));
  return views.run(directory, async () => {
    const { git, exclusively } = await openBare(directory);
    const alternates = join(directory, 'objects/info/alternates');
    // Renamed into place, because another sandbox may be cloning this view.
    await writeFile(`${alternates}.new`, '../../../objects\n');
    await rename(`${alternates}.new`, alternates);
    await exclusively(async () => {
      const updates = commits.map((commit) => `update refs/heads/at-${commit} ${objectId(commit)}`);
      await git.run(['update-ref', '--stdin'], { input: asLines(updates) });
      await git.run(['symbolic-ref', 'HEAD', `refs/heads/at-${commits[0]}`]);
    });
    return served(git);
  });
}

function served(git: Git): MirroredRepository {
  return { directory: git.directory, has: async (commit) => (await missingCommits(git, [commit])).length === 0 };
}
