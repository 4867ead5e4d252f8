// Webhooks get lost. A sweep queues the keys that they would have, and costs the same however large the board is.

import pMap from 'p-map';
import { NeedsPerson } from '../core/errors.js';
import type { Installation } from '../core/facts.js';
import { STATUS_MARKER } from '../core/record/marker.js';
import { numberOf, refOf, repoOf } from '../core/refs.js';
import { readCommands } from '../core/text/commands.js';
import { sameName } from '../core/text/names.js';
import { cardsInColumn } from '../github/boards.js';
import { commentsSince, issuesChangedSince, issuesWithLabel } from '../github/changes.js';
import type { GitHub } from '../github/client.js';
import type { Context } from './context.js';
import { ordersCountFrom } from './reconcile/describe.js';
import { type Configured, readInstalledRepositories } from './repositories.js';

/** Covers a difference between this machine's clock and GitHub's, and listings that lag. */
const OVERLAP_MS = 60_000;
/** A failure in one place must not keep the others from being swept. */
const THOROUGHLY = { concurrency: 4, stopOnError: false };

export async function sweep(context: Context): Promise<void> {
  await pMap(await context.app.installations(), (installation) => sweepInstallation(context, installation), THOROUGHLY);
}

async function sweepInstallation(context: Context, installation: Installation): Promise<void> {
  const github = context.app.client(installation.id);
  const repositories = await readInstalledRepositories(github, context.policy.ceiling);
  const tasks = [
    () => sweepBoards(context, github, repositories),
    ...repositories.map((each) => () => sweepRepository(context, installation, github, each)),
  ];
  await pMap(tasks, (task) => task(), THOROUGHLY);
}

async function sweepRepository(
  context: Context,
  installation: Installation,
  github: GitHub,
  configured: Configured,
): Promise<void> {
  const { queues, records, bookmarks } = context;
  const repo = configured.repository.name;
  const { label } = configured.settings.triggers;
  const startedAt = Date.now();
  if ((await records.underWay(repo)).length > 0) await queues.nudge(repo);

  // With no bookmark, Redis is new or was lost: every status comment since the installation leads back to an item.
  const swept = await bookmarks.read('swept', repo);
  const comments = await commentsSince(
    github,
    repo,
    swept ?? (await ordersCountFrom({ bookmarks, installation }, repo)),
  );
  const changed = swept ? await issuesChangedSince(github, repo, swept) : [];
  const issues = new Set(swept ? [] : await issuesWithLabel(github, repo, label));
  for (const { issue, by, body } of comments) {
    if (by.kind === 'armature' ? !swept && body.startsWith(STATUS_MARKER) : readCommands(body).length > 0)
      issues.add(issue);
  }
  for (const { number, labels } of changed) {
    if (labels.some((name) => sameName(name, label)) || (await records.read(refOf(repo, number)))) issues.add(number);
  }
  await Promise.all([...issues].map((issue) => queues.nudge(repo, issue)));

  // While nothing changes the bookmark stays, so that the same conditional requests are answered for free.
  if (!swept || comments.length + changed.length > 0)
    await bookmarks.set('swept', repo, new Date(startedAt - OVERLAP_MS));
}

async function sweepBoards(
  { boards, queues, log }: Context,
  github: GitHub,
  repositories: Configured[],
): Promise<void> {
  const seen = new Set<string>();
  for (const { repository, settings } of repositories) {
    const board = await boards.find(github, repository, settings, []).catch((error) => {
      if (!(error instanceof NeedsPerson)) throw error;
      log.debug({ repo: repository.name, reason: error.message }, 'no board to sweep');
    });
    const column = board?.columns.trigger;
    if (!board || !column || seen.has(`${board.id} ${column}`)) continue;
    seen.add(`${board.id} ${column}`);
    await Promise.all(
      (await cardsInColumn(github, board, column)).map((ref) => queues.nudge(repoOf(ref), numberOf(ref))),
    );
  }
}
