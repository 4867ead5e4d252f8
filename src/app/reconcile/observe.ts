// Reads the issues that the keys name, and outwards from them until `decide` has all that it needs. It writes nothing.
import { randomUUID } from 'node:crypto';
import type { Check, PullRequest } from '../../core/facts.js';
import { type Key, refsIn } from '../../core/keys.js';
import { pendingCommands } from '../../core/reconcile/commands/read.js';
import { lookUp, writeDependenciesOf } from '../../core/reconcile/graph.js';
import { mayFixChecks } from '../../core/reconcile/item/follow-up.js';
import {
  type AccessQuestion,
  commandAuthorsOf,
  isConcerned,
  peopleOf,
  type Reach,
  relativesOf,
  type SoFar,
} from '../../core/reconcile/scope.js';
import type { Observation, ObservedIssue, Policy } from '../../core/reconcile/state.js';
import { findOwnComment, readRecord, STATUS_MARKER } from '../../core/record/marker.js';
import { BLANK_RECORD } from '../../core/record/record.js';
import { fromRecord, renamed } from '../../core/record/states.js';
import { numberOf, type Ref, type RepoName, repoOf } from '../../core/refs.js';
import type { Aliases } from '../../core/text/references.js';
import { readBranch } from '../../github/branches.js';
import { readChecks } from '../../github/checks.js';
import type { GitHub } from '../../github/client.js';
import { type Boards, boardOf } from '../boards.js';
import type { Context } from '../context.js';
import { type Configured, configure } from '../repositories.js';
import { blockersInText, type CanonicalRefs, withBlockersChecked } from './blockers.js';
import type { FetchedIssue, IssueCache } from './issue-cache.js';

/** Where an observation comes from. The service and the command line each have their own. */
export interface Sources {
  github: GitHub;
  boards: Boards;
  policy: Policy;
  issues: IssueCache;
  askAccess(questions: AccessQuestion[]): Promise<Map<string, boolean>>;
  /** It costs a read of every repository, so it is called at most once, and only for a text that needs it. */
  readAliases(): Promise<Aliases>;
  /** The time before which nothing in the repository is a command. Missing where the App is not installed. */
  commandsCountFrom(repo: RepoName): Promise<string | undefined>;
  /** What the service keeps in Redis. The command line has GitHub alone. */
  store?: Pick<Context, 'records' | 'runs' | 'spend' | 'expectedEvents'>;
}

export interface ObservationRequest {
  repo: RepoName;
  keys: Key[];
  /** Issues that a person is asking about. All that a command on them would need is read too. */
  asked?: Ref[];
  /** Limits what is read around `asked`. A pass has no limit. */
  reach?: Reach;
}

export function observe(
  request: ObservationRequest,
  sources: Sources,
): Promise<Observation & { canonical: CanonicalRefs }> {
  return new Observer(request, sources).observe();
}

/** Observing again fetches only the issues that have been invalidated since, and what they newly lead to. */
export class Observer {
  private readonly startedAt = Date.now();
  /** A record is read once for each fetch of its issue, so that it is never paired with an issue older than itself. */
  private readonly hydrated = new Map<FetchedIssue, Promise<ObservedIssue>>();
  private readonly trunks = new Map<RepoName, Promise<ObservedIssue['trunk']>>();
  private aliases: Promise<Aliases> | undefined;

  constructor(
    private readonly request: ObservationRequest,
    private readonly sources: Sources,
  ) {}

  /** The issues that the keys name, and all that those rest on, never come from the cache. */
  async observe(): Promise<Observation & { canonical: CanonicalRefs }> {
    const named = refsIn(this.request.keys);
    const { issues: cache } = this.sources;
    cache.invalidate(named);
    for (;;) {
      const observation = await this.read(named);
      const dependencies = lookUp(observation, named).flatMap((issue) => writeDependenciesOf(observation, issue));
      if (!cache.invalidate(dependencies.map(({ ref }) => ref))) return observation;
    }
  }

