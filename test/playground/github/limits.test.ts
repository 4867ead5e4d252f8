import { expect, test } from '@jest/globals';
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
  await bot.data(dear);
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
