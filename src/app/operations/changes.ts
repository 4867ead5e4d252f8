// Changes to one issue. Each is checked against GitHub before it is sent, and read back after.

import { LostRace, NeedsPerson } from '../../core/errors.js';
import type { Board } from '../../core/facts.js';
import { type Checkbox, withCheckboxes } from '../../core/operations/checkboxes.js';
import { cardOf, lastMoveOf } from '../../core/reconcile/cards.js';
import { whyUnavailable } from '../../core/reconcile/readiness.js';
import type { Subject } from '../../core/reconcile/state.js';
import type { Ref } from '../../core/refs.js';
import { nameOfBoard } from '../../core/settings/board-choice.js';
import { type Columns, isBackwards, statusCalled } from '../../core/settings/columns.js';
import { codeSpan } from '../../core/text/inert.js';
import { moveCard } from '../../github/boards.js';
import { editBody } from '../../github/issues.js';
import { say } from '../../github/person.js';
import { NO_BOARD } from './board.js';
import type { OperationContext } from './context.js';
import { type Checklist, checklistOf } from './items.js';
import { mayWrite, readItem } from './read.js';
import { addCard, send, type Write, type WriteReport } from './writes.js';

const PICK_ANOTHER = 'Leave it to them, and ask for the next item.';

export interface Moved extends WriteReport {
  ref: Ref;
  from?: string | undefined;
  status: string;
}

export async function claimItem(context: OperationContext, ref: string): Promise<Moved> {
  const { item, state } = await readItem(context, ref, 'blockers');
  const board = boardOf(item);
  const status = cardOf(item)?.status;
  const isFree = item.issue.open && ['idle', 'done'].includes(item.desired.state);
  if (isFree && status && isTaken(status, item)) {
    const mover = codeSpan(lastMoveOf(item)?.by.login ?? 'someone');
    throw new NeedsPerson(
      `${item.ref} was not claimed: ${mover} moved it to ${codeSpan(status)} first. ${PICK_ANOTHER}`,
    );
  }
  const obstacle = whyUnavailable(item, state);
  if (obstacle) throw new NeedsPerson(`${item.ref} cannot be claimed. ${obstacle}`);
  return move(context, item, board.columns.claimed, { exclusive: true }).catch((error) => {
    if (!(error instanceof LostRace)) throw error;
    throw new NeedsPerson(`${item.ref} was not claimed: the race was lost. ${error.message} ${PICK_ANOTHER}`);
  });
}

export async function setStatus(context: OperationContext, ref: string, status: string): Promise<Moved> {
  const { item } = await readItem(context, ref, 'ancestors');
  return move(context, item, statusCalled(status, boardOf(item)), { exclusive: false }).catch((error) => {
    if (!(error instanceof LostRace)) throw error;
    throw new NeedsPerson(`${item.ref} changed meanwhile. ${error.message} Look at it again before you move it.`);
  });
}

async function move(
  context: OperationContext,
  item: Subject,
  status: string,
  how: { exclusive: boolean },
): Promise<Moved> {
  const { github } = context;
  const board = boardOf(item);
  const seen = cardOf(item);
  const placing: Write = {
    does: `${seen ? `move ${item.ref} to` : `add ${item.ref} to ${nameOfBoard(board)} in`} ${codeSpan(status)}`,
    async send(): Promise<void> {
      if (seen) return moveCard(github, board, seen, status, how);
      const keeps = (present: string): boolean => how.exclusive && isTaken(present, item);
      const isPlaced = await addCard(github, board, item.issue.id, { status, keeps });
      if (!isPlaced) throw new LostRace('Its card turned out to be under way already.');
    },
  };
  const written = await send(context, seen?.status === status ? [] : [placing]);
  return { ref: item.ref, from: seen?.status, status, ...written };
}

function isTaken(status: string, item: Subject): boolean {
  const board = boardOf(item);
  return status !== board.columns.trigger && !isBackwards(status, board, item.settings);
}

function boardOf({ ref, board, problem }: Subject): Board & { columns: Columns } {
  if (board) return board;
  throw new NeedsPerson(problem ?? `No board was found for ${ref}. ${NO_BOARD}`);
}

export async function checkBoxes(
  context: OperationContext,
  ref: string,
  boxes: Checkbox[],
): Promise<WriteReport & { ref: Ref; checklist: Checklist }> {
  const { item } = await readItem(context, ref, 'ancestors');
  const body = withCheckboxes(item.issue.body, boxes);
  const edit: Write = {
    does: `edit the checklist of ${item.ref}`,
    send: () => editBody(context.github, item.ref, (current) => withCheckboxes(current, boxes)),
  };
  const written = await send(context, body === item.issue.body ? [] : [edit]);
  const after = written.dryRun
    ? { ...item, issue: { ...item.issue, body } }
    : (await readItem(context, item.ref, 'ancestors')).item;
  if (withCheckboxes(after.issue.body, boxes) !== after.issue.body) {
    throw new NeedsPerson(`Someone edited ${item.ref} at the same moment, and their text won. Read it, and try again.`);
  }
  return { ref: item.ref, checklist: checklistOf(after), ...written };
}

/** Comments `/armature work` as the person, so that the service checks and records it like any other command. */
export async function requestWork(
  context: OperationContext,
  ref: string,
): Promise<WriteReport & { ref: Ref; url: string }> {
  if (context.actingAs === 'app') {
    throw new NeedsPerson(
      'Only a person can give an order, and the App is none. Run `gh auth login`, or set GITHUB_TOKEN.',
    );
  }
  const { item } = await readItem(context, ref, 'ancestors');
  const [repo, login] = [item.repository.name, await context.github.self()];
  if (!item.issue.open) throw new NeedsPerson(`${item.ref} is closed. Reopen it first.`);
  if (!(await mayWrite(context, repo, login))) {
    throw new NeedsPerson(
      `${codeSpan(login)} cannot write to ${repo}, so Armature would ignore the order. Ask someone who can.`,
    );
  }
  const comment: Write = {
    does: `comment \`/armature work\` on ${item.ref}`,
    send: () => say(context.github, item.ref, '/armature work'),
  };
  return { ref: item.ref, url: item.issue.url, ...(await send(context, [comment])) };
}
