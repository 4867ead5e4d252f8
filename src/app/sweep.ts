// Webhooks get lost, and some services get none. A sweep queues the keys that they would have. While nothing changes it
// costs one request for each board, whatever its size: all else that it asks is conditional, and answered for free.

import pMap from 'p-map';
import { NeedsPerson } from '../core/errors.js';
import type { Installation } from '../core/facts.js';
import { keyFor } from '../core/keys.js';
import { STATUS_MARKER } from '../core/record/marker.js';
import type { IssueRecord } from '../core/record/record.js';
import { type Ref, type RepoName, refOf, repoOf } from '../core/refs.js';
import { mayHoldCommands } from '../core/text/commands.js';
import {
  type ChangedIssue,
  commentsSince,
  issuesChangedSince,
  issuesWithLabel,
  listInstalled,
  readLinks,
} from '../github/changes.js';
import { readChecks } from '../github/checks.js';
import type { GitHub } from '../github/client.js';
import { cardsInColumn } from '../github/columns.js';
import { readRepositories } from '../github/repositories.js';
import { ChangeDetector } from '../store/change-detector.js';
import type { Context } from './context.js';
import { noteListing } from './joined.js';
import { type Configured, configure } from './repositories.js';

const MINUTE = 60_000;
/** Covers a difference between this machine's clock and GitHub's, listings that lag, and webhooks that are late. */
const OVERLAP_MS = MINUTE;
/** Just short of five minutes, so that the timer's tick at five is not missed. */
const SLOW_MS = 5 * MINUTE - 10_000;
/** Free requests still count towards GitHub's limit for a minute, and polling keeps to a quarter of that. */
const REST_PER_REQUEST_MS = 250;
/** A few changes show in no listing, so after this long everything is looked at regardless. */
const RELOOK_MS = { polling: 15 * MINUTE, listening: 6 * 60 * MINUTE };
/** A failure in one place must not keep the others from being swept. */
const CONTINUE_ON_ERROR = { concurrency: 4, stopOnError: false };

/** What the sweep of one installation has to work with. */
interface Visit extends Context {
  installation: Installation;
  github: GitHub;
  changes: ChangeDetector;
  heardAt: number | undefined;
  /** False between two slow sweeps, when only boards that send no webhooks are looked at. */
  isDue: boolean;
  /** Roughly how many it has made so far. */
  requests: { count: number };
}

/** `record` is missing where Redis has lost its copy. */
type UnderWay = { ref: Ref; record?: IssueRecord };

export async function sweep(context: Context): Promise<void> {
  const { app, sweepSchedule, redis } = context;
  const [{ startedAt, heardAt }, isDue] = await Promise.all([sweepSchedule.read(), sweepSchedule.claimSweep(SLOW_MS)]);
  if (!isDue && !app.hasBoardToken) return;
  const mode = heardAt === undefined ? 'polling' : 'listening';
  const changes = new ChangeDetector(redis, `${mode} since ${startedAt}`, RELOOK_MS[mode]);
  const round = { ...context, changes, heardAt, isDue, requests: { count: 0 } };
  const visit = (installation: Installation): Promise<void> =>
    sweepInstallation({ ...round, installation, github: app.client(installation.id) });
  try {
    await pMap(await app.installations(), visit, CONTINUE_ON_ERROR);
  } finally {
    const isPolling = isDue && (await sweepSchedule.read()).heardAt === undefined;
    if (isPolling) await sweepSchedule.postpone(round.requests.count * REST_PER_REQUEST_MS);
  }
}

async function sweepInstallation(visit: Visit): Promise<void> {
  const repositories = await sweepSettings(visit);
  const tasks = [
    () => sweepBoards(visit, repositories),
    ...(visit.isDue ? repositories : []).flatMap((each) => [
      () => sweepIssues(visit, each),
      () => sweepWork(visit, each.repository.name),
    ]),
  ];
  await pMap(tasks, (task) => task(), CONTINUE_ON_ERROR);
}

/** Only a push changes a repository's settings, and one can also leave its stacks behind. */
async function sweepSettings(visit: Visit): Promise<Configured[]> {
  const { github, installation, watermarks, changes, records, queues, policy } = visit;
  const installed = await listInstalled(github);
  const repos = installed.map(({ name }) => name);
  await noteListing(watermarks, installation, repos);
  await changes.onChanged(
    installed,
    (listed) => ({ name: `repository ${listed.name}`, snapshot: listed }),
    async (news) => {
      const names = news.map(({ name }) => name);
      for (const repository of (await readRepositories(github, names)).values()) {
        await changes.saveRepository(repository);
        if ((await records.underWay(repository.name)).length > 0)
          await queues.enqueue([{ repo: repository.name, all: true }]);
      }
    },
  );
  const kept = await Promise.all(repos.map((repo) => changes.repository(repo)));
  return kept.flatMap((repository) => (repository ? configure(repository, policy.ceiling) : []));
}

