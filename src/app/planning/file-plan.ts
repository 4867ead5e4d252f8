import { NeedsPerson } from '../../core/errors.js';
import { inFilingOrder } from '../../core/plans/graph.js';
import { epicIssue, type IssueDraft, type PlanHome, rootMarkerStart, taskIssue } from '../../core/plans/issues.js';
import type { FiledPlan, Plan } from '../../core/plans/plan.js';
import type { Ref, RepoName } from '../../core/refs.js';
import { ensureBlockedBy, ensureSubIssue, type OwnIssue } from '../../github/filing.js';
import { Filing, type FilingTarget } from './filing.js';

/** Safe to repeat after a failure or a crash at any write. What people have changed since is left as it is. */
export async function filePlan(place: FilingTarget, plan: Plan, home: PlanHome): Promise<FiledPlan> {
  const order = inFilingOrder(plan.tasks);
  if ('problem' in order) throw new NeedsPerson(`The plan cannot be filed: ${order.problem}.`);
  const filing = new Filing(place);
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

/** An issue is whole before its parent or the board shows it, so that nobody starts on half of it. */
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
