// The board that a question is about, when it names no issue.
import { NeedsPerson } from '../../core/errors.js';
import type { Board, BoardAddress } from '../../core/facts.js';
import { type BoardSurvey, DEFAULT_SURVEY_LIMIT, surveyOf } from '../../core/operations/survey.js';
import { type Columns, statusCalled } from '../../core/settings/columns.js';
import { parseSettings } from '../../core/settings/parse.js';
import { listCards } from '../../github/columns.js';
import { type Configured, readConfigured } from '../repositories.js';
import type { OperationContext } from './context.js';
import { resolveRepository } from './references.js';

export const NO_BOARD =
  'Set `ARMATURE_BOARD` to `github:owner/number`, name one as `board` in `.armature.json`, or link one to the repository.';

/** The board of the repository that was named, or else of the one that the question was asked in. */
export async function boardFor(
  context: OperationContext,
  named?: Configured,
  holding: BoardAddress[] = [],
): Promise<Board & { columns: Columns }> {
  const { github, ceiling, home } = context;
  const [from] = named || !home ? [named] : await readConfigured(github, [home], ceiling);
  if (from?.problem) throw new NeedsPerson(`In ${from.repository.name}, ${from.problem}`);
  const settings = from?.settings ?? parseSettings(undefined, ceiling);
  const board = await context.boards.find(github, from?.repository ?? {}, settings, holding);
  if (!board) throw new NeedsPerson(`No board was found. ${NO_BOARD}`);
  return board;
}

export interface SurveyQuestion {
  repo?: string | undefined;
  status?: string | undefined;
  limit?: number | undefined;
}

export async function surveyBoard(context: OperationContext, question: SurveyQuestion): Promise<BoardSurvey> {
  const named = question.repo ? await resolveRepository(context, question.repo) : undefined;
  const board = await boardFor(context, named);
  const status = question.status && statusCalled(question.status, board);
  const { limit = DEFAULT_SURVEY_LIMIT } = question;
  return surveyOf(board, await listCards(context.github, board), { status, repo: named?.repository.name, limit });
}
