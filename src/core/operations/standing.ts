// Where one issue stands, as every tool tells it.

import type { Actor, Issue } from '../facts.js';
import { hindrancesOf } from '../reconcile/blockers.js';
import { cardOf } from '../reconcile/cards.js';
import { ancestorsOf } from '../reconcile/graph.js';
import { whyBlockersUnclear, whyInPeoplesHands, whyTracker } from '../reconcile/readiness.js';
import type { ReconcileState, Subject } from '../reconcile/state.js';
import { hasChildren, titleKind } from '../reconcile/subject.js';
import { STATUS_MARKER } from '../record/marker.js';
import type { State } from '../record/record.js';
import type { Ref } from '../refs.js';

export interface IssueSummary {
  ref: Ref;
  url: string;
  title: string;
  open: boolean;
  /** Its card's. */
  status?: string | undefined;
  /** Armature's, from the status comment. */
  state: State;
}

export function issueSummaryOf(item: Subject): IssueSummary {
  const { ref, url, title, open } = item.issue;
  return { ref, url, title, open, status: cardOf(item)?.status, state: item.desired.state };
}

/** Why nobody should pick it up, whatever it waits for. */
export function whyNotForTaking(item: Subject): string | undefined {
  const { state } = item.desired;
  if (!item.issue.open) return 'Closed.';
  if (hasChildren(item)) return 'It has sub-issues, and they are the work.';
  if (titleKind(item.issue)) return 'A `Spec:` or `Epic:` issue is never worked as an item.';
  if (item.repository.archived) return 'Its repository is archived.';
  if (state === 'stopped') return 'Armature stopped work on it, and its status comment says how to go on.';
  return state === 'idle' || state === 'done' ? undefined : `Armature has it already, in the state \`${state}\`.`;
}

/** Why it could not start now. Markdown, and safe to post. */
export function obstacleOf(item: Subject, state: ReconcileState): string | undefined {
  const lineage = [item, ...ancestorsOf(state, item)];
  const needsPerson = lineage.some(
    ({ desired }) => desired.kind === 'epic' && desired.plan?.needPeople.some((each) => each.item === item.ref),
  );
  const hindrances = hindrancesOf(state, item);
  return (
    whyNotForTaking(item) ??
    whyTracker(item) ??
    item.problem ??
    whyBlockersUnclear(item, state) ??
    whyInPeoplesHands(item) ??
    (needsPerson ? "Needs a person, as its epic's status comment explains." : undefined) ??
    (hindrances && `Blocked by ${hindrances.names}.${hindrances.reasons}`)
  );
}

/**
 * A client takes its token's owner for Armature. Under a person's token that is wrong twice: they are not, and the App
 * is just some bot, which is known here by its status comment. Nothing that grants trust may rest on this.
 */
export function withArmatureRecognised(issue: Issue, self: string): Issue {
  const own = (actor: Actor): Actor =>
    actor.kind === 'armature' ? { ...actor, kind: self.endsWith('[bot]') ? 'bot' : 'person' } : actor;
  const app = issue.timeline.find(
    (entry) => entry.kind === 'comment' && own(entry.by).kind === 'bot' && entry.body.startsWith(STATUS_MARKER),
  )?.by.login;
  const recognise = (actor: Actor): Actor =>
    own(actor).kind === 'bot' && actor.login === app ? { ...actor, kind: 'armature' } : own(actor);
  return {
    ...issue,
    timeline: issue.timeline.map((entry) => ({
      ...entry,
      by: recognise(entry.by),
      ...('lastEdit' in entry &&
        entry.lastEdit && { lastEdit: { ...entry.lastEdit, by: recognise(entry.lastEdit.by) } }),
    })),
  };
}
