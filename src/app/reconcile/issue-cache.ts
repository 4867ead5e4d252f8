// Reading all of a large epic for every event would cost the square of its size. So an issue that no key has named and
// no pass has written to since it was read may come from a cache. It may inform a decision, but no write may rest on it.
import { LRUCache } from 'lru-cache';
import type { Issue, PullRequest, Repository } from '../../core/facts.js';
import { type Ref, repoOf } from '../../core/refs.js';
import type { GitHub } from '../../github/client.js';
import { readIssues } from '../../github/issues.js';
import { readPullRequests } from '../../github/pull-requests.js';
import type { Inbox } from '../../store/inbox.js';

export interface FetchedIssue {
  issue: Issue;
  repository: Repository;
}

interface CachedIssue extends FetchedIssue {
  version: string;
  pullRequests?: { branches: string; found: PullRequest[] };
}

/** Up to this many take one request, with their repository, so there is nothing to save. */
const FEW = 19;

/** Keyed by the client that read it too, since one installation must never be given what only another can see. */
const acrossPasses = new LRUCache<`${string} ${Ref}`, CachedIssue>({ max: 2000, ttl: 10 * 60_000 });

/** Caches each issue for one pass. `invalidate` refetches those that came from the cache across passes. */
export class IssueCache {
  private readonly seen = new Map<Ref, CachedIssue>();
  private readonly fresh = new Set<Ref>();
  private readonly invalidated = new Set<Ref>();

  constructor(
    private readonly github: GitHub,
    /** Without the inbox, which tells when an issue has changed, nothing is kept across passes. */
    private readonly inbox?: Pick<Inbox, 'versions'>,
    /** Changes each issue as it is read. */
    private readonly adapt: (issue: Issue) => Issue = (issue) => issue,
  ) {}

  /** Keyed by the references as asked, without those that are not there. */
  async issues(refs: Ref[]): Promise<Map<Ref, FetchedIssue>> {
    const unseen = refs.filter((ref) => !this.seen.has(ref));
    const invalidated = unseen.filter((ref) => this.invalidated.has(ref));
    // One that this pass has already used is not replaced unasked, or it would count as fresh where it was not.
    const prefetched = prefetchSet(this.cachedIssues(), invalidated).filter((ref) => !this.seen.has(ref));
    if (refs.length > FEW) await this.recall(unseen.filter((ref) => !invalidated.includes(ref)));
    const unread = unseen.filter((ref) => !this.seen.has(ref));
    if (unread.length > 0)
      await this.read([...new Set([...unread, ...prefetched])].slice(0, Math.max(FEW, unread.length)));
    return new Map(
      refs.flatMap((ref) => {
        const fetched = this.seen.get(ref);
        return fetched ? [[ref, fetched]] : [];
      }),
    );
  }

  /** They are cached with their issue, and refetched with it. */
  async pullRequests(branchesByIssue: ReadonlyMap<Ref, string[]>): Promise<Map<Ref, PullRequest[]>> {
    const wanted = [...branchesByIssue].map(([ref, branches]) => {
      const known = this.seen.get(ref);
      return {
        ref,
        branches,
        known,
        kept: known?.pullRequests?.branches === branches.join(' ') ? known.pullRequests.found : undefined,
      };
    });
    const unread = wanted.filter(({ kept }) => !kept);
    const all = await readPullRequests(
      this.github,
      unread.flatMap(({ ref, branches }) => branches.map((branch) => ({ repo: repoOf(ref), branch }))),
    );
    for (const each of unread) {
      each.kept = all.filter(
        ({ ref, headBranch }) => repoOf(ref) === repoOf(each.ref) && each.branches.includes(headBranch),
      );
      if (each.known) each.known.pullRequests = { branches: each.branches.join(' '), found: each.kept };
    }
    return new Map(wanted.map(({ ref, kept = [] }) => [ref, kept]));
  }

  /** From now on, none of them comes from an earlier pass. Returns whether any has yet to be read. */
  invalidate(refs: Ref[]): boolean {
    const unread = refs.filter((ref) => !this.fresh.has(ref));
    for (const ref of unread) {
      this.invalidated.add(ref);
      this.seen.delete(ref);
    }
    return unread.length > 0;
  }

  private keyOf(ref: Ref): `${string} ${Ref}` {
    return `${this.github.id} ${ref}`;
  }

  private cachedIssues(): Issue[] {
    return [...acrossPasses].flatMap(([key, { issue }]) => (key === this.keyOf(issue.ref) ? issue : []));
  }

  private async recall(refs: Ref[]): Promise<void> {
    if (!this.inbox || refs.length === 0) return;
    for (const [ref, version] of await this.inbox.versions(refs)) {
      const known = acrossPasses.get(this.keyOf(ref));
      if (known?.version === version) this.seen.set(ref, known);
    }
  }

  private async read(refs: Ref[]): Promise<void> {
    // Taken before the read, so that a change during it counts as after it.
    const versions = await this.inbox?.versions(refs);
    const { issues, repositories } = await readIssues(this.github, refs);
    for (const ref of refs) {
      acrossPasses.delete(this.keyOf(ref));
      this.seen.delete(ref);
    }
    for (const [asked, issue] of issues) {
      const repository = repositories.get(repoOf(issue.ref));
      if (!repository) throw new Error(`GitHub gave ${issue.ref} without its repository`);
      const fetched = { issue: this.adapt(issue), repository, version: versions?.get(asked) ?? '' };
      this.seen.set(asked, fetched).set(issue.ref, fetched);
      this.fresh.add(issue.ref);
      if (versions && asked === issue.ref) acrossPasses.set(this.keyOf(asked), fetched);
      else acrossPasses.delete(this.keyOf(issue.ref));
    }
  }
}

/** What a pass that reads `refs` is likely to need fresh as well: their parents, those they block, and the blockers. */
function prefetchSet(issues: Issue[], refs: Ref[]): Ref[] {
  const own = issues.filter(({ ref }) => refs.includes(ref));
  const blocked = issues.filter(({ blockedBy }) => blockedBy.some((ref) => refs.includes(ref)));
  return [
    ...own.flatMap(({ parent }) => parent ?? []),
    ...blocked.map(({ ref }) => ref),
    ...[...own, ...blocked].flatMap(({ blockedBy }) => blockedBy),
  ];
}
