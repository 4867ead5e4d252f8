// What one issue means to Armature: its settings, its board, its record and its orders.
import { pendingCommands } from '../../core/reconcile/commands/read.js';
import type { ObservedIssue } from '../../core/reconcile/state.js';
import { findOwnComment, readRecord, STATUS_MARKER } from '../../core/record/marker.js';
import { BLANK_RECORD } from '../../core/record/record.js';
import type { RepoName } from '../../core/refs.js';
import { boardOf } from '../boards.js';
import { configure } from '../repositories.js';
import { blockersInText } from './blockers.js';
import type { FetchedIssue } from './issue-cache.js';
import type { Pass } from './pass.js';

export async function describe(pass: Pass, fetched: FetchedIssue): Promise<ObservedIssue> {
  const observed = pass.described.get(fetched) ?? (await interpret(pass, fetched));
  pass.described.set(fetched, observed);
  return observed;
}

async function interpret(pass: Pass, { issue, repository }: FetchedIssue): Promise<ObservedIssue> {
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
    current: copy && copy.revision >= marked.revision ? copy : marked,
    pullRequests: [],
    spentUsd: 0,
    failedChecks: [],
    refusal: pass.refusals.get(ref),
    filed: pass.filed.get(ref),
    trunk: await pass.trunkOf(configured),
    ...(await blockersInText(issue, pass.aliases)),
    ...(installed && !configured.problem && (await boardOf(pass, issue, configured))),
  };
  return {
    ...subject,
    commands: installed ? pendingCommands(subject, await ordersCountFrom(pass, repository.name)) : [],
  };
}

export async function ordersCountFrom(
  { watermarks, installation }: Pick<Pass, 'watermarks' | 'installation'>,
  repo: RepoName,
): Promise<string> {
  const added = await watermarks.read('added', repo);
  return added && Date.parse(added) > Date.parse(installation.createdAt) ? added : installation.createdAt;
}
