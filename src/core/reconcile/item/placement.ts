// What the stack planner's answer means for each item of the repository being reconciled.

import { past } from '../../record/cursor.js';
import { repoOf } from '../../refs.js';
import type { Placement } from '../../stack-layout.js';
import { codeSpan } from '../../text/inert.js';
import { listOf } from '../../views/format.js';
import { lostBlockerOf, stackableBlockersOf } from '../blockers.js';
import { correctionOf, guidanceOf } from '../commands/guidance.js';
import { launchPlanning } from '../planning.js';
import type { ReconcileState, Subject } from '../state.js';
import { branchOf, hasRunToResume, isPlanning, openPullRequestOf, pullRequestOf, readyWorkOf } from '../subject.js';
import { act, amend, become, launch, leaveUnchanged, stop } from '../transitions.js';
import { correct, finalFindingsFor, followUp } from './follow-up.js';
import { answerFeedback, handBack, isItsTurn } from './hand-back.js';

export function place(item: Subject, state: ReconcileState): Subject {
  if (repoOf(item.ref) !== state.repo) return item;
  const placement = state.layout?.placements.get(item.ref);
  const { desired } = item;
  if (placement?.kind === 'landed') return desired.state === 'done' ? item : land(item);
  if (item.starting) return start(item, state, placement);
  if (!placement || desired.state === 'stopped' || desired.state === 'done' || desired.state === 'unchanged')
    return item;

  const isUpper = 'target' in placement && !isItsTurn(item, state);
  const moved = amend(item, {
    place: desired.place && { ...desired.place, parent: placement.parent },
    drafted: desired.drafted || (isUpper && !!openPullRequestOf(item)) || undefined,
  });
  if (desired.run && !readyWorkOf(item)) return moved;
  const lostBlocker = lostBlockerOf(state, item);
  if (lostBlocker)
    return become(moved, 'waiting', `Held: it is built on ${lostBlocker.ref}, whose pull request was closed.`);
  return follow(moved, state, placement);
}

function follow(item: Subject, state: ReconcileState, placement: Placement): Subject {
  // A replay's run stands in for the one that made the work, so what that run was answering goes along.
  const { followUps } = item.desired.run ?? {};
  switch (placement.kind) {
    case 'settled':
      // The hand-back is left to the next pass, which sees on GitHub that the push and the pull request are there.
      if (state.layout?.pushes.some(({ branch }) => branch === item.desired.branch) || !openPullRequestOf(item))
        return item;
      return followUp(handBack(item, state, placement), state, placement.change);
    case 'verify': {
      const { base, head, from, agentWrote } = placement.unpushed;
      const task = { kind: 'verify', change: { base, head } } as const;
      return launch(answerFeedback(item), state, { task }, 'Verifying it on its new base.', {
        from,
        followUps,
        replay: { base, head, agentWrote },
      });
    }
    case 'conflict': {
      const { change, onto, branchBase, from, files } = placement;
      const note = `Resolving a conflict in ${listOf(files.map(codeSpan))}.`;
      return launch(answerFeedback(item), state, { task: { kind: 'resolve', change, onto, branchBase } }, note, {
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
      return openPullRequestOf(item) && !item.desired.run && !finalFindingsFor(item, state)
        ? item
        : become(item, 'waiting', placement.reason);
    case 'start':
    case 'landed':
      return item;
  }
}

function start(item: Subject, state: ReconcileState, placement: Placement | undefined): Subject {
  const { desired } = item;
  const resumed = desired.stop?.run;
  const onPullRequest = pullRequestOf(item) !== undefined;
  const correction = onPullRequest && !hasRunToResume(item) && correctionOf(item, state);
  if (correction) return correct(item, state, correction);
  if (!onPullRequest && placement?.kind === 'wait')
    return amend(become(item, 'waiting', placement.reason), { parked: true });

  // With blockers to build on, only the planner can name the base: the default branch is never a fallback.
  const unblocked = stackableBlockersOf(state, item).length === 0 ? item.trunk?.tip : undefined;
  const fresh = placement?.kind === 'start' ? placement.base : unblocked;
  const where = onPullRequest ? desired.place : fresh && { base: fresh, parent: placement?.parent };
  if (!where) return item;
  if (isPlanning(item) && !onPullRequest) return launchPlanning(item, state, where.base);
  const guidance = guidanceOf(item, state);
  const task = {
    kind: 'build',
    base: where.base,
    despiteBaseline: desired.approval?.retry ?? false,
    guidance: guidance?.text,
    // What stopped it may have been mended on the base. Once it has a pull request, the stack decides where it sits.
    moveKeptWork: !onPullRequest,
  } as const;
  // Guidance that this run takes must not start a fix as well.
  const followUps = resumed?.followUps ?? desired.followUps;
  const answered = past(followUps.answered, guidance ? [guidance.comment] : []);
  const claimed = amend(item, { branch: branchOf(item), place: where });
  const note = where.parent ? `An agent is at work, on top of ${where.parent}.` : 'An agent is at work.';
  return launch(claimed, state, { task }, note, { from: resumed?.from, followUps: { ...followUps, answered } });
}

function land(item: Subject): Subject {
  const done = amend({ ...become(item, 'done', ''), starting: false }, { pullRequest: pullRequestOf(item)?.ref });
  return item.issue.open ? act(done, { kind: 'close-issue' }) : done;
}
