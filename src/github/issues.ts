import { z } from 'zod';
import type { Edit, Issue, Repository } from '../core/facts.js';
import { type Ref, type RepoName, repoOf } from '../core/refs.js';
import { readOnBoards } from './board-token.js';
import type { GitHub } from './client.js';
import { type ForeignCards, foreignCardReader } from './foreign-cards.js';
import { IssueDocument, type IssueQuery, LocateIssueDocument } from './graphql/operations.generated.js';
import { allNodes, type Connection, lookUpEach } from './graphql/paging.js';
import { repositoryReader } from './repositories.js';
import { actorOf, cardsOf, issueParameters, refOfNode, splitRef } from './shapes.js';
import { timelineEntryOf } from './timeline.js';
import { retryWrite } from './transport/failures.js';
import type { Query } from './transport/graphql.js';

type IssueNode = NonNullable<NonNullable<IssueQuery['repository']>['issue']>;

const ISSUE = '/repos/{owner}/{repo}/issues/{issue_number}';
const EVENTS = [
  'ISSUE_COMMENT',
  'LABELED_EVENT',
  'UNLABELED_EVENT',
  'CLOSED_EVENT',
  'REOPENED_EVENT',
  'SUB_ISSUE_ADDED_EVENT',
  'BLOCKED_BY_REMOVED_EVENT',
  'RENAMED_TITLE_EVENT',
] as const;

/**
 * `issues` is keyed by the ref that was asked for, and leaves out what is missing, hidden or a pull request.
 * `repositories` is keyed by canonical name.
 */
export async function readIssues(
  github: GitHub,
  refs: Ref[],
): Promise<{ issues: Map<Ref, Issue>; repositories: Map<RepoName, Repository> }> {
  const self = await github.self();
  const query = github.batch();
  const boardQuery = github.forBoards === github ? undefined : github.forBoards.batch();
  // An installation belongs to one owner, so boards of other owners are ignored.
  const foreignCards: ForeignCards =
    !boardQuery && self.endsWith('[bot]') ? async () => [] : foreignCardReader(boardQuery ?? query);
  const read = async (ref: Ref): Promise<Issue | undefined> => {
    if (!boardQuery) return readIssue(query, ref, self, foreignCards);
    const [issue, { cards, moves }] = await Promise.all([
      readIssue(query, ref, self),
      readOnBoards(github, boardQuery, ref, foreignCards),
    ]);
    // Times are to the second. On a tie the move comes first, so that a stop is not overruled.
    return issue && { ...issue, cards, timeline: [...moves, ...issue.timeline].sort(byTime) };
  };
  const [repositories, issues] = await Promise.all([
    lookUpEach(refs.map(repoOf), repositoryReader(github, query)),
    lookUpEach(refs, read),
  ]);
  return { issues, repositories: new Map([...repositories.values()].map((found) => [found.name, found])) };
}

/** Reads no cards or card moves unless it is given `foreignCards`. */
async function readIssue(
  query: Query,
  ref: Ref,
  self: string,
  foreignCards?: ForeignCards,
): Promise<Issue | undefined> {
  const withCards = foreignCards !== undefined;
  const itemTypes = withCards ? [...EVENTS, 'PROJECT_V2_ITEM_STATUS_CHANGED_EVENT' as const] : [...EVENTS];
  const variables = { ...splitRef(ref), itemTypes, withCards };
  const issue = (await query(IssueDocument, variables, 'repository.issue')).repository?.issue;
  if (!issue) return undefined;

  // The query has a cursor for each list, named after it.
  const all = <Node>(
    cursor: keyof IssueNode,
    pick: (from: IssueNode) => Connection<Node> | null | undefined,
  ): Promise<Node[]> =>
    allNodes(pick(issue), async (after) => {
      const again = (await query(IssueDocument, { ...variables, [cursor]: after })).repository?.issue;
      return again && pick(again);
    });
  const [labels, assignees, children, blockers, cards, revisions, timeline] = await Promise.all([
    all('labels', (from) => from.labels),
    all('assignees', (from) => from.assignees),
    all('subIssues', (from) => from.subIssues),
    all('blockedBy', (from) => from.blockedBy),
    withCards ? all('projectItems', (from) => from.projectItems) : [],
    all('userContentEdits', (from) => from.userContentEdits),
    all('timelineItems', (from) => from.timelineItems),
  ]);

  // Revisions come newest first. One may be the text that the issue was opened with, which is no edit.
  const opening = issue.includesCreatedEdit
    ? revisions.findLast(
        ({ editedAt, editor }) => editedAt === issue.createdAt && editor?.login === issue.author?.login,
      )
    : undefined;
  const titleEdits = timeline
    .filter((item) => item.__typename === 'RenamedTitleEvent')
    .map(({ createdAt, actor }): Edit => ({ at: createdAt, by: actorOf(actor, self) }));
  const bodyEdits = revisions
    .filter((revision) => revision !== opening)
    .reverse()
    .map(({ editedAt, editor }): Edit => ({ at: editedAt, by: actorOf(editor, self) }));
  return {
    ref: refOfNode(issue),
    id: issue.id,
    url: issue.url,
    title: issue.title,
    body: issue.body,
    open: issue.state === 'OPEN',
    abandoned: issue.stateReason === 'NOT_PLANNED' || issue.stateReason === 'DUPLICATE',
    author: actorOf(issue.author, self),
    edits: [...bodyEdits, ...titleEdits].sort(byTime),
    labels: labels.map(({ name }) => name),
    assignees: assignees.map(({ login }) => login),
    parent: issue.parent ? refOfNode(issue.parent) : undefined,
    children: children.map(refOfNode),
    hiddenChildren: Math.max(0, issue.subIssuesSummary.total - children.length),
    blockedBy: blockers.map(refOfNode),
    hasHiddenBlocker: issue.blockedBy.nodes?.includes(null) ?? false,
    cards: [...cardsOf(cards), ...((await foreignCards?.(refOfNode(issue), timeline)) ?? [])],
    timeline: timeline.flatMap((item) => timelineEntryOf(item, self) ?? []),
  };
}

function byTime(one: { at: string }, other: { at: string }): number {
  return Date.parse(one.at) - Date.parse(other.at);
}

export async function locateIssue(github: GitHub, nodeId: string): Promise<Ref | undefined> {
  const { node } = await github.query(LocateIssueDocument, { id: nodeId }, 'node');
  return node?.__typename === 'Issue' ? refOfNode(node) : undefined;
}

/** An issue that is closed already keeps the reason that it was closed for. */
export async function ensureClosed(github: GitHub, ref: Ref): Promise<void> {
  await retryWrite(async () => {
    if ((await readText(github, ref)).state === 'closed') return;
    await github.rest.write(`PATCH ${ISSUE}`, { ...issueParameters(ref), state: 'closed', state_reason: 'completed' });
  });
}

/** GitHub has no compare-and-set for a body, so it is read just before each write. */
export async function editBody(github: GitHub, ref: Ref, edit: (body: string) => string): Promise<void> {
  let sent: string | undefined;
  await retryWrite(async () => {
    const current = (await readText(github, ref)).body ?? '';
    if (current === sent) return;
    sent = edit(current);
    if (sent === current) return;
    await github.rest.write(`PATCH ${ISSUE}`, { ...issueParameters(ref), body: sent });
  });
}

function readText(github: GitHub, ref: Ref): Promise<{ state: string; body?: string | null }> {
  const schema = z.object({ state: z.string(), body: z.string().nullish() });
  return github.rest.get(`GET ${ISSUE}`, issueParameters(ref), schema);
}
