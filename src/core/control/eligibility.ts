// The children that an epic leaves to people.

import { codeSpan, inertLine } from '../text/inert.js';
import { sameName } from '../text/names.js';
import { cardOf, lastMoveOf } from './cards.js';
import { MAX_CHILDREN, sizeOf } from './epic-size.js';
import { titleKind } from './item.js';
import { type Item, isByWriter, isWriter, type World } from './snapshot.js';

/** Why an epic does not claim one of its children. */
export function whyLeftOut(child: Item, epic: Item, world: World): string | undefined {
  const { by: orderer = '', id: orderId = '' } = epic.record.approval ?? {};
  const needsPerson = epic.record.epic?.plan?.needPeople.find(({ item }) => item === child.ref);
  if (!child.issue.open) return 'Closed.';
  if (titleKind(child.issue)) return 'A spec or an epic, with no sub-issues of its own.';
  if (!child.installed) return 'The App is not installed on its repository.';
  if (child.repository.archived) return 'Its repository is archived.';
  if (!isWriter(world, child.repository.name, orderer)) return `\`${orderer}\` cannot write to its repository.`;
  if (!isByWriter(world, child.repository.name, orderer, orderId))
    return `\`${orderer}\` could not write to its repository before. \`/armature retry\` on the epic takes it in.`;
  if (epic.record.epic?.plan && sizeOf(world, epic) > MAX_CHILDREN)
    return `The epic has over ${MAX_CHILDREN} children, and takes no more.`;
  if (needsPerson) return `Needs a person: ${inertLine(needsPerson.why)}`;
  return whyInPeoplesHands(child);
}

export function whyInPeoplesHands(item: Item): string | undefined {
  const { humanLabel } = item.settings;
  const label = item.issue.labels.find((name) => humanLabel !== undefined && sameName(name, humanLabel));
  if (label) return `Needs a person: it is labelled ${codeSpan(label)}.`;
  const { claimed, review } = item.board?.columns ?? {};
  const status = cardOf(item)?.status;
  const taken =
    status !== undefined && (status === claimed || status === review) && lastMoveOf(item)?.by.kind !== 'armature';
  // An order given on the issue itself outranks where its card is.
  const ours = item.record.approval?.on === item.ref || item.record.branch !== undefined;
  return taken && !ours ? 'Someone else has it in progress.' : undefined;
}
