// The children that an epic leaves to people.

import { codeSpan, inertLine } from '../text/inert.js';
import { sameName } from '../text/names.js';
import { cardOf, lastMoveOf } from './cards.js';
import { MAX_CHILDREN, sizeOf } from './epic/size.js';
import { isFromWriter, isWriter, type ReconcileState, type Subject } from './state.js';
import { titleKind } from './subject.js';

/** Why an epic does not claim one of its children. */
export function whyLeftOut(child: Subject, epic: Subject, state: ReconcileState): string | undefined {
  const { by: orderer = '', id: orderId = '' } = epic.desired.approval ?? {};
  const needsPerson = epic.desired.epic?.plan?.needPeople.find(({ item }) => item === child.ref);
  if (!child.issue.open) return 'Closed.';
  if (titleKind(child.issue)) return 'A spec or an epic, with no sub-issues of its own.';
  if (!child.installed) return 'The App is not installed on its repository.';
  if (child.repository.archived) return 'Its repository is archived.';
  if (!isWriter(state, child.repository.name, orderer)) return `\`${orderer}\` cannot write to its repository.`;
  if (!isFromWriter(state, child.repository.name, orderer, orderId))
    return `\`${orderer}\` could not write to its repository before. \`/armature retry\` on the epic takes it in.`;
  if (epic.desired.epic?.plan && sizeOf(state, epic) > MAX_CHILDREN)
    return `The epic has over ${MAX_CHILDREN} children, and takes no more.`;
  if (needsPerson) return `Needs a person: ${inertLine(needsPerson.why)}`;
  return whyInPeoplesHands(child);
}

export function whyInPeoplesHands(item: Subject): string | undefined {
  const { humanLabel } = item.settings;
  const label = item.issue.labels.find((name) => humanLabel !== undefined && sameName(name, humanLabel));
  if (label) return `Needs a person: it is labelled ${codeSpan(label)}.`;
  const { claimed, review } = item.board?.columns ?? {};
  const status = cardOf(item)?.status;
  const taken =
    status !== undefined && (status === claimed || status === review) && lastMoveOf(item)?.by.kind !== 'armature';
  // An order given on the issue itself outranks where its card is.
  const ours = item.desired.approval?.on === item.ref || item.desired.branch !== undefined;
  return taken && !ours ? 'Someone else has it in progress.' : undefined;
}
