import { type Caller, canUseProject, forbid } from './access.js';
import { unprocessable } from './refusal.js';
import type { Account, Project, ProjectItem, StatusOption, Topic, WorkflowName } from './types.js';
import type { World } from './world.js';

const MAX_ITEMS = 50_000;
const STATUSES = ['Todo', 'Agent Ready', 'In Progress', 'In Review', 'Done'];
const WORKFLOWS: [WorkflowName, string][] = [
  ['Item added to project', 'Todo'],
  ['Item closed', 'Done'],
  ['Pull request linked to issue', 'In Progress'],
  ['Pull request merged', 'Done'],
];

export interface ProjectInput {
  title: string;
  statuses?: string[];
  public?: boolean;
  closed?: boolean;
}

export function createProject(world: World, input: ProjectInput): Project {
  const options = (input.statuses ?? STATUSES).map((name) => {
    const id = world.entity('Option').databaseId.toString(16).padStart(8, 'f');
    return { id, name, color: 'GRAY', description: '' };
  });
  const project = world.register<Project>({
    ...world.entity('ProjectV2'),
    owner: world.organization,
    number: world.projects.length + 1,
    title: input.title,
    public: input.public ?? true,
    closed: input.closed ?? false,
    titleField: { ...world.entity('ProjectV2Field'), name: 'Title', dataType: 'TITLE' },
    statusField: { ...world.entity('ProjectV2SingleSelectField'), name: 'Status', dataType: 'SINGLE_SELECT', options },
    items: new Set(),
    workflows: WORKFLOWS.map(([name, sets], index) => ({
      ...world.entity('ProjectV2Workflow'),
      name,
      number: index + 1,
      enabled: false,
      sets,
    })),
    linked: new Set(),
  });
  world.register(project.statusField);
  world.projects.push(project);
  return project;
}

function requireEditor(caller: Caller, project: Project): void {
  if (!canUseProject(caller, project, 'write')) {
    forbid(caller, `${caller.actor.login} does not have the correct permissions to update this project`);
  }
}

/** Adding an item again returns the one that is there. */
export function addItem(world: World, caller: Caller, project: Project, content: Topic): ProjectItem {
  requireEditor(caller, project);
  const existing = [...content.projectItems].find((item) => item.project === project);
  if (existing) return existing;
  if (project.items.size >= MAX_ITEMS) unprocessable(`Projects cannot have more than ${MAX_ITEMS} items`);
  const item = world.register<ProjectItem>({
    ...world.entity('ProjectV2Item'),
    project,
    content,
    creator: caller.actor,
    archivedAt: null,
    status: null,
  });
  project.items.add(item);
  content.projectItems.add(item);
  world.record(content, 'AddedToProjectV2Event', caller.actor, { project, wasAutomated: false });
  world.announce({ event: 'projects_v2_item', action: 'created', sender: caller.actor, item });
  runWorkflow(world, 'Item added to project', [item]);
  return item;
}

export function deleteItem(world: World, caller: Caller, item: ProjectItem): void {
  const { project, content } = item;
  requireEditor(caller, project);
  project.items.delete(item);
  content.projectItems.delete(item);
  world.forget(item);
  world.record(content, 'RemovedFromProjectV2Event', caller.actor, { project, wasAutomated: false });
  world.announce({ event: 'projects_v2_item', action: 'deleted', sender: caller.actor, item });
}

export function setArchived(world: World, caller: Caller, item: ProjectItem, archived: boolean): void {
  requireEditor(caller, item.project);
  const from = item.archivedAt;
  if (archived === (from !== null)) return;
  item.archivedAt = archived ? world.now() : null;
  const extra = { changes: { archived_at: { from, to: item.archivedAt } } };
  const action = archived ? 'archived' : 'restored';
  world.announce({ event: 'projects_v2_item', action, sender: caller.actor, item, extra });
}

/** A null option clears the status. */
export function setStatus(world: World, caller: Caller, item: ProjectItem, optionId: string | null): void {
  requireEditor(caller, item.project);
  if (item.archivedAt) unprocessable('The item is archived and cannot be updated');
  const option = item.project.statusField.options.find(({ id }) => id === optionId) ?? null;
  if (optionId !== null && !option) unprocessable('The single select option Id does not belong to the field');
  move(world, caller.actor, item, option);
}

export function runWorkflow(world: World, name: WorkflowName, items: Iterable<ProjectItem>): void {
  for (const item of items) {
    const workflow = item.project.workflows.find((each) => each.name === name && each.enabled);
    const option = item.project.statusField.options.find((each) => each.name === workflow?.sets);
    if (option && !item.archivedAt) move(world, world.automationBot, item, option);
  }
}

function move(world: World, actor: Account, item: ProjectItem, to: StatusOption | null): void {
  const from = item.status?.option ?? null;
  if (from === to) return;
  item.updatedAt = world.now();
  item.status = to && { option: to, creator: actor, updatedAt: item.updatedAt };
  world.record(item.content, 'ProjectV2ItemStatusChangedEvent', actor, {
    project: item.project,
    previousStatus: from?.name ?? '',
    status: to?.name ?? '',
    wasAutomated: actor === world.automationBot,
  });
  world.announce({ event: 'projects_v2_item', action: 'edited', sender: actor, item, move: { from, to } });
}
