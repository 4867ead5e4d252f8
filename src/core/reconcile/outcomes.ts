// What runs and people have done since the record was written.

import { isActive, isUnderWay } from '../record/record.js';
import type { FilePath, Outcome } from '../run.js';
import { shorten, tailOf } from '../text/characters.js';
import { codeBlock, inertMarkdown } from '../text/inert.js';
import { fileLink, folded, paragraphs } from '../views/format.js';
import { reopenedByNonWriter } from './approval.js';
import { isOutOfBudget } from './budgets.js';
import { takeFindings, takePlan } from './epic/lead.js';
import { stopClosed } from './item/attempts.js';
import { concludePlanning } from './planning.js';
import type { ReconcileState, Subject } from './state.js';
import {
  isEpic,
  isLive,
  isPlanning,
  pullRequestOf,
  type Ready,
  readyWorkOf,
  rejectedPullRequestOf,
} from './subject.js';
import { amend, become, leaveUnchanged, requeue, stop, stoppedBy, waitingState } from './transitions.js';

const MAX_DETAIL_LENGTH = 20_000;
const MAX_NOTE_LENGTH = 2000;

export function applyOutcomes(item: Subject, state: ReconcileState): Subject {
  if (item.refusal && isUnderWay(item.desired) && item.desired.state !== 'stopped') {
    const isImport = isPlanning(item) && item.desired.activity === 'import';
    const headline = isImport ? 'The plan could not be filed.' : 'A write was refused.';
    const detail = paragraphs(inertMarkdown(item.refusal), keptWorkNote(state, readyWorkOf(item)?.patch.file));
    return stop(item, { cause: 'refused', headline, detail });
  }
  const isCalledOff = pullRequestOf(item) ? item.issue.abandoned : isActive(item.desired) && !item.issue.open;
  if (isCalledOff && isLive(item)) return stopClosed(item);
  return followRun(followPullRequest(item, state), state);
}

function followPullRequest(item: Subject, state: ReconcileState): Subject {
  const rejected = rejectedPullRequestOf(item);
  if (stoppedBy(item, 'rejected')) {
    if (rejected) return item;
    const headline = reopenedByNonWriter(state, item);
    return headline ? stop(item, { cause: 'unapproved', headline }) : become(item, 'review', '');
  }
  if (!rejected || !isUnderWay(item.desired) || item.desired.state === 'stopped') return item;
  return stop(item, { cause: 'rejected', headline: `${rejected.ref} was closed without being merged.` });
}

function followRun(item: Subject, state: ReconcileState): Subject {
  const { desired, runStatus } = item;
  if (!desired.run) return item;
  // Redis lost the run, or the process died between the claim and the dispatch. Whatever called for it still does.
  if (runStatus?.runId !== desired.run.id || runStatus.phase === 'revoked')
    return amend(become(item, waitingState(item), ''), { run: undefined });
  switch (runStatus.phase) {
    case 'active':
      return desired.state === 'waiting' ? become(item, 'working', 'Resumed.') : item;
    case 'waiting':
      return become(item, waitingState(item), inertMarkdown(runStatus.reason));
    case 'ended':
      return takeOutcome(item, state, runStatus.outcome);
  }
}

function takeOutcome(item: Subject, state: ReconcileState, outcome: Outcome): Subject {
  switch (outcome.kind) {
    case 'stopped': {
      const { cause, headline, detail, keptWork } = outcome;
      const isProse = cause === 'question' || cause === 'guesswork';
      const shown = isProse
        ? inertMarkdown(shorten(detail, MAX_DETAIL_LENGTH))
        : codeBlock(tailOf(detail, MAX_DETAIL_LENGTH));
      const stopped = stop(item, {
        cause,
        headline,
        detail: paragraphs(detail.trim() && shown, keptWorkNote(state, keptWork)),
      });
      // A person can answer before the record says that there is a question, and only then does the answer count.
      if (cause === 'question') return requeue(stopped, 'the answer may be there already');
      const wasRaisedMeanwhile = stoppedBy(stopped, 'item-budget', 'epic-budget') && !isOutOfBudget(state, stopped);
      return wasRaisedMeanwhile ? become(stopped, waitingState(item), '') : stopped;
    }
    case 'unchanged':
      return leaveUnchanged(item, inertMarkdown(shorten(outcome.summary, MAX_NOTE_LENGTH)));
    case 'ready':
      return needsRelease(item, outcome) ? hold(item, state, outcome) : item;
    case 'preflight':
      return isEpic(item) ? takePlan(item, outcome.preflight) : item;
    case 'final-review':
      return isEpic(item) ? takeFindings(item, state, outcome.findings) : item;
    case 'spec':
    case 'plan':
    case 'workstream':
      return isPlanning(item) ? concludePlanning(item, state, outcome) : item;
  }
}

function keptWorkNote(state: ReconcileState, patch: FilePath | undefined): string | undefined {
  return patch && `The work so far is kept: ${fileLink(state, 'download it as a patch', patch)}.`;
}

/** A push runs the repository's CI with its secrets, so a writer first looks at what a stranger's text led to. */
function needsRelease({ desired: { run } }: Subject, { agentWrote, change }: Ready): boolean {
  const isMereReplay = run?.kind === 'verify' && !agentWrote;
  return run?.held === true && !isMereReplay && change.head !== run.from;
}

function hold(item: Subject, state: ReconcileState, { patch }: Ready): Subject {
  const preview = shorten(patch.preview, MAX_DETAIL_LENGTH);
  return stop(item, {
    cause: 'hold',
    headline:
      'The work is finished, but not pushed: it follows text by someone who cannot write here, and a push runs CI with its secrets.',
    detail: `${folded('The change', codeBlock(preview, 'diff'))}\n\nRead ${fileLink(state, 'the whole patch', patch.file)} first.`,
  });
}
