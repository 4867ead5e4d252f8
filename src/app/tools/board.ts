// The board that a question is about, when it names no issue.
import { NeedsPerson } from '../../core/errors.js';
import type { Board, BoardAddress } from '../../core/facts.js';
import { type Columns, statusCalled } from '../../core/settings/columns.js';
import { parseSettings } from '../../core/settings/parse.js';
import { type BoardSurvey, DEFAULT_SURVEY_LIMIT, surveyOf } from '../../core/tools/survey.js';
import { listCards } from '../../github/columns.js';
import type { Configured } from '../repositories.js';
import type { Desk } from './desk.js';
import { readConfigured, resolveRepository } from './references.js';

export const NO_BOARD =
  'Set `ARMATURE_BOARD` to `github:owner/number`, name one as `board` in `.armature.json`, or link one to the repository.';

/** As the repository that was named sees it, or else the one that the question was asked in. */
export async function boardFor(
  desk: Desk,
  named?: Configured,
  holding: BoardAddress[] = [],
): Promise<Board & { columns: Columns }> {
  const from = named ?? (desk.home && (await readConfigured(desk, desk.home)));
  if (from?.problem) throw new NeedsPerson(`In ${from.repository.name}, ${from.problem}`);
  const settings = from?.settings ?? parseSettings(undefined, desk.ceiling);
  const board = await desk.boards.find(desk.github, from?.repository ?? { linkedBoards: [] }, settings, holding);
  if (!board) throw new NeedsPerson(`No board was found. ${NO_BOARD}`);
  return board;
}

export interface SurveyQuestion {
  repo?: string | undefined;
  status?: string | undefined;
  limit?: number | undefined;
}

export async function surveyBoard(desk: Desk, question: SurveyQuestion): Promise<BoardSurvey> {
  const named = question.repo ? await resolveRepository(desk, question.repo) : undefined;
  const board = await boardFor(desk, named);
  const status = question.status && statusCalled(question.status, board);
  const { limit = DEFAULT_SURVEY_LIMIT } = question;
  return surveyOf(board, await listCards(desk.github, board), { status, repo: named?.repository.name, limit });
}
