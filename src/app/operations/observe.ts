// Issues as the service sees them, from GitHub alone: no Redis, no git and no App are needed.

import { NeedsPerson } from '../../core/errors.js';
import type { Issue, Repository } from '../../core/facts.js';
import { withArmatureRecognised } from '../../core/operations/standing.js';
import { pendingCommands } from '../../core/reconcile/commands/read.js';
import { ancestorsOf, blockersOf, lookUp, reachable } from '../../core/reconcile/graph.js';
import type { ReconcileState, Subject } from '../../core/reconcile/state.js';
import { findOwnComment, readRecord, STATUS_MARKER } from '../../core/record/marker.js';
import { BLANK_RECORD } from '../../core/record/record.js';
import { fromRecord } from '../../core/record/states.js';
import { type Ref, repoOf } from '../../core/refs.js';
import type { Aliases } from '../../core/text/references.js';
import { readIssues } from '../../github/issues.js';
import { readPullRequests } from '../../github/pull-requests.js';
import { boardOf } from '../boards.js';
import { blockersInText, withBlockersChecked, withBlockersNamed } from '../reconcile/blockers.js';
import { configure } from '../repositories.js';
import type { OperationContext } from './context.js';
import { readAliases, resolveRef } from './references.js';

/** When the App was installed is known only to the App. */
const EVER = new Date(0).toISOString();

type Graph = Pick<ReconcileState, 'issues'>;

/** How far to read around an issue: its ancestors; those and its blockers; or all of that for each descendant too. */
export type Reach = 'lineage' | 'blockers' | 'family';

export async function lookAt(
  context: OperationContext,
  typed: string,
  reach: Reach,
): Promise<{ item: Subject; world: ReconcileState }> {
  const ref = await resolveRef(context, typed);
  const { items, world: state } = await lookAround(context, [ref], reach);
  return { item: items[0] ?? refuseUnseen(ref), world: state };
}

/** In the order given, and read together. */
export async function lookAtEach(context: OperationContext, typed: string[], reach: Reach): Promise<Subject[]> {
  const [first, ...rest] = await Promise.all(typed.map((each) => resolveRef(context, each)));
  if (!first) return [];
  const { items, unseen } = await lookAround(context, [first, ...rest], reach);
  return unseen[0] ? refuseUnseen(unseen[0]) : items;
}

function refuseUnseen(ref: Ref): never {
  throw new NeedsPerson(
    `\`${ref}\` is not an issue that this token can see. It may be a pull request, or be mistyped.`,
  );
}

/** `items` are the seeds that exist, in their order, and `unseen` the others. */
export async function lookAround(
  context: OperationContext,
  seeds: [Ref, ...Ref[]],
  reach: Reach,
): Promise<{ items: Subject[]; unseen: Ref[]; world: ReconcileState }> {
  const found = new Map<Ref, Subject>();
  const canonical = new Map<Ref, Ref | undefined>();
  let aliases: Promise<Aliases> | undefined;
  const readAliasesOnce = (): Promise<Aliases> => (aliases ??= readAliases(context, seeds.map(repoOf)));
  const named = (): Graph => ({
    issues: new Map([...found].map(([ref, item]) => [ref, withBlockersNamed(item, canonical)])),
  });
  const seedsIn = (graph: Graph): Subject[] =>
    lookUp(
      graph,
      seeds.map((ref) => canonical.get(ref)),
    );

  for (let wanted: Ref[] = seeds; wanted.length > 0; ) {
    const { issues, repositories } = await readIssues(context.github, wanted);
    for (const ref of wanted) canonical.set(ref, issues.get(ref)?.ref);
    for (const issue of issues.values()) {
      const repository = repositories.get(repoOf(issue.ref));
      if (!repository) throw new Error(`GitHub gave ${issue.ref} without its repository`);
      found.set(issue.ref, await itemOf(context, issue, repository, readAliasesOnce));
      canonical.set(issue.ref, issue.ref);
    }
    const graph = named();
    const around = seedsIn(graph).flatMap((seed) => relativesOf(graph, seed, reach, found));
    wanted = [...new Set(around)].filter((ref) => !canonical.has(ref));
  }

  const all = await withPullRequests(context, [...found.values()]);
  const checked = await withBlockersChecked(context.github, all, canonical, ({ desired }) => !desired.pullRequest);
  const state: ReconcileState = {
    repo: repoOf(seeds[0]),
    now: Date.now(),
    nonce: '',
    policy: { ceiling: context.ceiling, reviewQuietMs: 0, publicUrl: '', dryRun: true },
    gone: [],
    access: new Map(),
    issues: new Map(checked.map((item) => [item.ref, item])),
  };
  return { items: seedsIn(state), unseen: seeds.filter((ref) => !canonical.get(ref)), world: state };
}

