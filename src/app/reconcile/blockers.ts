// The blockers that an issue names in words, and what has become of blockers' work.

import type { Issue, PullRequest } from '../../core/facts.js';
import { ancestorsOf, blockersOf, type Graph, lookUp, reachable } from '../../core/reconcile/graph.js';
import type { ObservedIssue, Setback } from '../../core/reconcile/state.js';
import { type Ref, refsOf, repoOf } from '../../core/refs.js';
import { type Aliases, readDependencies } from '../../core/text/references.js';
import type { GitHub } from '../../github/client.js';
import { readClosingPullRequests } from '../../github/pull-requests.js';
import { isUndone, readPullRequestsAt } from '../../github/undone-merges.js';

/** Maps each reference that was looked up to the issue's present name, or to nothing if there is no such issue. */
export type CanonicalRefs = ReadonlyMap<Ref, Ref | undefined>;

export async function blockersInText(
  { ref, body }: Issue,
  aliases: () => Promise<Aliases>,
): Promise<Pick<ObservedIssue, 'dependsOn' | 'dependencyProblems'>> {
  const plain = readDependencies(body, undefined, repoOf(ref));
  // Aliases cost a read of every repository, so they are looked up only for a line that needs more than its words.
  const { refs, problems } = plain.problems.length > 0 ? readDependencies(body, await aliases(), repoOf(ref)) : plain;
  return { dependsOn: refs, dependencyProblems: problems };
}

/** People write references in any case, and to repositories that have since been renamed. */
export function withBlockersNamed<Node extends ObservedIssue>(node: Node, canonical: CanonicalRefs): Node {
  return { ...node, dependsOn: node.dependsOn.flatMap((ref) => canonical.get(ref) ?? []) };
}

/**
 * Completes issues whose blockers and pull requests have been read. What they name that is no issue is a pull request
 * or a mistake. Whether work is still in place is asked only for the sake of those that `mayStart`.
 */
export async function withBlockersChecked<Node extends ObservedIssue>(
  github: GitHub,
  nodes: Node[],
  canonical: CanonicalRefs,
  mayStart: (node: Node) => boolean,
): Promise<Node[]> {
  const othersOf = ({ dependsOn }: Node): Ref[] => dependsOn.filter((ref) => canonical.has(ref) && !canonical.get(ref));
  const graph = { issues: new Map(nodes.map((node) => [node.ref, withBlockersNamed(node, canonical)])) };
  const starters = lookUp(graph, refsOf(nodes.filter(mayStart)));
  const blockers = [...new Set(starters.flatMap((node) => allBlockersOf(graph, node)))];
  const heeded = new Set(refsOf([...starters, ...blockers].flatMap((node) => [node, ...ancestorsOf(graph, node)])));
  const [pulls, setbacks] = await Promise.all([
    readPullRequestsAt(github, nodes.flatMap(othersOf)),
    readSetbacks(github, blockers),
  ]);
  return Promise.all(
    nodes.map(async (node) => {
      const awaited = heeded.has(node.ref) ? lookUp({ issues: pulls }, othersOf(node)) : [];
      const named = await Promise.all(awaited.map((pull) => setbackOf(github, pull)));
      const unseen = othersOf(node)
        .filter((ref) => !pulls.has(ref))
        .map(
          (ref) => `${node.ref} depends on \`${ref}\`, which is not an issue or a pull request that the App can see.`,
        );
      return {
        ...withBlockersNamed(node, canonical),
        dependencyProblems: [...node.dependencyProblems, ...unseen],
        awaitedPullRequests: named.flatMap((setback) => setback ?? []),
        setback: setbacks.get(node.ref),
      };
    }),
  );
}

function allBlockersOf<Node extends ObservedIssue>(graph: Graph<Node>, node: Node): Node[] {
  return reachable(node, (each) =>
    each === node || each.current.state === 'unchanged' ? blockersOf(graph, each) : [],
  );
}

/** Armature's own pull request speaks for a blocker. Where it has none, those that GitHub links to the closed issue do. */
async function readSetbacks(github: GitHub, blockers: ObservedIssue[]): Promise<Map<Ref, Setback | undefined>> {
  const ownOf = ({ pullRequests, current }: ObservedIssue): PullRequest | undefined =>
    pullRequests.findLast(({ headBranch }) => headBranch === current.branch);
  const closedByPeople = blockers.filter((each) => !each.issue.open && !each.issue.abandoned && !ownOf(each));
  const linked = await readClosingPullRequests(github, refsOf(closedByPeople));
  const theirs = await readPullRequestsAt(github, refsOf([...linked.values()].flat()));
  const setbackFor = async (blocker: ObservedIssue): Promise<Setback | undefined> => {
    const own = ownOf(blocker);
    if (own) return own.state === 'merged' ? setbackOf(github, own, blocker.trunk) : undefined;
    const refs = refsOf(linked.get(blocker.ref) ?? []);
    // Whoever closes an issue as completed after its pull request was rejected has done the work some other way.
    const completedAt = Date.parse(blocker.issue.timeline.findLast(({ kind }) => kind === 'closed')?.at ?? '');
    const wasGivenUp = ({ state, closedByArmature, closedAt = '' }: PullRequest): boolean =>
      state === 'closed' && (closedByArmature || Date.parse(closedAt) < completedAt);
    const pulls = lookUp({ issues: theirs }, refs).filter((pull) => !wasGivenUp(pull));
    const all = await Promise.all(pulls.map((pull) => setbackOf(github, pull, blocker.trunk)));
    return all.includes(undefined) ? undefined : (all.find((each) => each?.kind === 'open') ?? all.at(-1));
  };
  return new Map(await Promise.all(blockers.map(async (each) => [each.ref, await setbackFor(each)] as const)));
}

async function setbackOf(
  github: GitHub,
  pull: PullRequest,
  trunk?: ObservedIssue['trunk'],
): Promise<Setback | undefined> {
  if (pull.state !== 'merged') return { pullRequest: pull.ref, kind: pull.state };
  // Work that went into another branch of a stack is followed from there by the stack planner.
  if (trunk && pull.baseBranch !== trunk.name) return undefined;
  return (await isUndone(github, pull, trunk?.tip)) ? { pullRequest: pull.ref, kind: 'undone' } : undefined;
}
