// Which webhooks are worth a look at GitHub, and where. Each rule parses only what it reads.
import { z } from 'zod';
import { issueNumberOfBranch } from '../core/branches.js';
import type { Actor } from '../core/facts.js';
import type { Hint } from '../core/hints.js';
import { type RepoName, repoNameSchema } from '../core/refs.js';
import { actorOfRest, restUserSchema } from './shapes.js';
import { expectedEventOf } from './traces.js';

interface Delivery {
  action: string;
  sender: Actor['kind'];
  payload: unknown;
  self: string;
}

const repository = z.object({ full_name: repoNameSchema }).transform(({ full_name }) => full_name);
const numbered = z.object({ number: z.number() });

const envelopeSchema = z.object({ action: z.string().default(''), sender: restUserSchema });
const issueSchema = z.object({ repository, issue: numbered.extend({ labels: z.array(z.unknown()).nullish() }) });
const commentSchema = z.object({
  repository,
  issue: numbered.extend({ pull_request: z.object({}).nullish() }),
  comment: z.object({ body: z.string(), user: restUserSchema }),
});
const pullRequestSchema = z.object({
  repository,
  pull_request: z.object({ head: z.object({ ref: z.string(), repo: repository.nullable() }) }),
});
const checkRunSchema = z.object({
  repository,
  check_run: z.object({ check_suite: z.object({ head_branch: z.string().nullish() }) }),
});
const statusSchema = z.object({ repository, state: z.string(), branches: z.array(z.object({ name: z.string() })) });
const cardSchema = z.object({
  installation: z.object({ id: z.number() }),
  projects_v2_item: z.object({ content_type: z.string(), content_node_id: z.string() }),
  changes: z.object({ field_value: z.object({ field_name: z.string().optional() }).optional() }).nullish(),
});
const installedSchema = z.object({
  repositories: z.array(repository).optional(),
  repositories_added: z.array(repository).optional(),
});

const STATE_CHANGES = ['closed', 'reopened'];
const ISSUE_CHANGES = ['edited', 'labeled', 'unlabeled', 'assigned', 'unassigned', 'deleted', 'transferred'];
const PULL_REQUEST_CHANGES = ['opened', 'edited', 'synchronize', 'ready_for_review', 'converted_to_draft', 'dequeued'];

const RULES = new Map<string, (delivery: Delivery) => Hint[]>([
  ['issues', fromIssue],
  ['issue_comment', fromComment],
  ['sub_issues', (delivery) => fromLink(delivery, ['parent_issue', 'sub_issue'])],
  ['issue_dependencies', (delivery) => fromLink(delivery, ['blocked_issue', 'blocking_issue'])],
  ['pull_request', fromPullRequest],
  ['pull_request_review', (delivery) => (delivery.sender === 'person' ? fromHead(delivery) : [])],
  ['check_run', fromCheckRun],
  ['status', fromStatus],
  ['projects_v2_item', fromCard],
  ['installation', fromInstallation],
  ['installation_repositories', fromInstallation],
]);

/** `self` is the App's login: `armature[bot]`. Throws a ZodError when a payload is not what GitHub sends. */
export function hintsFrom(name: string, payload: unknown, self: string): Hint[] {
  const rule = RULES.get(name);
  if (!rule) return [];
  const { action, sender } = envelopeSchema.parse(payload);
  const { kind } = actorOfRest(sender, self);
  const hints = rule({ action, sender: kind, payload, self });
  const trace = kind === 'person' && hints.length > 0 && expectedEventOf(`${name}.${action}`, payload);
  return trace ? [...hints, { kind: 'trace', trace }] : hints;
}

/** Others may be waiting for a close, so that counts even when it is Armature's own. */
function matters({ action, sender }: Delivery, changes: string[]): boolean {
  return STATE_CHANGES.includes(action) || (sender !== 'armature' && changes.includes(action));
}

