// What must hold before an item is built, and which of its children an epic leaves to people.

import { BLANK_RECORD, type Cause } from '../record/record.js';
import { fromRecord } from '../record/states.js';
import { repoOf } from '../refs.js';
import { blockersNamedIn } from '../text/dependencies.js';
import { codeSpan, inertLine } from '../text/inert.js';
import { sameName } from '../text/names.js';
import { qualifiedIn } from '../text/references.js';
import { trackedIssuesIn } from '../text/tracker.js';
import { listOf } from '../views/format.js';
import { hindrancesOf, unmetBlockersOf } from './blockers.js';
import { cardOf, lastMoveOf } from './cards.js';
import { MAX_CHILDREN, sizeOf } from './epic/size.js';
import { ancestorsOf, cycleThrough, spansRepositories } from './graph.js';
import { whyIncomplete } from './issue-text.js';
import { type Epic, isFromWriter, isWriter, type ReconcileState, type Subject } from './state.js';
import { hasChildren, isEpic, isPlanning, pullRequestOf, titleKind } from './subject.js';
import { mayShow, unapprovedChange } from './trust.js';

const MAX_SHOWN = 10;

/** Why an item cannot start. */
export interface Obstacle {
  /** Markdown, and safe to post on the item. */
  reason: string;
  /** Set when a person has to act and give the command again. Otherwise the item waits, and starts by itself. */
  stop?: Cause;
}

/** The one rule for whether an item may be built now. The scheduler asks it, and so does `whyUnavailable`. */
export function obstacleOf(item: Subject, state: ReconcileState): Obstacle | undefined {
  const { approval } = item.desired;
  const unworkable = whyUnworkable(item, state);
  if (unworkable) return { reason: unworkable, stop: 'unworkable' };
  const unapproved = approval && unapprovedChange(state, item, approval);
  if (unapproved) return { reason: unapproved, stop: 'unapproved' };
  if (pullRequestOf(item) || isPlanning(item)) return undefined;

  const inPeoplesHands = whyInPeoplesHands(item);
  if (inPeoplesHands) return { reason: inPeoplesHands };
  if ([item, ...ancestorsOf(state, item)].some(({ issue }) => issue.hasHiddenBlocker)) {
    const reason =
      'Waiting for a blocker that the App cannot see. Install the App on its repository, or remove the link.';
    return { reason };
  }
  const hindrances = hindrancesOf(state, item);
  if (!hindrances) return undefined;
  const cycle = cycleThrough(item, (node) => unmetBlockersOf(state, node))?.map(({ ref }) => ref);
  if (cycle) return { reason: `Its blockers form a cycle: ${cycle.join(' waits for ')}.`, stop: 'cycle' };
  const opening = item.desired.state === 'idle' ? 'Blocked by' : 'Waiting for';
  return { reason: `${opening} ${hindrances.names}.${hindrances.reasons}` };
}

/** Why an issue cannot be offered or claimed: it is not free, or the scheduler would not start it. Safe to post. */
export function whyUnavailable(item: Subject, state: ReconcileState): string | undefined {
  const { desired, issue, repository } = item;
  if (!issue.open) return 'Closed.';
  if (hasChildren(item)) return 'It has sub-issues, and they are the work.';
  if (repository.archived) return 'Its repository is archived.';
  if (desired.state === 'stopped') return 'Armature stopped work on it, and its status comment says how to go on.';
  if (desired.state === 'done') {
    // It would be built afresh, so its old pull request and approval excuse it from nothing.
    const fresh = { ...item, desired: fromRecord(BLANK_RECORD) };
    return whyUnavailable(fresh, { ...state, issues: new Map(state.issues).set(item.ref, fresh) });
  }
  if (desired.state !== 'idle') return `Armature has it already, in the state \`${desired.state}\`.`;
  // The planner's own words are left out, since the epic may be private.
  const needsPerson = ancestorsOf(state, item).some((each) => isEpic(each) && whyPlanLeavesOut(item, each));
  return (
    obstacleOf(item, state)?.reason ??
    (needsPerson ? "Needs a person, as its epic's status comment explains." : undefined)
  );
}

function whyUnworkable(item: Subject, state: ReconcileState): string | undefined {
  const notOneItem = isPlanning(item) ? undefined : whyNotOneItem(item);
  if (notOneItem) return notOneItem;
  if (!item.repository.defaultBranch) return 'The repository is empty. Push a first commit to it.';
  if (!item.trunk)
    return `\`base\` in \`.armature.json\` names ${codeSpan(item.settings.base ?? '')}, and there is no such branch.`;
  return item.problem ?? whyIncomplete(state, item) ?? whyBlockersUnclear(item, state);
}

