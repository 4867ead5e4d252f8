import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { type Issue, script, useStage, writes } from '../support/stage.js';

const stage = useStage();

test.each<[string, (issue: Issue) => Promise<unknown>]>([
  ['the label', (issue) => issue.label()],
  ['the label in another spelling', (issue) => issue.label('🤖 Agent Ready')],
  ['a card move', (issue) => issue.moveTo('Agent Ready')],
  ['/armature epic', (issue) => issue.say('/armature epic')],
  ['/armature-epic', (issue) => issue.say('Over to you.\r\n\r\n/Armature-Epic ')],
])('%s gives a pull request, and the card moves', async (_trigger, pull) => {
  const repo = await stage.repository();
  const issue = await repo.issue('Add a <greeting>', writes('greeting'));
  await pull(issue);
  await issue.reaches('review');

  const opened = await issue.pull();
  expect(opened).toMatchObject({
    title: 'feat: add a <greeting>',
    draft: false,
    base: { ref: 'main' },
    head: { ref: 'armature/issue-1-add-a-greeting' },
    files: ['greeting.txt'],
  });
  expect(opened.body).toContain(`Closes ${issue.ref}`);
  expect(opened.requested_reviewers).toMatchObject([{ login: 'maintainer' }]);
  expect(await issue.column()).toBe('In Review');
  expect(await issue.heard()).toHaveLength(1);
});

test('the claim is on GitHub before the agent starts', async () => {
  const agent = stage.probe();
  const issue = await (await stage.repository()).issue('Claim me', script({ implement: `${agent.hold}; touch a` }));
  await issue.label();
  await agent.reached();
  expect([await issue.state(), await issue.column()]).toEqual(['working', 'In Progress']);
  agent.release();
  await issue.reaches('review');
});

test('an item whose card cannot be claimed gets no agent', async () => {
  const agent = stage.probe();
  const issue = await (await stage.repository()).issue('Unclaimed', script({ implement: `${agent.count}; touch a` }));
  const json = { errors: [{ type: 'FORBIDDEN', message: 'Resource not accessible by integration' }] };
  const mend = stage.github.intercept(({ operation }) =>
    operation === 'SetStatus' ? { status: 200, json } : undefined,
  );
  await issue.label();
  await eventually(async () => expect(await issue.state()).toMatch(/stopped|review/)).finally(mend);
  expect([await issue.state(), agent.runs()]).toEqual(['stopped', 0]);
});

test('all three triggers and their redeliveries are one run, and a merge with the label on is no new one (field case 1)', async () => {
  const agent = stage.probe();
  const repo = await stage.repository();
  const issue = await repo.issue('Once only', script({ implement: `${agent.count}; touch once` }));
  const before = stage.github.webhooks.journal.length;
  await Promise.all([issue.label(), issue.moveTo('Agent Ready'), issue.say('/armature epic')]);
  const redeliver = () =>
    Promise.all(stage.github.webhooks.journal.slice(before).map((webhook) => stage.github.webhooks.redeliver(webhook)));
  await redeliver();
  await issue.reaches('review');

  await (await issue.pull()).merge();
  await issue.reaches('done');
  await redeliver();
  await stage.quiet();
  expect(agent.runs()).toBe(1);
  expect(await repo.pulls()).toHaveLength(1);
  expect([await issue.state(), await issue.column(), (await issue.read()).state]).toEqual(['done', 'Done', 'closed']);
  expect(await issue.heard()).toHaveLength(1);
});

test('someone who can label and move cards, but not write, starts nothing and hears nothing', async () => {
  const repo = await stage.repository();
  const triager = stage.ground.person('triager', stage.github.addUser('triager', { [repo.name]: 'triage' }));
  const issue = await repo.issue('Not yours', writes('no'));
  await issue.label('agent-ready', triager);
  await issue.moveTo('Agent Ready', triager);
  await issue.say('/armature epic', triager);
  await issue.say('/armature epic', stage.outsider);
  await issue.say('/armature hlep', stage.outsider);
  await stage.quiet();
  expect(await issue.heard()).toEqual([]);
  expect(await repo.branches()).toEqual(['main']);
});

