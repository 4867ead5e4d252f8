// Whose text an agent may be given, and whether a writer has approved it as it stands.

import { digestOf } from '../digest.js';
import type { Actor, Edit } from '../facts.js';
import type { Approval } from '../record/record.js';
import { filedSpecOf } from '../record/states.js';
import type { RepoName } from '../refs.js';
import { ancestorsOf, epicOf, type Graph, leavesOf, lookUp } from './graph.js';
import { isWriter, type Observation, type ObservedIssue, type ReconcileState, type Subject } from './state.js';
import { isEpic, isPlanning, titleKind } from './subject.js';

export function isTrusted(state: Pick<Observation, 'access'>, repo: RepoName, actor: Actor): boolean {
  return actor.kind === 'armature' || (actor.kind === 'person' && isWriter(state, repo, actor.login));
}

/** Text from a private repository never reaches a public one. */
export function mayShow(source: Pick<ObservedIssue, 'repository'>, reader: Pick<ObservedIssue, 'repository'>): boolean {
  return reader.repository.private || !source.repository.private;
}

/** The epic and the spec that stand behind an issue, where its repository may see them. */
export function contextOf<Node extends ObservedIssue>(graph: Graph<Node>, node: Node): { epic?: Node; spec?: Node } {
  const ancestors = ancestorsOf(graph, node).filter((ancestor) => mayShow(ancestor, node));
  const groups = ancestors.filter(({ issue }) => titleKind(issue) !== 'spec');
  return {
    epic: groups.find(({ issue }) => titleKind(issue) === 'epic') ?? groups.at(-1),
    spec: [...lookUp(graph, [filedSpecOf(node.current)]), ...ancestors].find(
      ({ issue }) => titleKind(issue) === 'spec',
    ),
  };
}

/** The issues whose text is in the brief of a run on `node`. */
export function sourcesOf<Node extends ObservedIssue>(graph: Graph<Node>, node: Node): Node[] {
  const { epic, spec } = contextOf(graph, node);
  return lookUp(graph, [node.ref, epic?.ref, spec?.ref]);
}

export function authorsOf({ issue }: ObservedIssue): Actor[] {
  return [issue.author, ...issue.edits.map(({ by }) => by)];
}

export function hasStrangersText(state: ReconcileState, item: Subject): boolean {
  const { plan, finalReview } = epicOf(state, item)?.desired ?? {};
  const foundFault = finalReview?.findings.some((finding) => finding.item === item.ref);
  // A slug brings in a workstream that may have begun on any issue's text.
  if (isPlanning(item) && item.desired.slug) return true;
  // What an epic's own agents say comes from every child's text, so it is a stranger's if any of that is.
  if (plan?.fromStranger && (plan.rulings.length > 0 || foundFault)) return true;
  const sources = [...sourcesOf(state, item), ...(isEpic(item) ? leavesOf(state, item) : [])];
  return sources.some((source) =>
    authorsOf(source).some((actor) => !isTrusted(state, (isEpic(item) ? source : item).repository.name, actor)),
  );
}

/** Says which non-writer changed or added something since `approval`, if any did. */
export function unapprovedChange(state: ReconcileState, item: Subject, approval: Approval): string | undefined {
  const isStranger = ({ by }: Edit): boolean => !isTrusted(state, item.repository.name, by);
  const lineage = [item, ...ancestorsOf(state, item)];
  const additions = lineage.flatMap(({ issue }) =>
    issue.timeline.filter((entry) => entry.kind === 'child-added' && lineage.some(({ ref }) => ref === entry.child)),
  );
  const lateAdditions = additions.filter(({ at }) => Date.parse(at) > Date.parse(approval.at));
  const intruder = lateAdditions.find(isStranger);
  if (intruder)
    return `\`${intruder.by.login}\`, who cannot write here, added ${item.ref} to the epic after the order.`;

  for (const source of sourcesOf(state, item)) {
    // A writer who adds a child approves it as it stands then.
    const times = [approval, ...(source === item ? lateAdditions : [])].map(({ at }) => Date.parse(at));
    const edit = source.issue.edits.find((each) => isStranger(each) && isAfter(each, Math.max(...times), source));
    if (edit) return `\`${edit.by.login}\`, who cannot write here, edited ${source.ref} after the order.`;
  }
  return undefined;
}

/** GitHub's clock ticks in seconds. An edit in the command's own second is later, unless its text was seen before. */
function isAfter(edit: Edit, approvedAt: number, source: Subject): boolean {
  const editedAt = Date.parse(edit.at);
  if (editedAt !== approvedAt) return editedAt > approvedAt;
  return source.desired.approval?.seenText !== textDigestOf(source);
}

export function textDigestOf({ issue }: ObservedIssue): string {
  return digestOf(issue.title, issue.body);
}