function whyNotOneItem(item: Subject): string | undefined {
  const isUnbuilt = !pullRequestOf(item);
  if (isUnbuilt && hasChildren(item))
    return 'It has gained sub-issues, so it is no longer built as one item. Check that they cover all of its work.';
  const tracker = isUnbuilt ? whyTracker(item) : undefined;
  if (tracker || !titleKind(item.issue)) return tracker;
  return 'A `Spec:` or `Epic:` issue is never worked as an item, and this one has no sub-issues.';
}

/** Markdown, and safe to post. */
function whyTracker({ ref, issue }: Subject): string | undefined {
  const listed = trackedIssuesIn(issue).map((mention) => codeSpan(qualifiedIn(repoOf(ref), mention)));
  if (listed.length === 0) return undefined;
  const shown =
    listed.length > MAX_SHOWN ? [...listed.slice(0, MAX_SHOWN), `${listed.length - MAX_SHOWN} more`] : listed;
  return (
    `It lists other issues as its work, and only sub-issues are worked as children: ${listOf(shown)}. ` +
    'To add each, open the menu beside **Create sub-issue** under the description and choose **Add existing issue**. ' +
    'If this is one piece of work instead, move them under a `Related` heading.'
  );
}

/** Markdown, and safe to post on the item. */
function whyBlockersUnclear(item: Subject, state: ReconcileState): string | undefined {
  const lineage = [item, ...ancestorsOf(state, item)];
  const isSpread = spansRepositories(state, item);
  return lineage.flatMap((each) => {
    const bare = isSpread ? blockersNamedIn(each.issue.body)?.find((name) => /^(?:#|gh-)/i.test(name)) : undefined;
    const problem = bare
      ? `${each.ref} names ${codeSpan(bare)} as a blocker, and its epic spans several repositories. Write the repository too, as in ${codeSpan(qualifiedIn(repoOf(each.ref), bare))}.`
      : each.dependencyProblems[0];
    if (!problem) return [];
    return mayShow(each, item)
      ? problem
      : `${each.ref} has a \`Depends on\` or \`Blocked by\` line that names no issue the App can see.`;
  })[0];
}

/** Why an epic does not claim one of its children. */
export function whyLeftOut(child: Subject, epic: Epic, state: ReconcileState): string | undefined {
  const { by: approver = '', id: commandId = '' } = epic.desired.approval ?? {};
  if (!child.issue.open) return 'Closed.';
  if (titleKind(child.issue)) return 'A spec or an epic, with no sub-issues of its own.';
  if (!child.installed) return 'The App is not installed on its repository.';
  if (child.repository.archived) return 'Its repository is archived.';
  if (!isWriter(state, child.repository.name, approver)) return `\`${approver}\` cannot write to its repository.`;
  if (!isFromWriter(state, child.repository.name, approver, commandId))
    return `\`${approver}\` could not write to its repository before. \`/armature retry\` on the epic takes it in.`;
  if (epic.desired.plan && sizeOf(state, epic) > MAX_CHILDREN)
    return `The epic has over ${MAX_CHILDREN} children, and takes no more.`;
  return whyPlanLeavesOut(child, epic) ?? whyInPeoplesHands(child);
}

function whyPlanLeavesOut(child: Subject, epic: Epic): string | undefined {
  const entry = epic.desired.plan?.needPeople.find(({ item }) => item === child.ref);
  return entry && `Needs a person: ${inertLine(entry.why)}`;
}

function whyInPeoplesHands(item: Subject): string | undefined {
  const { humanLabel } = item.settings;
  const label = item.issue.labels.find((name) => humanLabel !== undefined && sameName(name, humanLabel));
  if (label) return `Needs a person: it is labelled ${codeSpan(label)}.`;
  const { claimed, review } = item.board?.columns ?? {};
  const status = cardOf(item)?.status;
  const taken =
    status !== undefined && (status === claimed || status === review) && lastMoveOf(item)?.by.kind !== 'armature';
  // A command given on the issue itself outranks where its card is.
  const ours = item.desired.approval?.on === item.ref || item.desired.branch !== undefined;
  return taken && !ours ? 'Someone else has it in progress.' : undefined;
}
