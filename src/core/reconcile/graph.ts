// An epic as a graph: its leaves, and what each waits on.

import type { EpicState, SubjectState } from '../record/states.js';
import { type Ref, repoOf } from '../refs.js';
import type { Epic, ObservedIssue, Subject } from './state.js';
import { hasChildren, isEpic } from './subject.js';

export type Graph<Node> = { issues: ReadonlyMap<Ref, Node> };
type Planned = ObservedIssue & { desired?: SubjectState };

function epicStateOf({ current, desired = current }: Planned): EpicState | undefined {
  return desired.kind === 'epic' ? desired : undefined;
}

export function lookUp<Node>({ issues }: Graph<Node>, refs: readonly (Ref | undefined)[]): Node[] {
  return refs.flatMap((ref) => (ref && issues.get(ref)) || []);
}

/** Everything reachable from `start`, nearest first. It includes `start` only if a cycle leads back to it. */
export function reachable<Node>(start: Node, next: (node: Node) => readonly Node[]): Node[] {
  const found = new Set(next(start));
  for (const node of found) for (const further of next(node)) found.add(further);
  return [...found];
}

/** Nearest first. */
export function ancestorsOf<Node extends ObservedIssue>(graph: Graph<Node>, node: Node): Node[] {
  return reachable(node, ({ issue }) => lookUp(graph, [issue.parent]));
}

/** The issue, and its sub-issues at every level. */
export function treeOf<Node extends ObservedIssue>(graph: Graph<Node>, root: Node): Node[] {
  return [root, ...reachable(root, ({ issue }) => lookUp(graph, issue.children))];
}

/** Nested sub-issues flatten to their leaves, in the order that people gave them. */
export function leavesOf<Node extends ObservedIssue>(graph: Graph<Node>, epic: Node): Node[] {
  // Issues are read at different moments, so one that is being moved can show under two parents, or under itself.
  const met = new Set([epic]);
  const under = (group: Node): Node[] =>
    lookUp(graph, group.issue.children).flatMap((child) => {
      if (met.has(child)) return [];
      met.add(child);
      return hasChildren(child) ? under(child) : [child];
    });
  return under(epic);
}

/** The epic that the item is worked for. */
export function epicOf(graph: Graph<Subject>, { desired }: Subject): Epic | undefined {
  return lookUp(graph, [desired.owner?.epic]).find(isEpic);
}

/** The leaves that are worked for this epic, and not left to people. */
export function ownChildrenOf(graph: Graph<Subject>, epic: Subject): Subject[] {
  return leavesOf(graph, epic).filter(({ desired }) => desired.owner?.epic === epic.ref);
}

/** What must be freshly read before anything is written to `node`: itself, and the issues that it rests on. */
export function writeDependenciesOf<Node extends Planned>(graph: Graph<Node>, node: Node): Node[] {
  return [
    node,
    ...ancestorsOf(graph, node),
    ...blockersOf(graph, node),
    ...lookUp(graph, [node.current.place?.parent]),
  ];
}

/** Its own blockers and its ancestors'. One that is a group in the same tree stands for its leaves. */
export function blockersOf<Node extends Planned>(graph: Graph<Node>, node: Node): Node[] {
  const ancestors = ancestorsOf(graph, node);
  // Nobody linked a group's leaf or what the pre-flight inferred, so nobody could unlink one that was given up.
  const isPlanned = ({ issue }: Node): boolean => !issue.abandoned;
  const named = [node, ...ancestors].flatMap((each) => {
    const dependencies = epicStateOf(each)?.plan?.dependencies ?? [];
    const inferred = dependencies.filter(({ item }) => item === node.ref).map(({ blocker }) => blocker);
    return [
      ...lookUp(graph, each.issue.blockedBy),
      // An epic that says it depends on its own children holds none of them back.
      ...lookUp(graph, each.dependsOn).filter((blocker) => !ancestorsOf(graph, blocker).includes(each)),
      ...lookUp(graph, inferred).filter(isPlanned),
    ];
  });
  const root = ancestors.at(-1);
  const isGroup = (blocker: Node): boolean =>
    hasChildren(blocker) && isPlanned(blocker) && !!root && ancestorsOf(graph, blocker).includes(root);
  const blockers = named
    .filter((blocker) => !ancestors.includes(blocker))
    .flatMap((blocker) => (isGroup(blocker) ? leavesOf(graph, blocker).filter(isPlanned) : [blocker]));
  return [...new Set(blockers)];
}

/** Whether the tree of sub-issues that it belongs to reaches beyond one repository. */
export function spansRepositories<Node extends Planned>(graph: Graph<Node>, node: Node): boolean {
  const lineage = [node, ...ancestorsOf(graph, node)];
  // Every level is read only of an epic that has had a command.
  const epics = lineage.filter(epicStateOf);
  const family = [...lineage, ...epics.flatMap((epic) => treeOf(graph, epic))];
  return family.some(
    ({ ref, issue }) =>
      issue.hiddenChildren > 0 || [ref, ...issue.children].some((each) => repoOf(each) !== repoOf(node.ref)),
  );
}

/** The shortest way from `start` back to itself, both ends included. */
export function cycleThrough<Node>(start: Node, next: (node: Node) => readonly Node[]): Node[] | undefined {
  const cameFrom = new Map<Node, Node | undefined>([[start, undefined]]);
  const wayTo = (node: Node | undefined): Node[] => (node === undefined ? [] : [...wayTo(cameFrom.get(node)), node]);
  for (const node of cameFrom.keys()) {
    for (const further of next(node)) {
      if (further === start) return [...wayTo(node), start];
      if (!cameFrom.has(further)) cameFrom.set(further, node);
    }
  }
  return undefined;
}

/** For each node, how many nodes the longest chain that waits on it holds, itself included. */
export function chainLengths<Node>(
  nodes: readonly Node[],
  blockers: (node: Node) => readonly Node[],
): Map<Node, number> {
  const dependants = new Map<Node, Node[]>(nodes.map((node) => [node, []]));
  for (const node of nodes) for (const blocker of blockers(node)) dependants.get(blocker)?.push(node);
  const lengths = new Map<Node, number>();
  const measure = (node: Node): number => {
    const known = lengths.get(node);
    if (known !== undefined) return known;
    // Set first, so that a cycle ends here.
    lengths.set(node, 0);
    const length = 1 + Math.max(0, ...(dependants.get(node) ?? []).map(measure));
    lengths.set(node, length);
    return length;
  };
  for (const node of nodes) measure(node);
  return lengths;
}

/** Each after everything that it sits on or waits for. */
export function mergeOrderOf<Node extends Planned>(graph: Graph<Node>, nodes: readonly Node[]): Node[] {
  const visited = new Set<Node>();
  const order: Node[] = [];
  const visit = (node: Node): void => {
    if (visited.has(node)) return;
    visited.add(node);
    for (const earlier of [...lookUp(graph, [node.desired?.place?.parent]), ...blockersOf(graph, node)]) visit(earlier);
    if (nodes.includes(node)) order.push(node);
  };
  for (const node of nodes) visit(node);
  return order;
}

/** At every level below `epic`. */
export function countHiddenChildren<Node extends ObservedIssue>(graph: Graph<Node>, epic: Node): number {
  return treeOf(graph, epic).reduce((sum, { issue }) => sum + issue.hiddenChildren, 0);
}
