import { expect, test } from '@jest/globals';
import { setUpStack, WEB } from './harness.js';

const onPull = (number: number, fields: string) =>
  `{ repository(owner: "acme", name: "web") { pullRequest(number: ${number}) { ${fields} } } }`;

test('a pull request shows its own change, and a duplicate, empty or baseless one is refused', async () => {
  const { bot, pull } = await setUpStack();
  expect(await pull(1)).toMatchObject({ commits: 2, additions: 2, changed_files: 1, mergeable: true });
  expect(await bot.ok(`GET ${WEB}/pulls/2/files`)).toMatchObject([
    { filename: 'b.txt', status: 'added', patch: '@@ -0,0 +1 @@\n+b.txt' },
  ]);
  expect(await bot.ok(`GET ${WEB}/pulls/2/commits`)).toHaveLength(1);
  expect((await bot.send(`GET ${WEB}/pulls/2`, undefined, { accept: 'application/vnd.github.diff' })).text).toMatch(
    /^diff --git a\/b.txt/,
  );
  expect(await bot.ok(`GET ${WEB}/pulls?head=acme:b`)).toMatchObject([{ number: 2 }]);
  expect(await bot.ok(`GET ${WEB}/pulls?head=b`)).toHaveLength(2);

  const refusal = async (head: string, base: string) =>
    (await bot.send(`POST ${WEB}/pulls`, { title: 'x', head, base })).json.errors[0];
  expect((await refusal('a', 'main')).message).toBe('A pull request already exists for acme:a.');
  expect((await refusal('a', 'b')).message).toBe('No commits between b and a');
  expect(await refusal('a', 'gone')).toEqual({ resource: 'PullRequest', code: 'invalid', field: 'base' });
});

test.each([
  ['merge', ['Merge pull request #1 from acme/a'], ['b.txt']],
  ['squash', ['A (#1)'], ['a.txt', 'b.txt']],
  ['rebase', ['Write a.txt', 'Write a.txt'], ['a.txt', 'b.txt']],
])(
  'merging by %s writes real history, and the pull request above shows what follows from it',
  async (method, subjects, above) => {
    const { maintainer, git, tips, pull } = await setUpStack();
    const { sha } = await maintainer.ok(`PUT ${WEB}/pulls/1/merge`, { merge_method: method });
    await git('fetch');

    expect((await git('log', '--first-parent', '--format=%s', `${tips.main}..origin/main`)).split('\n')).toEqual(
      subjects,
    );
    expect(await git('show', `${sha}:a.txt`)).toBe('one\ntwo');
    expect(await pull(1)).toMatchObject({ merged: true, state: 'closed', merge_commit_sha: sha, changed_files: 1 });
    expect((await maintainer.send(`GET ${WEB}/pulls/1/merge`)).status).toBe(204);
    expect((await pull(2)).base.ref).toBe('a');
    await maintainer.ok(`PATCH ${WEB}/pulls/2`, { base: 'main' });
    expect((await maintainer.ok(`GET ${WEB}/pulls/2/files`)).map(({ filename }: any) => filename)).toEqual(above);
  },
);

test('a draft, a moved head and a conflict each stop a merge', async () => {
  const { maintainer, bot, git, commit, pull, tips } = await setUpStack();
  const input = `input: { pullRequestId: "${(await pull(1)).node_id}" }`;
  const merge = async (body = {}) => (await maintainer.send(`PUT ${WEB}/pulls/1/merge`, body)).status;

  await bot.data(`mutation { convertPullRequestToDraft(${input}) { clientMutationId } }`);
  expect(await merge()).toBe(405);
  await bot.data(`mutation { markPullRequestReadyForReview(${input}) { clientMutationId } }`);
  expect(await merge({ sha: tips.b })).toBe(409);
  await git('switch', 'main');
  await commit('a.txt', 'other\n');
  await git('push', 'origin', 'main');
  expect(await merge()).toBe(405);
  expect((await bot.data(onPull(1, 'mergeable'))).repository.pullRequest.mergeable).toBe('CONFLICTING');
  expect((await maintainer.send(`PUT ${WEB}/pulls/1/update-branch`)).status).toBe(422);
});

