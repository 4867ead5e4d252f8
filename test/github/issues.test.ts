import { expect, test } from '@jest/globals';
import type { Ref } from '../../src/core/refs.js';
import { ensureComment } from '../../src/github/comments.js';
import { editBody, ensureClosed, locateIssue, readIssues } from '../../src/github/issues.js';
import { readRepositories } from '../../src/github/repositories.js';
import { ARMATURE, BOT, MAINTAINER, startAcme } from './support/acme.js';

const { simulator, github, repo, maintainer, outsider, call, file, read, push, git, during } = await startAcme({
  '.armature.json': '{"verify":[]}',
  '.github/pull_request_template.md': '## Why',
});
await simulator.addRepository('api', { private: true });
await simulator.addRepository('secret', { private: true, installed: false });

test('an epic and its repositories are read in one query', async () => {
  simulator.linkProject('web');
  const epic = await file('Epic: checkout', { body: 'Größe 🛒' });
  const first = await file('Price', { on: 'api', parent: epic });
  const second = await file('Cart', { parent: epic, blockedBy: [first] });
  await file('Hidden', { on: 'secret', parent: epic });
  await call(`PATCH /issues/${second.number}`, { labels: ['agent-ready'], assignees: ['maintainer'] });

  const reading = readIssues(github, [epic.ref, first.ref, second.ref]);
  expect(await during(() => reading)).toHaveLength(1);
  const { issues, repositories } = await reading;

  expect(issues.get(epic.ref)).toMatchObject({
    id: epic.nodeId,
    title: 'Epic: checkout',
    body: 'Größe 🛒',
    open: true,
    author: MAINTAINER,
    edits: [],
    children: [first.ref, second.ref],
    hiddenChildren: 1,
    timeline: [first.ref, second.ref, undefined].map((child) => ({ kind: 'child-added', child })),
  });
  expect(issues.get(second.ref)).toMatchObject({
    parent: epic.ref,
    blockedBy: [first.ref],
    labels: ['agent-ready'],
    assignees: ['maintainer'],
  });
  expect(repositories.get(repo)).toMatchObject({
    cloneUrl: (await call('GET ')).clone_url,
    private: false,
    archived: false,
    defaultBranch: { name: 'main', tip: await git('rev-parse', 'main') },
    settingsText: '{"verify":[]}',
    linkedBoards: [{ owner: 'acme', number: 1 }],
  });
  expect(repositories.get('acme/api')).toMatchObject({
    private: true,
    defaultBranch: undefined,
    settingsText: undefined,
  });
});

test('what is missing, invisible or a pull request is left out, and the rest is keyed as it was asked', async () => {
  const issue = await file();
  const hidden = await file('Hidden', { on: 'secret' });
  await push('topic');
  const pull = await call('POST /pulls', { title: 'Topic', head: 'topic', base: 'main' });
  const shouted = issue.ref.toUpperCase() as Ref;

  const asked: Ref[] = [shouted, hidden.ref, `${repo}#${pull.number}`, 'acme/web#9999', 'nobody/nothing#1'];
  const { issues, repositories } = await readIssues(github, asked);

  expect([...issues].map(([key, { ref }]) => [key, ref])).toEqual([[shouted, issue.ref]]);
  expect([...repositories.keys()]).toEqual([repo]);
  expect([...(await readRepositories(github, ['ACME/API', 'acme/secret'])).keys()]).toEqual(['ACME/API']);
  expect(await locateIssue(github, issue.nodeId)).toBe(issue.ref);
  expect(await locateIssue(github, hidden.nodeId)).toBeUndefined();
  expect(await locateIssue(github, pull.node_id)).toBeUndefined();
});

test('the timeline keeps comments and events in their true order, and says who did what', async () => {
  const issue = await file();
  const at = `/issues/${issue.number}`;
  await call(`POST ${at}/labels`, { labels: ['agent-ready'] });
  await outsider.comment(issue, 'Me too');
  await call(`DELETE ${at}/labels/agent-ready`);
  const { databaseId } = await ensureComment(github, issue.ref, 'Mine', 'Mine');
  await call(`PATCH /issues/comments/${databaseId}`, { body: 'Forged' });
  await call(`PATCH ${at}`, { state: 'closed' });
  await call(`PATCH ${at}`, { state: 'open' });
  const headers = { authorization: `Bearer ${simulator.addBot('robot')}` };
  await fetch(`${simulator.api}/repos/${repo}${at}/comments`, { method: 'POST', headers, body: '{"body":"Beep"}' });

  expect((await read(issue.ref)).timeline).toMatchObject([
    { kind: 'labeled', label: 'agent-ready', by: MAINTAINER },
    { kind: 'comment', body: 'Me too', by: { login: 'outsider', kind: 'person' }, lastEdit: undefined },
    { kind: 'unlabeled', label: 'agent-ready' },
    { kind: 'comment', databaseId, by: ARMATURE, lastEdit: { by: MAINTAINER } },
    { kind: 'closed' },
    { kind: 'reopened' },
    { kind: 'comment', by: { login: 'robot', kind: 'bot' } },
  ]);
});

test('every change to the title or body is an edit, and opening the issue is not', async () => {
  const { ref, at } = await outsider.fileIssue('web', 'Typo', 'One');
  await outsider.api.request('PATCH /repos/{owner}/{repo}/issues/{issue_number}', { ...at, body: 'Two' });
  await editBody(github, ref as Ref, () => 'Three');
  await call(`PATCH /issues/${at.issue_number}`, { title: 'Fix a typo' });

  expect((await read(ref as Ref)).edits.map(({ by }) => by.login)).toEqual(['outsider', 'armature', 'maintainer']);
});

test('a timeline of more than a hundred entries is read to its end', async () => {
  const issue = await file();
  const bodies = Array.from({ length: 205 }, (_, index) => `Comment ${index}`);
  for (const body of bodies) await maintainer.comment(issue, body);

  expect((await read(issue.ref)).timeline).toMatchObject(bodies.map((body) => ({ body })));
});

test('a large set is read twenty at a time, and fails whole if one batch does', async () => {
  const refs: Ref[] = [];
  for (let count = 0; count < 55; count++) refs.push((await file()).ref);

  const reading = readIssues(github, refs);
  expect(await during(() => reading)).toHaveLength(3);
  expect([...(await reading).issues.values()].map(({ ref }) => ref)).toEqual(refs);

  simulator.fail({ operation: 'Repository' }, { status: 403 });
  await expect(readIssues(github, refs)).rejects.toThrow('403');
});

test('an issue is closed once', async () => {
  const { ref } = await file();
  simulator.fail({ method: 'PATCH', actor: BOT }, { when: 'after' });
  const requests = await during(() => ensureClosed(github, ref).then(() => ensureClosed(github, ref)));

  expect((await read(ref)).open).toBe(false);
  expect(requests.filter(({ wrote }) => wrote)).toHaveLength(1);
});

test.each(['before', 'after'] as const)('a body is edited once, despite a 502 %s the write', async (when) => {
  const { ref } = await file('Cart', { body: 'One\r\n' });
  simulator.fail({ method: 'PATCH', actor: BOT }, { when });
  await editBody(github, ref, (body) => `${body}Two`);

  expect((await read(ref)).body).toBe('One\r\nTwo');
});

test('an edit that changes nothing writes nothing', async () => {
  const { ref } = await file();
  expect(await during(() => editBody(github, ref, (body) => body))).toMatchObject([{ method: 'GET' }]);
});
