import { NeedsPerson } from '../../core/errors.js';
import { nextIn } from '../../core/operations/epic.js';
import { byRank, type Candidate, candidateOf, type Next, nextOf } from '../../core/operations/next.js';
import { type RepoName, repoOf } from '../../core/refs.js';
import { nameOfBoard } from '../../core/settings/board-choice.js';
import { canWrite } from '../../github/access.js';
import { listRepositories } from '../../github/changes.js';
import { cardsInColumn } from '../../github/columns.js';
import { boardFor } from './board.js';
import type { OperationContext } from './context.js';
import { readEpic } from './items.js';
import { observeItems } from './read.js';
import { resolveRepository } from './references.js';

/** As many issues as one request reads. */
const AT_A_TIME = 20;

export interface NextQuestion {
  repo?: string | undefined;
  epic?: string | undefined;
  /** For the App: offer only issues that this person may command it to work. */
  requestedBy?: string;
}

/** Lists the todo column and no other, then reads issues in full from the best on, until one can start. */
export async function pickNext(
  context: OperationContext,
  { repo, epic, requestedBy }: NextQuestion = {},
): Promise<Next> {
  const named = repo ? await resolveRepository(context, repo) : undefined;
  const admitted = async (present: RepoName[]): Promise<RepoName[]> => {
    const asked = [...new Set(present)].filter((name) => !named || name === named.repository.name);
    return requestedBy ? workableFor(context, requestedBy, asked) : asked;
  };
  if (epic) {
    const { item, state } = await readEpic(context, epic);
    const repos = await admitted([...state.issues.keys()].map(repoOf));
    return nextIn(item, state, (child) => repos.includes(child.repository.name));
  }

  const board = await boardFor(context, named);
  const { todo } = board.columns;
  if (todo === undefined) {
    throw new NeedsPerson(
      `\`${nameOfBoard(board)}\` has no status for work to pick from. Add \`Todo\`, or name one as \`statuses.todo\` in \`.armature.json\`.`,
    );
  }
  const cards = await cardsInColumn(context.github, board, todo, named?.repository.name);
  const repos = await admitted(cards.map(({ ref }) => repoOf(ref)));
  const ranked = cards
    .filter(({ ref }) => repos.includes(repoOf(ref)))
    .sort(byRank)
    .map(({ ref }) => ref);

  const judged: Candidate[] = [];
  for (let start = 0; judged.every(({ obstacle }) => obstacle); start += AT_A_TIME) {
    const [first, ...rest] = ranked.slice(start, start + AT_A_TIME);
    if (!first) break;
    const { items, state } = await observeItems(context, [first, ...rest], 'blockers');
    judged.push(...items.map((item) => candidateOf(item, state)));
  }
  return nextOf(judged, ranked.length, todo);
}

async function workableFor({ github }: OperationContext, login: string, repos: RepoName[]): Promise<RepoName[]> {
  const installed = (await listRepositories(github)).filter((name) => repos.includes(name));
  const answers = await Promise.all(installed.map((name) => canWrite(github, name, login)));
  return installed.filter((_, index) => answers[index]);
}
