// Whether a board and the repositories on it are ready for work.
import { NeedsPerson } from '../errors.js';
import type { Board, Repository } from '../facts.js';
import { type Ref, repoOf } from '../refs.js';
import { type BoardChoice, nameOfBoard } from '../settings/board-choice.js';
import { type Columns, columnsOf } from '../settings/columns.js';
import type { Settings } from '../settings/settings.js';
import { codeSpan } from '../text/inert.js';
import { sameName } from '../text/names.js';
import type { Aliases } from '../text/references.js';
import { count, listOf } from '../views/format.js';
import { type Diagnostic, failure, ok, warning } from './findings.js';
import { collisionsAmong } from './survey.js';

const FIX = '`armature doctor --fix` adds it.';
const CLAIMED = 'In Progress';

const SOURCES: Record<BoardChoice['source'], string> = {
  operator: '`ARMATURE_BOARD` names it',
  repository: '`.armature.json` names it',
  user: '`~/.config/armature/config.json` names it',
  holding: 'it holds the issue',
  linked: 'it is linked to the repository',
};

export function boardFinding(board: Board, source: BoardChoice['source']): Diagnostic {
  return ok('Board', `\`${nameOfBoard(board)}\`, because ${SOURCES[source]}.`, {
    detail: `${board.title}, ${board.url}`,
  });
}

export function statusFindings(board: Board, settings: Settings): Diagnostic[] {
  const { statusField: field } = board;
  const columns = columnsOrProblem(board, settings);
  // What else a board lacks shows only once it has a status for work in progress.
  const withClaimed = field && { ...field, options: [...field.options, { id: '', name: CLAIMED }] };
  const usable =
    typeof columns === 'string' ? columnsOrProblem({ ...board, statusField: withClaimed }, settings) : columns;
  if (!field || typeof usable === 'string') return [failure('Statuses', String(columns), undefined)];

  const flow = [
    { meaning: 'todo', name: 'Todo', without: '`next` has nothing to pick from' },
    { meaning: 'trigger', name: settings.triggers.column, without: 'no card move starts work' },
    { meaning: 'claimed', name: CLAIMED, without: 'nothing can be claimed' },
    { meaning: 'review', name: 'In Review', without: 'cards stay claimed during review' },
    { meaning: 'done', name: 'Done', without: 'cards stay where they are after a merge' },
  ] as const;
  const present = (meaning: keyof Columns): string | undefined =>
    field.options.find(({ name }) => name === usable[meaning])?.name;
  const gaps = flow.flatMap(({ meaning, name, without }, index) => {
    if (present(meaning)) return [];
    const [before] = flow.slice(index + 1).flatMap((later) => present(later.meaning) ?? []);
    const says = `\`${nameOfBoard(board)}\` has no status like ${codeSpan(name)}, so ${without}.`;
    const remedy = { kind: 'status', field: field.id, name, before } as const;
    return (meaning === 'claimed' ? failure : warning)('Statuses', says, FIX, { remedy });
  });
  const meanings = [...flow.map(({ meaning }) => meaning), 'blocked' as const].flatMap((meaning) => {
    const name = present(meaning);
    return name === undefined ? [] : `${meaning} is ${codeSpan(name)}`;
  });
  return meanings.length > 0 ? [ok('Statuses', `On \`${nameOfBoard(board)}\`, ${listOf(meanings)}.`), ...gaps] : gaps;
}

function columnsOrProblem(board: Board, settings: Settings): Columns | string {
  try {
    return columnsOf(board, settings);
  } catch (error) {
    if (error instanceof NeedsPerson) return error.message;
    throw error;
  }
}

export function collisionFinding(openIssues: Ref[]): Diagnostic {
  const collisions = collisionsAmong(openIssues);
  const [first] = collisions;
  if (!first) return ok('Issue numbers', `None collide among ${count(openIssues.length, 'open issue')}.`);
  const says = `${count(collisions.length, 'number is', 'numbers are')} in use in several repositories, which is why every reference names its repository.`;
  return ok('Issue numbers', says, { detail: listOf(collisions.map(({ refs }) => refs.join(' = '))) });
}

export function repositoryFindings(
  { repository, settings, problem }: { repository: Repository; settings: Settings; problem?: string },
  labels: string[],
): Diagnostic[] {
  const { name: repo } = repository;
  const { label } = settings.triggers;
  const more = { private: repository.private };
  if (problem) return [failure('Repository', `${repo}: ${problem}`, undefined, more)];
  const findings = [
    !repository.defaultBranch && warning('Repository', `${repo} is empty.`, 'Push a first commit to it.', more),
    !labels.some((name) => sameName(name, label)) &&
      warning('Repository', `${repo} has no label ${codeSpan(label)}.`, FIX, {
        ...more,
        remedy: { kind: 'label', repo, name: label },
      }),
  ].filter((finding) => finding !== false);
  return findings.length > 0 ? findings : [ok('Repository', `${repo} is ready.`, more)];
}

/** A repository that is not known to be public is taken for private. */
export function aliasFindings(aliases: Aliases, known: Repository[]): Diagnostic[] {
  return [...aliases].map(([alias, repos]) => {
    const more = { private: !repos.every((repo) => known.some((each) => each.name === repo && !each.private)) };
    return repos.length === 1
      ? ok('Alias', `${codeSpan(alias)} is ${listOf(repos)}.`, more)
      : failure(
          'Alias',
          `${listOf(repos)} each claim ${codeSpan(alias)}.`,
          'Change `alias` in the `.armature.json` of all but one.',
          more,
        );
  });
}

export function unreachableFinding(openIssues: Ref[], installed: Repository[], hidden: number): Diagnostic[] {
  const missing = [...new Set(openIssues.map(repoOf))].filter((repo) => !installed.some(({ name }) => name === repo));
  if (missing.length + hidden === 0) return [];
  const says = 'The board holds issues from repositories that the App is not installed on.';
  const detail = listOf([...missing, ...(hidden > 0 ? [count(hidden, 'hidden card')] : [])]);
  return [warning('Repository', says, 'Install it on those that Armature should work in.', { detail })];
}
