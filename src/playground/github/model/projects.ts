import { type Caller, canUseProject, forbid } from './access.js';
import { unprocessable } from './refusal.js';
import type {
  DraftIssue,
  ProjectItem,
  SimulatedAccount,
  SimulatedProject,
  StatusOption,
  Topic,
  WorkflowName,
} from './types.js';
import type { World } from './world.js';

const MAX_ITEMS = 50_000;
const MAX_OPTIONS = 50;
const STATUSES = ['Todo', 'Agent Ready', 'In Progress', 'In Review', 'Done'];
const WORKFLOWS: [WorkflowName, string][] = [
  ['Item added to project', 'Todo'],
  ['Item closed', 'Done'],
  ['Pull request linked to issue', 'In Progress'],
  ['Pull request merged', 'Done'],
];

export interface ProjectInput {
  title: string;
  /** What the Status field is called. Any other name makes a board that has none. */
  statusField?: string;
  statuses?: string[];
  public?: boolean;
  closed?: boolean;
}

/** An option that is given no id is a new one. */
export type OptionInput = Omit<StatusOption, 'id'> & { id?: string | null };

function optionFrom(world: World, { id, ...option }: OptionInput): StatusOption {
  return { ...option, id: id ?? world.entity('Option').databaseId.toString(16).padStart(8, 'f') };
}

export function projectsOf(world: World, owner: SimulatedAccount | undefined): SimulatedProject[] {
  return world.projects.filter((project) => project.owner === owner);
}

export function createProject(world: World, input: ProjectInput, owner = world.organization): SimulatedProject {
  const options = (input.statuses ?? STATUSES).map((name) =>
    optionFrom(world, { name, color: 'GRAY', description: '' }),
  );
  const project = world.register<SimulatedProject>({
    ...world.entity('ProjectV2'),
    owner,
    number: projectsOf(world, owner).length + 1,
    title: input.title,
    public: input.public ?? true,
    closed: input.closed ?? false,
    titleField: { ...world.entity('ProjectV2Field'), name: 'Title', dataType: 'TITLE' },
    statusField: {
      ...world.entity('ProjectV2SingleSelectField'),
      name: input.statusField ?? 'Status',
      dataType: 'SINGLE_SELECT',
      options,
    },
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

function requireEditor(caller: Caller, project: SimulatedProject): void {
  if (!canUseProject(caller, project, 'write')) {
    forbid(caller, `${caller.actor.login} does not have the correct permissions to update this project`);
  }
}

/** Adding an item again returns the one that is there. */
export function addItem(world: World, caller: Caller, project: SimulatedProject, content: Topic): ProjectItem {
  requireEditor(caller, project);
  const existing = [...content.projectItems].find((item) => item.project === project);
  if (existing) return existing;
  if (!world.settings.raceAutoAdd) return place(world, caller, project, content);
  place(world, { actor: world.automationBot }, project, content);
  return unprocessable('Content already exists in this project');
}

export function addDraft(
  world: World,
  caller: Caller,
  project: SimulatedProject,
  { title, body }: { title: string; body?: string | null },
): ProjectItem {
  requireEditor(caller, project);
  if (!title.trim()) unprocessable("Title can't be blank");
  return place(world, caller, project, {
    ...world.entity('DraftIssue'),
    title,
    body: body ?? '',
    creator: caller.actor,
  });
}

/** A draft has no timeline. */
function record(
  world: World,
  { project, content }: ProjectItem,
  type: `${string}Event`,
  actor: SimulatedAccount,
  details = {},
): void {
  if (content.__typename === 'DraftIssue') return;
  world.record(content, type, actor, { project, wasAutomated: actor === world.automationBot, ...details });
}

function place(world: World, caller: Caller, project: SimulatedProject, content: Topic | DraftIssue): ProjectItem {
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
  if (content.__typename !== 'DraftIssue') content.projectItems.add(item);
  record(world, item, 'AddedToProjectV2Event', caller.actor);
  world.announce({ event: 'projects_v2_item', action: 'created', sender: caller.actor, item });
  runWorkflow(world, 'Item added to project', [item]);
  return item;
}

export function deleteItem(world: World, caller: Caller, item: ProjectItem): void {
  const { project, content } = item;
  requireEditor(caller, project);
  project.items.delete(item);
  if (content.__typename !== 'DraftIssue') content.projectItems.delete(item);
  world.forget(item);
  record(world, item, 'RemovedFromProjectV2Event', caller.actor);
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

/** The options replace those that there were. Cards keep their status only where its option's id is among them. */
export function updateStatusField(
  world: World,
  caller: Caller,
  project: SimulatedProject,
  name: string,
  inputs: OptionInput[],
): void {
  const field = project.statusField;
  requireEditor(caller, project);
  if (!name.trim() || inputs.some((input) => !input.name.trim())) unprocessable("Name can't be blank");
  if (inputs.length > MAX_OPTIONS) unprocessable(`A field cannot have more than ${MAX_OPTIONS} options`);
  if (inputs.some(({ id }) => id && !field.options.some((option) => option.id === id))) {
    unprocessable('The single select option Id does not belong to the field');
  }
  field.name = name;
  if (inputs.length === 0) return;
  field.options = inputs.map((input) => optionFrom(world, input));
  for (const item of project.items) {
    const option = field.options.find(({ id }) => id === item.status?.option.id);
    item.status = item.status && option ? { ...item.status, option } : null;
  }
}

export function runWorkflow(world: World, name: WorkflowName, items: Iterable<ProjectItem>): void {
  for (const item of items) {
    const workflow = item.project.workflows.find((each) => each.name === name && each.enabled);
    const option = item.project.statusField.options.find((each) => each.name === workflow?.sets);
    if (option && !item.archivedAt) move(world, world.automationBot, item, option);
  }
}

function move(world: World, actor: SimulatedAccount, item: ProjectItem, to: StatusOption | null): void {
  const from = item.status?.option ?? null;
  if (from === to) return;
  item.updatedAt = world.now();
  item.status = to && { option: to, creator: actor, updatedAt: item.updatedAt };
  record(world, item, 'ProjectV2ItemStatusChangedEvent', actor, {
    previousStatus: from?.name ?? '',
    status: to?.name ?? '',
  });
  world.announce({ event: 'projects_v2_item', action: 'edited', sender: actor, item, move: { from, to } });
}
