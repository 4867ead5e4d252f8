import type {
  CheckRun,
  IssueComment,
  ReviewComment,
  SimulatedAccount,
  SimulatedRepository,
  SimulatedReview,
  Site,
  Topic,
} from './types.js';
import type { World } from './world.js';

export function siteAt(origin: string, enterprise: boolean): Site {
  return enterprise
    ? { origin, api: `${origin}/api/v3`, graphql: `${origin}/api/graphql`, apps: 'github-apps' }
    : { origin, api: origin, graphql: `${origin}/graphql`, apps: 'apps' };
}

export function appPage({ site }: World, bot: SimulatedAccount): string {
  return `${site.origin}/${site.apps}/${bot.login}`;
}

export function apiUrl(world: World, repository: SimulatedRepository): string {
  return `${world.site.api}/repos/${repository.nameWithOwner}`;
}

export function webUrl(
  world: World,
  node: SimulatedRepository | Topic | IssueComment | SimulatedReview | ReviewComment | CheckRun,
): string {
  switch (node.__typename) {
    case 'Repository':
      return `${world.origin}/${node.nameWithOwner}`;
    case 'Issue':
      return `${webUrl(world, node.repository)}/issues/${node.number}`;
    case 'PullRequest':
      return `${webUrl(world, node.repository)}/pull/${node.number}`;
    case 'IssueComment':
      return `${webUrl(world, node.topic)}#issuecomment-${node.databaseId}`;
    case 'PullRequestReview':
      return `${webUrl(world, node.pullRequest)}#pullrequestreview-${node.databaseId}`;
    case 'PullRequestReviewComment':
      return `${webUrl(world, node.thread.pullRequest)}#discussion_r${node.databaseId}`;
    case 'CheckRun':
      return `${webUrl(world, node.repository)}/actions/runs/${node.suite.databaseId}/job/${node.databaseId}`;
  }
}
