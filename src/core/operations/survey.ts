// A whole board at a glance.
import type { Board } from '../facts.js';
import { numberOf, type Ref, type RepoName, repoOf } from '../refs.js';
import { nameOfBoard } from '../settings/board-choice.js';
import type { Columns } from '../settings/columns.js';

export const DEFAULT_SURVEY_LIMIT = 200;

export interface ListedCard {
  /** A hidden card stands for something that the token cannot see. */
  kind: 'issue' | 'pull request' | 'draft' | 'hidden';
  status?: string | undefined;
  movedAt?: string | undefined;
  issue?: { ref: Ref; title: string; open: boolean; parent?: Ref | undefined } | undefined;
}

export interface Collision {
  number: number;
  refs: Ref[];
}

export interface BoardSurvey {
  board: { name: string; title: string; url: string };
  /** Left to right. Issues with no status are counted under no name. */
  statuses: { name?: string | undefined; meaning?: string | undefined; issues: number }[];
  repositories: { name: RepoName; issues: number }[];
  /** Cards that are not issues, and so are never work. */
  others: { drafts: number; pullRequests: number; hidden: number };
  collisions: Collision[];
  totalCollisions: number;
  items: { ref: Ref; title: string; open: boolean; status?: string | undefined; epic?: Ref | undefined }[];
  totalItems: number;
}

/** The counts are of the whole board. `status` and `repo` narrow the items, and `limit` cuts both lists. */
export function surveyOf(
  board: Board & { columns: Columns },
  cards: ListedCard[],
  { status, repo, limit }: { status?: string | undefined; repo?: RepoName | undefined; limit: number },
): BoardSurvey {
  const issues = cards.flatMap(({ issue, status }) =>
    issue ? { ref: issue.ref, title: issue.title, open: issue.open, status, epic: issue.parent } : [],
  );
  const byStatus = groupBy(issues, (issue) => issue.status);
  const names = [
    ...(board.statusField?.options.map(({ name }) => name) ?? []),
    ...(byStatus.has(undefined) ? [undefined] : []),
  ];
  const collisions = collisionsAmong(issues.map(({ ref }) => ref));
  const items = issues.filter((issue) => (!status || issue.status === status) && (!repo || repoOf(issue.ref) === repo));
  const howMany = (kind: ListedCard['kind']): number => cards.filter((card) => card.kind === kind).length;
  return {
    board: { name: nameOfBoard(board), title: board.title, url: board.url },
    statuses: names.map((name) => ({
      name,
      meaning: Object.entries(board.columns).find(([, column]) => column === name)?.[0],
      issues: byStatus.get(name)?.length ?? 0,
    })),
    repositories: [...groupBy(issues, ({ ref }) => repoOf(ref))].map(([name, own]) => ({ name, issues: own.length })),
    others: { drafts: howMany('draft'), pullRequests: howMany('pull request'), hidden: howMany('hidden') },
    collisions: collisions.slice(0, limit),
    totalCollisions: collisions.length,
    items: items.slice(0, limit),
    totalItems: items.length,
  };
}

export function collisionsAmong(refs: Ref[]): Collision[] {
  return [...groupBy(refs, numberOf)]
    .flatMap(([number, sharing]) => (sharing.length > 1 ? { number, refs: sharing } : []))
    .sort((one, other) => one.number - other.number);
}

function groupBy<Value, Key>(values: Value[], keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) {
    const group = groups.get(keyOf(value));
    if (group) group.push(value);
    else groups.set(keyOf(value), [value]);
  }
  return groups;
}
