// The Probot app. A handler only works out which issues to reconcile and enqueues their keys. It makes no call to
// GitHub, because the job rereads GitHub and trusts nothing that the event said.
import type { Redis } from 'ioredis';
import type { Context, Probot } from 'probot';
import { z } from 'zod';
import { issueNumberOfBranch } from './core/branches.js';
import type { Actor, ExpectedEvent } from './core/facts.js';
import type { Key } from './core/keys.js';
import { repoNameSchema } from './core/refs.js';
import { actorOfRest, restUserSchema } from './github/shapes.js';
import { isFlooded } from './store/comment-rate.js';
import { ExpectedEvents } from './store/expected-events.js';
import type { Queues } from './store/queues.js';
import { noteWebhook } from './store/sweep-schedule.js';
import { Watermarks } from './store/watermarks.js';

/** The event that adds a new repository can arrive this long after the first commands in it. */
const DELIVERY_DELAY_MS = 60_000;

export interface AppOptions {
  /** The App's own login: `armature[bot]`. */
  self: string;
  redis: Redis;
  queues: Pick<Queues, 'enqueue' | 'enqueueDebounced' | 'locate'>;
}

interface NamedRepository {
  full_name: string;
}

export default function armature(app: Probot, { self, redis, queues }: AppOptions): void {
  const expectedEvents = new ExpectedEvents(redis);
  const watermarks = new Watermarks(redis);

  const senderOf = ({ sender }: { sender?: unknown }): Actor['kind'] =>
    actorOfRest(restUserSchema.parse(sender), self).kind;

  /**
   * A webhook can arrive before the API shows what it announces, so a pass is told what may be a command and waits for
   * it. Call this before enqueueing, or the pass could start too soon to know.
   */
  async function expect(payload: { sender?: unknown }, event: ExpectedEvent): Promise<void> {
    if (senderOf(payload) === 'person') await expectedEvents.note([event]);
  }

  // The sweep slows down while webhooks arrive.
  app.onAny(() => noteWebhook(redis));

  // Other issues may be waiting for this one, so it counts even when Armature closed it.
  app.on(['issues.closed', 'issues.reopened'], async ({ payload }) => {
    await queues.enqueue([issueKey(payload.repository, payload.issue)]);
  });

  app.on('issues.opened', async ({ payload }) => {
    if (senderOf(payload) === 'armature' || !payload.issue.labels?.length) return;
    await queues.enqueue([issueKey(payload.repository, payload.issue)]);
  });

  app.on(
    ['issues.edited', 'issues.assigned', 'issues.unassigned', 'issues.deleted', 'issues.transferred'],
    async ({ payload }) => {
      if (senderOf(payload) !== 'armature') await queues.enqueue([issueKey(payload.repository, payload.issue)]);
    },
  );

  app.on(['issues.labeled', 'issues.unlabeled'], async ({ payload }) => {
    const { action, repository, issue, label } = payload;
    if (senderOf(payload) === 'armature') return;
    if (label) await expect(payload, { on: issue.node_id, kind: action, at: issue.updated_at, label: label.name });
    await queues.enqueue([issueKey(repository, issue)]);
  });

  app.on('issue_comment.created', async ({ payload }) => {
    const { issue, comment } = payload;
    if (senderOf(payload) !== 'person') return;
    // On an issue any words may answer an agent's question. On a pull request only a command counts.
    if (issue.pull_request && !/\/armature/i.test(comment.body)) return;
    const key = commentKey(payload);
    await expect(payload, { on: issue.node_id, id: comment.node_id });
    const canWait = !/stop/i.test(comment.body) && (await isFlooded(redis, key));
    await (canWait ? queues.enqueueDebounced(key) : queues.enqueue([key]));
  });

  // A pass restores a status comment that someone else has changed.
  app.on(['issue_comment.edited', 'issue_comment.deleted'], async ({ payload }) => {
    if (senderOf(payload) === 'armature' || payload.comment.user?.login !== self) return;
    await queues.enqueue([commentKey(payload)]);
  });

  app.on(['sub_issues', 'issue_dependencies'], async ({ payload }) => {
    if (senderOf(payload) !== 'armature') await queues.enqueue(linkKeys(payload));
  });

  // Anyone's pull request can block an issue, so it is also enqueued under its own number.
  app.on('pull_request.closed', async ({ payload }) => {
    await queues.enqueue([...headKeys(payload), issueKey(payload.repository, payload.pull_request)]);
  });

  app.on('pull_request.reopened', ({ payload }) => queues.enqueue(headKeys(payload)));

  app.on(
    [
      'pull_request.opened',
      'pull_request.edited',
      'pull_request.synchronize',
      'pull_request.ready_for_review',
      'pull_request.converted_to_draft',
      'pull_request.dequeued',
    ],
    async ({ payload }) => {
      if (senderOf(payload) !== 'armature') await queues.enqueue(headKeys(payload));
    },
  );

  app.on('pull_request_review', async ({ payload }) => {
    const { action, pull_request, review } = payload;
    const keys = headKeys(payload);
    if (senderOf(payload) !== 'person' || keys.length === 0) return;
    if (action === 'submitted') await expect(payload, { on: pull_request.node_id, id: review.node_id });
    await queues.enqueue(keys);
  });

  // The sender of a check is whoever pushed, which is often Armature, so these two do not look at it.
  app.on('check_run.completed', async ({ payload: { repository, check_run } }) => {
    await queues.enqueue(branchKeys(repository, check_run.check_suite.head_branch ?? ''));
  });

  app.on('status', async ({ payload: { repository, state, branches } }) => {
    if (state !== 'pending') await queues.enqueue(branches.flatMap(({ name }) => branchKeys(repository, name)));
  });

  // A board's events name neither a repository nor a number, so a job has to locate the issue first.
  app.on('projects_v2_item', async ({ payload }) => {
    const { action, installation, projects_v2_item: card } = payload;
    if (action === 'reordered' || senderOf(payload) === 'armature' || card.content_type !== 'Issue') return;
    // GitHub does not always say which field changed.
    const field = changedField(payload);
    if (field !== undefined && field !== 'Status') return;
    if (field === 'Status') await expect(payload, { on: card.content_node_id, kind: 'moved', at: card.updated_at });
    await queues.locate(z.number().parse(installation?.id), card.content_node_id);
  });

  // Nothing that happened in a repository before the App was given it counts as a command.
  app.on(['installation.created', 'installation_repositories.added'], async ({ payload }) => {
    const added = payload.action === 'added' ? payload.repositories_added : (payload.repositories ?? []);
    const since = new Date(Date.now() - DELIVERY_DELAY_MS);
    await Promise.all(added.map(({ full_name }) => watermarks.set('added', repoNameSchema.parse(full_name), since)));
  });
}

