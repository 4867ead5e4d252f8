import { NeedsPerson } from '../errors.js';
import type { Board } from '../facts.js';
import { shorten } from '../text/characters.js';
import { codeSpan } from '../text/inert.js';
import { nameKey, nearest, sameName } from '../text/names.js';
import type { Settings, StatusMeaning } from './settings.js';

/** A board's statuses by meaning, in its own spelling. */
export interface Columns extends Partial<Record<StatusMeaning | 'trigger', string>> {
  claimed: string;
}

const keys = (names: string): string[] => names.split(',').map(nameKey);

/** Best first: on a board with both Backlog and Ready, the work to pick from is in Ready. */
const USUAL_NAMES: Record<StatusMeaning, string[]> = {
  todo: keys(
    'todo, ready, ready for dev, ready for development, ready for work, ready to start, up next, next, next up, ' +
      'selected for development, sprint backlog, planned, not started, queued, open, backlog, product backlog, new, ' +
      'à faire, zu erledigen, por hacer, a fazer, 待办, 未着手, 할 일, к выполнению',
  ),
  claimed: keys(
    'in progress, doing, in development, in dev, wip, work in progress, working, started, active, ongoing, underway, ' +
      'development, developing, implementing, building, claimed, en cours, in Arbeit, in Bearbeitung, en curso, ' +
      'en progreso, em andamento, em progresso, 进行中, 進行中, 진행 중, в работе',
  ),
  review: keys(
    'in review, review, code review, in code review, needs review, ready for review, awaiting review, under review, ' +
      'pending review, waiting for review, to review, reviewing, review in progress, human review, peer review, ' +
      'PR review, PR open, validation, en revue, en revisión, em revisão, 审核中, レビュー中, на ревью',
  ),
  done: keys(
    'done, complete, completed, finished, merged, shipped, closed, resolved, released, delivered, terminé, erledigt, ' +
      'fertig, hecho, concluído, 已完成, 完成, 完了, 완료, готово',
  ),
  blocked: keys(
    'blocked, on hold, stuck, needs input, needs help, needs attention, waiting, paused, stalled, bloqué, blockiert, ' +
      'bloqueado, 阻塞, заблокировано',
  ),
};
const MEANINGS = ['todo', 'claimed', 'review', 'done', 'blocked'] as const;
const NOT_STARTED = [
  ...USUAL_NAMES.todo,
  ...keys('triage, needs triage, inbox, icebox, ideas, later, someday, no status'),
];

export function columnsOf(board: Board, settings: Settings): Columns {
  const statuses = statusesOf(board);
  const problem = (what: string, fix: string): NeedsPerson =>
    new NeedsPerson(`The board ${codeSpan(board.title)} ${what}. ${fix}`);
  if (!board.statusField) {
    throw problem('has no Status field', 'Add a single-select field named `Status`, with an `In Progress` option.');
  }
  const listed = statuses.length > 0 ? `Its statuses are ${statuses.map(codeSpan).join(', ')}.` : 'It has none at all.';
  const trigger = find(statuses, settings.triggers.column);
  const columns: Partial<Columns> = trigger === undefined ? {} : { trigger };

  for (const meaning of MEANINGS) {
    const name = settings.statuses[meaning];
    if (name === undefined) continue;
    const status = find(statuses, name);
    const key = `\`statuses.${meaning}\` in \`.armature.json\``;
    if (status === undefined) {
      const meant = nearest(name, statuses);
      const fix = meant ? `Did you mean ${codeSpan(meant)}?` : 'Name one of them, or add the status to the board.';
      throw problem(`has no status ${codeSpan(name)}, which ${key} names`, `${listed} ${fix}`);
    }
    if (status === trigger) {
      throw problem(`has ${codeSpan(status)} as its trigger column`, `${listed} Name another as ${key}.`);
    }
    columns[meaning] = status;
  }
  for (const meaning of MEANINGS) {
    const free = statuses.filter((status) => !Object.values(columns).includes(status));
    const status = columns[meaning] ?? infer(free, USUAL_NAMES[meaning]);
    if (status !== undefined) columns[meaning] = status;
  }

  if (columns.claimed !== undefined) return { ...columns, claimed: columns.claimed };
  throw problem(
    'has no status for work in progress',
    `${listed} Add \`In Progress\`, or name one as \`statuses.claimed\` in \`.armature.json\`.`,
  );
}

/** The status that someone means by its name, or by what it stands for, such as `review`. */
export function statusCalled(typed: string, board: Board & { columns: Columns }): string {
  const statuses = statusesOf(board);
  const status =
    find(statuses, typed) ?? Object.entries(board.columns).find(([meaning]) => sameName(meaning, typed))?.[1];
  if (status !== undefined) return status;
  const meant = nearest(typed, statuses);
  const advice = meant ? `Did you mean ${codeSpan(meant)}?` : `Use one of ${statuses.map(codeSpan).join(', ')}.`;
  throw new NeedsPerson(`The board has no status ${codeSpan(shorten(typed, 100))}. ${advice}`);
}

/** Whether moving a card to this status takes the work back: it has no status, or one for work not yet started. */
export function isBackwards(status: string | undefined, board: Board, settings: Settings): boolean {
  if (!status) return true;
  if (sameName(status, settings.triggers.column)) return false;
  const configured = MEANINGS.find((meaning) => sameName(status, settings.statuses[meaning] ?? ''));
  if (configured) return configured === 'todo';
  if (infer([status], NOT_STARTED)) return true;
  if (MEANINGS.some((meaning) => infer([status], USUAL_NAMES[meaning]))) return false;
  // An unknown name is judged by its position, since boards run from left to right.
  const statuses = statusesOf(board);
  const place = (name = ''): number => statuses.findIndex((other) => sameName(other, name));
  const claimed = place(settings.statuses.claimed ?? infer(statuses, USUAL_NAMES.claimed));
  return place(status) >= 0 && place(status) < claimed;
}

function statusesOf(board: Board): string[] {
  return board.statusField?.options.map(({ name }) => name) ?? [];
}

function find(statuses: string[], name: string): string | undefined {
  return statuses.find((status) => status === name) ?? statuses.find((status) => sameName(status, name));
}

/** Finds the status with the best usual name. It ignores numbering and parentheses, as in `2. Doing (max 3)`. */
function infer(statuses: string[], usualKeys: string[]): string | undefined {
  const own = statuses.map((status) => nameKey(status.replace(/\([^()]*\)/g, '')).replace(/^\d+/, ''));
  return statuses[own.indexOf(usualKeys.find((key) => own.includes(key)) ?? '-')];
}
