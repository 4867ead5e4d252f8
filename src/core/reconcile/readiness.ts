// What must hold before an item is built.

import { repoOf } from '../refs.js';
import { blockersNamedIn } from '../text/dependencies.js';
import { codeSpan } from '../text/inert.js';
import { qualifiedIn } from '../text/references.js';
import { trackedIssuesIn } from '../text/tracker.js';
import { listOf } from '../views/format.js';
import { hindrancesOf, unmetBlockersOf } from './blockers.js';
import { whyInPeoplesHands } from './eligibility.js';
import { ancestorsOf, cycleThrough, spansRepositories } from './graph.js';
import { whyIncomplete } from './issue-text.js';
import type { ReconcileState, Subject } from './state.js';
import { hasChildren, pullRequestOf, titleKind } from './subject.js';
import { become, stop } from './transitions.js';
import { mayShow, unapprovedChange } from './trust.js';

const MAX_SHOWN = 10;

export function checkPrerequisites(item: Subject, state: ReconcileState): Subject {
  const { approval } = item.desired;
  const unworkable = whyUnworkable(item, state);
  if (unworkable) return stop(item, { cause: 'unworkable', headline: unworkable });
  const unapproved = approval && unapprovedChange(state, item, approval);
  if (unapproved) return stop(item, { cause: 'unapproved', headline: unapproved });
  if (pullRequestOf(item) || item.desired.idea) return { ...item, starting: true };

  const inPeoplesHands = whyInPeoplesHands(item);
  if (inPeoplesHands) return become(item, 'waiting', inPeoplesHands);
  if ([item, ...ancestorsOf(state, item)].some(({ issue }) => issue.hasHiddenBlocker)) {
    const note =
      'Waiting for a blocker that the App cannot see. Install the App on its repository, or remove the link.';
    return become(item, 'waiting', note);
  }
  const hindrances = hindrancesOf(state, item);
  if (!hindrances) return { ...item, starting: true };
  const cycle = cycleThrough(item, (node) => unmetBlockersOf(state, node))?.map(({ ref }) => ref);
  if (cycle)
    return stop(item, { cause: 'cycle', headline: `Its blockers form a cycle: ${cycle.join(' waits for ')}.` });
  return become(item, 'waiting', `Waiting for ${hindrances.names}.${hindrances.reasons}`);
}

function whyUnworkable(item: Subject, state: ReconcileState): string | undefined {
  const notOneItem = item.desired.idea ? undefined : whyNotOneItem(item);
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
export function whyTracker({ ref, issue }: Subject): string | undefined {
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
export function whyBlockersUnclear(item: Subject, state: ReconcileState): string | undefined {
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
