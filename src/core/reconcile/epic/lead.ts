// An epic's own course: a pre-flight read, its children's work, a final review, a report.

import { digestOf } from '../../digest.js';
import type { Approval, State } from '../../record/record.js';
import { isUnclaimed } from '../../record/states.js';
import { repoOf } from '../../refs.js';
import type { EpicFinding, Preflight, StackUnderReview, Task } from '../../run.js';
import { shorten } from '../../text/characters.js';
import { finishNotice } from '../../views/notices.js';
import { repositoryAtTip } from '../brief.js';
import { blockersOf, leavesOf, mergeOrderOf, ownChildrenOf } from '../graph.js';
import { issueText } from '../issue-text.js';
import type { StartName } from '../item/attempts.js';
import { finalFindingsFor } from '../item/follow-up.js';
import { whyLeftOut } from '../readiness.js';
import type { Epic, ReconcileState, Subject } from '../state.js';
import { hasChildren, isEpic, isFinished, openPullRequestOf } from '../subject.js';
import { amend, become, launch, requeue, sayOnce, stop } from '../transitions.js';
import { mayShow, unapprovedChange } from '../trust.js';
import { MAX_CHILDREN, sizeOf } from './size.js';

const MAX_NOTES = 20;
const MAX_NOTE_LENGTH = 600;
const MAX_REASON_LENGTH = 120;

/** Whether a command to start it means its sub-issues. An item that stopped and was then split is an epic from now on. */
export function startsAsEpic(subject: Subject, name: StartName): boolean {
  const { desired } = subject;
  if (desired.kind === 'epic') return true;
  if (!hasChildren(subject) || desired.run || openPullRequestOf(subject)) return false;
  // A retry of unfinished planning means the planning, which may have filed some of the sub-issues already.
  return desired.kind === 'item' || name === 'work' || isUnclaimed(desired);
}

export function startEpic(subject: Subject, approval: Approval, name: StartName): Subject {
  // The three triggers often arrive together, and are one command.
  if (name === 'work' && subject.desired.state === 'working') return subject;
  const started = amend(become(subject, 'working', ''), { approval, branch: undefined });
  const command = { id: approval.id, at: approval.at, kind: name === 'restart' ? name : 'work' } as const;
  const epic: Epic = { ...started, desired: { timesFinished: 0, ...started.desired, kind: 'epic', command } };
  if (name !== 'restart') return epic;
  const forgotten = { plan: undefined, finalReview: undefined, released: undefined, run: undefined };
  return amend(epic, { ...forgotten, attempt: epic.desired.attempt + 1 });
}

export function leadEpic(epic: Subject, state: ReconcileState): Subject {
  if (!isEpic(epic) || epic.desired.run || repoOf(epic.ref) !== state.repo) return epic;
  const { desired } = epic;
  const children = leavesOf(state, epic);
  if (desired.stop) return children.every(isFinished) && desired.plan ? become(epic, 'done', '') : epic;
  if (!desired.plan) return preflight(epic, state, children);

  const own = ownChildrenOf(state, epic);
  const busy = own.filter((child) => isBusy(child, state));
  // Repairs and fixes after the report are not the epic starting again; a child that gets its turn late is.
  const isAtWork = desired.state === 'working' || busy.some((child) => !child.desired.pullRequest);
  if (!isAtWork) return become(epic, restingStateOf(children), '');
  if (busy.length > 0) return become(epic, 'working', '');
  return finalReview(epic, state, own) ?? finish(epic, state, children);
}

function preflight(epic: Epic, state: ReconcileState, children: Subject[]): Subject {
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
    return requeue(takePlan(epic, { rulings: [], dependencies: [], needPeople: [] }), 'its children can start');
  }
  const texts = readable.map((child) => ({
    ...issueText(state, child),
    blockers: blockersOf(state, child).map(({ ref }) => ref),
  }));
  const task: Task = { kind: 'preflight', children: texts };
  return launch(epic, state, { task }, 'Reading the whole epic before any child starts.');
}

function isBusy(child: Subject, state: ReconcileState): boolean {
  const { desired, current, runStatus } = child;
  if (desired.state === 'working' || child.queued || (child.starting && !desired.parked)) return true;
  if (desired.run && runStatus?.phase === 'waiting') return true;
  if (repoOf(child.ref) !== state.repo && desired.owner?.command !== current.owner?.command) return true;
  const canBeFixed = desired.state === 'review' && child.issue.open && openPullRequestOf(child)?.inMergeQueue === false;
  return canBeFixed && finalFindingsFor(child, state) !== undefined;
}

function finalReview(epic: Epic, state: ReconcileState, children: Subject[]): Subject | undefined {
  const last = epic.desired.finalReview;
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
  const note = earlier ? 'Reviewing the fixes to the whole.' : 'Verifying and reviewing the epic as a whole.';
  return launch(epic, state, { task }, note);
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
function finish(epic: Epic, state: ReconcileState, children: Subject[]): Subject {
  const timesFinished = epic.desired.timesFinished + 1;
  const finished = amend(become(epic, restingStateOf(children), ''), { timesFinished });
  const key = digestOf('finished', epic.desired.approval?.id, timesFinished);
  return sayOnce(finished, key, finishNotice(finished, state));
}

function restingStateOf(children: Subject[]): State {
  if (children.some(openPullRequestOf)) return 'review';
  if (children.every(isFinished)) return 'done';
  return children.some(({ desired }) => desired.state === 'stopped') ? 'stopped' : 'waiting';
}

/** This and the findings go into the epic's marker, so both are cut to a bounded size. */
export function takePlan(epic: Epic, { rulings, dependencies, needPeople }: Preflight): Subject {
  return amend(epic, {
    run: undefined,
    note: '',
    plan: {
      rulings: rulings.slice(0, MAX_NOTES).map((ruling) => shorten(ruling, MAX_NOTE_LENGTH)),
      dependencies: dependencies.map(({ item, blocker }) => ({ item, blocker })),
      needPeople: needPeople.map(({ item, why }) => ({ item, why: shorten(why, MAX_REASON_LENGTH) })),
      fromStranger: epic.desired.run?.held ?? false,
    },
  });
}

export function takeFindings(epic: Epic, state: ReconcileState, findings: EpicFinding[]): Subject {
  const wasReReview = epic.desired.finalReview?.stage === 'fixing';
  const kept = findings.slice(0, MAX_NOTES).map(({ item, text }) => ({ item, text: shorten(text, MAX_NOTE_LENGTH) }));
  const untold = findings.length - kept.length;
  return amend(epic, {
    run: undefined,
    note: '',
    finalReview: {
      id: epic.desired.run?.id ?? '',
      stage: !wasReReview && kept.some(({ item }) => item) ? 'fixing' : 'over',
      findings: untold > 0 ? [...kept, { text: `And ${untold} more.` }] : kept,
      covered: countHandedBack(state, epic),
    },
  });
}

function countHandedBack(state: ReconcileState, epic: Subject): number {
  return leavesOf(state, epic).filter(({ desired }) => desired.pullRequest).length;
}
