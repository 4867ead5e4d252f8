import { canSeeNode, canUseProject, forbid } from '../model/access.js';
import { notFound } from '../model/refusal.js';
import type { Account, Project, ProjectItem, StatusField } from '../model/types.js';
import { connection, listOf, type Ordered, ordered, type Page } from './connection.js';
import { type Context, type Fields, notSimulated } from './resolver.js';

interface FieldValue {
  id: string;
  field: { name: string };
  [key: string]: unknown;
}

const TERM = /(?:"[^"]*"|\S)+/g;
const VALUE = /"([^"]*)"|[^,]+/g;

export function visibleProjects({ world, caller }: Context): Project[] {
  return world.projects.filter((project) => canUseProject(caller, project, 'read'));
}

function sameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

/** Reads a view filter: `status:A,"B c"`, `no:status` and `is:…`, each perhaps after a minus. */
function parseFilter(query: string): (item: ProjectItem) => boolean {
  const tests = (query.match(TERM) ?? []).map((term) => {
    const [, minus, key, list = ''] =
      /^(-?)(status|is|no):(.+)$/.exec(term.toLowerCase()) ?? notSimulated(`The filter ${term}`);
    const values = [...list.matchAll(VALUE)].map(([bare, quoted]) => quoted ?? bare);
    const known = { is: ['issue', 'pr', 'open', 'closed'], no: ['status'] }[key ?? ''] ?? values;
    if (!values.every((value) => known.includes(value))) notSimulated(`The filter ${term}`);
    return (item: ProjectItem) => traits(item, key).some((trait) => values.includes(trait)) !== Boolean(minus);
  });
  return (item) => tests.every((test) => test(item));
}

function traits({ status, content }: ProjectItem, key: string | undefined): string[] {
  if (key === 'no') return status ? [] : ['status'];
  if (key === 'status') return status ? [status.option.name.toLowerCase()] : [];
  return [content.__typename === 'Issue' ? 'issue' : 'pr', content.state === 'OPEN' ? 'open' : 'closed'];
}

function fieldValues(item: ProjectItem, { caller }: Context): FieldValue[] {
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

export const projectOwnerFields: Fields<Account> = {
  projectV2: (owner, { number }: { number: number }, { world, caller }) => {
    const project = world.projects.find((each) => each.owner === owner && each.number === number);
    if (project && canUseProject(caller, project, 'read')) return project;
    return project && caller.grant
      ? forbid(caller)
      : notFound(`Could not resolve to a ProjectV2 with the number ${number}.`);
  },
  projectsV2: (owner, args: Page & Ordered, context) => {
    const owned = visibleProjects(context).filter((project) => project.owner === owner);
    return connection(ordered(owned, args), args);
  },
};

const project: Fields<Project> = {
  url: ({ owner, number }, _, { world }) => `${world.origin}/orgs/${owner.login}/projects/${number}`,
  viewerCanUpdate: (self, _, { caller }) => canUseProject(caller, self, 'write'),
  fields: ({ titleField, statusField }, args: Page & Ordered) =>
    connection(ordered([titleField, statusField], args), args),
  field: ({ titleField, statusField }, { name }: { name: string }) =>
    [titleField, statusField].find((field) => sameName(field.name, name)) ??
    notFound(`Could not resolve to a Unions::ProjectV2FieldConfiguration with the name ${name}`),
  items: ({ items }, args: Page & Ordered & { query: string | null; archivedStates: string[] | null }) => {
    const { query, archivedStates } = args;
    const states = archivedStates ?? ['NOT_ARCHIVED'];
    const listed = [...items].filter((item) => states.includes(item.archivedAt ? 'ARCHIVED' : 'NOT_ARCHIVED'));
    return connection(ordered(listed.filter(parseFilter(query ?? '')), args), args);
  },
  workflows: listOf(({ workflows }) => workflows),
};

const statusField: Fields<StatusField> = {
  options: ({ options }, { names }: { names?: string[] | null }) =>
    options.filter((option) => names?.some((name) => sameName(name, option.name)) ?? true),
};

const item: Fields<ProjectItem> = {
  type: ({ content }, _, { caller }) => {
    if (!canSeeNode(caller, content)) return 'REDACTED';
    return content.__typename === 'Issue' ? 'ISSUE' : 'PULL_REQUEST';
  },
  content: ({ content }, _, { caller }) => (canSeeNode(caller, content) ? content : null),
  isArchived: ({ archivedAt }) => archivedAt !== null,
  fieldValues: (self, page: Page, context) => connection(fieldValues(self, context), page),
  fieldValueByName: (self, { name }: { name: string }, context) =>
    fieldValues(self, context).find(({ field }) => sameName(field.name, name)) ?? null,
};

export const projectFields = { ProjectV2: project, ProjectV2SingleSelectField: statusField, ProjectV2Item: item };
