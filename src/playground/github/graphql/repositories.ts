import { requireRead, scopeOf } from '../model/access.js';
import { findLabel, hasLabel } from '../model/labels.js';
import { notFound } from '../model/refusal.js';
import type { SimulatedRepository, Topic } from '../model/types.js';
import { webUrl } from '../model/urls.js';
import { gitObject, refAt } from './commits.js';
import { type ConnectionPage, connection, type Ordered, ordered } from './connection.js';
import { visibleProjects } from './projects.js';
import type { Fields, ResolverContext } from './resolver.js';

interface Filters extends ConnectionPage, Ordered {
  states?: string[] | null;
  labels?: string[] | null;
}

const TEMPLATE = /^pull_request_template\.(md|txt)$/i;

function topicAt(
  { caller }: ResolverContext,
  repository: SimulatedRepository,
  number: number,
  what: string,
  type?: string,
): Topic {
  const topic = repository.topics[number - 1];
  if (!topic || (type && topic.__typename !== type))
    notFound(`Could not resolve to ${what} with the number of ${number}.`);
  requireRead(caller, repository, scopeOf(topic));
  return topic;
}

/** Unlike in REST, any one of the labels will do. */
function filtered({ world }: ResolverContext, topics: Topic[], args: Filters): object {
  const { states, labels } = args;
  const matching = topics.filter(
    (topic) => (states?.includes(topic.state) ?? true) && (labels?.some((name) => hasLabel(topic, name)) ?? true),
  );
  return connection(ordered(world.listed(matching), args), args);
}

async function pullRequestTemplates({ git }: SimulatedRepository): Promise<object[]> {
  const templates = [];
  for (const folder of ['.github', '', 'docs']) {
    const tree = await git.object(`HEAD:${folder}`);
    const entries = tree?.type === 'tree' ? await git.entries(tree.oid) : [];
    for (const { name, oid } of entries.filter((entry) => TEMPLATE.test(entry.name))) {
      templates.push({ filename: name, body: (await git.object(oid))?.content.toString() });
    }
  }
  return templates;
}

const repository: Fields<SimulatedRepository> = {
  url: (self, _, { world }) => webUrl(world, self),
  visibility: ({ isPrivate }) => (isPrivate ? 'PRIVATE' : 'PUBLIC'),
  isEmpty: ({ branches }) => branches.size === 0,
  isFork: () => false,
  defaultBranchRef: (self, _, context) => refAt(context, self, self.defaultBranch),
  ref: (self, { qualifiedName }: { qualifiedName: string }, context) =>
    refAt(context, self, qualifiedName.replace(/^refs\/heads\//, '')),
  object: (self, { expression, oid }: { expression?: string; oid?: string }, { caller }) => {
    requireRead(caller, self, 'contents');
    return gitObject(self, oid ?? expression ?? '');
  },
  pullRequestTemplates: (self, _, { caller }) => {
    requireRead(caller, self, 'contents');
    return pullRequestTemplates(self);
  },
  label: (self, { name }: { name: string }) => findLabel(self, name) ?? null,
  labels: ({ labels }, args: ConnectionPage & Ordered) => connection(ordered(labels.values(), args), args),
  issue: (self, { number }: { number: number }, context) => topicAt(context, self, number, 'an Issue', 'Issue'),
  pullRequest: (self, { number }: { number: number }, context) =>
    topicAt(context, self, number, 'a PullRequest', 'PullRequest'),
  issueOrPullRequest: (self, { number }: { number: number }, context) =>
    topicAt(context, self, number, 'an issue or pull request'),
  issues: (self, args: Filters, context) => {
    requireRead(context.caller, self, 'issues');
    return filtered(
      context,
      self.topics.filter((topic) => topic.__typename === 'Issue'),
      args,
    );
  },
  pullRequests: (self, args: Filters & { headRefName?: string; baseRefName?: string }, context) => {
    requireRead(context.caller, self, 'pull_requests');
    const { headRefName: head, baseRefName: base } = args;
    return filtered(
      context,
      self.pulls.filter((pull) => (!head || pull.headRefName === head) && (!base || pull.baseRefName === base)),
      args,
    );
  },
  projectsV2: (self, args: ConnectionPage & Ordered, context) => {
    const linked = visibleProjects(context).filter((project) => project.linked.has(self));
    return connection(ordered(linked, args), args);
  },
};

export const repositoryFields = { Repository: repository };
