// Issues as the service sees them, from GitHub alone: no Redis, no git and no App are needed.
import { ancestorsOf, blockersOf, lookUp, reachable } from '../../core/control/graph.js';
import { pendingOrders } from '../../core/control/orders.js';
import type { Item, World } from '../../core/control/snapshot.js';
import { NeedsPerson } from '../../core/errors.js';
import type { Issue, Repository } from '../../core/facts.js';
import { findOwnComment, readRecord, STATUS_MARKER } from '../../core/record/marker.js';
import { BLANK_RECORD } from '../../core/record/record.js';
import { type Ref, repoOf } from '../../core/refs.js';
import type { Aliases } from '../../core/text/references.js';
import { withArmatureRecognised } from '../../core/tools/standing.js';
import { readIssues } from '../../github/issues.js';
import { readPullRequests } from '../../github/pull-requests.js';
import { boardOf } from '../boards.js';
import { dependenciesOf, withBlockersChecked, withBlockersNamed } from '../dependencies.js';
import { configure } from '../repositories.js';
import type { Desk } from './desk.js';
import { readAliases, resolveRef } from './references.js';

/** When the App was installed is known only to the App. */
const EVER = new Date(0).toISOString();

type Graph = Pick<World, 'issues'>;

/** How far to read around an issue: its ancestors; those and its blockers; or all of that for each descendant too. */
export type Reach = 'lineage' | 'blockers' | 'family';

export async function lookAt(desk: Desk, typed: string, reach: Reach): Promise<{ item: Item; world: World }> {
  const ref = await resolveRef(desk, typed);
  const { items, world } = await lookAround(desk, [ref], reach);
  return { item: items[0] ?? refuseUnseen(ref), world };
}

/** In the order given, and read together. */
export async function lookAtEach(desk: Desk, typed: string[], reach: Reach): Promise<Item[]> {
  const [first, ...rest] = await Promise.all(typed.map((each) => resolveRef(desk, each)));
  if (!first) return [];
  const { items, unseen } = await lookAround(desk, [first, ...rest], reach);
  return unseen[0] ? refuseUnseen(unseen[0]) : items;
}

function refuseUnseen(ref: Ref): never {
  throw new NeedsPerson(
    `\`${ref}\` is not an issue that this token can see. It may be a pull request, or be mistyped.`,
  );
}

/** `items` are the seeds that exist, in their order, and `unseen` the others. */
export async function lookAround(
  desk: Desk,
  seeds: [Ref, ...Ref[]],
  reach: Reach,
): Promise<{ items: Item[]; unseen: Ref[]; world: World }> {
  const found = new Map<Ref, Item>();
  const canonical = new Map<Ref, Ref | undefined>();
  let aliases: Promise<Aliases> | undefined;
  const readAliasesOnce = (): Promise<Aliases> => (aliases ??= readAliases(desk, seeds.map(repoOf)));
  const named = (): Graph => ({
    issues: new Map([...found].map(([ref, item]) => [ref, withBlockersNamed(item, canonical)])),
  });
  const seedsIn = (graph: Graph): Item[] =>
    lookUp(
      graph,
      seeds.map((ref) => canonical.get(ref)),
    );

  for (let wanted: Ref[] = seeds; wanted.length > 0; ) {
    const { issues, repositories } = await readIssues(desk.github, wanted);
    for (const ref of wanted) canonical.set(ref, issues.get(ref)?.ref);
    for (const issue of issues.values()) {
      const repository = repositories.get(repoOf(issue.ref));
      if (!repository) throw new Error(`GitHub gave ${issue.ref} without its repository`);
      found.set(issue.ref, await itemOf(desk, issue, repository, readAliasesOnce));
      canonical.set(issue.ref, issue.ref);
    }
    const graph = named();
    const around = seedsIn(graph).flatMap((seed) => relativesOf(graph, seed, reach, found));
    wanted = [...new Set(around)].filter((ref) => !canonical.has(ref));
  }

  const all = await withPullRequests(desk, [...found.values()]);
  const checked = await withBlockersChecked(desk.github, all, canonical, ({ record }) => !record.pullRequest);
  const world: World = {
    repo: repoOf(seeds[0]),
    now: Date.now(),
    nonce: '',
    policy: { ceiling: desk.ceiling, reviewQuietMs: 0, publicUrl: '', dryRun: true },
    access: new Map(),
    issues: new Map(checked.map((item) => [item.ref, item])),
  };
  return { items: seedsIn(world), unseen: seeds.filter((ref) => !canonical.get(ref)), world };
}

/** `asWritten` has each blocker in words as it was typed, since `graph` holds only those that have been read. */
function relativesOf(graph: Graph, seed: Item, reach: Reach, asWritten: ReadonlyMap<Ref, Item>): Ref[] {
  const withDescendants = (item: Item): Item[] => [
    item,
    ...reachable(item, ({ issue }) => lookUp(graph, issue.children)),
  ];
  const withAncestors = (item: Item): Item[] => [item, ...ancestorsOf(graph, item)];
  const parents = withAncestors(seed).flatMap(({ issue }) => issue.parent ?? []);
  if (reach === 'lineage') return parents;

  const family = reach === 'family' ? withDescendants(seed) : [];
  const passesOn = (item: Item): Item[] => blockersOf(graph, item).filter(({ record }) => record.state === 'unchanged');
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

async function itemOf(desk: Desk, read: Issue, repository: Repository, aliases: () => Promise<Aliases>): Promise<Item> {
  const issue = desk.actingAs === 'app' ? read : withArmatureRecognised(read, await desk.github.self());
  const statusComment = findOwnComment(issue.timeline, STATUS_MARKER);
  const record = (statusComment && readRecord(statusComment)) ?? BLANK_RECORD;
  const configured = configure(repository, desk.ceiling);
  return {
    ref: issue.ref,
    issue,
    ...configured,
    installed: true,
    statusComment,
    recorded: record,
    record,
    actions: [],
    orders: [],
    pullRequests: [],
    spentUsd: record.spentUsd,
    failedChecks: [],
    ...(await dependenciesOf(issue, aliases)),
    ...(!configured.problem && (await boardOf(desk, issue, configured))),
  };
}

async function withPullRequests({ github }: Desk, items: Item[]): Promise<Item[]> {
  const branches = items.flatMap(({ repository, record: { branch } }) =>
    branch ? { repo: repository.name, branch } : [],
  );
  const all = await readPullRequests(github, branches);
  return items.map((item) => {
    const pullRequests = all.filter(
      ({ ref, headBranch }) => repoOf(ref) === item.repository.name && headBranch === item.record.branch,
    );
    return { ...item, pullRequests, orders: pendingOrders({ ...item, pullRequests }, EVER) };
  });
}