  private async read(named: Ref[]): Promise<Observation & { canonical: CanonicalRefs }> {
    const { repo, keys, asked = [] } = this.request;
    const { github, policy, askAccess, store } = this.sources;
    const underWay = (await store?.records.underWay(repo)) ?? [];
    const isAboutAll = keys.some((key) => 'all' in key) || named.some((ref) => underWay.includes(ref));
    const seeds = [...new Set([...named, ...asked, ...(isAboutAll ? underWay : [])])];
    const { canonical, ...found } = await this.crawl(seeds, underWay);

    const mayStart = (each: ObservedIssue): boolean =>
      isConcerned(found, found.issues.get(each.ref) ?? each) && each.issue.open && each.current.state !== 'review';
    const withWork = await this.withWork(withNewNames([...found.issues.values()], canonical));
    const checked = await withBlockersChecked(github, withWork, canonical, mayStart);
    const whole = { ...found, issues: new Map(checked.map((each) => [each.ref, each])) };
    const people = checked
      .filter(({ installed }) => installed)
      .flatMap((each) => (isConcerned(whole, each) ? peopleOf(whole, each) : commandAuthorsOf(each)));
    const gone = [...new Set([...seeds, ...underWay])]
      .filter((ref) => canonical.has(ref) && !whole.issues.has(ref))
      .map(async (ref) => ({ ref, successor: canonical.get(ref), runStatus: await store?.runs.status(ref) }));
    return {
      repo,
      policy,
      canonical,
      issues: whole.issues,
      gone: await Promise.all(gone),
      access: await askAccess(people),
      now: Date.now(),
      nonce: randomUUID(),
    };
  }

  /** Reads the seeds, then their relatives, and theirs, for as long as the core asks for more. */
  private async crawl(seeds: Ref[], underWay: Ref[]): Promise<SoFar & { canonical: CanonicalRefs }> {
    const { repo, asked = [], reach } = this.request;
    const { issues: cache, askAccess } = this.sources;
    const found = { issues: new Map<Ref, ObservedIssue>(), access: new Map<string, boolean>(), asked, reach };
    const canonical = new Map<Ref, Ref | undefined>();

    for (let wanted = seeds; wanted.length > 0; ) {
      const fetched = await cache.issues(wanted);
      for (const ref of wanted) canonical.set(ref, fetched.get(ref)?.issue.ref);
      const unseen = [...fetched.values()].filter(({ issue }) => !found.issues.has(issue.ref));
      for (const observed of await Promise.all(unseen.map((each) => this.hydrateOnce(each)))) {
        found.issues.set(observed.ref, observed);
        canonical.set(observed.ref, observed.ref);
      }
      found.asked = asked.flatMap((ref) => canonical.get(ref) ?? []);
      const all = [...found.issues.values()];
      const authors = all.flatMap(commandAuthorsOf);
      // A command is nearly always a writer's, so what it brings in is read while that is checked.
      const isCommanded = authors.some((author) => author.repo === repo);
      [found.access] = await Promise.all([askAccess(authors), isCommanded && cache.issues(underWay)]);
      // Slots and stacks are shared, so one concerned issue brings in all that its repository has under way.
      const neighbours = all.some((each) => repoOf(each.ref) === repo && isConcerned(found, each)) ? underWay : [];
      const relatives = all.flatMap((each) => relativesOf(found, each));
      wanted = [...new Set([...neighbours, ...relatives])].filter((ref) => !canonical.has(ref));
    }
    return { ...found, canonical };
  }

  private hydrateOnce(fetched: FetchedIssue): Promise<ObservedIssue> {
    const observed = this.hydrated.get(fetched) ?? this.hydrate(fetched);
    this.hydrated.set(fetched, observed);
    return observed;
  }

  /** Adds what the issue means to Armature: its settings, its board, its record and its commands. */
  private async hydrate({ issue, repository }: FetchedIssue): Promise<ObservedIssue> {
    const { policy, store, commandsCountFrom, readAliases } = this.sources;
    const since = await commandsCountFrom(repository.name);
    const statusComment = findOwnComment(issue.timeline, STATUS_MARKER);
    const marked = (statusComment && readRecord(statusComment)) ?? BLANK_RECORD;
    const copy = (await store?.records.read(issue.ref))?.record;
    const configured = configure(repository, policy.ceiling);
    const observed = {
      ref: issue.ref,
      issue,
      ...configured,
      installed: since !== undefined,
      statusComment,
      current: fromRecord(copy && copy.revision >= marked.revision ? copy : marked),
      pullRequests: [],
      spentUsd: 0,
      failedChecks: [],
      trunk: await this.trunkOf(configured),
      ...(await blockersInText(issue, () => (this.aliases ??= readAliases()))),
      ...(since && !configured.problem && (await boardOf(this.sources, issue, configured))),
    };
    return { ...observed, commands: since ? pendingCommands(observed, since) : [] };
  }

