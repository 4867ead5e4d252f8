// Nothing from before a repository joined the installation is an order. GitHub says when that was only in a webhook,
// which can be lost, as can the Redis that noted it. So a repository with no such note gets one when it is first seen.
import type { Installation } from '../core/facts.js';
import { type RepoName, splitRepo } from '../core/refs.js';
import type { Watermarks } from '../store/watermarks.js';

/** Covers a difference between this machine's clock and GitHub's, and a listing that lags. */
const SLACK_MS = 60_000;

/**
 * It joined after the last listing that lacked it, and by the installation's last change. The later of the two is
 * taken, since an order that is missed can be given again and money that is spent cannot be had back.
 */
export async function noteJoined(watermarks: Watermarks, installation: Installation, repo: RepoName): Promise<void> {
  if (await watermarks.read('added', repo)) return;
  const listed = await watermarks.read('listed', installation.owner);
  const joinedAt = Math.max(Date.parse(installation.updatedAt), listed ? Date.parse(listed) - SLACK_MS : 0);
  await watermarks.set('added', repo, new Date(joinedAt));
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
    ...repos.filter((repo) => !known.has(repo)).map((repo) => noteJoined(watermarks, installation, repo)),
  ]);
  await watermarks.set('listed', installation.owner, new Date(Date.now()));
}
