import { expect, test } from '@jest/globals';
import { setUp, WEB } from './harness.js';

const inWeb = (fields: string) => `{ repository(owner: "acme", name: "web") { ${fields} } }`;

async function setUpBoard() {
  const stage = await setUp();
  const { organization } = await stage.bot.data(`{ organization(login: "acme") { projectV2(number: 1) { id
    field(name: "Status") { ... on ProjectV2SingleSelectField { id options { id name } } } } } }`);
  const { id, field } = organization.projectV2;
  const add = async (contentId: string) => {
    const mutation = `mutation { addProjectV2ItemById(input: { projectId: "${id}", contentId: "${contentId}" }) { item { id } } }`;
    return (await stage.bot.data(mutation)).addProjectV2ItemById.item.id;
  };
  const move = (item: string, status: string) => `mutation { updateProjectV2ItemFieldValue(input: {
    projectId: "${id}", itemId: "${item}", fieldId: "${field.id}",
    value: { singleSelectOptionId: "${field.options.find(({ name }: any) => name === status)?.id}" } }) { clientMutationId } }`;
  const column = async (query: string) => {
    const { node } = await stage.bot.data(
      `query($query: String) { node(id: "${id}") { ... on ProjectV2 { items(first: 9, query: $query) {
        nodes { content { ... on Issue { title } } } } } } }`,
      { query },
    );
    return node.items.nodes.map(({ content }: any) => content.title);
  };
  return { ...stage, id, field, add, move, column };
}

test('a field or argument that is not simulated is an error, never a null', async () => {
  const { bot, forgetLastRequest } = await setUp();
  for (const fields of ['homepageUrl', 'issues(first: 1, filterBy: { createdBy: "x" }) { totalCount }']) {
    expect((await bot.ask(inWeb(fields))).errors).toMatchObject([{ type: 'NOT_SIMULATED' }]);
    forgetLastRequest();
  }
  expect((await bot.ask(inWeb('noSuchField'))).errors[0].message).toContain('noSuchField');
  forgetLastRequest();
});

test('connections need a page size of at most 100, and are priced as documented', async () => {
  const { bot } = await setUp();
  const typeOf = async (fields: string) => (await bot.ask(inWeb(fields))).errors[0].type;
  expect(await typeOf('issues { nodes { id } }')).toBe('MISSING_PAGINATION_BOUNDARIES');
  expect(await typeOf('issues(first: 101) { nodes { id } }')).toBe('EXCESSIVE_PAGINATION');
  expect(
    await typeOf(
      'issues(first: 100) { nodes { subIssues(first: 100) { nodes { labels(first: 50) { totalCount } } } } }',
    ),
  ).toBe('MAX_NODE_LIMIT_EXCEEDED');

  const { rateLimit } = await bot.data(`{ rateLimit { cost nodeCount }
    repository(owner: "acme", name: "web") { issues(first: 100) { nodes { ...Lists } } } }
    fragment Lists on Issue { labels(first: 5) { totalCount } assignees(first: 5) { totalCount } comments(last: 5) { totalCount } }`);
  expect(rateLimit).toEqual({ cost: 3, nodeCount: 1600 });
});

test('a cursor goes on from the right place after its own item has left the list', async () => {
  const { bot, issue } = await setUp();
  for (const title of ['1', '2', '3']) await issue(title);
  const page = async (after: string | null) => {
    const fields = `issues(first: 2, states: OPEN, after: ${JSON.stringify(after)}) { nodes { number } pageInfo { hasNextPage endCursor } }`;
    return (await bot.data(inWeb(fields))).repository.issues;
  };
  const { pageInfo } = await page(null);
  expect(pageInfo.hasNextPage).toBe(true);
  expect((await page(pageInfo.endCursor)).nodes).toEqual([{ number: 3 }]);
  await bot.ok(`PATCH ${WEB}/issues/2`, { state: 'closed' });
  expect(await page(pageInfo.endCursor)).toMatchObject({ nodes: [{ number: 3 }], pageInfo: { hasNextPage: false } });
});

test('what is missing gives a typed error beside the rest of the data', async () => {
  const { bot, issue } = await setUp();
  const { node_id } = await issue('One');
  const { data, errors } = await bot.ask(`{ nodes(ids: ["${node_id}", "gone"]) { id }
    repository(owner: "acme", name: "web") { issue(number: 9) { id } name } }`);

  expect(data).toEqual({ nodes: [{ id: node_id }, null], repository: { issue: null, name: 'web' } });
  expect(errors.map(({ type, path }: any) => `${type} ${path}`).sort()).toEqual([
    'NOT_FOUND nodes,1',
    'NOT_FOUND repository,issue',
  ]);
});

test('a card is added once, moved by those who may, found by its column and archived', async () => {
  const { github, maintainer, outsider, issue, id, field, add, move, column } = await setUpBoard();
  const [one, two] = [await issue('One'), await issue('Two')];
  const card = await add(one.node_id);
  await add(two.node_id);
  expect(await add(one.node_id)).toBe(card);
  expect(field.options.map(({ name }: any) => name)).toEqual([
    'Todo',
    'Agent Ready',
    'In Progress',
    'In Review',
    'Done',
  ]);

  expect((await outsider.ask(move(card, 'Done'))).errors[0].type).toBe('FORBIDDEN');
  expect((await maintainer.ask(move(card, 'No such'))).errors[0].type).toBe('UNPROCESSABLE');
  await maintainer.data(move(card, 'Agent Ready'));
  expect(github.webhooks.journal.at(-1)?.payload).toMatchObject({
    changes: { field_value: { from: null, to: { name: 'Agent Ready' } } },
  });
  expect(await column('is:issue status:Todo,"agent ready"')).toEqual(['One']);
  expect(await column('-status:"Agent Ready"')).toEqual(['Two']);

  const input = `projectId: "${id}", itemId: "${card}"`;
  await maintainer.data(
    `mutation { clearProjectV2ItemFieldValue(input: { ${input}, fieldId: "${field.id}" }) { clientMutationId } }`,
  );
  for (const [change, left] of [
    ['archive', ['Two']],
    ['unarchive', ['One', 'Two']],
    ['delete', ['Two']],
  ]) {
    await maintainer.data(`mutation { ${change}ProjectV2Item(input: { ${input} }) { clientMutationId } }`);
    expect(await column('no:status')).toEqual(left);
  }
});

test('a built-in workflow moves a card only once it is turned on, and the timeline says so', async () => {
  const { github, bot, issue, add, column } = await setUpBoard();
  for (const title of ['One', 'Two']) await add((await issue(title)).node_id);
  await bot.ok(`PATCH ${WEB}/issues/1`, { state: 'closed' });
  github.enableWorkflow('Item closed');
  await bot.ok(`PATCH ${WEB}/issues/2`, { state: 'closed' });

  expect(await column('status:Done')).toEqual(['Two']);
  const { repository } = await bot.data(
    inWeb(`issue(number: 2) { timelineItems(last: 9, itemTypes: [PROJECT_V2_ITEM_STATUS_CHANGED_EVENT]) {
      nodes { ... on ProjectV2ItemStatusChangedEvent { status wasAutomated } } } }`),
  );
  expect(repository.issue.timelineItems.nodes).toEqual([{ status: 'Done', wasAutomated: true }]);
});

test('a repository lists the projects that are linked to it', async () => {
  const { github, bot } = await setUp();
  github.linkProject('web', github.addProject({ title: 'Second' }));
  expect((await bot.data(inWeb('projectsV2(first: 9) { nodes { number } }'))).repository.projectsV2.nodes).toEqual([
    { number: 2 },
  ]);
});
