// Files specs, plans and onboardings as issues. Nothing is remembered between runs: markers on GitHub say what is there.
import { messageOf, NeedsPerson, TryLater } from '../core/errors.js';
import type { Board } from '../core/facts.js';
import { hasOnboardingMarker } from '../core/onboarding/issue.js';
import type { Continuation } from '../core/plans/continuation.js';
import { inFilingOrder } from '../core/plans/graph.js';
import {
  epicIssue,
  type IssueDraft,
  type PlanHome,
  rootMarkerStart,
  specIssue,
  specMarker,
  specMarkerIn,
  taskIssue,
} from '../core/plans/issues.js';
import type { FiledPlan, Plan, SpecDraft } from '../core/plans/plan.js';
import { type Ref, type RepoName, repoOf } from '../core/refs.js';
import type { Columns } from '../core/settings/columns.js';
import { ensureCard, moveCard } from '../github/boards.js';
import type { GitHub } from '../github/client.js';
import { ensureComment } from '../github/comments.js';
import {
  ensureBlockedBy,
  ensureIssue,
  ensureSubIssue,
  type NewIssue,
  type OwnIssue,
  readOwnIssues,
  retitle,
} from '../github/filing.js';
import { editBody, readIssues } from '../github/issues.js';

export interface FilingTarget {
  github: GitHub;
  board?: (Board & { columns: Columns }) | undefined;
}

class Filing {
  private readonly known = new Map<RepoName, OwnIssue[]>();
  private readonly filed: Ref[] = [];
  private doing = 'looking for what is filed already';

  constructor(private readonly target: FilingTarget) {}

  /** Rethrows a failure as the same kind of error, with a message that says how far the filing got. */
  async run<Result>(file: () => Promise<Result>): Promise<Result> {
    try {
      return await file();
    } catch (error) {
      const filed =
        this.filed.length > 0 ? `Filed so far: ${this.filed.join(', ')}.` : 'No issue is known to be filed.';
      const message = `Filing stopped while ${this.doing}. ${messageOf(error)}\n\n${filed} Running it again completes the rest, with no duplicate.`;
      if (error instanceof TryLater) throw new TryLater(message, error.waitMs);
      throw error instanceof NeedsPerson ? new NeedsPerson(message) : new Error(message, { cause: error });
    }
  }

  step<Result>(doing: string, act: (github: GitHub) => Promise<Result>): Promise<Result> {
    this.doing = doing;
    return act(this.target.github);
  }

  /** The issues that Armature has filed in `repo`. They are read once, and then cached. */
  async ownIssues(repo: RepoName): Promise<OwnIssue[]> {
    const issues = this.known.get(repo) ?? (await readOwnIssues(this.target.github, repo));
    this.known.set(repo, issues);
    return issues;
  }

  async issue(repo: RepoName, draft: NewIssue): Promise<OwnIssue & { created: boolean }> {
    const issue = await this.step(`opening an issue in ${repo}`, async (github) =>
      ensureIssue(github, repo, draft, await this.ownIssues(repo)),
    );
    this.filed.push(issue.ref);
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
    const { board } = this.target;
    if (!board || !open) return;
    await this.step(`putting ${ref} on the board`, async (github) => {
      const card = await ensureCard(github, board, id);
      const status = board.columns[meaning];
      const isNew = card.status === undefined || card.status === board.columns.todo;
      if (status && isNew && card.status !== status) await moveCard(github, board, card, status);
    });
  }
}

