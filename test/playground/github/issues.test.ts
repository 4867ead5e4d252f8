import { expect, test } from '@jest/globals';
import { setUp, WEB } from './harness.js';

const numbers = (issues: { number: number }[]) => issues.map(({ number }) => number);

test('an issue is edited, labelled, assigned, closed and reopened, and each step is announced', async () => {
  const { maintainer, issue, sent } = await setUp();
  await issue('First');
  await maintainer.ok(`POST ${WEB}/labels`, { name: 'Bug', color: 'ff0000' });
  await maintainer.ok(`PATCH ${WEB}/labels/bug`, { new_name: 'a bug' });
  await maintainer.ok(`PATCH ${WEB}/issues/1`, { title: 'Renamed', body: 'Text' });
  await maintainer.ok(`POST ${WEB}/issues/1/labels`, { labels: ['A BUG', 'new'] });
  await maintainer.ok(`DELETE ${WEB}/issues/1/labels/new`);
  expect(await maintainer.ok(`GET ${WEB}/issues/1/labels`)).toEqual([await maintainer.ok(`GET ${WEB}/labels/a%20bug`)]);
  await maintainer.ok(`POST ${WEB}/issues/1/assignees`, { assignees: ['maintainer', 'outsider'] });
  await maintainer.ok(`DELETE ${WEB}/issues/1/assignees`, { assignees: ['maintainer'] });
  const closed = await maintainer.ok(`PATCH ${WEB}/issues/1`, { state: 'closed', state_reason: 'not_planned' });
  await maintainer.ok(`PATCH ${WEB}/issues/1`, { state: 'open' });

  expect((await maintainer.ok(`GET ${WEB}/issues/1`)).state_reason).toBe('reopened');
  expect(closed).toMatchObject({ state_reason: 'not_planned', closed_at: expect.stringMatching(/:\d\dZ$/) });
  expect(sent().slice(2).join(' ').replaceAll('issues.', '')).toBe(
    'opened edited labeled labeled unlabeled assigned unassigned closed reopened',
  );
  expect((await maintainer.send(`DELETE ${WEB}/issues/1/labels/new`)).status).toBe(404);
  expect(await maintainer.ok(`PUT ${WEB}/issues/1/labels`, { labels: ['new'] })).toMatchObject([{ name: 'new' }]);
  await maintainer.ok(`DELETE ${WEB}/issues/1/labels`);
  await maintainer.ok(`DELETE ${WEB}/labels/new`);
  expect(await maintainer.ok(`GET ${WEB}/labels`)).toHaveLength(1);
});

test('lists are filtered, sorted and paged, and an unchanged one costs nothing', async () => {
  const { github, maintainer, bot, issue } = await setUp();
  for (const title of ['1', '2', '3']) await issue(title);
  github.clock.advance(60_000);
  const { updated_at } = await maintainer.ok(`PATCH ${WEB}/issues/1`, { labels: ['go'] });

  expect(numbers(await bot.ok(`GET ${WEB}/issues?labels=GO`))).toEqual([1]);
  expect(numbers(await bot.ok(`GET ${WEB}/issues?since=${updated_at}`))).toEqual([1]);
  expect(numbers(await bot.ok(`GET ${WEB}/issues?sort=updated&direction=asc`))).toEqual([2, 3, 1]);
  const first = await bot.send(`GET ${WEB}/issues?per_page=2`);
  expect(numbers(first.json)).toEqual([3, 2]);
  expect(first.headers.get('link')).toContain(`<${github.api}${WEB}/issues?per_page=2&page=2>; rel="next"`);

  const again = await bot.send(`GET ${WEB}/issues?per_page=2`, undefined, {
    'if-none-match': first.headers.get('etag')!,
  });
  expect(again.status).toBe(304);
  expect(again.headers.get('x-ratelimit-used')).toBe(first.headers.get('x-ratelimit-used'));
  expect(github.requests.at(-1)).toMatchObject({ actor: 'armature[bot]', counted: false, wrote: false });
});

test('text past a limit is refused in the words of GitHub, counted in characters', async () => {
  const { bot, issue } = await setUp();
  await issue('One');
  await bot.ok(`POST ${WEB}/issues/1/comments`, { body: '🙂'.repeat(65_536) });

  expect((await bot.send(`POST ${WEB}/issues/1/comments`, { body: 'x'.repeat(65_537) })).json.errors).toEqual([
    {
      resource: 'IssueComment',
      code: 'unprocessable',
      field: 'data',
      message: 'Body is too long (maximum is 65536 characters)',
    },
  ]);
  expect((await bot.send(`PATCH ${WEB}/issues/1`, { title: 'x'.repeat(257) })).json.errors[0].field).toBe('title');
});

