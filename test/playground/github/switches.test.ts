import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { expect, test } from '@jest/globals';
import type { SimulatorSettings } from '../../../src/playground/github/model/settings.js';
import type { Simulator } from '../../../src/playground/github/simulator.js';
import { setUp, setUpStack, WEB } from './harness.js';

/** What `observe` sees with a switch off, and then on. */
async function bothWays({ settings }: Simulator, name: keyof SimulatorSettings, observe: () => Promise<unknown>) {
  const usual = settings[name];
  const seen = [];
  for (const value of [false, true]) {
    Object.assign(settings, { [name]: value });
    seen.push(await observe());
  }
  Object.assign(settings, { [name]: usual });
  return seen;
}

const first = (fields: string) => `{ repository(owner: "acme", name: "web") { issue(number: 1) { ${fields} } } }`;

test('links between issues behave either way', async () => {
  const { github, bot, maintainer, issue } = await setUp();
  await github.addRepository('secret', { private: true, installed: false });
  const [epic, hidden] = [await issue('Epic'), await issue('Hidden', 'secret')];
  await maintainer.ok(`POST ${WEB}/issues/1/sub_issues`, { sub_issue_id: hidden.id });
  await maintainer.ok(`POST ${WEB}/issues/1/dependencies/blocked_by`, { issue_id: hidden.id });
  const read = (fields: string) => async () => (await bot.ask(first(`it: ${fields}`))).data.repository.issue.it;

  expect(await bothWays(github, 'reportHiddenLinks', read('subIssues(first: 9) { nodes { id } }'))).toEqual([
    { nodes: [] },
    { nodes: [null] },
  ]);
  const counts = [{ total: 0 }, { total: 1 }];
  expect(await bothWays(github, 'countHiddenChildren', read('subIssuesSummary { total }'))).toEqual(counts);
  expect(await bothWays(github, 'countHiddenBlockers', read('issueDependenciesSummary { total: blockedBy }'))).toEqual(
    counts,
  );
  const closeCycle = async () =>
    (await maintainer.send('POST /repos/acme/secret/issues/1/dependencies/blocked_by', { issue_id: epic.id })).status;
  expect(await bothWays(github, 'allowBlockerCycles', closeCycle)).toEqual([422, 201]);
  github.clock.advance(60_000);
  const touches = async () =>
    (await bot.ok(`POST ${WEB}/issues/1/sub_issues`, { sub_issue_id: (await issue('Child')).id })).updated_at !==
    epic.updated_at;
  expect(await bothWays(github, 'linksUpdateIssues', touches)).toEqual([false, true]);
});

test('webhooks say more or less', async () => {
  const { github, bot, maintainer, sent } = await setUp();
  const echo = async () => {
    await bot.ok(`POST ${WEB}/issues`, { title: 'x' });
    return sent().includes('issues.opened');
  };
  expect(await bothWays(github, 'echoOwnWrites', echo)).toEqual([false, true]);

  github.enableWorkflow('Item added to project');
  const { id } = (await bot.data('{ organization(login: "acme") { projectV2(number: 1) { id } } }')).organization
    .projectV2;
  const addCard = async () => {
    await maintainer.data(
      `mutation { addProjectV2DraftIssue(input: { projectId: "${id}", title: "x" }) { __typename } }`,
    );
    return github.webhooks.journal.at(-1)!.payload as any;
  };
  expect(await bothWays(github, 'announceFirstStatus', addCard)).toMatchObject([
    { action: 'created' },
    { action: 'edited' },
  ]);
  const destination = async () => (await addCard()).changes.field_value.to?.name;
  expect(await bothWays(github, 'detailCardMoves', destination)).toEqual([undefined, 'Todo']);
});