test('closing keywords count only on the default branch', async () => {
  const { maintainer, bot, git, commit, issue } = await setUpStack();
  for (const title of ['By body', 'Stacked', 'By commit', 'Quoted']) await issue(title);
  await bot.ok(`PATCH ${WEB}/pulls/1`, { body: 'Closes acme/web#3, not `closes #6`' });
  await bot.ok(`PATCH ${WEB}/pulls/2`, { body: 'Closes #4' });
  await commit('c.txt', 'c', 'Fixes #5');
  await git('push', 'origin', 'b');
  const closed = async () =>
    (await bot.ok(`GET ${WEB}/issues?state=closed`)).flatMap((each: any) => (each.pull_request ? [] : each.title));

  await maintainer.ok(`PUT ${WEB}/pulls/2/merge`);
  expect(await closed()).toEqual([]);
  await maintainer.ok(`PUT ${WEB}/pulls/1/merge`);
  expect(await closed()).toEqual(['By commit', 'By body']);
});

test('a link made by hand shows on a stacked pull request', async () => {
  const { bot, issue, pull } = await setUpStack();
  const input = `issueId: "${(await issue('Linked')).node_id}", pullRequestIds: ["${(await pull(2)).node_id}"]`;
  const { addCloseIssueReferences } = await bot.data(`mutation { addCloseIssueReferences(input: { ${input} }) {
    issue { closedByPullRequestsReferences(first: 9) { nodes { number } } } } }`);
  expect(addCloseIssueReferences.issue.closedByPullRequestsReferences.nodes).toEqual([{ number: 2 }]);
});

test('deleting a base through the API closes the pull request above, which reopens only as it was', async () => {
  const { maintainer, bot, git, pull, tips } = await setUpStack();
  await maintainer.ok(`PUT ${WEB}/pulls/1/merge`, { merge_method: 'squash' });
  await maintainer.ok(`DELETE ${WEB}/git/refs/heads/a`);
  const refusal = async (body: object) => (await bot.send(`PATCH ${WEB}/pulls/2`, body)).json.errors[0].message;

  expect(await pull(2)).toMatchObject({ state: 'closed', merged: false });
  expect(await refusal({ base: 'main' })).toContain('closed pull request');
  expect(await refusal({ state: 'open' })).toContain('The a branch has been deleted');
  await git('commit', '--amend', '-m', 'Rewritten');
  await git('push', '--force', 'origin', 'a', 'b');
  expect(await refusal({ state: 'open' })).toContain('force-pushed');
  await git('push', '--force', 'origin', `${tips.b}:b`);
  expect((await bot.ok(`PATCH ${WEB}/pulls/2`, { state: 'open' })).state).toBe('open');
  const { repository } = await bot.data(onPull(2, 'timelineItems(first: 9) { nodes { __typename } }'));
  expect(repository.pullRequest.timelineItems.nodes.map((node: any) => node.__typename)).toEqual([
    'BaseRefDeletedEvent',
    'ClosedEvent',
    'ReopenedEvent',
  ]);
});

test.each(['deleteBranchOnMerge', 'retargetOnApiDeletion'])(
  'with %s the pull request above is retargeted instead',
  async (setting) => {
    const { maintainer, pull } = await setUpStack({ [setting]: true });
    await maintainer.ok(`PUT ${WEB}/pulls/1/merge`);
    if (setting === 'retargetOnApiDeletion') await maintainer.ok(`DELETE ${WEB}/git/refs/heads/a`);

    expect(await pull(2)).toMatchObject({ state: 'open', base: { ref: 'main' } });
    expect((await maintainer.send(`GET ${WEB}/git/ref/heads/a`)).status).toBe(404);
  },
);

test('pull requests follow pushes: updated, force-pushed, merged by hand', async () => {
  const { maintainer, bot, git, commit, pull, tips, sent } = await setUpStack();
  await git('switch', 'a');
  await commit('more.txt');
  await git('push', 'origin', 'a');
  await maintainer.ok(`PUT ${WEB}/pulls/2/update-branch`);
  const updated = (await pull(2)).head.sha;
  await git('push', '--force', 'origin', 'b');

  const { repository } = await bot.data(
    onPull(
      2,
      'headRefOid timelineItems(first: 9) { nodes { ... on HeadRefForcePushedEvent { beforeCommit { oid } } } }',
    ),
  );
  expect(repository.pullRequest).toEqual({
    headRefOid: tips.b,
    timelineItems: { nodes: [{ beforeCommit: { oid: updated } }] },
  });
  expect(sent().filter((name) => name === 'pull_request.synchronize')).toHaveLength(3);
  await git('push', 'origin', 'a:main');
  expect((await pull(1)).merged).toBe(true);
  await git('push', 'origin', ':b');
  expect(await pull(2)).toMatchObject({ state: 'closed', merged: false });
});

