// What runs and people have done since the record was written.

import { isActive, isUnderWay } from '../record/record.js';
import type { FilePath, Outcome } from '../run.js';
import { shorten, tailOf } from '../text/characters.js';
import { codeBlock, inertMarkdown } from '../text/inert.js';
import { fileLink, folded, paragraphs } from '../views/format.js';
import { stopClosed } from './attempts.js';
import { isOutOfBudget } from './budgets.js';
import { takeFindings, takePlan } from './epic-outcomes.js';
import { concludeIdea } from './ideas.js';
import { isLive, pullRequestOf, type Ready, readyWorkOf, rejectedPullRequestOf } from './item.js';
import { reopenedByNonWriter } from './releases.js';
import type { Item, World } from './snapshot.js';
import { amend, become, leaveUnchanged, stop, stoppedBy, waitingState } from './transitions.js';

const MAX_DETAIL_LENGTH = 20_000;
const MAX_NOTE_LENGTH = 2000;

export function observe(item: Item, world: World): Item {
  if (item.refusal && isUnderWay(item.record) && item.record.state !== 'stopped') {
    const headline = item.record.idea?.kind === 'import' ? 'The plan could not be filed.' : 'A write was refused.';
    const detail = paragraphs(inertMarkdown(item.refusal), keptWorkNote(world, readyWorkOf(item)?.patch.file));
    return stop(item, { cause: 'refused', headline, detail });
  }
  const isCalledOff = pullRequestOf(item) ? item.issue.abandoned : isActive(item.record) && !item.issue.open;
  if (isCalledOff && isLive(item)) return stopClosed(item);
  return observeRun(observePullRequest(item, world), world);
}

function observePullRequest(item: Item, world: World): Item {
  const rejected = rejectedPullRequestOf(item);
  if (stoppedBy(item, 'rejected')) {
    if (rejected) return item;
    const headline = reopenedByNonWriter(world, item);
    return headline ? stop(item, { cause: 'unapproved', headline }) : become(item, 'review', '');
  }
  if (!rejected || !isUnderWay(item.record) || item.record.state === 'stopped') return item;
  return stop(item, { cause: 'rejected', headline: `${rejected.ref} was closed without being merged.` });
}

function observeRun(item: Item, world: World): Item {
  const { record, runStatus } = item;
  if (!record.run) return item;
  // Redis lost the run, or the process died between the claim and the dispatch. Whatever called for it still does.
  if (runStatus?.runId !== record.run.id || runStatus.phase === 'revoked')
    return amend(become(item, waitingState(item), ''), { run: undefined });
  switch (runStatus.phase) {
    case 'active':
      return record.state === 'waiting' ? become(item, 'working', 'Resumed.') : item;
    case 'waiting':
      return become(item, waitingState(item), inertMarkdown(runStatus.reason));
    case 'ended':
      return takeOutcome(item, world, runStatus.outcome);
  }
}

function takeOutcome(item: Item, world: World, outcome: Outcome): Item {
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
        detail: paragraphs(detail.trim() && shown, keptWorkNote(world, keptWork)),
      });
      // An answer can follow the question before the record does, and is an order only once that says it is wanted.
      if (cause === 'question') return { ...stopped, revisit: true };
      const wasRaisedMeanwhile = stoppedBy(stopped, 'item-budget', 'epic-budget') && !isOutOfBudget(world, stopped);
      return wasRaisedMeanwhile ? become(stopped, waitingState(item), '') : stopped;
    }
    case 'unchanged':
      return leaveUnchanged(item, inertMarkdown(shorten(outcome.summary, MAX_NOTE_LENGTH)));
    case 'ready':
      return needsRelease(item, outcome) ? hold(item, world, outcome) : item;
    case 'preflight':
      return takePlan(item, outcome.preflight);
    case 'final-review':
      return takeFindings(item, world, outcome.findings);
    case 'spec':
    case 'plan':
    case 'workstream':
      return concludeIdea(item, world, outcome);
  }
}

function keptWorkNote(world: World, patch: FilePath | undefined): string | undefined {
  return patch && `The work so far is kept: ${fileLink(world, 'download it as a patch', patch)}.`;
}

/** A push runs the repository's CI with its secrets, so a writer first looks at what a stranger's text led to. */
function needsRelease({ record: { run } }: Item, { agentWrote, change }: Ready): boolean {
  const isMereReplay = run?.kind === 'verify' && !agentWrote;
  return run?.held === true && !isMereReplay && change.head !== run.from;
}

function hold(item: Item, world: World, { patch }: Ready): Item {
  const preview = shorten(patch.preview, MAX_DETAIL_LENGTH);
  return stop(item, {
    cause: 'hold',
    headline:
      'The work is finished, but not pushed: it follows text by someone who cannot write here, and a push runs CI with its secrets.',
    detail: `${folded('The change', codeBlock(preview, 'diff'))}\n\nRead ${fileLink(world, 'the whole patch', patch.file)} first.`,
  });
}
