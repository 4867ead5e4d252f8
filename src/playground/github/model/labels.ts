import { type Caller, requireWrite, scopeOf } from './access.js';
import { isLongerThan } from './posts.js';
import { invalid, notFound } from './refusal.js';
import { changed } from './topics.js';
import type { Label, SimulatedRepository, Topic } from './types.js';
import type { World } from './world.js';

interface LabelInput {
  name: string;
  color?: string;
  description?: string | null;
}

export function findLabel(repository: SimulatedRepository, name: string): Label | undefined {
  return repository.labels.get(name.toLowerCase());
}

export function hasLabel(topic: Topic, name: string): boolean {
  const label = findLabel(topic.repository, name);
  return label !== undefined && topic.labels.has(label);
}

function checkLabel(repository: SimulatedRepository, { name, color }: LabelInput, self?: Label): void {
  if (!name.trim() || isLongerThan(50, name)) invalid({ resource: 'Label', code: 'invalid', field: 'name' });
  if (color && !/^[0-9a-f]{6}$/i.test(color)) invalid({ resource: 'Label', code: 'invalid', field: 'color' });
  const namesake = findLabel(repository, name);
  if (namesake && namesake !== self) invalid({ resource: 'Label', code: 'already_exists', field: 'name' });
}

function define(world: World, repository: SimulatedRepository, input: LabelInput): Label {
  checkLabel(repository, input);
  const { name, color = 'ededed', description = null } = input;
  const label = world.register<Label>({ ...world.entity('Label'), repository, name, color, description });
  repository.labels.set(name.toLowerCase(), label);
  return label;
}

export function createLabel(world: World, caller: Caller, repository: SimulatedRepository, input: LabelInput): Label {
  requireWrite(caller, repository, 'issues');
  return define(world, repository, input);
}

export function updateLabel(caller: Caller, label: Label, changes: LabelInput): void {
  const { repository } = label;
  requireWrite(caller, repository, 'issues');
  checkLabel(repository, changes, label);
  repository.labels.delete(label.name.toLowerCase());
  repository.labels.set(changes.name.toLowerCase(), Object.assign(label, changes));
}

export function deleteLabel(world: World, caller: Caller, label: Label): void {
  requireWrite(caller, label.repository, 'issues');
  for (const topic of label.repository.topics) mark(world, caller, topic, label, false);
  label.repository.labels.delete(label.name.toLowerCase());
  world.forget(label);
}

/** A label that the repository lacks is created. */
export function addLabels(world: World, caller: Caller, topic: Topic, names: string[]): Label[] {
  const { repository } = topic;
  requireWrite(caller, repository, scopeOf(topic), 'triage');
  const labels = names.map((name) => findLabel(repository, name) ?? define(world, repository, { name }));
  for (const label of labels) mark(world, caller, topic, label, true);
  return labels;
}

export function setLabels(world: World, caller: Caller, topic: Topic, names: string[]): void {
  const wanted = addLabels(world, caller, topic, names);
  for (const label of topic.labels) mark(world, caller, topic, label, wanted.includes(label));
}

export function removeLabel(world: World, caller: Caller, topic: Topic, name: string): void {
  requireWrite(caller, topic.repository, scopeOf(topic), 'triage');
  const label = findLabel(topic.repository, name);
  if (!label || !topic.labels.has(label)) notFound('Label does not exist');
  mark(world, caller, topic, label, false);
}

function mark(world: World, { actor }: Caller, topic: Topic, label: Label, present: boolean): void {
  if (topic.labels.has(label) === present) return;
  topic.labels[present ? 'add' : 'delete'](label);
  world.record(topic, present ? 'LabeledEvent' : 'UnlabeledEvent', actor, { label });
  changed(world, actor, topic, present ? 'labeled' : 'unlabeled', { label });
}
