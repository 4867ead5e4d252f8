// An epic's own course: a pre-flight read, its children's work, a final review, a report.

import { digestOf } from '../digest.js';
import type { State } from '../record/record.js';
import { repoOf } from '../refs.js';
import type { StackUnderReview, Task } from '../run.js';
import { finishNotice } from '../views/notices.js';
import { repositoryAtTip } from './brief.js';
import { whyLeftOut } from './eligibility.js';
import { countHandedBack, takePlan } from './epic-outcomes.js';
import { MAX_CHILDREN, sizeOf } from './epic-size.js';
import { finalFindingsFor } from './follow-up.js';
import { blockersOf, leavesOf, mergeOrderOf } from './graph.js';
import { issueText } from './issue-text.js';
import { hasChildren, isFinished, openPullRequestOf } from './item.js';
import type { Item, World } from './snapshot.js';
import { amend, become, launch, sayOnce, stop } from './transitions.js';
import { mayShow, unapprovedChange } from './trust.js';

export function leadEpic(epic: Item, world: World): Item {
  const { record } = epic;
  if (!record.epic || record.run || repoOf(epic.ref) !== world.repo) return epic;
  const children = leavesOf(world, epic);
  if (record.stop) return children.every(isFinished) && record.epic.plan ? become(epic, 'done', '') : epic;
  if (!record.epic.plan) return preflight(epic, world, children);

  const own = children.filter((child) => child.record.owner?.epic === epic.ref);
  const busy = own.filter((child) => isBusy(child, world));
  // Repairs and fixes after the report are not the epic starting again; a child that gets its turn late is.
  const isAtWork = record.state === 'working' || busy.some((child) => !child.record.pullRequest);
  if (!isAtWork) return become(epic, restingStateOf(children), '');
  if (busy.length > 0) return become(epic, 'working', '');
  return finalReview(epic, world, own) ?? finish(epic, world, children);
}

function preflight(epic: Item, world: World, children: Item[]): Item {
  const { approval } = epic.record;
  const size = sizeOf(world, epic);
  if (!hasChildren(epic) || size > MAX_CHILDREN) {
    return stop(epic, {
      cause: 'unworkable',
      headline: `An epic needs 1 to ${MAX_CHILDREN} children, and this has ${size}${size > children.length ? ' or more' : ''}.`,
    });
  }

  const readable = children.filter(
    (child) =>
      mayShow(child, epic) && !whyLeftOut(child, epic, world) && approval && !unapprovedChange(world, child, approval),
  );
  if (![epic, ...readable].some(repositoryAtTip) || readable.length === 0) {
    return { ...takePlan(epic, { rulings: [], dependencies: [], needPeople: [] }), revisit: true };
  }
  const texts = readable.map((child) => ({
    ...issueText(world, child),
    blockers: blockersOf(world, child).map(({ ref }) => ref),
  }));
  return launch(
    epic,
    world,
    { task: { kind: 'preflight', children: texts } },
    'Reading the whole epic before any child starts.',
  );
}

function isBusy(child: Item, world: World): boolean {
  const { record, recorded, runStatus } = child;
  if (record.state === 'working' || child.queued || (child.starting && !record.parked)) return true;
  if (record.run && runStatus?.phase === 'waiting') return true;
  if (repoOf(child.ref) !== world.repo && record.owner?.decree !== recorded.owner?.decree) return true;
  const canBeFixed = record.state === 'review' && child.issue.open && openPullRequestOf(child)?.inMergeQueue === false;
  return canBeFixed && finalFindingsFor(child, world) !== undefined;
}

function finalReview(epic: Item, world: World, children: Item[]): Item | undefined {
  const last = epic.record.epic?.finalReview;
  const open = mergeOrderOf(
    world,
    children.filter((child) => openPullRequestOf(child) && mayShow(child, epic)),
  );
  const earlier = last?.stage === 'fixing' ? last.findings : undefined;
  // A lone pull request has already been reviewed against the spec.
  const isCalledFor = earlier
    ? open.length > 0
    : open.length > 1 && countHandedBack(world, epic) > (last?.covered ?? 0);
  if (!isCalledFor) return undefined;
  const task: Task = { kind: 'final-review', stacks: stacksOf(world, open), earlier };
  return launch(
    epic,
    world,
    { task },
    earlier ? 'Reviewing the fixes to the whole.' : 'Verifying and reviewing the epic as a whole.',
  );
}

function stacksOf(world: World, children: Item[]): StackUnderReview[] {
  const stacks = new Map<string, StackUnderReview>();
  for (const child of children) {
    const repository = repositoryAtTip(child);
    const head = openPullRequestOf(child)?.head;
    const base = child.record.place?.base;
    if (!repository || !head || !base) continue;
    const { approval } = child.record;
    const text =
      approval && unapprovedChange(world, child, approval)
        ? { ref: child.ref, title: '', body: '' }
        : issueText(world, child);
    const stack = stacks.get(repository.name) ?? { repository, settings: child.settings, items: [] };
    stacks.set(repository.name, { ...stack, items: [...stack.items, { ...text, change: { base, head } }] });
  }
  return [...stacks.values()];
}

/** Running out of work is finishing, whatever still waits for people. */
function finish(epic: Item, world: World, children: Item[]): Item {
  const before = epic.record.epic;
  const after = before && { ...before, timesFinished: before.timesFinished + 1 };
  const finished = amend(become(epic, restingStateOf(children), ''), { epic: after });
  return sayOnce(
    finished,
    digestOf('finished', epic.record.approval?.id, after?.timesFinished),
    finishNotice(finished, world),
  );
}

function restingStateOf(children: Item[]): State {
  if (children.every(isFinished) && !children.some(openPullRequestOf)) return 'done';
  if (children.some(openPullRequestOf)) return 'review';
  return children.some(({ record }) => record.state === 'stopped') ? 'stopped' : 'waiting';
}
