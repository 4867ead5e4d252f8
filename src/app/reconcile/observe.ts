// Reads the issues that were pointed at, and outwards from them until `decide` has all that it needs.
import { randomUUID } from 'node:crypto';
import type { Check, PullRequest } from '../../core/facts.js';
import { keyFor, refsIn } from '../../core/keys.js';
import { pendingCommands } from '../../core/reconcile/commands/read.js';
import { mayFixChecks } from '../../core/reconcile/item/follow-up.js';
import { commandAuthorsOf, isConcerned, peopleOf, relativesOf } from '../../core/reconcile/scope.js';
import type { Observation, ObservedIssue } from '../../core/reconcile/state.js';
import { renamed } from '../../core/record/renames.js';
import { numberOf, type Ref, type RepoName, repoOf } from '../../core/refs.js';
import { readChecks } from '../../github/checks.js';
import { withBlockersChecked } from './blockers.js';
import { describe, ordersCountFrom } from './describe.js';
import type { Pass } from './pass.js';

export interface Survey {
  snapshot: Observation;
  /** Issues that were deleted, transferred or are in a renamed repository, with their new name where there is one. */
  gone: Map<Ref, Ref | undefined>;
}

export async function survey(pass: Pass, seeds: Ref[], underWay: Ref[]): Promise<Survey> {
  const { github, repo, access } = pass;
  const found = { issues: new Map<Ref, ObservedIssue>(), access: new Map<string, boolean>() };
  const canonical = new Map<Ref, Ref | undefined>();

  await wakeFollowers(pass);

  for (let wanted = seeds; wanted.length > 0; ) {
    const changes = await pass.reader.issues(wanted);
    for (const ref of wanted) canonical.set(ref, changes.get(ref)?.issue.ref);
    const unseen = [...changes.values()].filter(({ issue }) => !found.issues.has(issue.ref));
    for (const observed of await Promise.all(unseen.map((fetched) => describe(pass, fetched)))) {
      found.issues.set(observed.ref, observed);
      canonical.set(observed.ref, observed.ref);
    }
    const all = [...found.issues.values()];
    const orderers = all.flatMap(commandAuthorsOf);
    // An order is nearly always a writer's, so what it brings in is read while that is checked.
    const isOrdered = orderers.some((orderer) => orderer.repo === repo);
    [found.access] = await Promise.all([access.ask(github, orderers), isOrdered && pass.reader.issues(underWay)]);
    // Slots and stacks are shared, so one concerned issue brings in all that its repository has under way.
    const neighbours = all.some((each) => repoOf(each.ref) === repo && isConcerned(found, each)) ? underWay : [];
    wanted = [...new Set([...neighbours, ...all.flatMap((each) => relativesOf(found, each))])].filter(
      (ref) => !canonical.has(ref),
    );
  }

  const mayStart = (each: ObservedIssue): boolean =>
    isConcerned(found, found.issues.get(each.ref) ?? each) && each.issue.open && each.current.state !== 'review';
  const worked = await withWork(pass, withNewNames([...found.issues.values()], canonical));
  const checked = await withBlockersChecked(github, worked, canonical, mayStart);
  const issues = new Map(checked.map((each) => [each.ref, each]));
  const whole = { ...found, issues };
  const concerned = [...issues.values()].filter(
    (each) => each.installed && (isConcerned(whole, each) || each.commands.length > 0),
  );
  const people = concerned.flatMap((each) =>
    isConcerned(whole, each) ? peopleOf(whole, each) : commandAuthorsOf(each),
  );
  return {
    snapshot: {
      repo,
      now: Date.now(),
      nonce: randomUUID(),
      policy: pass.policy,
      issues,
      access: await access.ask(github, people),
    },
    gone: new Map(
      [...seeds, ...underWay]
        .filter((ref) => canonical.has(ref) && !issues.has(ref))
        .map((ref) => [ref, canonical.get(ref)]),
    ),
  };
}

/** Passes news of an issue or a pull request on to the items that wait for any change in it. */
async function wakeFollowers({ pointers, records, queues, policy }: Pass): Promise<void> {
  if (policy.dryRun) return;
  const pointedAt = refsIn(pointers.map(({ key }) => key));
  const followers = await Promise.all(pointedAt.map((ref) => records.takeFollowers(ref)));
  await queues.enqueue(followers.flat().map(keyFor));
}

/** Adds pull requests and runs. They are read after the issues, so that a merge is never seen as a bare closing. */
async function withWork(pass: Pass, all: ObservedIssue[]): Promise<ObservedIssue[]> {
  const branchesOf = ({ current: { branch, formerBranches } }: ObservedIssue): string[] => [
    ...formerBranches,
    ...(branch ? [branch] : []),
  ];
  const [pullRequests, spent] = await Promise.all([
    pass.reader.pullRequests(new Map(all.map((each) => [each.ref, branchesOf(each)]))),
    pass.spend.spent(all.map(({ ref }) => ref)),
  ]);
  return Promise.all(
    all.map(async (each) => {
      const own = pullRequests.get(each.ref) ?? [];
      const withPullRequests = { ...each, pullRequests: own };
      return {
        ...withPullRequests,
        commands:
          own.length > 0
            ? pendingCommands(withPullRequests, await ordersCountFrom(pass, each.repository.name))
            : each.commands,
        runStatus:
          each.current.run || each.current.stop?.run || each.current.idea
            ? await pass.runs.status(each.ref)
            : undefined,
        spentUsd: Math.max(each.current.spentUsd, spent.get(each.ref) ?? 0),
        failedChecks: await failedChecksOf(pass, each, own.at(-1)),
      };
    }),
  );
}

async function failedChecksOf(
  { github, repo }: Pass,
  { ref, current }: ObservedIssue,
  pull: PullRequest | undefined,
): Promise<Check[]> {
  if (repoOf(ref) !== repo || pull?.state !== 'open' || !current.place || !mayFixChecks(current.followUps, pull))
    return [];
  const [onHead, onBase] = await Promise.all([
    readChecks(github, repo, pull.head),
    readChecks(github, repo, current.place.base),
  ]);
  // Many checks run only on pull requests, so one that the base lacks is not the base's fault either.
  return onHead.filter(
    ({ name, result }) =>
      result === 'failed' && onBase.every((check) => check.name !== name || check.result === 'passed'),
  );
}

function withNewNames(all: ObservedIssue[], canonical: ReadonlyMap<Ref, Ref | undefined>): ObservedIssue[] {
  const rename = (before: Ref | undefined, now: Ref | undefined): [RepoName, RepoName][] =>
    before && now && before !== now && numberOf(before) === numberOf(now) ? [[repoOf(before), repoOf(now)]] : [];
  const followed = [...canonical].flatMap(([asked, found]) => rename(asked, found));
  return all.map((each) => ({
    ...each,
    current: renamed(each.current, new Map([...followed, ...rename(each.current.ref, each.ref)])),
  }));
}