/** A label, a comment, an edit, a review, a push and a merge each count as a change to an issue or pull request. */
async function sweepIssues(visit: Visit, configured: Configured): Promise<void> {
  const { github, queues, watermarks, changes, sweepSchedule, heardAt, policy } = visit;
  const repo = configured.repository.name;
  const startedAt = Date.now();
  // What a dry run has seen is still to be done.
  const bookmark = policy.dryRun ? 'rehearsed' : 'swept';
  const swept = await watermarks.read(bookmark, repo);
  visit.requests.count++;
  if (swept) {
    const changed = await issuesChangedSince(github, repo, swept);
    // While nothing changes the watermark stays, so that the same conditional request is answered for free.
    if (changed.length === 0) return;
    const underWay = await underWayIn(visit, repo);
    // Anyone's pull request can be a blocker, so its end is news under its own number too.
    const concerned = ({ number, isPullRequest, open }: ChangedIssue): Ref[] => [
      ...(isPullRequest && open ? [] : [refOf(repo, number)]),
      ...underWay.filter(({ record }) => record?.pullRequest === refOf(repo, number)).map(({ ref }) => ref),
    ];
    await changes.onChanged(
      changed,
      (issue) => ({ name: `issue ${repo} ${issue.number}`, snapshot: issue }),
      (news) => queues.enqueue(news.flatMap(concerned).map(keyFor)),
    );
    const wentUnheard = (at: number): boolean =>
      heardAt !== undefined && at > heardAt + OVERLAP_MS && at < startedAt - OVERLAP_MS;
    if (changed.some(({ updatedAt }) => wentUnheard(Date.parse(updatedAt)))) await sweepSchedule.distrustWebhooks();
  } else {
    await queues.enqueue([...(await issuesOfInterest(visit, configured))].map((issue) => ({ repo, issue })));
  }
  await watermarks.set(bookmark, repo, new Date(startedAt - OVERLAP_MS));
}

/** With no watermark, Redis is new or was lost: every command and status comment since the installation leads to an item. */
async function issuesOfInterest(visit: Visit, { repository: { name }, settings }: Configured): Promise<Set<number>> {
  const comments = await commentsSince(visit.github, name, visit.installation.createdAt);
  const telling = comments.filter(({ by, body }) =>
    by.kind === 'armature' ? body.startsWith(STATUS_MARKER) : mayHoldCommands(body),
  );
  const labelled = await issuesWithLabel(visit.github, name, settings.triggers.label);
  return new Set([...labelled, ...telling.map(({ issue }) => issue)]);
}

/** An item with a run is queued every time, since its card may have been moved back. Any other must show a change. */
async function sweepWork(visit: Visit, repo: RepoName): Promise<void> {
  const underWay = await underWayIn(visit, repo);
  const running = underWay.flatMap(({ ref, record }) => (!record || record.run ? ref : []));
  const resting = underWay.flatMap(({ ref, record }) => (record && !record.run ? { ref, record } : []));
  await visit.queues.enqueue(running.map(keyFor));
  await visit.changes.onChanged(
    await pMap(resting, async (item) => ({ ...item, snapshot: await unlisted(visit, item) }), CONTINUE_ON_ERROR),
    ({ ref, snapshot }) => ({ name: `work ${ref}`, snapshot }),
    (news) => visit.queues.enqueue(news.map(({ ref }) => keyFor(ref))),
  );
}

/** Checks and links change without their pull request or issue being listed as changed. */
async function unlisted({ github, requests }: Visit, { ref, record }: Required<UnderWay>): Promise<unknown> {
  const head = record.state === 'review' ? record.place?.head : undefined;
  requests.count += 2;
  return Promise.all([
    head && readChecks(github, repoOf(ref), head).then((checks) => checks.map(({ name, result }) => [name, result])),
    record.state === 'waiting' && readLinks(github, ref, 'dependencies/blocked_by'),
    record.epic && readLinks(github, ref, 'sub_issues'),
  ]);
}

async function sweepBoards({ github, boards, queues, changes, log }: Visit, repositories: Configured[]): Promise<void> {
  const seen = new Set<string>();
  for (const { repository, settings } of repositories) {
    const board = await boards.find(github, repository, settings, []).catch((error) => {
      if (!(error instanceof NeedsPerson)) throw error;
      log.debug({ repo: repository.name, reason: error.message }, 'no board to sweep');
    });
    const column = board?.columns.trigger;
    if (!board || !column || seen.has(`${board.id} ${column}`)) continue;
    seen.add(`${board.id} ${column}`);
    await changes.onChanged(
      await cardsInColumn(github, board, column),
      ({ ref, movedAt }) => ({ name: `card ${board.id} ${ref}`, snapshot: movedAt }),
      (news) => queues.enqueue(news.map(({ ref }) => keyFor(ref))),
    );
  }
}

async function underWayIn({ records }: Visit, repo: RepoName): Promise<UnderWay[]> {
  return pMap(await records.underWay(repo), async (ref) => ({ ref, record: (await records.read(ref))?.record }));
}