test('a review has threads on lines of the diff, which take replies and can be resolved', async () => {
  const { maintainer, bot, tips } = await setUpStack();
  const request = async (login: string) =>
    (await bot.send(`POST ${WEB}/pulls/1/requested_reviewers`, { reviewers: [login] })).status;
  expect([await request('armature[bot]'), await request('outsider'), await request('maintainer')]).toEqual([
    422, 422, 201,
  ]);
  expect((await bot.ok(`GET ${WEB}/pulls/1/requested_reviewers`)).users).toHaveLength(1);

  const review = (line: number) => ({
    event: 'REQUEST_CHANGES',
    body: 'No',
    comments: [{ path: 'a.txt', line, body: 'Why?' }],
  });
  expect((await maintainer.send(`POST ${WEB}/pulls/1/reviews`, review(3))).status).toBe(422);
  expect((await bot.send(`POST ${WEB}/pulls/1/reviews`, { event: 'APPROVE' })).status).toBe(422);
  await maintainer.ok(`POST ${WEB}/pulls/1/reviews`, review(2));
  const [{ id }] = await bot.ok(`GET ${WEB}/pulls/1/comments`);
  await bot.ok(`POST ${WEB}/pulls/1/comments/${id}/replies`, { body: 'Because' });
  await maintainer.ok(`POST ${WEB}/pulls/1/comments`, { path: 'a.txt', line: 1, body: 'And?', commit_id: tips.a });
  await maintainer.ok(`POST ${WEB}/issues/1/comments`, { body: 'Thanks' });

  const threads = onPull(
    1,
    'reviewThreads(first: 1) { nodes { id line isResolved comments(first: 9) { nodes { body } } } }',
  );
  const thread = async () => (await bot.data(threads)).repository.pullRequest.reviewThreads.nodes[0];
  const threadId = (await thread()).id;
  await bot.data(`mutation {
    addPullRequestReviewThreadReply(input: { pullRequestReviewThreadId: "${threadId}", body: "Done" }) { comment { id } }
    resolveReviewThread(input: { threadId: "${threadId}" }) { thread { id } } }`);
  expect(await thread()).toMatchObject({
    line: 2,
    isResolved: true,
    comments: { nodes: [{ body: 'Why?' }, { body: 'Because' }, { body: 'Done' }] },
  });
  expect((await bot.ok(`GET ${WEB}/pulls/1/reviews`))[0].state).toBe('CHANGES_REQUESTED');
});

test('a failed job shows in the rollup, with its steps and a log behind a short-lived link', async () => {
  const { github, bot } = await setUpStack();
  await github.addCheckRun('web', 'a', { name: 'test', conclusion: null });
  const steps = [{ name: 'npm test', conclusion: 'failure' as const }];
  const id = await github.addCheckRun('web', 'a', { name: 'test', conclusion: 'failure', steps, log: 'boom\n' });
  await github.addCommitStatus('web', 'a', { context: 'lint', state: 'SUCCESS' });

  const { repository } = await bot.data(
    onPull(
      1,
      `commits(last: 1) { nodes { commit { statusCheckRollup { state contexts(first: 9) { nodes {
      ... on CheckRun { databaseId conclusion } ... on StatusContext { context } } } } } } }`,
    ),
  );
  expect(repository.pullRequest.commits.nodes[0].commit.statusCheckRollup).toEqual({
    state: 'FAILURE',
    contexts: { nodes: [{ databaseId: id, conclusion: 'FAILURE' }, { context: 'lint' }] },
  });
  expect((await bot.ok(`GET ${WEB}/commits/a/check-runs`)).check_runs).toEqual([
    await bot.ok(`GET ${WEB}/check-runs/${id}`),
  ]);
  expect((await bot.ok(`GET ${WEB}/commits/a/status`)).state).toBe('success');
  expect((await bot.ok(`GET ${WEB}/actions/jobs/${id}`)).steps).toMatchObject(steps);
  const link = (await bot.send(`GET ${WEB}/actions/jobs/${id}/logs`)).headers.get('location')!;
  expect(await (await fetch(link)).text()).toMatch(/^\S+Z boom\n$/);
  github.clock.advance(61_000);
  expect((await fetch(link)).status).toBe(403);
});
