import type { CommitDetails } from '../git/bare-repository.js';
import {
  ids,
  installationJson,
  type Json,
  organizationJson,
  repositorySelection,
  times,
  userJson,
} from '../json/accounts.js';
import { checkRunJson, checkSuiteJson, statusJson } from '../json/checks.js';
import { commentJson, issueJson, labelJson } from '../json/issues.js';
import { pullJson, pullSummaryJson, reviewCommentJson, reviewJson } from '../json/pulls.js';
import { commitJson, repositoryJson, repositoryNameJson } from '../json/repositories.js';
import { permits } from '../model/access.js';
import { installedRepositories } from '../model/app.js';
import { NO_COMMIT } from '../model/commits.js';
import type { Happening, SimulatedPush } from '../model/happenings.js';
import type { SimulatedAccount, SimulatedIssue, SimulatedRepository } from '../model/types.js';
import { webUrl } from '../model/urls.js';
import { restLogin, type World } from '../model/world.js';

/** What the App must be able to read to be sent each event. */
export const EVENT_SCOPES: Record<string, string> = {
  issues: 'issues',
  issue_comment: 'issues',
  sub_issues: 'issues',
  issue_dependencies: 'issues',
  projects_v2_item: 'organization_projects',
  pull_request: 'pull_requests',
  pull_request_review: 'pull_requests',
  pull_request_review_comment: 'pull_requests',
  check_run: 'checks',
  check_suite: 'checks',
  status: 'statuses',
  push: 'contents',
  repository: 'metadata',
};

/** The webhook that the App is sent for something that happened, if it is sent one. */
export function webhookFor(world: World, happening: Happening): { event: string; payload: Json } | undefined {
  const { app, installation } = world;
  if (!installation || isUnannounced(world, happening)) return undefined;
  const event = eventName(happening);
  const scope = EVENT_SCOPES[event];
  if (scope && !(installation.events.includes(event) && permits(installation.permissions, scope, 'read')))
    return undefined;
  const [repository, details] = describe(world, happening);
  if (repository && !repository.installed) return undefined;
  const payload = {
    action: happening.action,
    ...(repository && { repository: { ...repositoryJson(world, repository), custom_properties: {} } }),
    ...(scope && { organization: organizationJson(world) }),
    installation: { id: app.installationId, node_id: `I_${app.installationId}` },
    sender: userJson(world, happening.sender),
    ...details,
    ...happening.extra,
  };
  return { event, payload };
}

function isUnannounced({ settings, bot, organization }: World, happening: Happening): boolean {
  if (happening.sender === bot && !settings.echoOwnWrites) return true;
  if (happening.event !== 'projects_v2_item') return false;
  return (
    happening.item.project.owner !== organization || (happening.move?.from === null && !settings.announceFirstStatus)
  );
}

function eventName(happening: Happening): string {
  if (happening.event !== 'topic') return happening.event;
  return happening.topic.__typename === 'Issue' ? 'issues' : 'pull_request';
}

