// What to work next: the first todo item that could start, by epic and then by issue number.
import type { Issue } from '../facts.js';
import { cardOf } from '../reconcile/cards.js';
import { leavesOf } from '../reconcile/graph.js';
import { whyUnavailable } from '../reconcile/readiness.js';
import type { ReconcileState, Subject } from '../reconcile/state.js';
import { numberOf, type Ref } from '../refs.js';
import { codeSpan, inertLine } from '../text/inert.js';
import { count, folded, paragraphs } from '../views/format.js';

const MAX_PASSED_OVER = 20;
const MAX_TITLE_LENGTH = 80;

export interface Candidate extends Pick<Issue, 'ref' | 'url' | 'title'> {
  epic?: Ref | undefined;
  /** Whether its repository is private. */
  private: boolean;
  /** Markdown: why it cannot start. */
  obstacle?: string | undefined;
}

export interface Next {
  /** Missing when nothing can start. */
  item?: Candidate | undefined;
  /** Markdown that names no title: why the item won, or that none did. */
  reason: string;
  /** The first of those that rank higher, each with its obstacle. */
  passedOver: Candidate[];
}

type Ranked = Pick<Issue, 'ref' | 'parent'>;

/** Work that belongs to no epic comes after all that does. */
export function byRank(one: Ranked, other: Ranked): number {
  const byNumber = (a: Ref, b: Ref): number => numberOf(a) - numberOf(b) || a.localeCompare(b, 'en');
  const byEpic =
    one.parent && other.parent ? byNumber(one.parent, other.parent) : Number(!one.parent) - Number(!other.parent);
  return byEpic || byNumber(one.ref, other.ref);
}

export function candidateOf(item: Subject, state: ReconcileState): Candidate {
  const { ref, url, title, parent: epic } = item.issue;
  return { ref, url, title, epic, private: item.repository.private, obstacle: whyUnavailable(item, state) };
}

/** An epic's open children that are in todo, best first. With no board, all open children count. */
export function todoIn(epic: Subject, state: ReconcileState): Subject[] {
  return leavesOf(state, epic)
    .filter((child) => child.issue.open && (!child.board || cardOf(child)?.status === child.board.columns.todo))
    .sort((one, other) => byRank(one.issue, other.issue));
}

/** `judged` holds the first of `total` candidates in rank order, up to at least the first that can start. */
export function nextOf(judged: Candidate[], total: number, column = 'todo'): Next {
  const place = judged.findIndex(({ obstacle }) => !obstacle);
  const item = judged[place];
  const ahead = item ? judged.slice(0, place) : judged;
  const passedOver = ahead.slice(0, MAX_PASSED_OVER);
  const pool = `${count(total, 'open issue')} in ${codeSpan(column)}`;
  if (!item) {
    const reason = total === 0 ? `There is no open issue in ${codeSpan(column)}.` : `Of ${pool}, none can start.`;
    return { passedOver, reason };
  }
  const rank = item.epic
    ? `its epic, ${item.epic}, is the lowest-numbered with work that can start, and it is the lowest-numbered such issue there`
    : 'no epic has work that can start, and it is the lowest-numbered issue that can';
  const passed = ahead.length > 0 ? ` It passed over ${count(ahead.length, 'issue')} that cannot.` : '';
  return { item, passedOver, reason: `Of ${pool} it comes first: ${rank}.${passed}` };
}

/** For a comment. In a public repository, an issue from a private one shows its reference and nothing else. */
export function nextComment({ item, reason, passedOver }: Next, reader: { private: boolean }): string {
  const isShown = (candidate: Candidate): boolean => reader.private || !candidate.private;
  const named = (candidate: Candidate): string =>
    isShown(candidate) ? `${candidate.ref} ${inertLine(candidate.title, MAX_TITLE_LENGTH)}` : candidate.ref;
  const list = passedOver
    .map((each) => `- ${named(each)}: ${isShown(each) ? each.obstacle : 'It cannot start yet.'}`)
    .join('\n');
  return paragraphs(
    item ? `**Next:** ${named(item)}` : '**Nothing is next.**',
    reason,
    list && (item ? folded('Passed over', list) : list),
  );
}