test('names and errors take either form', async () => {
  const { github, as, bot, maintainer } = await setUp();
  await bot.ok(`POST ${WEB}/issues`, { title: 'x' });
  const author = async () => (await bot.data(first('author { login }'))).repository.issue.author.login;
  expect(await bothWays(github, 'botSuffixInGraphql', author)).toEqual(['armature', 'armature[bot]']);
  const association = async () => (await maintainer.ok(`POST ${WEB}/issues`, { title: 'x' })).author_association;
  expect(await bothWays(github, 'privateMembership', association)).toEqual(['MEMBER', 'NONE']);
  const explanation = async () =>
    (await bot.send(`POST ${WEB}/issues/1/comments`, { body: ' ' })).json.errors[0].message;
  expect(await bothWays(github, 'explainValidation', explanation)).toEqual([undefined, 'Body cannot be blank']);

  github.setInstallation({ permissions: { metadata: 'read' } });
  const barred = async () =>
    (await as(github.installationToken()).send('POST /graphql', { query: first('id') })).status;
  expect(await bothWays(github, 'graphqlUnauthorized', barred)).toEqual([200, 401]);
});

test('pull requests can behave in the less helpful of the reported ways', async () => {
  const unhelpful = {
    relinkOnRetarget: false,
    retargetOnAutoDeletion: false,
    allowDrafts: false,
    appsLinkByHand: false,
  };
  const { bot, maintainer, issue, pull } = await setUpStack({ ...unhelpful, deleteBranchOnMerge: true });
  const { node_id } = await issue('Wanted');
  const draft = await bot.send(`POST ${WEB}/pulls`, { title: 'x', head: 'b', base: 'main', draft: true });
  expect(draft.json.errors[0].message).toContain('Draft pull requests are not supported');
  const input = `{ issueId: "${node_id}", pullRequestIds: ["${(await pull(2)).node_id}"] }`;
  const linking = await bot.ask(`mutation { addCloseIssueReferences(input: ${input}) { __typename } }`);
  expect(linking.errors).toMatchObject([{ type: 'FORBIDDEN' }]);

  await bot.ok(`PATCH ${WEB}/pulls/2`, { body: 'Closes #3' });
  await bot.ok(`PATCH ${WEB}/pulls/2`, { base: 'main' });
  const links =
    '{ repository(owner: "acme", name: "web") { pullRequest(number: 2) { closingIssuesReferences { totalCount } } } }';
  expect((await bot.data(links)).repository.pullRequest.closingIssuesReferences.totalCount).toBe(0);

  await bot.ok(`PATCH ${WEB}/pulls/2`, { base: 'a' });
  await maintainer.ok(`PUT ${WEB}/pulls/1/merge`);
  expect((await pull(2)).state).toBe('closed');
});

test('a branch that is merely behind on a workflow can be refused', async () => {
  const { github, checkout, remote } = await setUp();
  const { git, commit } = await checkout();
  const behind = await commit('.github/workflows/ci.yml', 'old');
  await commit('.github/workflows/ci.yml', 'new');
  await git('push', 'origin', 'main');
  const push = () => git('push', remote(github.installationToken()), `${behind}:refs/heads/behind`);
  github.settings.refuseStaleWorkflows = true;
  await expect(push()).rejects.toThrow('create or update workflow `.github/workflows/ci.yml`');
  github.settings.refuseStaleWorkflows = false;
  await push();
});

test('a hidden parent can come with an error', async () => {
  const { github, bot, maintainer, issue } = await setUp();
  await github.addRepository('secret', { private: true, installed: false });
  await issue('Epic', 'secret');
  await maintainer.ok('POST /repos/acme/secret/issues/1/sub_issues', { sub_issue_id: (await issue('Child')).id });
  const data = { repository: { issue: { parent: null } } };
  expect(await bothWays(github, 'reportHiddenLinks', () => bot.ask(first('parent { id }')))).toEqual([
    { data },
    { data, errors: [expect.objectContaining({ type: 'FORBIDDEN', path: ['repository', 'issue', 'parent'] })] },
  ]);
});

