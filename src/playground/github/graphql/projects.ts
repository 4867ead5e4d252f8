import { canSee, canSeeNode, canUseProject, forbid, isBarredFrom } from '../model/access.js';
import { notFound } from '../model/refusal.js';
import type { ProjectItem, SimulatedAccount, SimulatedProject, StatusField } from '../model/types.js';
import { type ConnectionPage, connection, listOf, type Ordered, ordered } from './connection.js';
import { parseFilter } from './item-filter.js';
import type { Fields, ResolverContext } from './resolver.js';

interface FieldValue {
  id: string;
  field: { name: string };
  [key: string]: unknown;
}

const ITEM_TYPES = { Issue: 'ISSUE', PullRequest: 'PULL_REQUEST', DraftIssue: 'DRAFT_ISSUE' };

export function visibleProjects({ world, caller }: ResolverContext): SimulatedProject[] {
  return world.projects.filter((project) => canUseProject(caller, project, 'read'));
}

function sameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

function fieldValues(item: ProjectItem, { caller }: ResolverContext): FieldValue[] {
  const { id, project, content, status } = item;
  const values: FieldValue[] = [];
  if (canSeeNode(caller, content)) {
    const field = project.titleField;
    values.push({ __typename: 'ProjectV2ItemFieldTextValue', id: `${id}_title`, item, field, text: content.title });
  }
  if (status) {
    const { option, creator, updatedAt } = status;
    const shown = { ...option, optionId: option.id, creator, updatedAt, item, field: project.statusField };
    values.push({ ...shown, __typename: 'ProjectV2ItemFieldSingleSelectValue', id: `${id}_status` });
  }
  return values;
}

export const projectOwnerFields: Fields<SimulatedAccount> = {
  projectV2: (owner, { number }: { number: number }, { world, caller }) => {
    const project = world.projects.find((each) => each.owner === owner && each.number === number);
    if (project && canUseProject(caller, project, 'read')) return project;
    return project && isBarredFrom(caller, owner, world.settings)
      ? forbid(caller)
      : notFound(`Could not resolve to a ProjectV2 with the number ${number}.`);
  },
  projectsV2: (owner, args: ConnectionPage & Ordered, context) => {
    if (owner.__typename === 'User' && isBarredFrom(context.caller, owner, context.world.settings))
      forbid(context.caller);
    const owned = visibleProjects(context).filter((project) => project.owner === owner);
    return connection(ordered(owned, args), args);
  },
};

const project: Fields<SimulatedProject> = {
  url: ({ owner, number }, _, { world }) =>
    `${world.origin}/${owner.__typename === 'User' ? 'users' : 'orgs'}/${owner.login}/projects/${number}`,
  viewerCanUpdate: (self, _, { caller }) => canUseProject(caller, self, 'write'),
  fields: ({ titleField, statusField }, args: ConnectionPage & Ordered) =>
    connection(ordered([titleField, statusField], args), args),
  field: ({ titleField, statusField }, { name }: { name: string }) =>
    [titleField, statusField].find((field) => sameName(field.name, name)) ??
    notFound(`Could not resolve to a Unions::ProjectV2FieldConfiguration with the name ${name}`),
  items: (
    { items },
    args: ConnectionPage & Ordered & { query: string | null; archivedStates: string[] | null },
    context,
  ) => {
    const { query, archivedStates } = args;
    const filter = context.world.settings.filterItems ? (query ?? '') : '';
    const states = archivedStates ?? ['NOT_ARCHIVED'];
    const listed = context.world
      .listed(items)
      .filter((item) => states.includes(item.archivedAt ? 'ARCHIVED' : 'NOT_ARCHIVED'));
    return connection(ordered(listed.filter(parseFilter(filter, context)), args), args);
  },
  repositories: ({ linked }, page: ConnectionPage, { caller }) =>
    connection(
      [...linked].filter((repository) => canSee(caller, repository)),
      page,
    ),
  workflows: listOf(({ workflows }) => workflows),
};

const statusField: Fields<StatusField> = {
  options: ({ options }, { names }: { names?: string[] | null }) =>
    options.filter((option) => names?.some((name) => sameName(name, option.name)) ?? true),
};

const item: Fields<ProjectItem> = {
  type: ({ content }, _, { caller }) => (canSeeNode(caller, content) ? ITEM_TYPES[content.__typename] : 'REDACTED'),
  content: ({ content }, _, { caller }) => (canSeeNode(caller, content) ? content : null),
  isArchived: ({ archivedAt }) => archivedAt !== null,
  fieldValues: (self, page: ConnectionPage, context) => connection(fieldValues(self, context), page),
  fieldValueByName: (self, { name }: { name: string }, context) =>
    fieldValues(self, context).find(({ field }) => sameName(field.name, name)) ?? null,
};

export const projectFields = { ProjectV2: project, ProjectV2SingleSelectField: statusField, ProjectV2Item: item };