  private async trunkOf({
    repository: { name, defaultBranch },
    settings,
  }: Configured): Promise<ObservedIssue['trunk']> {
    if (!settings.base) return defaultBranch;
    if (!this.trunks.has(name)) this.trunks.set(name, readBranch(this.sources.github, name, settings.base));
    return this.trunks.get(name);
  }

  /** Adds pull requests and runs. They are read after the issues, so that a merge is never seen as a bare closing. */
  private async withWork(all: ObservedIssue[]): Promise<ObservedIssue[]> {
    const { issues: cache, store, commandsCountFrom } = this.sources;
    const branchesOf = ({ current }: ObservedIssue): string[] => current.formerBranches.concat(current.branch ?? []);
    const [pullRequestsByIssue, spent, writeResults] = await Promise.all([
      cache.pullRequests(new Map(all.map((each) => [each.ref, branchesOf(each)]))),
      store?.spend.spent(all.map(({ ref }) => ref)),
      store?.records.writeResults(this.request.repo),
    ]);
    return Promise.all(
      all.map(async (each): Promise<ObservedIssue> => {
        const pullRequests = pullRequestsByIssue.get(each.ref) ?? [];
        const observed = { ...each, ...writeResults?.get(each.ref), pullRequests };
        const since = pullRequests.length > 0 && (await commandsCountFrom(each.repository.name));
        return {
          ...observed,
          commands: since ? pendingCommands(observed, since) : each.commands,
          runStatus: each.current.state === 'idle' ? undefined : await store?.runs.status(each.ref),
          spentUsd: Math.max(each.current.spentUsd, spent?.get(each.ref) ?? 0),
          failedChecks: await this.failedChecksOf(each, pullRequests.at(-1)),
          expectedEvents: await this.expectedEventsOf(observed),
        };
      }),
    );
  }

  private async failedChecksOf({ ref, current }: ObservedIssue, pull: PullRequest | undefined): Promise<Check[]> {
    const { repo, asked } = this.request;
    // No answer to a person depends on checks, and their token may not be allowed to read them.
    if (asked) return [];
    if (repoOf(ref) !== repo || pull?.state !== 'open' || !current.place || !mayFixChecks(current.followUps, pull))
      return [];
    const [onHead, onBase] = await Promise.all([
      readChecks(this.sources.github, repo, pull.head),
      readChecks(this.sources.github, repo, current.place.base),
    ]);
    // Many checks run only on pull requests, so one that the base lacks is not the base's fault either.
    return onHead.filter(
      ({ name, result }) =>
        result === 'failed' && onBase.every((check) => check.name !== name || check.result === 'passed'),
    );
  }

  /** An event that was reported after the read began has queued a key of its own. */
  private async expectedEventsOf({
    ref,
    issue,
    pullRequests,
  }: ObservedIssue): Promise<ObservedIssue['expectedEvents']> {
    const isNamed = this.request.keys.some((key) =>
      'all' in key ? key.repo === repoOf(ref) : refsIn([key])[0] === ref,
    );
    const ids = [issue, ...pullRequests].map(({ id }) => id);
    const events = isNamed ? await this.sources.store?.expectedEvents.on(ids) : [];
    return events?.filter(({ heardAt }) => heardAt <= this.startedAt);
  }
}

/** A record names repositories as they were called when it was written. */
function withNewNames(all: ObservedIssue[], canonical: CanonicalRefs): ObservedIssue[] {
  const rename = (before: Ref | undefined, now: Ref | undefined): [RepoName, RepoName][] =>
    before && now && before !== now && numberOf(before) === numberOf(now) ? [[repoOf(before), repoOf(now)]] : [];
  const followed = [...canonical].flatMap(([asked, found]) => rename(asked, found));
  return all.map((each) => ({
    ...each,
    current: renamed(each.current, new Map([...followed, ...rename(each.current.ref, each.ref)])),
  }));
}