function issueKey({ full_name }: NamedRepository, { number }: { number: number }): Key {
  return { repo: repoNameSchema.parse(full_name), issue: z.number().parse(number) };
}

/** A comment on a pull request does not name its branch, so its item could be any in the repository. */
function commentKey({ repository, issue }: Context<'issue_comment'>['payload']): Key {
  if (issue.pull_request) return { repo: repoNameSchema.parse(repository.full_name), all: true };
  return issueKey(repository, issue);
}

/** Both ends of a link. A payload gives a repository for the far end only, and the near end is in the event's own. */
function linkKeys(payload: LinkPayload): Key[] {
  return LINK_ENDS.flatMap((end) => {
    const [repository, issue] = [payload[`${end}_repo`] ?? payload.repository, payload[end]];
    return repository && issue ? issueKey(repository, issue) : [];
  });
}

const LINK_ENDS = ['parent_issue', 'sub_issue', 'blocked_issue', 'blocking_issue'] as const;
type LinkEnd = (typeof LINK_ENDS)[number];
type LinkPayload = Partial<
  Record<LinkEnd, { number: number }> & Record<`${LinkEnd}_repo` | 'repository', NamedRepository>
>;

/** The item that a pull request is for. A fork's branch may have the same name as one of Armature's. */
function headKeys({ repository, pull_request }: Context<'pull_request' | 'pull_request_review'>['payload']): Key[] {
  const { repo, ref } = pull_request.head;
  return repo?.full_name === repository.full_name ? branchKeys(repository, ref) : [];
}

function branchKeys(repository: NamedRepository, branch: string): Key[] {
  const number = issueNumberOfBranch(branch);
  return number === undefined ? [] : [issueKey(repository, { number })];
}

function changedField(payload: Context<'projects_v2_item'>['payload']): string | undefined {
  const changes = payload.action === 'edited' ? payload.changes : undefined;
  return changes && 'field_value' in changes ? changes.field_value?.field_name : undefined;
}
