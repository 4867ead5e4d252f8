// What the stack planner's answer means for each item of the repository being reconciled.

import { past } from '../record/cursor.js';
import { repoOf } from '../refs.js';
import type { Placement } from '../stack/layout.js';
import { codeSpan } from '../text/inert.js';
import { listOf } from '../views/format.js';
import { lostBlockerOf, stackableBlockersOf } from './blockers.js';
import { correct, finalFindingsFor, followUp } from './follow-up.js';
import { correctionOf, guidanceOf } from './guidance.js';
import { answerFeedback, handBack, isItsTurn } from './hand-back.js';
import { launchIdea } from './ideas.js';
import { branchOf, hasRunToResume, openPullRequestOf, pullRequestOf, readyWorkOf } from './item.js';
import type { Item, World } from './snapshot.js';
import { act, amend, become, launch, leaveUnchanged, stop } from './transitions.js';

export function place(item: Item, world: World): Item {
  if (repoOf(item.ref) !== world.repo) return item;
  const placement = world.layout?.placements.get(item.ref);
  const { record } = item;
  if (placement?.kind === 'landed') return record.state === 'done' ? item : land(item);
  if (item.starting) return start(item, world, placement);
  if (!placement || record.state === 'stopped' || record.state === 'done' || record.state === 'unchanged') return item;

  const isUpper = 'target' in placement && !isItsTurn(item, world);
  const moved = amend(item, {
    place: record.place && { ...record.place, parent: placement.parent },
    drafted: record.drafted || (isUpper && !!openPullRequestOf(item)) || undefined,
  });
  if (record.run && !readyWorkOf(item)) return moved;
  const lostBlocker = lostBlockerOf(world, item);
  if (lostBlocker)
    return become(moved, 'waiting', `Held: it is built on ${lostBlocker.ref}, whose pull request was closed.`);
  return follow(moved, world, placement);
}

function follow(item: Item, world: World, placement: Placement): Item {
  // A replay's run stands in for the one that made the work, so what that run was answering goes along.
  const { followUps } = item.record.run ?? {};
  switch (placement.kind) {
    case 'settled':
      // The hand-back is left to the next pass, which sees on GitHub that the push and the pull request are there.
      if (world.layout?.pushes.some(({ branch }) => branch === item.record.branch) || !openPullRequestOf(item))
        return item;
      return followUp(handBack(item, world, placement), world, placement.change);
    case 'verify': {
      const { base, head, from, agentWrote } = placement.draft;
      const task = { kind: 'verify', change: { base, head } } as const;
      return launch(answerFeedback(item), world, { task }, 'Verifying it on its new base.', {
        from,
        followUps,
        replay: { base, head, agentWrote },
      });
    }
    case 'conflict': {
      const { change, onto, branchBase, from, files } = placement;
      const note = `Resolving a conflict in ${listOf(files.map(codeSpan))}.`;
      return launch(answerFeedback(item), world, { task: { kind: 'resolve', change, onto, branchBase } }, note, {
        from,
        followUps,
      });
    }
    case 'collision': {
      const { item: other, files } = placement.shared;
      const headline = `It collides with ${other}: both change ${listOf(files.map(codeSpan))}, and \`collisions\` is \`"stop"\`.`;
      return stop(item, { cause: 'collision', headline });
    }
    case 'carried':
      return become(item, 'review', `Merged into the pull request of ${placement.by}, and done when that lands.`);
    case 'empty':
      return leaveUnchanged(item, 'What it builds on already has all of its change.');
    case 'wait':
      // An open pull request can be reviewed while its stack is busy, and a short wait is not worth an edit.
      return openPullRequestOf(item) && !item.record.run && !finalFindingsFor(item, world)
        ? item
        : become(item, 'waiting', placement.reason);
    case 'start':
    case 'landed':
      return item;
  }
}

function start(item: Item, world: World, placement: Placement | undefined): Item {
  const { record } = item;
  const resumed = record.stop?.run;
  const onPullRequest = pullRequestOf(item) !== undefined;
  const correction = onPullRequest && !hasRunToResume(item) && correctionOf(item, world);
  if (correction) return correct(item, world, correction);
  if (!onPullRequest && placement?.kind === 'wait')
    return amend(become(item, 'waiting', placement.reason), { parked: true });

  // With blockers to build on, only the planner can name the base: the default branch is never a fallback.
  const unblocked = stackableBlockersOf(world, item).length === 0 ? item.trunk?.tip : undefined;
  const fresh = placement?.kind === 'start' ? placement.base : unblocked;
  const where = onPullRequest ? record.place : fresh && { base: fresh, parent: placement?.parent };
  if (!where) return item;
  if (record.idea && !onPullRequest) return launchIdea(item, world, record.idea, where.base);
  const guidance = guidanceOf(item, world);
  const task = {
    kind: 'build',
    base: where.base,
    despiteBaseline: record.approval?.retry ?? false,
    guidance: guidance?.text,
    // What stopped it may have been mended on the base. Once it has a pull request, the stack decides where it sits.
    moveKeptWork: !onPullRequest,
  } as const;
  // Guidance that this run takes must not start a fix as well.
  const followUps = resumed?.followUps ?? record.followUps;
  const answered = past(followUps.answered, guidance ? [guidance.comment] : []);
  const claimed = amend(item, { branch: branchOf(item), place: where });
  const note = where.parent ? `An agent is at work, on top of ${where.parent}.` : 'An agent is at work.';
  return launch(claimed, world, { task }, note, { from: resumed?.from, followUps: { ...followUps, answered } });
}

function land(item: Item): Item {
  const done = amend({ ...become(item, 'done', ''), starting: false }, { pullRequest: pullRequestOf(item)?.ref });
  return item.issue.open ? act(done, { kind: 'close-issue' }) : done;
}
