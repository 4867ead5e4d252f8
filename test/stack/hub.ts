// Branches and pull requests as GitHub keeps them, and what a person can do to them.
import { join } from 'node:path';
import type { PullRequest } from '../../src/core/facts.js';
import { type Files, git, Repository } from '../git/repository.js';

export type Method = 'merge' | 'squash' | 'rebase';
export const METHODS: Method[] = ['merge', 'squash', 'rebase'];

export class Hub {
  readonly repository: Repository;
  readonly tips = new Map<string, string>();
  readonly pullRequests: PullRequest[] = [];
  hasDrafts = true;
  readonly #diffs = new Map<string, string[]>();

  constructor(
    readonly directory: string,
    files: Files,
  ) {
    this.repository = Repository.create(join(directory, 'remote.git'));
    this.move('main', this.repository.commit(undefined, files, 'Begin'));
  }

  tip(branch: string) {
    return this.tips.get(branch)!;
  }

  move(branch: string, commit: string) {
    this.moved(branch, this.repository.setBranch(branch, commit));
    return commit;
  }

  moved(branch: string, commit: string) {
    this.tips.set(branch, commit);
    for (const pullRequest of this.open().filter(({ headBranch }) => headBranch === branch)) {
      if (!this.repository.contains(commit, pullRequest.head)) pullRequest.formerHeads.push(pullRequest.head);
      pullRequest.head = commit;
    }
  }

  open() {
    return this.pullRequests.filter(({ state }) => state === 'open');
  }

  openPullRequest(headBranch: string, baseBranch: string) {
    if (!this.tips.has(headBranch) || !this.tips.has(baseBranch)) throw new Error('No such branch');
    const number = 1000 + this.pullRequests.length;
    this.pullRequests.push({
      ...{ ref: `acme/shop#${number}`, id: `PR_${number}`, url: '', title: '', body: '', comments: [], reviews: [] },
      ...{ state: 'open', draft: this.hasDrafts, inMergeQueue: false, closedWithItsBase: false, failing: false },
      ...{ headBranch, head: this.tip(headBranch), baseBranch, formerHeads: [], formerBaseBranches: [] },
    });
  }

  retarget(pullRequest: PullRequest, branch: string) {
    if (!this.tips.has(branch)) throw new Error(`Cannot retarget to ${branch}, which does not exist`);
    if (this.repository.contains(this.tip(branch), pullRequest.head)) throw new Error(`${branch} has all of it`);
    pullRequest.formerBaseBranches.push(pullRequest.baseBranch);
    pullRequest.baseBranch = branch;
  }

  commit(branch: string, files: Files, message?: string) {
    return this.move(branch, this.repository.commit(this.tip(branch), files, message));
  }

  amend(branch: string, files: Files) {
    const tip = this.tip(branch);
    const edited = this.repository.commit(tip, files);
    const parents = this.repository.git('rev-parse', `${tip}^@`).split('\n');
    const message = this.repository.git('log', '-1', '--format=%B', tip);
    return this.move(branch, this.#commitTree(`${edited}^{tree}`, parents, message));
  }

  /** Answers false when there is a conflict, or nothing to bring in. */
  updateBranch({ head, headBranch, baseBranch }: PullRequest) {
    const base = this.tip(baseBranch);
    const tree = this.repository.contains(head, base) ? undefined : this.#mergedTree(head, base);
    if (tree) this.move(headBranch, this.#commitTree(tree, [head, base], `Merge ${baseBranch} into ${headBranch}`));
    return tree !== undefined;
  }

  /** Answers false when there is a conflict. */
  merge(pullRequest: PullRequest, method: Method) {
    const { head, baseBranch, ref } = pullRequest;
    const base = this.tip(baseBranch);
    const tree = this.#mergedTree(base, head);
    if (!tree) return false;
    const parents = method === 'merge' ? [base, head] : [base];
    const result =
      method === 'rebase' ? this.#rebase(base, head, tree) : this.#commitTree(tree, parents, `Merge ${ref}`);
    if (!result) return false;
    Object.assign(pullRequest, { state: 'merged', mergeCommit: this.move(baseBranch, result) });
    return true;
  }

  /** As through the API, which closes the pull requests from it and into it. */
  deleteBranch(branch: string) {
    this.repository.git('update-ref', '-d', `refs/heads/${branch}`);
    this.tips.delete(branch);
    for (const pullRequest of this.open()) {
      if (pullRequest.headBranch === branch) pullRequest.state = 'closed';
      if (pullRequest.baseBranch === branch) Object.assign(pullRequest, { state: 'closed', closedWithItsBase: true });
    }
  }

  /** The added and removed lines of the "Files changed" tab, sorted. */
  diff({ baseBranch, head }: PullRequest) {
    const range = `${this.tip(baseBranch)}...${head}`;
    if (!this.#diffs.has(range)) {
      const lines = this.repository.git('diff', '--no-renames', '--unified=0', range).split('\n');
      this.#diffs.set(range, lines.filter((line) => /^[+-](?![+-]{2} )/.test(line)).sort());
    }
    return this.#diffs.get(range)!;
  }

  #mergedTree(ours: string, theirs: string) {
    try {
      return this.repository.git('merge-tree', '--write-tree', ours, theirs);
    } catch {
      return undefined;
    }
  }

  #commitTree(tree: string, parents: string[], message: string) {
    return this.repository.git('commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent]), '-m', message);
  }

  /** GitHub refuses a rebase that would not give the tree that a merge does. */
  #rebase(base: string, head: string, tree: string) {
    const checkout = join(this.directory, 'checkout');
    this.repository.git('worktree', 'add', '--quiet', '--detach', checkout, head);
    try {
      git(checkout, ['rebase', '--quiet', '--no-ff', base], undefined, 1_800_000_000);
      const [commit, rebasedTree] = git(checkout, ['rev-parse', 'HEAD', 'HEAD^{tree}']).split('\n');
      return rebasedTree === tree ? commit : undefined;
    } catch {
      return undefined;
    } finally {
      this.repository.git('worktree', 'remove', '--force', checkout);
    }
  }
}
