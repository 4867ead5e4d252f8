// Nothing from before a repository joined the installation is a command. GitHub says when that was only in a webhook,
// which can be lost, as can the Redis that noted it. So for a repository with no such note, the time is estimated.
import type { Installation } from '../core/facts.js';
import { type RepoName, splitRepo } from '../core/refs.js';
import type { Watermarks } from '../store/watermarks.js';

/** Covers a difference between this machine's clock and GitHub's, and a listing that lags. */
const SLACK_MS = 60_000;

/**
 * Without a note, it joined after the last listing that lacked it, and by the installation's last change. The later of the two is
 * taken, since a command that is missed can be given again and money that is spent cannot be had back.
 */
export async function commandsCountFrom(
  watermarks: Watermarks,
  installation: Installation,
  repo: RepoName,
): Promise<string> {
  const [added, listed] = await Promise.all([
    watermarks.read('added', repo),
    watermarks.read('listed', installation.owner),
  ]);
  const estimate = Math.max(Date.parse(installation.updatedAt), listed ? Date.parse(listed) - SLACK_MS : 0);
  return new Date(Math.max(Date.parse(installation.createdAt), added ? Date.parse(added) : estimate)).toISOString();
}

/** Takes in all of an installation's repositories. One that has left is forgotten, so that it can join again. */
export async function noteListing(
  watermarks: Watermarks,
  installation: Installation,
  repos: RepoName[],
): Promise<void> {
  const listed = new Set(repos);
  const known = new Set(await watermarks.repositoriesWith('added'));
  const left = [...known].filter((repo) => splitRepo(repo).owner === installation.owner && !listed.has(repo));
  await Promise.all([
    ...left.map((repo) => watermarks.delete('added', repo)),
    ...repos
      .filter((repo) => !known.has(repo))
      .map(async (repo) =>
        watermarks.set('added', repo, new Date(await commandsCountFrom(watermarks, installation, repo))),
      ),
  ]);
  await watermarks.set('listed', installation.owner, new Date(Date.now()));
}
