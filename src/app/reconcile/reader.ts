// Reading all of a large epic for every event would cost the square of its size. So an issue that nothing has pointed
// at or written to since it was read may come from memory. It may inform a decision, but never a write of its own:
// `reconcile` has it read again first.
import { LRUCache } from 'lru-cache';
import type { Issue, PullRequest, Repository } from '../../core/facts.js';
import { type Ref, repoOf } from '../../core/refs.js';
import type { GitHub } from '../../github/client.js';
import { readIssues } from '../../github/issues.js';
import { readPullRequests } from '../../github/pull-requests.js';
import type { Inbox } from '../../store/inbox.js';

export interface Sighting {
  issue: Issue;
  repository: Repository;
}

interface Remembered extends Sighting {
  version: string;
  pullRequests?: { branches: string; found: PullRequest[] };
}

/** Up to this many take one request, with their repository, so there is nothing to save. */
const FEW = 19;

const memory = new LRUCache<Ref, Remembered>({ max: 2000, ttl: 10 * 60_000 });

/** One pass's reads. */
export class Reader {
  private readonly fresh = new Set<Ref>();
  private readonly doubted = new Set<Ref>();

  constructor(
    private readonly github: GitHub,
    private readonly inbox: Inbox,
  ) {}

  /** Keyed by the references as asked, without those that are not there. */
  async issues(refs: Ref[]): Promise<Map<Ref, Sighting>> {
    const versions = await this.inbox.versions(refs);
    const sightings = new Map<Ref, Sighting>();
    for (const ref of refs) {
      const known = memory.get(ref);
      const willDo = this.fresh.has(ref) || (refs.length > FEW && !this.doubted.has(ref));
      if (known && known.version === versions.get(ref) && willDo) sightings.set(ref, known);
    }
    const unread = refs.filter((ref) => !sightings.has(ref));
    if (unread.length === 0) return sightings;

    const spare = nextOfKin(unread).filter((ref) => !this.fresh.has(ref));
    const read = await this.read([...unread, ...spare.slice(0, Math.max(0, FEW - unread.length))]);
    return new Map([...sightings, ...[...read].filter(([ref]) => refs.includes(ref))]);
  }

  /** They are remembered with their issue, and forgotten with it. */
  async pullRequests(branchesByIssue: ReadonlyMap<Ref, string[]>): Promise<Map<Ref, PullRequest[]>> {
    const wanted = [...branchesByIssue].map(([ref, branches]) => {
      const known = memory.get(ref);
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

  /** From now on, none of them comes from memory. Answers whether any has yet to be read. */
  doubt(refs: Ref[]): boolean {
    for (const ref of refs) this.doubted.add(ref);
    return refs.some((ref) => !this.fresh.has(ref));
  }

  private async read(refs: Ref[]): Promise<Map<Ref, Sighting>> {
    // Taken before the read, so that a change during it counts as after it.
    const versions = await this.inbox.versions(refs);
    const { issues, repositories } = await readIssues(this.github, refs);
    const sightings = new Map<Ref, Sighting>();
    for (const ref of refs) memory.delete(ref);
    for (const [asked, issue] of issues) {
      const repository = repositories.get(repoOf(issue.ref));
      if (!repository) throw new Error(`GitHub gave ${issue.ref} without its repository`);
      sightings.set(asked, { issue, repository });
      this.fresh.add(issue.ref);
      if (asked === issue.ref) memory.set(asked, { issue, repository, version: versions.get(asked) ?? '' });
      else memory.delete(issue.ref);
    }
    return sightings;
  }
}

/** What a pass that reads `refs` is likely to need fresh as well: their parents, those they block, and the blockers. */
function nextOfKin(refs: Ref[]): Ref[] {
  const issues = [...memory.values()].map(({ issue }) => issue);
  const own = issues.filter(({ ref }) => refs.includes(ref));
  const blocked = issues.filter(({ blockedBy }) => blockedBy.some((ref) => refs.includes(ref)));
  const kin = [
    ...own.flatMap(({ parent }) => parent ?? []),
    ...blocked.map(({ ref }) => ref),
    ...[...own, ...blocked].flatMap(({ blockedBy }) => blockedBy),
  ];
  return [...new Set(kin)].filter((ref) => !refs.includes(ref));
}