/** `asWritten` has each blocker in words as it was typed, since `graph` holds only those that have been read. */
function relativesOf(graph: Graph, seed: Subject, reach: Reach, asWritten: ReadonlyMap<Ref, Subject>): Ref[] {
  const withDescendants = (item: Subject): Subject[] => [
    item,
    ...reachable(item, ({ issue }) => lookUp(graph, issue.children)),
  ];
  const withAncestors = (item: Subject): Subject[] => [item, ...ancestorsOf(graph, item)];
  const parents = withAncestors(seed).flatMap(({ issue }) => issue.parent ?? []);
  if (reach === 'lineage') return parents;

  const family = reach === 'family' ? withDescendants(seed) : [];
  const passesOn = (item: Subject): Subject[] =>
    blockersOf(graph, item).filter(({ desired }) => desired.state === 'unchanged');
  const subjects = [seed, ...family].flatMap((item) => [item, ...reachable(item, passesOn)]).flatMap(withAncestors);
  const blockers = lookUp({ issues: asWritten }, [...new Set(subjects.map(({ ref }) => ref))]).flatMap(
    ({ issue, dependsOn }) => [...issue.blockedBy, ...dependsOn],
  );
  // A blocker that is a group in the same tree stands for its leaves.
  const groups = lookUp(graph, blockers).filter(({ issue }) => issue.children.length > 0);
  return [
    ...parents,
    ...blockers,
    ...groups.flatMap(withAncestors).flatMap(({ issue }) => issue.parent ?? []),
    ...[...family, ...groups.flatMap(withDescendants)].flatMap(({ issue }) => issue.children),
  ];
}

async function itemOf(
  context: OperationContext,
  read: Issue,
  repository: Repository,
  aliases: () => Promise<Aliases>,
): Promise<Subject> {
  const issue = context.actingAs === 'app' ? read : withArmatureRecognised(read, await context.github.self());
  const statusComment = findOwnComment(issue.timeline, STATUS_MARKER);
  const desired = fromRecord((statusComment && readRecord(statusComment)) ?? BLANK_RECORD);
  const configured = configure(repository, context.ceiling);
  return {
    ref: issue.ref,
    issue,
    ...configured,
    installed: true,
    statusComment,
    current: desired,
    desired,
    actions: [],
    commands: [],
    pullRequests: [],
    spentUsd: desired.spentUsd,
    failedChecks: [],
    ...(await blockersInText(issue, aliases)),
    ...(!configured.problem && (await boardOf(context, issue, configured))),
  };
}

async function withPullRequests({ github }: OperationContext, items: Subject[]): Promise<Subject[]> {
  const branches = items.flatMap(({ repository, desired: { branch } }) =>
    branch ? { repo: repository.name, branch } : [],
  );
  const all = await readPullRequests(github, branches);
  return items.map((item) => {
    const pullRequests = all.filter(
      ({ ref, headBranch }) => repoOf(ref) === item.repository.name && headBranch === item.desired.branch,
    );
    return { ...item, pullRequests, commands: pendingCommands({ ...item, pullRequests }, EVER) };
  });
}