test('a command counts only at the start of a line, by a person, and unedited (field case 7)', async () => {
  const issue = await (await stage.repository()).issue('Quoted', writes('no'));
  await issue.say('> /armature work\n\n```\n/armature work\n```\n\nType /armature work to start.');
  await issue.say('/armature work', stage.ground.person('helper[bot]', stage.github.addBot('helper')));
  await issue.say('/armature work', stage.ground.person('armature[bot]', stage.github.installationToken()));
  const comment_id = await issue.say('Nothing yet.');
  await stage.maintainer.api.request('PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}', {
    ...issue.repo.at,
    comment_id,
    body: '/armature work',
  });
  // Its own help is full of commands.
  await issue.say('/armature help');
  await eventually(async () => expect(await issue.heard()).toHaveLength(2));
  await issue.say('A later comment makes it look again.');
  await stage.quiet();
  expect(await issue.heard()).toEqual(['/armature work', expect.stringContaining('/armature retry')]);
});

test('an accepted command gets a reaction, and a mistyped one gets help', async () => {
  const issue = await (await stage.repository()).issue('Typing', writes('typed'));
  const reactionsTo = async (comment_id: number) =>
    (
      await stage.maintainer.api.request('GET /repos/{owner}/{repo}/issues/comments/{comment_id}/reactions', {
        ...issue.repo.at,
        comment_id,
      })
    ).data;
  const mistyped = await issue.say('/armature epci');
  await eventually(async () => expect(await issue.heard()).toEqual([expect.stringMatching(/did you mean.*epic/i)]));

  const accepted = await issue.say('/armature epic');
  await issue.reaches('review');
  expect(await reactionsTo(accepted)).toMatchObject([{ content: 'eyes', user: { login: 'armature[bot]' } }]);
  expect(await reactionsTo(mistyped)).toEqual([]);
  expect(await issue.notices()).toHaveLength(1);
});

test('a Spec: or an Epic: is never worked as an item', async () => {
  const issue = await (await stage.repository()).issue('Spec: everything', writes('no'));
  await issue.label();
  await issue.reaches('stopped', 'never worked as an item');
  expect(await issue.pulls()).toEqual([]);
});

test('broken settings stop the item with the key named, and a retry after the mend starts it', async () => {
  const repo = await stage.repository({ verfy: ['true'] });
  const issue = await repo.issue('Settings', writes('set'));
  await issue.label();
  await issue.reaches('stopped', 'verfy');

  await repo.push('main', { '.armature.json': '\uFEFF{\r\n  "verify": ["true"]\r\n}\r\n' });
  await issue.say('/armature retry');
  await issue.reaches('review');
});

test('an agent that changes nothing is an outcome of its own', async () => {
  const issue = await (await stage.repository()).issue('Already so', 'No block here.');
  await issue.label();
  await issue.reaches('unchanged');
  expect(await issue.repo.branches()).toEqual(['main']);
});

test('a built-in workflow that overwrites the status is corrected, once each time (field case 28)', async () => {
  stage.github.enableWorkflow('Pull request linked to issue', { sets: 'Todo' });
  const agent = stage.probe();
  const issue = await (await stage.repository()).issue('Overwritten', script({ implement: `${agent.count}; touch a` }));
  await issue.label();
  await issue.reaches('review');
  // The playground runs a workflow at once, before the hand-back. Linking again runs it after, as a slow one would.
  const pull = await issue.pull();
  for (const body of ['', pull.body]) {
    await stage.maintainer.api.request('PATCH /repos/{owner}/{repo}/pulls/{pull_number}', { ...pull.at, body: body! });
  }
  await stage.quiet();

  const { node } = await stage.maintainer.api.graphql<any>(
    `query($id: ID!) { node(id: $id) { ... on Issue {
      timelineItems(first: 20, itemTypes: [PROJECT_V2_ITEM_STATUS_CHANGED_EVENT]) {
        nodes { ... on ProjectV2ItemStatusChangedEvent { status } } } } } }`,
    { id: issue.nodeId },
  );
  const moves = node.timelineItems.nodes.map(({ status }) => status);
  expect(moves).toEqual(['In Progress', 'Todo', 'In Review', 'Todo', 'In Review']);
  expect([await issue.state(), agent.runs(), await issue.notices()]).toEqual(['review', 1, []]);
});
