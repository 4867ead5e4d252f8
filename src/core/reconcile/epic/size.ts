// How large an epic may be.

import { type Graph, lookUp, treeOf } from '../graph.js';
import type { ObservedIssue } from '../state.js';
import { hasChildren } from '../subject.js';

/** Past this, neither the epic's comment nor a pre-flight read would hold it. */
export const MAX_CHILDREN = 250;

/** Its leaves. A sub-issue that is listed but has not been read stands for one. */
export function sizeOf(graph: Graph<ObservedIssue>, epic: ObservedIssue): number {
  const listed = new Set(treeOf(graph, epic).flatMap(({ issue }) => issue.children));
  return [...listed].filter((ref) => !lookUp(graph, [ref]).some(hasChildren)).length;
}

/** Its pre-flight will refuse it, so the rest of its tree is not worth reading. */
export function isTooLargeToStart(graph: Graph<ObservedIssue>, epic: ObservedIssue): boolean {
  const { current } = epic;
  const hasStarted = current.run !== undefined || (current.kind === 'epic' && current.plan !== undefined);
  return !hasStarted && sizeOf(graph, epic) > MAX_CHILDREN;
}
