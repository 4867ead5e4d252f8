// The commands about a whole board.
import { type SurveyQuestion, surveyBoard } from '../app/operations/board.js';
import { type NextQuestion, pickNext } from '../app/operations/next.js';
import { connectAsUser } from '../app/operations/user.js';
import type { Next } from '../core/operations/next.js';
import type { BoardSurvey } from '../core/operations/survey.js';
import { count, listOf } from '../core/views/format.js';
import { colours, type Output, plain, print } from './terminal.js';

const { bold, dim } = colours;

export async function next(options: NextQuestion & Output): Promise<void> {
  print(options, await pickNext(await connectAsUser(), options), nextLines);
}

export async function survey(options: SurveyQuestion & Output): Promise<void> {
  print(options, await surveyBoard(await connectAsUser(), options), surveyLines);
}

function nextLines({ item, reason, passedOver }: Next): string[] {
  return [
    ...(item ? [`${bold(item.ref)} ${plain(item.title)}`, dim(item.url)] : [bold('Nothing is next.')]),
    plain(reason),
    ...passedOver.map(({ ref, title, obstacle = '' }) => `  ${ref} ${plain(title)}: ${dim(plain(obstacle))}`),
    ...(item ? ['', `To start it: armature work ${item.ref}`] : []),
  ];
}

function surveyLines(survey: BoardSurvey): string[] {
  const { board, statuses, repositories, others, collisions, totalCollisions, items, totalItems } = survey;
  const column = ({ name, meaning, issues }: BoardSurvey['statuses'][number]): string[] => [
    `${bold(plain(name ?? 'No status'))} ${dim(`${meaning ? `(${meaning}) ` : ''}${count(issues, 'issue')}`)}`,
    ...items
      .filter(({ status }) => status === name)
      .map(({ ref, title, open }) => `  ${ref} ${plain(title)}${open ? '' : dim(' (closed)')}`),
  ];
  const notIssues = [
    others.drafts > 0 && count(others.drafts, 'draft'),
    others.pullRequests > 0 && count(others.pullRequests, 'pull request'),
    others.hidden > 0 && `${count(others.hidden, 'card')} that you cannot see`,
  ].filter((each) => each !== false);
  const notes = [
    items.length < totalItems && `These are ${items.length} of ${totalItems} issues. Use --status, --repo or --limit.`,
    repositories.length > 0 && `Repositories: ${listOf(repositories.map(({ name, issues }) => `${name} (${issues})`))}`,
    notIssues.length > 0 && `Not issues: ${listOf(notIssues)}`,
    totalCollisions > 0 && `Numbers in several repositories: ${listOf(collisions.map(({ number }) => `#${number}`))}`,
  ].filter((each) => each !== false);
  return [`${bold(plain(board.title))} ${dim(board.url)}`, '', ...statuses.flatMap(column), '', ...notes];
}
