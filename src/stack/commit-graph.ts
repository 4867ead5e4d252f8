// The commits that one pass needs, read at once, so that most queries start no git process.
import { type Commit, type Identity, readCommit, readCommits, walk, writeCommit } from '../git/commits.js';
import type { Git } from '../git/git.js';
import type { Mirror } from '../git/mirror.js';

export class CommitGraph {
  readonly #known: Map<string, Commit>;
  /** The commits that the default branch does not have. */
  readonly #unlanded: Set<string>;

  private constructor(
    readonly git: Git,
    readonly identity: Identity,
    readonly defaultTip: string,
    landed: Commit[],
    unlanded: Commit[],
  ) {
    this.#known = new Map([...landed, ...unlanded].map((commit) => [commit.id, commit]));
    this.#unlanded = new Set(unlanded.map(({ id }) => id));
  }

  /** GitHub may have collected a commit that a force-push replaced. Such a commit is left out, and reaches nothing. */
  static async load(mirror: Mirror, defaultTip: string, ids: readonly string[]): Promise<CommitGraph> {
    const gone = new Set(await mirror.fetchIfServed(ids));
    const present = [...new Set([defaultTip, ...ids])].filter((id) => !gone.has(id));
    const [identity, unlanded] = await Promise.all([mirror.identity(), walk(mirror.git, present, [defaultTip])]);
    // These change far less often than the others, so reading them mostly hits the cache.
    const landed = present.filter((id) => !unlanded.some((commit) => commit.id === id));
    return new CommitGraph(mirror.git, identity, defaultTip, await readCommits(mirror.git, landed), unlanded);
  }

  find(id: string | undefined): Commit | undefined {
    return id === undefined ? undefined : this.#known.get(id);
  }

  async read(id: string): Promise<Commit> {
    return this.find(id) ?? readCommit(this.git, id);
  }

  async write(contents: Omit<Commit, 'id'>): Promise<Commit> {
    const commit = await writeCommit(this.git, contents);
    this.#known.set(commit.id, commit);
    this.#unlanded.add(commit.id);
    return commit;
  }

  isLanded(id: string | undefined): boolean {
    return id !== undefined && this.#known.has(id) && !this.#unlanded.has(id);
  }

  /** Returns the commits that `head` reaches, and neither `excluding` nor the default branch does. Parents come first. */
  between(excluding: readonly (string | undefined)[], head: string): Commit[] {
    const seen = new Set<string>();
    for (const id of excluding) if (id) this.#visit(id, seen);
    return this.#visit(head, seen);
  }

  async contains(head: string, id: string): Promise<boolean> {
    if (head === id) return true;
    const commits = this.between([], head);
    if (this.#unlanded.has(id)) return commits.some((commit) => commit.id === id);

    for (const parent of this.#unlanded.has(head) ? boundaryParents(commits) : [head]) {
      if (parent === id || parent === this.defaultTip) return true;
      if ((await this.git.cached(['rev-list', '--max-count=1', id, `^${parent}`])) === '') return true;
    }
    return false;
  }

  /** The commits that `commits` build on, leaving out any that sits between them. */
  basesOf(commits: readonly Commit[]): string[] {
    return boundaryParents(commits).filter(
      (parent) => !this.between([], parent).some(({ id }) => id === commits[0]?.id),
    );
  }

  /** Returns the newest of `basesOf`. */
  async baseOf(commits: readonly Commit[]): Promise<string> {
    const [first = this.defaultTip, ...others] = this.basesOf(commits);
    let base = first;
    for (const parent of others) if (!(await this.contains(base, parent))) base = parent;
    return base;
  }

  #visit(head: string, seen: Set<string>): Commit[] {
    const found: Commit[] = [];
    const stack: (string | Commit)[] = [head];
    for (let next = stack.pop(); next; next = stack.pop()) {
      if (typeof next !== 'string') found.push(next);
      else if (this.#unlanded.has(next) && !seen.has(next)) {
        seen.add(next);
        const commit = this.find(next);
        if (commit) stack.push(commit, ...commit.parents.toReversed());
      }
    }
    return found;
  }
}

/** The parents of `commits` that are not among them. */
export function boundaryParents(commits: readonly Commit[]): string[] {
  const ids = new Set(commits.map(({ id }) => id));
  return [...new Set(commits.flatMap(({ parents }) => parents))].filter((id) => !ids.has(id));
}