function fromIssue(delivery: Delivery): Hint[] {
  const { repository: repo, issue } = issueSchema.parse(delivery.payload);
  const changes = issue.labels?.length ? [...ISSUE_CHANGES, 'opened'] : ISSUE_CHANGES;
  return matters(delivery, changes) ? [{ kind: 'repository', repo, issue: issue.number }] : [];
}

function fromComment({ action, sender, payload, self }: Delivery): Hint[] {
  const { repository: repo, issue, comment } = commentSchema.parse(payload);
  const spoke = action === 'created' && sender === 'person';
  const tampered = action !== 'created' && sender !== 'armature' && comment.user?.login === self;
  const hint: Hint = { kind: 'repository', repo, ...(spoke && !/stop/i.test(comment.body) && { canWait: true }) };
  // On an issue any words may answer an agent's question. On a pull request only a command counts.
  if (!issue.pull_request) return spoke || tampered ? [{ ...hint, issue: issue.number }] : [];
  return (spoke && /\/armature/i.test(comment.body)) || tampered ? [hint] : [];
}

/** A payload names the repository of the far end only; the near end's is the event's own. */
function fromLink({ sender, payload }: Delivery, ends: string[]): Hint[] {
  if (sender === 'armature') return [];
  const fields = z.record(z.string(), z.unknown()).parse(payload);
  return ends.flatMap((end): Hint[] => {
    const issue = numbered.nullish().parse(fields[end]);
    const repo = repository.nullish().parse(fields[`${end}_repo`] ?? fields.repository);
    return issue && repo ? [{ kind: 'repository', repo, issue: issue.number }] : [];
  });
}

/** Anyone's pull request can be a blocker, so its end is news under its own number too. */
function fromPullRequest(delivery: Delivery): Hint[] {
  if (!matters(delivery, PULL_REQUEST_CHANGES)) return [];
  if (delivery.action !== 'closed') return fromHead(delivery);
  const { repository: repo, pull_request } = z.object({ repository, pull_request: numbered }).parse(delivery.payload);
  return [...fromHead(delivery), { kind: 'repository', repo, issue: pull_request.number }];
}

function fromHead({ payload }: Delivery): Hint[] {
  const { repository: repo, pull_request } = pullRequestSchema.parse(payload);
  return pull_request.head.repo === repo ? fromBranch(repo, pull_request.head.ref) : [];
}

/** The sender of a check is whoever pushed, which is often Armature, so it is not looked at. */
function fromCheckRun({ action, payload }: Delivery): Hint[] {
  if (action !== 'completed') return [];
  const { repository: repo, check_run } = checkRunSchema.parse(payload);
  return fromBranch(repo, check_run.check_suite.head_branch ?? '');
}

function fromStatus({ payload }: Delivery): Hint[] {
  const { repository: repo, state, branches } = statusSchema.parse(payload);
  return state === 'pending' ? [] : branches.flatMap(({ name }) => fromBranch(repo, name));
}

function fromBranch(repo: RepoName, branch: string): Hint[] {
  const issue = issueNumberOfBranch(branch);
  return issue === undefined ? [] : [{ kind: 'repository', repo, issue }];
}

function fromCard({ action, sender, payload }: Delivery): Hint[] {
  if (action === 'reordered' || sender === 'armature') return [];
  const { installation, projects_v2_item: item, changes } = cardSchema.parse(payload);
  // GitHub does not always say which field changed.
  const field = changes?.field_value?.field_name ?? 'Status';
  if (item.content_type !== 'Issue' || field !== 'Status') return [];
  return [{ kind: 'card', installationId: installation.id, issueId: item.content_node_id }];
}

function fromInstallation({ action, payload }: Delivery): Hint[] {
  if (action !== 'created' && action !== 'added') return [];
  const { repositories, repositories_added } = installedSchema.parse(payload);
  const repos = repositories_added ?? repositories ?? [];
  return repos.length > 0 ? [{ kind: 'installed', repos }] : [];
}
