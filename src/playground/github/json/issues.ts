import { association } from '../model/access.js';
import { subIssuesSummary } from '../model/links.js';
import { REACTIONS } from '../model/posts.js';
import type {
  IssueComment,
  Label,
  Post,
  Reaction,
  SimulatedIssue,
  SimulatedPullRequest,
  Topic,
} from '../model/types.js';
import { apiUrl, webUrl } from '../model/urls.js';
import type { World } from '../model/world.js';
import { appJson, ids, type Json, links, times, userJson } from './accounts.js';

export function issueUrl(world: World, topic: Topic): string {
  return `${apiUrl(world, topic.repository)}/issues/${topic.number}`;
}

export function labelJson(world: World, label: Label): Json {
  const { name, color, description } = label;
  const url = `${apiUrl(world, label.repository)}/labels/${encodeURIComponent(name)}`;
  return { ...ids(label), url, name, color, description, default: false, archived_at: null, archived_by: null };
}

export function reactionJson(world: World, reaction: Reaction): Json {
  const { user, content, createdAt } = reaction;
  return { ...ids(reaction), user: userJson(world, user), content: REACTIONS[content], created_at: createdAt };
}

export function reactionCounts({ reacted }: Post, url: string): Json {
  const counts = Object.entries(REACTIONS).map(([content, name]) => [
    name,
    reacted.filter((reaction) => reaction.content === content).length,
  ]);
  return { url: `${url}/reactions`, total_count: reacted.length, ...Object.fromEntries(counts) };
}

export function authorship(world: World, { author, repository }: Post): Json {
  return { user: userJson(world, author), author_association: association(author, repository, world.settings) };
}

/** What an issue's JSON and a pull request's have in common. */
export function topicJson(world: World, topic: Topic): Json {
  const assignees = [...topic.assignees].map((assignee) => userJson(world, assignee));
  return {
    ...ids(topic),
    number: topic.number,
    title: topic.title,
    body: topic.body || null,
    state: topic.state === 'OPEN' ? 'open' : 'closed',
    ...authorship(world, topic),
    labels: [...topic.labels].map((label) => labelJson(world, label)),
    assignee: assignees[0] ?? null,
    assignees,
    milestone: null,
    locked: false,
    active_lock_reason: null,
    comments: topic.comments.size,
    ...times(topic),
    closed_at: topic.closedAt,
    html_url: webUrl(world, topic),
    comments_url: `${issueUrl(world, topic)}/comments`,
  };
}

/** REST lists pull requests among the issues. */
export function issueJson(world: World, topic: Topic): Json {
  const url = issueUrl(world, topic);
  return {
    ...topicJson(world, topic),
    url,
    repository_url: apiUrl(world, topic.repository),
    ...links(url, { events: '/events', labels: '/labels{/name}' }),
    reactions: reactionCounts(topic, url),
    ...(topic.__typename === 'Issue' ? issueOnly(world, topic) : pullOnly(world, topic)),
  };
}

function issueOnly(world: World, issue: SimulatedIssue): Json {
  const { total, completed, percentCompleted } = subIssuesSummary([...issue.subIssues]);
  return {
    state_reason: issue.stateReason?.toLowerCase() ?? null,
    sub_issues_summary: { total, completed, percent_completed: percentCompleted },
    parent_issue_url: issue.parent ? issueUrl(world, issue.parent) : undefined,
  };
}

function pullOnly(world: World, pull: SimulatedPullRequest): Json {
  return {
    draft: pull.isDraft,
    pull_request: {
      url: `${apiUrl(world, pull.repository)}/pulls/${pull.number}`,
      ...links(webUrl(world, pull), { html: '', diff: '.diff', patch: '.patch' }),
      merged_at: pull.mergedAt,
    },
  };
}

export function commentJson(world: World, comment: IssueComment): Json {
  const url = `${apiUrl(world, comment.repository)}/issues/comments/${comment.databaseId}`;
  return {
    ...ids(comment),
    body: comment.body,
    ...authorship(world, comment),
    performed_via_github_app: comment.author.__typename === 'Bot' ? appJson(world, comment.author) : null,
    ...times(comment),
    url,
    html_url: webUrl(world, comment),
    issue_url: issueUrl(world, comment.topic),
    reactions: reactionCounts(comment, url),
  };
}