test('a comment remembers who edited it, and takes each reaction once', async () => {
  const { maintainer, bot, issue } = await setUp();
  await issue('One');
  const { id, node_id } = await bot.ok(`POST ${WEB}/issues/1/comments`, { body: 'Before' });
  const comment = `${WEB}/issues/comments/${id}`;
  await maintainer.ok(`PATCH ${comment}`, { body: 'After' });
  expect((await bot.send(`POST ${comment}/reactions`, { content: 'eyes' })).status).toBe(201);
  expect((await bot.send(`POST ${comment}/reactions`, { content: 'eyes' })).status).toBe(200);
  await bot.ok(`POST ${WEB}/issues/1/reactions`, { content: '+1' });

  const { node } = await bot.data(`{ node(id: "${node_id}") { ... on IssueComment {
    author { __typename login } editor { login } viewerDidAuthor fullDatabaseId
    userContentEdits(first: 5) { nodes { diff } } reactionGroups { content viewerHasReacted } } } }`);
  expect(node).toMatchObject({
    author: { __typename: 'Bot', login: 'armature' },
    editor: { login: 'maintainer' },
    viewerDidAuthor: true,
    fullDatabaseId: String(id),
    userContentEdits: { nodes: [{ diff: 'After' }, { diff: 'Before' }] },
    reactionGroups: expect.arrayContaining([{ content: 'EYES', viewerHasReacted: true }]),
  });
  expect((await bot.ok(`GET ${comment}`)).user.login).toBe('armature[bot]');
  for (const list of [`${comment}/reactions`, `${WEB}/issues/1/reactions`, `${WEB}/issues/comments?sort=updated`]) {
    expect(await bot.ok(`GET ${list}`)).toHaveLength(1);
  }
  await maintainer.ok(`DELETE ${comment}`);
  expect(await bot.ok(`GET ${WEB}/issues/1/comments`)).toEqual([]);
});

test('links between issues refuse cycles and second parents', async () => {
  const { maintainer, issue } = await setUp();
  const [epic, child] = [await issue('Epic'), await issue('Child'), await issue('Other')];
  await maintainer.ok(`POST ${WEB}/issues/1/sub_issues`, { sub_issue_id: child.id });
  await maintainer.ok(`POST ${WEB}/issues/3/dependencies/blocked_by`, { issue_id: child.id });
  await maintainer.ok(`POST ${WEB}/issues/1/dependencies/blocked_by`, { issue_id: child.id });

  expect((await maintainer.send(`POST ${WEB}/issues/2/sub_issues`, { sub_issue_id: epic.id })).status).toBe(422);
  expect((await maintainer.send(`POST ${WEB}/issues/3/sub_issues`, { sub_issue_id: child.id })).status).toBe(422);
  expect((await maintainer.send(`POST ${WEB}/issues/2/dependencies/blocked_by`, { issue_id: epic.id })).status).toBe(
    422,
  );
  expect((await maintainer.ok(`GET ${WEB}/issues/2/parent`)).number).toBe(1);
  expect(numbers(await maintainer.ok(`GET ${WEB}/issues/2/dependencies/blocking`))).toEqual([3, 1]);

  await maintainer.ok(`DELETE ${WEB}/issues/1/sub_issue`, { sub_issue_id: child.id });
  await maintainer.ok(`DELETE ${WEB}/issues/3/dependencies/blocked_by/${child.id}`);
  expect(await maintainer.ok(`GET ${WEB}/issues/1/sub_issues`)).toEqual([]);
  expect(await maintainer.ok(`GET ${WEB}/issues/3/dependencies/blocked_by`)).toEqual([]);
});

test('a child or blocker that the App cannot see leaves the lists but stays in the count', async () => {
  const { github, maintainer, bot, issue } = await setUp();
  await github.addRepository('vault', { private: true, installed: false });
  const [epic, hidden] = [await issue('Epic'), await issue('Hidden', 'vault')];
  await maintainer.data(`mutation {
    addSubIssue(input: { issueId: "${epic.node_id}", subIssueId: "${hidden.node_id}" }) { issue { id } }
    addBlockedBy(input: { issueId: "${epic.node_id}", blockingIssueId: "${hidden.node_id}" }) { issue { id } } }`);

  const { repository } = await bot.data(`{ repository(owner: "acme", name: "web") { issue(number: 1) {
    subIssues(first: 9) { totalCount } blockedBy(first: 9) { totalCount } subIssuesSummary { total }
    timelineItems(first: 9, itemTypes: [SUB_ISSUE_ADDED_EVENT]) { nodes { ... on SubIssueAddedEvent { subIssue { title } } } } } } }`);
  expect(repository.issue).toEqual({
    subIssues: { totalCount: 0 },
    blockedBy: { totalCount: 0 },
    subIssuesSummary: { total: 1 },
    timelineItems: { nodes: [{ subIssue: null }] },
  });
});
