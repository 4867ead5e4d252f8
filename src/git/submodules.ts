// Finds and fetches a commit's submodules, so that the gateway can serve them to a sandbox.
import { posix } from 'node:path';
import { digestOf } from '../core/digest.js';
import type { RepoName } from '../core/refs.js';
import { BareRepositories } from './bare.js';
import { missingCommits } from './commits.js';
import { GITLINK, listEntries, readFile } from './contents.js';
import { fieldsOf, type Git, objectId } from './git.js';

export interface Source {
  name: RepoName;
  cloneUrl: string;
}

export interface Submodule {
  path: string;
  commit: string;
  /** Missing unless it is a repository on the same GitHub as its parent. */
  source: Source | undefined;
}

/** Returns the gitlinks of `commit`, with the URLs that the `.gitmodules` of `declaredIn` gives them. */
export async function submodulesOf(git: Git, parent: Source, commit: string, declaredIn: string): Promise<Submodule[]> {
  const links = (await listEntries(git, commit)).filter(({ mode }) => mode === GITLINK);
  if (links.length === 0) return [];
  const blob = `${objectId(declaredIn)}:.gitmodules`;
  const listing = await git.text(['config', '--blob', blob, '--no-includes', '-z', '--list'], { okExits: [1, 128] });
  const values = new Map(fieldsOf(listing, '\0').map((entry) => [entry.split('\n')[0] ?? '', entry.split('\n')[1]]));
  return links.map(({ path, id }) => {
    const [key] = [...values].find(([name, value]) => name.endsWith('.path') && value === path) ?? [];
    const url = key && values.get(key.replace(/path$/, 'url'));
    return { path, commit: id, source: url ? sourceOf(url, parent) : undefined };
  });
}

/** Only the name is taken from `url`, so a repository cannot send the worker to another host. */
export function sourceOf(url: string, parent: Source): Source | undefined {
  const at = parent.cloneUrl.toLowerCase().lastIndexOf(parent.name.toLowerCase());
  if (at < 0) return undefined;
  const [, host, path = ''] = /^(?:\w+:\/\/)?(?:[^@/]+@)?([^:/]+)(?::\d+(?=\/))?[:/](.*)$/.exec(url) ?? [];
  const isRelative = /^\.\.?\//.test(url);
  if (!isRelative && host?.toLowerCase() !== URL.parse(parent.cloneUrl)?.hostname) return undefined;
  const whole = posix.join('/', isRelative ? `${parent.name}/${url}` : path).replace(/(\.git)?\/*$/, '');
  const [, owner, repository] = /\/([\w-]+)\/([\w.-]+)$/.exec(whole) ?? [];
  if (!owner || !repository) return undefined;
  const name: RepoName = `${owner}/${repository}`;
  return { name, cloneUrl: `${parent.cloneUrl.slice(0, at)}${name}.git` };
}

/** Fetched with no token and kept apart from the other mirrors, so all that they hold is public. */
export class PublicMirrors extends BareRepositories {
  /** Rejects when the repository is private, or lacks the commit. */
  async with({ name, cloneUrl }: Source, commit: string): Promise<Git> {
    const { git, exclusively } = await this.open(name);
    await exclusively(async () => {
      if ((await missingCommits(git, [commit])).length === 0) return;
      // Keeping a ref lets the next fetch download only what is new.
      await git.run(['fetch', '--quiet', '--no-tags', '--', cloneUrl, `+${objectId(commit)}:refs/heads/latest`]);
    });
    return git;
  }

  /** Fetches just that branch, tag or commit, without its history. Rejects like `with`. */
  async fileAt({ name, cloneUrl }: Source, ref: string, path: string): Promise<string | undefined> {
    // A shallow copy could not serve a submodule, so it is kept apart.
    const { git, exclusively } = await this.open(`.shallow/${digestOf(name)}`);
    return exclusively(async () => {
      await git.run(['fetch', '--quiet', '--no-tags', '--depth=1', '--', cloneUrl, `+${ref}:refs/latest`]);
      return readFile(git, (await git.text(['rev-parse', 'refs/latest^{commit}'])).trim(), path);
    });
  }
}
