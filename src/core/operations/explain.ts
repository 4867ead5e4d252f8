// Why an item is running, or is not.

import { ancestorsOf } from '../reconcile/graph.js';
import { whyLeftOut, whyUnavailable } from '../reconcile/readiness.js';
import { type Command, isWriter, type ReconcileState, type Subject } from '../reconcile/state.js';
import { hasChildren, isEpic } from '../reconcile/subject.js';
import { findOwnComment, onceMarker } from '../record/marker.js';
import { isActive, type State } from '../record/record.js';
import { codeSpan } from '../text/inert.js';
import { visibleMarkdown } from '../text/visible.js';
import { dollars } from '../views/format.js';
import { nextStepAfter } from '../views/next-steps.js';
import { type PullRequestSummary, pullRequestsOf } from './epic.js';
import { type IssueSummary, issueSummaryOf } from './summary.js';

export interface Explanation extends IssueSummary {
  /** Markdown, with the most important first. */
  reasons: string[];
  /** Markdown: what a person can do about it. */
  nextStep?: string | undefined;
  branch?: string | undefined;
  pullRequests: PullRequestSummary[];
}

const MEANINGS: Record<Exclude<State, 'idle'>, string> = {
  waiting: 'It was ordered, and resumes by itself.',
  working: 'It is running.',
  review: 'It has been handed back, and waits for people to review and merge.',
  stopped: 'It stays stopped until a person acts.',
  unchanged: 'There was nothing to change.',
  done: 'Armature has finished with it.',
};

export function explanationOf(item: Subject, state: ReconcileState): Explanation {
  const { note, approval, spentUsd, branch } = item.desired;
  const commands = commandsOn(item).map((command) => describeCommand(command, item, state));
  const reasons =
    item.desired.state === 'idle'
      ? whyIdle(item, state, commands)
      : [
          MEANINGS[item.desired.state],
          ...(item.desired.state === 'stopped' ? whyStopped(item) : [note]),
          approval &&
            `${codeSpan(approval.by)} ordered it on ${approval.on} at ${approval.at}, and it has spent ${dollars(spentUsd)}.`,
          ...commands,
        ];
  return {
    ...issueSummaryOf(item),
    reasons: reasons.flatMap((reason) => reason || []),
    nextStep: nextStepFor(item, state),
    branch,
    pullRequests: pullRequestsOf(item),
  };
}

/** Whether it or its epic has a command that the service has not yet written to the item's record. */
export function isAboutToStart(item: Subject, state: ReconcileState): boolean {
  const isCommanded = (each: Subject): boolean => commandsOn(each).some(({ intents }) => intents[0]?.name !== 'stop');
  const leads = (epic: Subject): boolean => isCommanded(epic) || (isEpic(epic) && isActive(epic.desired));
  return (
    item.issue.open && (isCommanded(item) || (item.desired.state === 'idle' && ancestorsOf(state, item).some(leads)))
  );
}

/** The record keeps only a stop's headline. The details are in the comment that announced it, if there was one. */
function whyStopped({ issue, desired: { stop, note }, statusComment }: Subject): (string | undefined)[] {
  const notice = stop && findOwnComment(issue.timeline, onceMarker(stop.id));
  if (!notice) return [note, statusComment && `See ${statusComment.url}`];
  // The mention is for the notification, and the next step is given separately.
  const text = visibleMarkdown(notice.body)
    .trim()
    .replace(/^@\S+ /, '')
    .replace(nextStepAfter(stop.cause), '');
  return [text.trim(), `See ${notice.url}`];
}

function whyIdle(item: Subject, state: ReconcileState, commands: string[]): (string | undefined)[] {
  if (!item.issue.open) return ['It is closed, and Armature never worked it.'];
  const epic = ancestorsOf(state, item).find(isEpic);
  const leftOut = epic && whyLeftOut(item, epic, state);
  if (leftOut) return [`Its epic, ${epic.ref}, was ordered and leaves it out.`, leftOut, ...commands];
  if (epic && isActive(epic.desired))
    return [`Its epic, ${epic.ref}, was ordered, and has not got to it yet.`, ...commands];
  const obstacle = hasChildren(item) ? item.problem : whyUnavailable(item, state);
  return [
    ...(commands.length > 0
      ? commands
      : ['Nobody has ordered it. Bots, automated card moves and edited comments give no orders.']),
    epic && `Its epic, ${epic.ref}, is in the state \`${epic.desired.state}\`.`,
    obstacle && `An order would not start it now. ${obstacle}`,
  ];
}

function nextStepFor(item: Subject, state: ReconcileState): string | undefined {
  const { stop } = item.desired;
  if (item.desired.state === 'stopped' && stop) return nextStepAfter(stop.cause);
  if (item.desired.state !== 'idle' || !item.issue.open) return undefined;
  if (commandsOn(item).some(({ by }) => isWriter(state, item.repository.name, by.login))) {
    return 'If nothing happens within a minute, see that the service is running, and run `armature doctor`.';
  }
  if (isAboutToStart(item, state) && commandsOn(item).length === 0) return undefined;
  const { label, column } = item.settings.triggers;
  return `To order it, run \`armature work ${item.ref}\`, add the label ${codeSpan(label)}, or move its card to ${codeSpan(column)}.`;
}

function describeCommand({ by, at, intents }: Command, item: Subject, state: ReconcileState): string {
  const given = `${codeSpan(by.login)} gave the order \`${intents[0]?.name}\` at ${at}`;
  return isWriter(state, item.repository.name, by.login)
    ? `${given}, and the service has not taken it up. One from before the App was installed never counts.`
    : `${given}, but cannot write to ${item.repository.name}, so it does not count.`;
}

/** Leaves out questions and mistyped commands: a reply leaves no record, so old ones would look new. */
function commandsOn({ commands, desired }: Subject): Command[] {
  const counted = desired.state === 'idle' ? ['work'] : ['work', 'stop', 'retry', 'restart', 'fix', 'publish'];
  return commands.filter(({ intents }) => counted.includes(intents[0]?.name ?? ''));
}
