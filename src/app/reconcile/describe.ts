// What one issue means to Armature: its settings, its board, its record and its orders.
import { pendingOrders } from '../../core/control/orders.js';
import type { Surveyed } from '../../core/control/snapshot.js';
import { findOwnComment, readRecord, STATUS_MARKER } from '../../core/record/marker.js';
import { BLANK_RECORD } from '../../core/record/record.js';
import type { RepoName } from '../../core/refs.js';
import { boardOf } from '../boards.js';
import { dependenciesOf } from '../dependencies.js';
import { configure } from '../repositories.js';
import type { Pass } from './pass.js';
import type { Sighting } from './reader.js';

export async function describe(pass: Pass, sighting: Sighting): Promise<Surveyed> {
  const surveyed = pass.described.get(sighting) ?? (await interpret(pass, sighting));
  pass.described.set(sighting, surveyed);
  return surveyed;
}

async function interpret(pass: Pass, { issue, repository }: Sighting): Promise<Surveyed> {
  const { ref } = issue;
  const installed = (await pass.app.installationFor(repository.name))?.id === pass.installation.id;

  const statusComment = findOwnComment(issue.timeline, STATUS_MARKER);
  const marked = (statusComment && readRecord(statusComment)) ?? BLANK_RECORD;
  const copy = (await pass.records.read(ref))?.record;
  const configured = configure(repository, pass.policy.ceiling);
  const subject = {
    ref,
    issue,
    ...configured,
    installed,
    statusComment,
    recorded: copy && copy.revision >= marked.revision ? copy : marked,
    pullRequests: [],
    spentUsd: 0,
    failedChecks: [],
    refusal: pass.refusals.get(ref),
    filed: pass.filed.get(ref),
    trunk: await pass.trunkOf(configured),
    ...(await dependenciesOf(issue, pass.aliases)),
    ...(installed && !configured.problem && (await boardOf(pass, issue, configured))),
  };
  return { ...subject, orders: installed ? pendingOrders(subject, await ordersCountFrom(pass, repository.name)) : [] };
}

export async function ordersCountFrom(
  { bookmarks, installation }: Pick<Pass, 'bookmarks' | 'installation'>,
  repo: RepoName,
): Promise<string> {
  const added = await bookmarks.read('added', repo);
  return added && Date.parse(added) > Date.parse(installation.createdAt) ? added : installation.createdAt;
}
