// An issue is worked in one of three ways. The stored record has room for all three, so it is mapped here, at the edge.
import { numberOf, type Ref, type RepoName, refOf, repoOf } from '../refs.js';
import { type EpicRecord, type Idea, type IssueRecord, recordSchema } from './record.js';

/** What all three have. An epic that began as an item keeps that item's branches, so those are here too. */
export interface SharedState extends Omit<IssueRecord, 'epic' | 'idea' | 'obeyed' | 'owner'> {
  appliedCommands: IssueRecord['obeyed'];
  /** The epic that it is worked for, and the id of the last of that epic's commands that it applied. */
  owner?: { epic: Ref; command: string } | undefined;
}

/** The issue itself is built, and ends in a pull request. */
export interface ItemState extends SharedState {
  kind: 'item';
}

/** The issue is worked through its sub-issues. */
export interface EpicState extends SharedState, Omit<EpicRecord, 'decree'> {
  kind: 'epic';
  /** Its latest command, which each child applies once. */
  command: EpicRecord['decree'];
}

/** The issue leads to a spec, a plan or a workstream's report. */
export interface PlanningState extends SharedState, Omit<Idea, 'kind'> {
  kind: 'planning';
  activity: Idea['kind'];
}

export type SubjectState = ItemState | EpicState | PlanningState;

export function fromRecord({ epic, idea, obeyed, owner, ...rest }: IssueRecord): SubjectState {
  const shared = { ...rest, appliedCommands: obeyed, owner: owner && { epic: owner.epic, command: owner.decree } };
  if (epic) {
    const { decree: command, ...own } = epic;
    return { ...shared, ...own, kind: 'epic', command };
  }
  return idea ? { ...shared, ...idea, kind: 'planning', activity: idea.kind } : { ...shared, kind: 'item' };
}

/** Parsing drops the fields that do not belong where they were spread, and gives equal states equal JSON. */
export function toRecord(subject: SubjectState): IssueRecord {
  return recordSchema.parse({
    ...subject,
    obeyed: subject.appliedCommands,
    owner: subject.owner && { epic: subject.owner.epic, decree: subject.owner.command },
    epic: subject.kind === 'epic' ? { ...subject, decree: subject.command } : undefined,
    idea: subject.kind === 'planning' ? { ...subject, kind: subject.activity } : undefined,
  });
}

/** Nobody has had the issue itself built, although a spec, a plan or a report may have come of it. */
export function isUnclaimed({ kind, state, pullRequest }: SubjectState): boolean {
  return state === 'idle' || (kind === 'planning' && state === 'done' && !pullRequest);
}

/** The `Spec:` issue that its planning has filed. */
export function filedSpecOf(subject: SubjectState): Idea['spec'] {
  return subject.kind === 'planning' ? subject.spec : undefined;
}

/** The keys under which a state holds a reference, at any depth. */
const REF_KEYS = new Set(['ref', 'on', 'epic', 'parent', 'pullRequest', 'dismissed', 'item', 'blocker', 'spec']);

/** The state as it would read had its repositories always had their new names. */
export function renamed(subject: SubjectState, newNames: ReadonlyMap<RepoName, RepoName>): SubjectState {
  if (newNames.size === 0) return subject;
  const rename = (ref: Ref): Ref => refOf(newNames.get(repoOf(ref)) ?? repoOf(ref), numberOf(ref));
  return JSON.parse(JSON.stringify(subject), (key, value) =>
    REF_KEYS.has(key) && typeof value === 'string' ? rename(value as Ref) : value,
  );
}
