// What filing a spec and filing a plan share. Nothing is remembered between runs: markers on GitHub say what is there.
import { messageOf, NeedsPerson, TryLater } from '../../core/errors.js';
import type { Board } from '../../core/facts.js';
import type { Continuation } from '../../core/plans/continuation.js';
import type { Ref, RepoName } from '../../core/refs.js';
import type { Columns } from '../../core/settings/columns.js';
import { ensureCard, moveCard } from '../../github/boards.js';
import type { GitHub } from '../../github/client.js';
import { ensureComment } from '../../github/comments.js';
import { ensureIssue, type NewIssue, type OwnIssue, readOwnIssues } from '../../github/filing.js';
import { readIssues } from '../../github/issues.js';

export interface FilingTarget {
  github: GitHub;
  board?: (Board & { columns: Columns }) | undefined;
}

export class Filing {
  private readonly known = new Map<RepoName, OwnIssue[]>();
  private readonly landed: Ref[] = [];
  private doing = 'looking for what is filed already';

  constructor(private readonly place: FilingTarget) {}

  /** A failure stays of its kind, and says how far the filing got. */
  async run<Result>(file: () => Promise<Result>): Promise<Result> {
    try {
      return await file();
    } catch (error) {
      const landed =
        this.landed.length > 0 ? `Filed so far: ${this.landed.join(', ')}.` : 'No issue is known to be filed.';
      const message = `Filing stopped while ${this.doing}. ${messageOf(error)}\n\n${landed} Running it again completes the rest, with no duplicate.`;
      if (error instanceof TryLater) throw new TryLater(message, error.waitMs);
      throw error instanceof NeedsPerson ? new NeedsPerson(message) : new Error(message, { cause: error });
    }
  }

  step<Result>(doing: string, act: (github: GitHub) => Promise<Result>): Promise<Result> {
    this.doing = doing;
    return act(this.place.github);
  }

  /** As they were when first asked for. */
  async ownIssues(repo: RepoName): Promise<OwnIssue[]> {
    const issues = this.known.get(repo) ?? (await readOwnIssues(this.place.github, repo));
    this.known.set(repo, issues);
    return issues;
  }

  async issue(repo: RepoName, draft: NewIssue): Promise<OwnIssue & { created: boolean }> {
    const issue = await this.step(`opening an issue in ${repo}`, async (github) =>
      ensureIssue(github, repo, draft, await this.ownIssues(repo)),
    );
    this.landed.push(issue.ref);
    return issue;
  }

  async continueIn(ref: Ref, comments: Continuation[]): Promise<void> {
    if (comments.length === 0) return;
    await this.step(`continuing ${ref} in comments`, async (github) => {
      const timeline = (await readIssues(github, [ref])).issues.get(ref)?.timeline;
      if (!timeline) throw new Error(`GitHub does not show ${ref}.`);
      const posted = timeline.flatMap((it) => (it.kind === 'comment' && it.by.kind === 'armature' ? it.body : []));
      for (const { marker, body } of comments)
        if (!posted.some((text) => text.startsWith(marker))) await ensureComment(github, ref, marker, body);
    });
  }

  /** A card that has moved on stays where it is. Todo does not count, since a board may put every new card there. */
  async card({ ref, id, open }: OwnIssue, meaning: 'todo' | 'claimed'): Promise<void> {
    const { board } = this.place;
    if (!board || !open) return;
    await this.step(`putting ${ref} on the board`, async (github) => {
      const card = await ensureCard(github, board, id);
      const status = board.columns[meaning];
      const isNew = card.status === undefined || card.status === board.columns.todo;
      if (status && isNew && card.status !== status) await moveCard(github, board, card, status);
    });
  }
}