test('counts and new tokens can lag', async () => {
  const { github, as, bot, issue } = await setUp({ countLag: 60_000 });
  await issue('Epic');
  await bot.ok(`POST ${WEB}/issues/1/sub_issues`, { sub_issue_id: (await issue('Child')).id });
  await bot.ok(`POST ${WEB}/issues/1/dependencies/blocked_by`, { issue_id: (await issue('Blocker')).id });
  github.settings.tokenLag = 60_000;
  const fresh = as(github.installationToken());
  const counts = first('a: subIssuesSummary { total } b: issueDependenciesSummary { blockedBy }');
  const look = async () => [(await bot.data(counts)).repository.issue, (await fresh.send(`GET ${WEB}`)).status];

  expect(await look()).toEqual([{ a: { total: 0 }, b: { blockedBy: 0 } }, 401]);
  github.clock.advance(60_000);
  expect(await look()).toEqual([{ a: { total: 1 }, b: { blockedBy: 1 } }, 200]);
});

test('a query can be too heavy, and adding a card can lose to the board itself', async () => {
  const { bot, issue } = await setUp({ maxQueryNodes: 50, raceAutoAdd: true });
  const { node_id } = await issue('Wanted');
  const errorsAt = async (size: number) => (await bot.ask(first(`labels(first: ${size}) { nodes { id } }`))).errors;
  expect([await errorsAt(50), await errorsAt(51)]).toMatchObject([undefined, [{ type: 'RESOURCE_LIMITS_EXCEEDED' }]]);

  const { organization } = await bot.data('{ organization(login: "acme") { projectV2(number: 1) { id } } }');
  const input = `{ projectId: "${organization.projectV2.id}", contentId: "${node_id}" }`;
  const add = () => bot.ask(`mutation { addProjectV2ItemById(input: ${input}) { item { type } } }`);
  expect((await add()).errors).toMatchObject([{ message: 'Content already exists in this project' }]);
  expect(await add()).toEqual({ data: { addProjectV2ItemById: { item: { type: 'ISSUE' } } } });
});

test('pull requests can behave in the more helpful of the reported ways', async () => {
  const { github, bot, maintainer, git, pull } = await setUpStack({ retargetOnMerge: true });
  await maintainer.ok(`PUT ${WEB}/pulls/1/merge`);
  expect((await pull(2)).base.ref).toBe('main');

  const change = (changes: object) => async () => (await bot.send(`PATCH ${WEB}/pulls/2`, changes)).status;
  await change({ state: 'closed' })();
  expect(await bothWays(github, 'retargetClosed', change({ base: 'a' }))).toEqual([422, 200]);
  await git('commit', '--amend', '-m', 'Rewritten');
  await git('push', '--force', 'origin', 'b');
  expect(await bothWays(github, 'reopenRewritten', change({ state: 'open' }))).toEqual([422, 200]);

  const job = await github.addCheckRun('web', 'b', { name: 'ci', conclusion: 'failure' });
  github.setInstallation({ permissions: { metadata: 'read', checks: 'read' } });
  const headers = { authorization: `Bearer ${github.installationToken()}` };
  const log = async () => (await bot.send(`GET ${WEB}/actions/jobs/${job}/logs`, undefined, headers)).status;
  expect(await bothWays(github, 'logsNeedActions', log)).toEqual([302, 403]);
});

test('an App needs `contents` as well to make a draft', async () => {
  const { github, as, pull } = await setUpStack();
  const input = `{ pullRequestId: "${(await pull(1)).node_id}" }`;
  github.setInstallation({ permissions: { metadata: 'read', contents: 'read', pull_requests: 'write' } });
  const reply = await as(github.installationToken()).ask(
    `mutation { convertPullRequestToDraft(input: ${input}) { __typename } }`,
  );
  expect(reply.errors).toMatchObject([{ type: 'FORBIDDEN' }]);
});

test('a delivery that nothing answered may or may not count as failed', async () => {
  const { github, issue, asApp } = await setUp();
  const server = createServer((socket) => socket.once('data', () => socket.destroy())).listen(0, '127.0.0.1');
  await once(server, 'listening');
  github.webhooks.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  await issue('One');
  await github.webhooks.idle();
  server.close();
  const app = await asApp();
  const failures = async () => (await app.ok('GET /app/hook/deliveries?status=failure')).length;
  expect(await bothWays(github, 'listUnansweredAsFailed', failures)).toEqual([0, 1]);
});
