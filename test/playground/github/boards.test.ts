import { expect, test } from '@jest/globals';
import { setUp } from './harness.js';

const ITEMS = `query($filter: String, $number: Int = 1) { organization(login: "acme") { projectV2(number: $number) {
  items(first: 100, query: $filter) { totalCount nodes {
    type content { ... on Issue { title } ... on DraftIssue { title } }
    status: fieldValueByName(name: "Status") { ... on ProjectV2ItemFieldSingleSelectValue { name } } } } } } }`;
const PERSONAL = '{ user(login: "maintainer") { projectV2(number: 1) { id items(first: 1) { totalCount } } } }';

async function setUpBoard() {
  const stage = await setUp();
  const items = async (filter = '', number = 1) =>
    (await stage.bot.data(ITEMS, { filter, number })).organization.projectV2.items;
  const titles = async (filter: string) =>
    (await items(filter)).nodes.map(({ content, type }: any) => content?.title ?? type);
  return { ...stage, items, titles };
}

test("a person's board is open to their classic token, and is not there for the App", async () => {
  const { github, as, bot, issue, sent } = await setUp();
  github.addProject({ title: 'Mine', owner: 'maintainer' });
  const classic = as(github.classicToken('maintainer'));
  const ids = { project: (await classic.data(PERSONAL)).user.projectV2.id, issue: (await issue('One')).node_id };
  const add = `mutation($project: ID!, $issue: ID!) {
    addProjectV2ItemById(input: { projectId: $project, contentId: $issue }) { item { id } } }`;
  await classic.data(add, ids);
  expect(sent().at(-1)).toBe('issues.opened');

  const lists = `{ user(login: "maintainer") { projectsV2(first: 9) { totalCount } }
    repository(owner: "acme", name: "web") { issue(number: 1) { projectItems(first: 9) { totalCount } } } }`;
  const each = (totalCount: number) => ({
    user: { projectsV2: { totalCount } },
    repository: { issue: { projectItems: { totalCount: 0 } } },
  });
  expect(await classic.data(lists)).toEqual(each(1));
  expect(await bot.data(lists)).toEqual(each(0));
  expect((await bot.ask(PERSONAL)).errors).toMatchObject([{ type: 'NOT_FOUND' }]);
  github.settings.forbidPersonalProjects = true;
  expect((await bot.ask(lists)).errors).toMatchObject([{ type: 'FORBIDDEN' }]);
  const owner = '{ repositoryOwner(login: "maintainer") { ... on Organization { login } } }';
  expect((await classic.ask(owner)).errors).toMatchObject([{ type: 'INSUFFICIENT_SCOPES' }]);

  const reader = as(github.classicToken('maintainer', ['repo', 'read:project']));
  await reader.data(PERSONAL);
  expect(await reader.ask(add, ids)).toMatchObject({ errors: [{ type: 'INSUFFICIENT_SCOPES' }] });
  expect((await as(github.classicToken('maintainer', ['repo'])).ask(PERSONAL)).data).toBeUndefined();
});

test('cards are filtered as in a view, among drafts, archived and redacted ones', async () => {
  const { github, titles } = await setUpBoard();
  await github.addRepository('secret', { private: true, installed: false });
  github.seedCards([
    { title: 'Ready', repository: 'web', status: 'Agent Ready', labels: ['Good start'] },
    { title: 'Closed', repository: 'web', status: 'Done', closed: true },
    { title: 'Archived', repository: 'web', status: 'Todo', archived: true },
    { title: 'Draft', status: 'Todo' },
    { title: 'Secret', repository: 'secret' },
  ]);
  expect(await titles('status:todo,"agent ready"')).toEqual(['Ready', 'Draft']);
  expect(await titles('repo:acme/web -label:"good start"')).toEqual(['Closed']);
  expect(await titles('no:status')).toEqual(['REDACTED']);
  expect(await titles('repo:acme/secret')).toEqual([]);
  expect(await titles('is:issue is:open')).toEqual(['Ready', 'Draft', 'REDACTED']);
  github.settings.looseItemFilters = false;
  expect(await titles('is:issue is:open')).toEqual(['Ready']);
  github.settings.filterItems = false;
  expect(await titles('is:issue is:open')).toHaveLength(4);
});

test('ten thousand cards are seeded without a webhook', async () => {
  const { github, items, sent } = await setUpBoard();
  const before = sent();
  github.seedCards(
    Array.from({ length: 10_000 }, (_, n) => ({ title: `Card ${n}`, repository: 'web', status: 'Todo' })),
  );
  expect((await items('status:Todo')).totalCount).toBe(10_000);
  expect(sent()).toEqual(before);
});

test('an option that is sent again without its id loses its cards', async () => {
  const { github, bot, items } = await setUpBoard();
  github.seedCards([
    { title: 'Kept', status: 'Todo' },
    { title: 'Lost', status: 'Done' },
  ]);
  const { field } = (
    await bot.data(`{ organization(login: "acme") { projectV2(number: 1) { field(name: "Status") {
      ... on ProjectV2SingleSelectField { id options { id name color description } } } } } }`)
  ).organization.projectV2;
  const singleSelectOptions = [
    { ...field.options[0], name: 'Backlog' },
    { ...field.options[4], id: undefined },
  ];
  await bot.data(
    'mutation($input: UpdateProjectV2FieldInput!) { updateProjectV2Field(input: $input) { __typename } }',
    {
      input: { fieldId: field.id, singleSelectOptions },
    },
  );
  expect((await items()).nodes).toMatchObject([{ status: { name: 'Backlog' } }, { status: null }]);
});

test('a board may have no Status field, and boards are listed by cursor', async () => {
  const { github, bot, items } = await setUpBoard();
  const number = github.addProject({ title: 'Stages', statusField: 'Stage', closed: true });
  github.seedCards([{ title: 'One', status: 'Todo' }], number);
  expect((await items('', number)).nodes).toMatchObject([{ status: null }]);

  const first = await bot.send('GET /orgs/acme/projectsV2?per_page=1');
  const next = await bot.send(`GET ${/\/orgs[^>]+/.exec(first.headers.get('link')!)}`);
  expect([...first.json, ...next.json]).toMatchObject([{ closed_at: null }, { number, state: 'closed' }]);
  expect(next.headers.get('link')).toBeNull();
});