function describe(world: World, happening: Happening): [SimulatedRepository | undefined, Json] {
  switch (happening.event) {
    case 'topic': {
      const { topic, label, assignee, reviewer } = happening;
      const details = {
        ...(topic.__typename === 'Issue'
          ? { issue: issueJson(world, topic) }
          : { number: topic.number, pull_request: pullJson(world, topic) }),
        label: label && labelJson(world, label),
        assignee: assignee && userJson(world, assignee),
        requested_reviewer: reviewer && userJson(world, reviewer),
      };
      return [topic.repository, details];
    }
    case 'issue_comment': {
      const { comment } = happening;
      return [comment.repository, { issue: issueJson(world, comment.topic), comment: commentJson(world, comment) }];
    }
    case 'sub_issues': {
      const ends: [End, End] = [
        ['parent_issue', happening.parent],
        ['sub_issue', happening.child],
      ];
      const [near, far] = happening.side === 'parent' ? ends : [ends[1], ends[0]];
      return link(world, `${far[0]}_${happening.change}`, near, far);
    }
    case 'issue_dependencies': {
      const ends: [End, End] = [
        ['blocked_issue', happening.blocked],
        ['blocking_issue', happening.blocker],
      ];
      if (happening.side === 'blocked') return link(world, `blocked_by_${happening.change}`, ends[0], ends[1]);
      return link(world, `blocking_${happening.change}`, ends[1], ends[0]);
    }
    case 'projects_v2_item':
      return [undefined, projectItem(world, happening)];
    case 'pull_request_review': {
      const { review } = happening;
      const json = { ...reviewJson(world, review), body: review.body || null, state: review.state.toLowerCase() };
      return [review.repository, { review: json, pull_request: pullSummaryJson(world, review.pullRequest) }];
    }
    case 'pull_request_review_comment': {
      const { comment } = happening;
      const pull_request = pullSummaryJson(world, comment.thread.pullRequest);
      return [comment.repository, { comment: reviewCommentJson(world, comment), pull_request }];
    }
    case 'check_run': {
      const { run } = happening;
      return [run.repository, { check_run: { ...checkRunJson(world, run), check_suite: checkSuiteJson(world, run) } }];
    }
    case 'check_suite': {
      const { run, commit } = happening;
      const head_commit = pushedCommit(world, run.repository, commit);
      return [run.repository, { check_suite: { ...checkSuiteJson(world, run), head_commit } }];
    }
    case 'status': {
      const { status, commit } = happening;
      const { repository } = status;
      const about = { sha: commit.oid, name: repository.nameWithOwner, commit: commitJson(world, repository, commit) };
      return [repository, { ...statusJson(world, status), ...about, branches: [] }];
    }
    case 'push':
      return [happening.repository, push(world, happening.repository, happening.sender, happening.push)];
    case 'repository':
      return [happening.repository, {}];
    case 'installation': {
      const repositories = installedRepositories(world).map(repositoryNameJson);
      return [undefined, { installation: installationJson(world), repositories, requester: null }];
    }
    case 'installation_repositories': {
      const lists = { repositories_added: [], repositories_removed: [] };
      const changed = { ...lists, [`repositories_${happening.action}`]: [repositoryNameJson(happening.repository)] };
      const installation = installationJson(world);
      return [
        undefined,
        { ...changed, installation, repository_selection: repositorySelection(world), requester: null },
      ];
    }
  }
}

type End = [key: string, issue: SimulatedIssue];

/** A link between two issues, as the repository of the near one hears of it. */
function link(world: World, action: string, near: End, far: End): [SimulatedRepository | undefined, Json] {
  const entries = [near, far].flatMap(([key, issue]) => [
    [key, issueJson(world, issue)],
    [`${key}_id`, issue.databaseId],
  ]);
  const farRepository = { [`${far[0]}_repo`]: repositoryJson(world, far[1].repository) };
  return [near[1].repository, { action, ...Object.fromEntries(entries), ...farRepository }];
}

function projectItem(world: World, { item, move }: Extract<Happening, { event: 'projects_v2_item' }>): Json {
  const { project, content } = item;
  const field = {
    field_node_id: project.statusField.id,
    field_type: 'single_select',
  };
  const details = world.settings.detailCardMoves && {
    field_name: project.statusField.name,
    project_number: project.number,
    ...move,
  };
  return {
    projects_v2_item: {
      ...ids(item),
      project_node_id: project.id,
      content_node_id: content.id,
      content_type: content.__typename,
      creator: userJson(world, item.creator),
      ...times(item),
      archived_at: item.archivedAt,
    },
    changes: move && { field_value: { ...field, ...details } },
  };
}

function push(
  world: World,
  repository: SimulatedRepository,
  pusher: SimulatedAccount,
  { branch, forced, ...move }: SimulatedPush,
): Json {
  const { before = NO_COMMIT, after = NO_COMMIT } = move;
  const commits = move.commits.slice(-2048).map((commit) => pushedCommit(world, repository, commit));
  return {
    ref: `refs/heads/${branch}`,
    before,
    after,
    created: before === NO_COMMIT,
    deleted: after === NO_COMMIT,
    forced,
    base_ref: null,
    compare: `${webUrl(world, repository)}/compare/${before.slice(0, 12)}...${after.slice(0, 12)}`,
    commits,
    head_commit: commits.at(-1) ?? null,
    pusher: { name: restLogin(pusher), email: null },
  };
}

function pushedCommit(
  world: World,
  repository: SimulatedRepository,
  { oid, tree, message, author, committer }: CommitDetails,
): Json {
  const url = `${webUrl(world, repository)}/commit/${oid}`;
  return { id: oid, tree_id: tree, distinct: true, message, timestamp: committer.date, url, author, committer };
}
