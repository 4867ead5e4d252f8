import { NeedsPerson } from '../../core/errors.js';
import type { Board } from '../../core/facts.js';
import type { RepoName } from '../../core/refs.js';
import { nameOfBoard } from '../../core/settings/board-choice.js';
import { codeSpan } from '../../core/text/inert.js';
import { mayEditBoard, mayLinkIssues } from '../../github/access.js';
import type { OperationContext } from './context.js';

/** Any reader can open an issue, so without this they would be refused only after leaving one behind. */
export async function requireRightsToFile(
  { github }: OperationContext,
  linksIn: RepoName[],
  board?: Board,
): Promise<void> {
  const login = await github.self();
  // A bot has permissions, and no role to ask about.
  if (login.endsWith('[bot]')) return;
  const lacks: string[] = [];
  for (const repo of new Set(linksIn)) if (!(await mayLinkIssues(github, repo))) lacks.push(`link issues in ${repo}`);
  if (board && !(await mayEditBoard(github, board))) lacks.push(`add cards to ${codeSpan(nameOfBoard(board))}`);
  if (lacks.length === 0) return;
  throw new NeedsPerson(
    `Nothing was filed: ${codeSpan(login)} may not ${lacks.join(', nor ')}. Ask for write access, or ask someone who has it.`,
  );
}