/** Files an agent's draft as the spec of the idea `from`, or revises that spec. `from` may be the spec itself. */
export function fileSpec(
  target: FilingTarget,
  from: Ref,
  draft: SpecDraft,
): Promise<{ ref: Ref; url: string; created: boolean }> {
  const filing = new Filing(target);
  const repo = repoOf(from);
  return filing.run(async () => {
    const itself = (await filing.ownIssues(repo)).find(({ ref }) => ref === from);
    const wanted = specIssue(specMarkerIn(itself?.body ?? '') ?? specMarker(from), draft);
    const issue = await filing.issue(repo, wanted);
    const { ref, url, created } = issue;
    await filing.step(`revising ${ref}`, async (github) => {
      if (issue.body !== wanted.body) await editBody(github, ref, () => wanted.body);
      if (issue.title !== wanted.title) await retitle(github, ref, wanted.title);
    });
    await filing.card(issue, 'claimed');
    return { ref, url, created };
  });
}

/** A repository has one open onboarding at a time. If there is one already, that is returned. */
export function fileOnboarding(target: FilingTarget, repo: RepoName, draft: NewIssue): Promise<OwnIssue> {
  const filing = new Filing(target);
  return filing.run(async () => {
    const open = (await filing.ownIssues(repo)).find(({ open, body }) => open && hasOnboardingMarker(body));
    const issue = open ?? (await filing.issue(repo, draft));
    // The card may be all that says which board the issue belongs to, so a later command must not add another.
    if (issue.body.includes(draft.marker)) await filing.card(issue, 'todo');
    return issue;
  });
}

/** Safe to repeat after a failure or a crash at any write. What people have changed since is left as it is. */
export async function filePlan(target: FilingTarget, plan: Plan, home: PlanHome): Promise<FiledPlan> {
  const order = inFilingOrder(plan.tasks);
  if ('problem' in order) throw new NeedsPerson(`The plan cannot be filed: ${order.problem}.`);
  const filing = new Filing(target);
  const root = epicIssue(plan, home);
  const only = plan.tasks.length === 1 ? plan.tasks[0] : undefined;

  // Two versions of a plan must not run side by side, nor be mixed into one graph.
  const known = await filing.run(() => filing.ownIssues(only?.repository ?? home.repo));
  const rival = known.find(
    ({ open, body }) => open && body.includes(rootMarkerStart(plan, home)) && !body.includes(root.marker),
  );
  if (rival) {
    throw new NeedsPerson(
      `Another version of this plan is filed as ${rival.ref}. Edit its issues; or close it and its sub-issues, and file the plan again.`,
    );
  }

  const closed = known.find(({ open, body }) => !open && body.includes(root.marker));
  if (closed) {
    throw new NeedsPerson(
      `This plan was filed as ${closed.ref}, which is closed. Reopen it and its sub-issues, or change the plan to file it afresh.`,
    );
  }

  return filing.run(async () => {
    const epic = only ? undefined : await fileUnder(filing, home.spec, home.repo, root, []);
    const tasks: FiledPlan['tasks'] = [];
    for (const task of order.tasks) {
      const { id, title, dependsOn, repository = home.repo } = task;
      const blockers = tasks.filter((filed) => dependsOn.includes(filed.id)).map(({ ref }) => ref);
      const draft = taskIssue(plan, home, task, blockers);
      const { ref, url } = await fileUnder(filing, epic?.ref ?? home.spec, repository, draft, blockers);
      tasks.push({ id, title, ref, url, blockers });
    }
    return { epic: epic && { ref: epic.ref, url: epic.url }, tasks };
  });
}

/** An issue is completed before its parent or the board shows it, so that nobody starts on half of it. */
async function fileUnder(
  filing: Filing,
  parent: Ref | undefined,
  repo: RepoName,
  draft: IssueDraft,
  blockers: Ref[],
): Promise<OwnIssue> {
  const issue = await filing.issue(repo, draft);
  const { ref } = issue;
  await filing.continueIn(ref, draft.comments);
  for (const blocker of blockers)
    await filing.step(`making ${ref} wait for ${blocker}`, (github) => ensureBlockedBy(github, ref, blocker));
  if (parent) await filing.step(`putting ${ref} under ${parent}`, (github) => ensureSubIssue(github, parent, ref));
  await filing.card(issue, 'todo');
  return issue;
}
