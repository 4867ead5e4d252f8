import { expect, test } from '@jest/globals';
import { setUp, WEB } from './harness.js';

const ISSUES =
  '{ repository(owner: "acme", name: "web") { name issue(number: 1) { labels(first: 1) { totalCount } } } }';

test('a seed decides which of the App’s requests fail, and people are spared', async () => {
  const { github, bot, issue } = await setUp({ events: [] });
  const outcomes = async (seed: number) => {
    const calm = github.disturb({ seed, failuresBefore: 0.3, failuresAfter: 0.3 });
    await issue('By a person');
    for (let count = 0; count < 20; count++) await bot.send(`POST ${WEB}/issues`, { title: 'x' });
    calm();
    return github.requests.slice(-20).map(({ status, wrote }) => `${status} ${wrote}`);
  };
  const first = await outcomes(1);
  expect(new Set(first)).toEqual(new Set(['201 true', '502 true', '502 false']));
  expect(await outcomes(1)).toEqual(first);
  expect(await outcomes(2)).not.toEqual(first);
});

test('a partial reply has a null and an error for one field, and the data of the rest', async () => {
  const { github, bot, issue } = await setUp();
  await issue('One');
  github.fail({ route: '/graphql' }, { partial: 'labels' });
  expect(await bot.ask(ISSUES)).toMatchObject({
    data: { repository: { name: 'web', issue: { labels: null } } },
    errors: [{ path: ['repository', 'issue', 'labels'] }],
  });
  await bot.data(ISSUES);
  github.disturb({ seed: 1, partialReplies: 1 });
  expect((await bot.ask(ISSUES)).errors).toHaveLength(1);
  await bot.ok(`GET ${WEB}`);
});

test('either rate limit can be imposed for a while, in either of its forms', async () => {
  const { github, bot, issue } = await setUp();
  github.exceedLimit('primary', 60_000);
  await issue('People carry on');
  const spent = await bot.send(`GET ${WEB}`);
  expect([spent.status, spent.headers.get('x-ratelimit-remaining')]).toEqual([403, '0']);
  expect((await bot.ask(ISSUES)).errors).toMatchObject([{ type: 'RATE_LIMITED' }]);
  github.clock.advance(60_000);

  github.exceedLimit('secondary', 60_000);
  expect(Number((await bot.send(`GET ${WEB}`)).headers.get('retry-after'))).toBeGreaterThan(0);
  Object.assign(github.settings, { limitsAre429: true, newGraphqlLimits: true, sendRetryAfter: false });
  const paused = await bot.send(`GET ${WEB}`);
  expect([paused.status, paused.headers.get('retry-after')]).toEqual([429, null]);
  expect((await bot.ask(ISSUES)).errors).toMatchObject([{ type: 'RATE_LIMIT', code: 'graphql_rate_limit' }]);
  github.clock.advance(60_000);
  await bot.data(ISSUES);
});

test('tokens can expire early', async () => {
  const { github, bot, maintainer } = await setUp();
  github.expireTokens();
  expect((await bot.send(`GET ${WEB}`)).status).toBe(401);
  await maintainer.ok(`GET ${WEB}`);
});

test('what is new can be read at once, but is missing from lists for a while', async () => {
  const { github, bot } = await setUp({ listingLag: 60_000 });
  github.seedCards([{ title: 'One', repository: 'web' }]);
  const { id } = await bot.ok(`POST ${WEB}/issues/1/comments`, { body: 'Fresh' });
  await bot.ok(`GET ${WEB}/issues/comments/${id}`);
  const counts = async () => {
    const { repository, organization } = await bot.data(`{
      repository(owner: "acme", name: "web") { issue(number: 1) {
        comments: timelineItems(itemTypes: ISSUE_COMMENT) { totalCount } projectItems { totalCount } } }
      organization(login: "acme") { projectV2(number: 1) { items { totalCount } } } }`);
    const lists = [repository.issue.comments, repository.issue.projectItems, organization.projectV2.items];
    return [...lists.map(({ totalCount }) => totalCount), (await bot.ok(`GET ${WEB}/issues/1/comments`)).length];
  };
  expect(await counts()).toEqual([0, 0, 0, 0]);
  github.clock.advance(60_000);
  expect(await counts()).toEqual([1, 1, 1, 1]);
});
