// What must hold before an item is built.

import { codeSpan } from '../text/inert.js';
import { listOf } from '../views/format.js';
import { unmetBlockersOf } from './blockers.js';
import { whyInPeoplesHands } from './eligibility.js';
import { ancestorsOf, cycleThrough } from './graph.js';
import { whyIncomplete } from './issue-text.js';
import { pullRequestOf, rejectedPullRequestOf, titleKind } from './item.js';
import type { Item, World } from './snapshot.js';
import { become, stop } from './transitions.js';
import { mayShow, unapprovedChange } from './trust.js';

export function checkPrerequisites(item: Item, world: World): Item {
  const { approval } = item.record;
  const unworkable = whyUnworkable(item, world);
  if (unworkable) return stop(item, { cause: 'unworkable', headline: unworkable });
  const unapproved = approval && unapprovedChange(world, item, approval);
  if (unapproved) return stop(item, { cause: 'unapproved', headline: unapproved });
  if (pullRequestOf(item) || item.record.idea) return { ...item, starting: true };

  const inPeoplesHands = whyInPeoplesHands(item);
  if (inPeoplesHands) return become(item, 'waiting', inPeoplesHands);
  if ([item, ...ancestorsOf(world, item)].some(({ issue }) => issue.hasHiddenBlocker)) {
    const note =
      'Waiting for a blocker that the App cannot see. Install the App on its repository, or remove the link.';
    return become(item, 'waiting', note);
  }
  const unmet = unmetBlockersOf(world, item);
  if (unmet.length === 0) return { ...item, starting: true };
  const cycle = cycleThrough(item, (node) => unmetBlockersOf(world, node))?.map(({ ref }) => ref);
  if (cycle)
    return stop(item, { cause: 'cycle', headline: `Its blockers form a cycle: ${cycle.join(' waits for ')}.` });
  const advice = unmet.some(rejectedPullRequestOf)
    ? ' A pull request that it needs was closed. To go on without that, remove the link.'
    : '';
  return become(item, 'waiting', `Waiting for ${listOf(unmet.map(({ ref }) => ref))}.${advice}`);
}

function whyUnworkable(item: Item, world: World): string | undefined {
  if (titleKind(item.issue) && !item.record.idea) {
    return 'A `Spec:` or `Epic:` issue is never worked as an item, and this one has no sub-issues.';
  }
  if (!item.repository.defaultBranch) return 'The repository is empty. Push a first commit to it.';
  if (!item.trunk)
    return `\`base\` in \`.armature.json\` names ${codeSpan(item.settings.base ?? '')}, and there is no such branch.`;
  return (
    item.problem ??
    whyIncomplete(world, item) ??
    [item, ...ancestorsOf(world, item)].flatMap((each) =>
      each.dependencyProblems.map((problem) =>
        mayShow(each, item) ? problem : `${each.ref} has a \`Depends on\` line that names no issue the App can see.`,
      ),
    )[0]
  );
}
