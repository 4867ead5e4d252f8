import { expect, test } from '@jest/globals';
import { Journal } from '../../../src/playground/github/http/journal.js';
import { setUp, WEB } from './harness.js';

test('content creation is held to 80 a minute and 500 an hour', async () => {
  const { github, bot } = await setUp({ limits: true, events: [] });
  const create = () => bot.send(`POST ${WEB}/issues`, { title: 'x' });
  const accepted = async () => {
    let count = 0;
    while ((await create()).status === 201) count++;
    return count;
  };

  expect(await accepted()).toBe(80);
  const { status, json, headers } = await create();
  expect([status, json.message]).toEqual([403, expect.stringContaining('secondary rate limit')]);
  expect(Number(headers.get('retry-after'))).toBeGreaterThan(0);
  const later = [];
  for (let minute = 0; minute < 7; minute++) {
    github.clock.advance(60_000);
    later.push(await accepted());
  }
  expect(later).toEqual([80, 80, 80, 80, 80, 20, 0]);
});

test('a write costs five of the 900 points of a minute', async () => {
  const { bot, issue } = await setUp({ limits: true, events: [] });
  await issue('One');
  for (let count = 0; count < 180; count++) await bot.ok(`PATCH ${WEB}/issues/1`, { title: 'One' });
  expect((await bot.send(`GET ${WEB}`)).json.message).toContain('secondary rate limit');
});

test('a spent primary limit gives 403 in REST and 200 with an error in GraphQL, until it resets', async () => {
  const { github, as, bot } = await setUp({ limits: true });
  const anonymous = as();
  for (let count = 0; count < 60; count++) await anonymous.ok(`GET ${WEB}/labels`);
  const { status, headers } = await anonymous.send(`GET ${WEB}/labels`);
  expect([status, headers.get('x-ratelimit-remaining')]).toEqual([403, '0']);

  const dear = `{ repository(owner: "acme", name: "web") { issues(first: 100) { nodes { subIssues(first: 100) { nodes {
    ${Array.from({ length: 30 }, (_, index) => `l${index}: labels(first: 1) { totalCount }`).join(' ')} } } } } } }`;
  await bot.data(dear);
  expect((await bot.ok('GET /rate_limit')).resources.graphql).toMatchObject({ limit: 5000, used: 3001 });
  expect((await bot.ask(dear)).errors).toMatchObject([{ type: 'RATE_LIMITED' }]);
  github.clock.advance(3_600_000);
  await as(github.installationToken()).data(dear);
  await anonymous.ok(`GET ${WEB}/labels`);
});

test('a request can be failed before it takes effect, or after', async () => {
  const { github, bot } = await setUp();
  const which = { method: 'POST', route: '/repos/{owner}/{repo}/issues' };
  github.fail(which);
  github.fail(which, { when: 'after', status: 504 });
  for (const title of ['Lost', 'Unanswered', 'Fine']) await bot.send(`POST ${WEB}/issues`, { title });

  expect(github.requests.slice(-3).map(({ status, createdContent }) => [status, createdContent])).toEqual([
    [502, false],
    [504, true],
    [201, true],
  ]);
  expect(await bot.ok(`GET ${WEB}/issues`)).toMatchObject([{ title: 'Fine' }, { title: 'Unanswered' }]);
});

test('the limits hold for a classic token, but not for its owner setting things up', async () => {
  const { github, as, issue } = await setUp({ limits: true, events: [] });
  for (let count = 0; count < 100; count++) await issue('Seeded');
  const classic = as(github.classicToken('maintainer'));
  for (let count = 0; count < 80; count++) await classic.ok(`POST ${WEB}/issues`, { title: 'x' });
  expect((await classic.send(`POST ${WEB}/issues`, { title: 'x' })).status).toBe(403);
});

test('a journal without bodies keeps the latest entries, and the counts of all', () => {
  const journal = new Journal(false);
  const entry = { method: 'GET', route: '/', at: '', status: 200, actor: 'a', body: {}, faulted: false };
  for (let n = 0; n < 5000; n++) {
    journal.write({ ...entry, path: `/${n}`, counted: n < 3, wrote: n < 2, createdContent: n < 1 });
  }
  expect(journal.entries).toHaveLength(2000);
  expect([journal.entries.at(-1)?.path, journal.entries.at(-1)?.body]).toEqual(['/4999', undefined]);
  expect(journal.countsOf('a')).toEqual({ requests: 5000, counted: 3, writes: 2, createdContent: 1 });
});
