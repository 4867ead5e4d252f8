// An epic's own course: a pre-flight read, its children's work, a final review, a report.

import { digestOf } from '../../digest.js';
import type { State } from '../../record/record.js';
import { repoOf } from '../../refs.js';
import type { StackUnderReview, Task } from '../../run.js';
import { finishNotice } from '../../views/notices.js';
import { repositoryAtTip } from '../brief.js';
import { whyLeftOut } from '../eligibility.js';
import { blockersOf, leavesOf, mergeOrderOf } from '../graph.js';
import { issueText } from '../issue-text.js';
import { finalFindingsFor } from '../item/follow-up.js';
import type { ReconcileState, Subject } from '../state.js';
import { hasChildren, isFinished, openPullRequestOf } from '../subject.js';
import { amend, become, launch, sayOnce, stop } from '../transitions.js';
import { mayShow, unapprovedChange } from '../trust.js';
import { countHandedBack, takePlan } from './outcomes.js';
import { MAX_CHILDREN, sizeOf } from './size.js';

export function leadEpic(epic: Subject, state: ReconcileState): Subject {
  const { desired } = epic;
  if (!desired.epic || desired.run || repoOf(epic.ref) !== state.repo) return epic;
  const children = leavesOf(state, epic);
  if (desired.stop) return children.every(isFinished) && desired.epic.plan ? become(epic, 'done', '') : epic;
  if (!desired.epic.plan) return preflight(epic, state, children);

  const own = children.filter((child) => child.desired.owner?.epic === epic.ref);
  const busy = own.filter((child) => isBusy(child, state));
  // Repairs and fixes after the report are not the epic starting again; a child that gets its turn late is.
  const isAtWork = desired.state === 'working' || busy.some((child) => !child.desired.pullRequest);
  if (!isAtWork) return become(epic, restingStateOf(children), '');
  if (busy.length > 0) return become(epic, 'working', '');
  return finalReview(epic, state, own) ?? finish(epic, state, children);
}

function preflight(epic: Subject, state: ReconcileState, children: Subject[]): Subject {
  const { approval } = epic.desired;
  const size = sizeOf(state, epic);
  if (!hasChildren(epic) || size > MAX_CHILDREN) {
    return stop(epic, {
      cause: 'unworkable',
      headline: `An epic needs 1 to ${MAX_CHILDREN} children, and this has ${size}${size > children.length ? ' or more' : ''}.`,
    });
  }

  const readable = children.filter(
    (child) =>
      mayShow(child, epic) && !whyLeftOut(child, epic, state) && approval && !unapprovedChange(state, child, approval),
  );
  if (![epic, ...readable].some(repositoryAtTip) || readable.length === 0) {
    return { ...takePlan(epic, { rulings: [], dependencies: [], needPeople: [] }), revisit: true };
  }
  const texts = readable.map((child) => ({
    ...issueText(state, child),
    blockers: blockersOf(state, child).map(({ ref }) => ref),
  }));
  return launch(
    epic,
    state,
    { task: { kind: 'preflight', children: texts } },
    'Reading the whole epic before any child starts.',
  );
}

function isBusy(child: Subject, state: ReconcileState): boolean {
  const { desired, current, runStatus } = child;
  if (desired.state === 'working' || child.queued || (child.starting && !desired.parked)) return true;
  if (desired.run && runStatus?.phase === 'waiting') return true;
  if (repoOf(child.ref) !== state.repo && desired.owner?.decree !== current.owner?.decree) return true;
  const canBeFixed = desired.state === 'review' && child.issue.open && openPullRequestOf(child)?.inMergeQueue === false;
  return canBeFixed && finalFindingsFor(child, state) !== undefined;
}

function finalReview(epic: Subject, state: ReconcileState, children: Subject[]): Subject | undefined {
  const last = epic.desired.epic?.finalReview;
  const open = mergeOrderOf(
    state,
    children.filter((child) => openPullRequestOf(child) && mayShow(child, epic)),
  );
  const earlier = last?.stage === 'fixing' ? last.findings : undefined;
  // A lone pull request has already been reviewed against the spec.
  const isCalledFor = earlier
    ? open.length > 0
    : open.length > 1 && countHandedBack(state, epic) > (last?.covered ?? 0);
  if (!isCalledFor) return undefined;
  const task: Task = { kind: 'final-review', stacks: stacksOf(state, open), earlier };
  return launch(
    epic,
    state,
    { task },
    earlier ? 'Reviewing the fixes to the whole.' : 'Verifying and reviewing the epic as a whole.',
  );
}

function stacksOf(state: ReconcileState, children: Subject[]): StackUnderReview[] {
  const stacks = new Map<string, StackUnderReview>();
  for (const child of children) {
    const repository = repositoryAtTip(child);
    const head = openPullRequestOf(child)?.head;
    const base = child.desired.place?.base;
    if (!repository || !head || !base) continue;
    const { approval } = child.desired;
    const text =
      approval && unapprovedChange(state, child, approval)
        ? { ref: child.ref, title: '', body: '' }
        : issueText(state, child);
    const stack = stacks.get(repository.name) ?? { repository, settings: child.settings, items: [] };
    stacks.set(repository.name, { ...stack, items: [...stack.items, { ...text, change: { base, head } }] });
  }
  return [...stacks.values()];
}

/** Running out of work is finishing, whatever still waits for people. */
function finish(epic: Subject, state: ReconcileState, children: Subject[]): Subject {
  const before = epic.desired.epic;
  const after = before && { ...before, timesFinished: before.timesFinished + 1 };
  const finished = amend(become(epic, restingStateOf(children), ''), { epic: after });
  return sayOnce(
    finished,
    digestOf('finished', epic.desired.approval?.id, after?.timesFinished),
    finishNotice(finished, state),
  );
}

function restingStateOf(children: Subject[]): State {
  if (children.every(isFinished) && !children.some(openPullRequestOf)) return 'done';
  if (children.some(openPullRequestOf)) return 'review';
  return children.some(({ desired }) => desired.state === 'stopped') ? 'stopped' : 'waiting';
}
