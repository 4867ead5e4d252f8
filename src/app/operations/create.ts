// A new issue, with its card and its links.
import { digestOf } from '../../core/digest.js';
import { NeedsPerson } from '../../core/errors.js';
import { type Ref, repoOf } from '../../core/refs.js';
import { nameOfBoard } from '../../core/settings/board-choice.js';
import { isBackwards, statusCalled } from '../../core/settings/columns.js';
import { codeSpan } from '../../core/text/inert.js';
import { ensureBlockedBy, ensureIssue, ensureSubIssue, type OwnIssue, readOwnIssues } from '../../github/filing.js';
import { boardFor } from './board.js';
import type { OperationContext } from './context.js';
import { readItem, readItems } from './read.js';
import { resolveRepository } from './references.js';
import { requireRightsToFile } from './rights.js';
import { addCard, send, type Write, type WriteReport } from './writes.js';

export interface NewItem {
  repo: string;
  title: string;
  body?: string | undefined;
  /** The board's todo, unless given. */
  status?: string | undefined;
  parent?: string | undefined;
  blockedBy?: string[] | undefined;
}

export interface Created extends WriteReport {
  /** Missing in a dry run. */
  ref?: Ref | undefined;
  url?: string | undefined;
  status?: string | undefined;
}

/** All that can be checked is checked before the first write. The same call again finishes what a failure left. */
export async function createItem(context: OperationContext, wanted: NewItem): Promise<Created> {
  const { github } = context;
  const [configured, epic, blocking] = await Promise.all([
    resolveRepository(context, wanted.repo),
    wanted.parent ? readItem(context, wanted.parent, 'ancestors').then(({ item }) => item.issue) : undefined,
    readItems(context, wanted.blockedBy ?? [], 'ancestors'),
  ]);
  const blockers = [...new Set(blocking.map(({ ref }) => ref))];
  const repo = configured.repository.name;
  const parent = epic?.ref;
  const holding = epic?.cards.map((card) => card.board);
  const board = await boardFor(context, configured, holding);
  const status = wanted.status ? statusCalled(wanted.status, board) : board.columns.todo;
  const linksIn = [...(parent ? [repoOf(parent)] : []), ...(blockers.length > 0 ? [repo] : [])];
  await requireRightsToFile(context, linksIn, board);

  const { title } = wanted;
  const marker = `<!-- armature:item=${digestOf(title, wanted.body ?? '', parent)} -->`;
  // What Armature adds comes first, where no fence that the text leaves open can swallow it.
  const body = [marker, ...blockers.map((ref) => `Depends on \`${ref}\``), wanted.body].filter(Boolean).join('\n\n');
  const open = (await readOwnIssues(github, repo)).filter((own) => own.open);
  let issue: OwnIssue | undefined = open.find((own) => own.body.includes(marker));
  const isRepeat = issue !== undefined;
  // A repeated call must not take back a card that someone has since claimed.
  const keeps = (present: string): boolean => isRepeat && !isBackwards(present, board, configured.settings);
  const filed = (): OwnIssue => {
    if (!issue) throw new NeedsPerson('The issue has not been created.');
    return issue;
  };

  const writes: Write[] = [
    {
      does: issue ? `find ${issue.ref}, which the same call created` : `create the issue in ${repo}`,
      send: async () => {
        issue = await ensureIssue(github, repo, { marker, title, body }, open);
      },
    },
    {
      does: `add it to ${nameOfBoard(board)}${status ? ` in ${codeSpan(status)}` : ''}`,
      send: () => addCard(github, board, filed().id, { status, keeps }),
    },
    ...(parent
      ? [{ does: `make it a sub-issue of ${parent}`, send: () => ensureSubIssue(github, parent, filed().ref) }]
      : []),
    ...blockers.map((blocker) => ({
      does: `mark it as blocked by ${blocker}`,
      send: () => ensureBlockedBy(github, filed().ref, blocker),
    })),
  ];
  const advice = (): string =>
    `The issue exists as ${filed().ref}. Mend the cause, then make the same call again: it finishes the rest, and creates no second issue.`;
  const written = await send(context, writes, advice);
  return { ref: issue?.ref, url: issue?.url, status, ...written };
}
