import { numberOf, type Ref, type RepoName, refOf, repoOf } from '../refs.js';
import type { IssueRecord } from './record.js';

/** The keys under which a record holds a reference, at any depth. */
const REF_KEYS = new Set(['ref', 'on', 'epic', 'parent', 'pullRequest', 'dismissed', 'item', 'blocker', 'spec']);

/** The record as it would read had its repositories always had their new names. */
export function renamed(record: IssueRecord, newNames: ReadonlyMap<RepoName, RepoName>): IssueRecord {
  if (newNames.size === 0) return record;
  const rename = (ref: Ref): Ref => refOf(newNames.get(repoOf(ref)) ?? repoOf(ref), numberOf(ref));
  return JSON.parse(JSON.stringify(record), (key, value) =>
    REF_KEYS.has(key) && typeof value === 'string' ? rename(value as Ref) : value,
  );
}
