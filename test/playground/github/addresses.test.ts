import { expect, test } from '@jest/globals';
import { setUp, setUpStack, WEB } from './harness.js';

test('a renamed repository answers to its old name until another takes it', async () => {
  const { github, maintainer, bot, git, tips } = await setUpStack();
  const { id } = await maintainer.ok(`PATCH ${WEB}`, { name: 'site', default_branch: 'a' });
  expect(github.webhooks.journal.slice(-2).map(({ payload }) => payload.changes)).toEqual([
    { default_branch: { from: 'main' } },
    { repository: { name: { from: 'web' } } },
  ]);

  const read = await bot.send(`GET ${WEB}/pulls?state=all`);
  expect([read.status, read.headers.get('location')]).toEqual([
    301,
    `${github.api}/repositories/${id}/pulls?state=all`,
  ]);
  expect((await bot.send(`POST ${WEB}/issues`, { title: 'Moved' })).status).toBe(307);
  expect((await bot.ok(`POST /repositories/${id}/issues`, { title: 'Moved' })).html_url).toContain('/acme/site/');
  expect(await git('ls-remote', 'origin', 'HEAD')).toContain(tips.a);
  const named = async () => (await bot.data('{ repository(owner: "acme", name: "web") { name } }')).repository.name;
  expect(await named()).toBe('site');

  await github.addRepository('web');
  expect(await named()).toBe('web');
  expect((await maintainer.send(`PATCH ${WEB}`, { name: 'Site' })).status).toBe(422);
});

test('as Enterprise Server, the APIs are under /api and git and the pages are not', async () => {
  const { github, bot, issue, checkout, forgetLastRequest } = await setUp({ enterprise: true });
  const { origin } = new URL(github.api);
  expect([github.api, github.graphql]).toEqual([`${origin}/api/v3`, `${origin}/api/graphql`]);
  expect(await issue('One')).toMatchObject({
    url: `${origin}/api/v3${WEB}/issues/1`,
    html_url: `${origin}/acme/web/issues/1`,
  });
  const ask = { method: 'POST', body: JSON.stringify({ query: '{ viewer { login } }' }) };
  const reply = await fetch(github.graphql, { ...ask, headers: { authorization: `token ${github.tokens.outsider}` } });
  expect(await reply.json()).toEqual({ data: { viewer: { login: 'outsider' } } });
  const { git, commit } = await checkout();
  await commit('README.md');
  await git('push', 'origin', 'main');

  expect((await fetch(origin + WEB)).status).toBe(501);
  forgetLastRequest();
  expect((await bot.send('POST /graphql', {})).status).toBe(501);
  forgetLastRequest();
});
