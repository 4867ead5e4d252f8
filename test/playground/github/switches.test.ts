import { expect, test } from '@jest/globals';
import type { Settings } from '../../../src/playground/github/model/settings.js';
import type { Simulator } from '../../../src/playground/github/simulator.js';
import { setUp, setUpStack, WEB } from './harness.js';

/** What `observe` sees with a switch off, and then on. */
async function bothWays({ settings }: Simulator, name: keyof Settings, observe: () => Promise<unknown>) {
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
