import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { setUp, setUpStack, WEB } from './harness.js';

const CALLBACK = 'http://127.0.0.1:1/auth/callback';
const MANIFEST = {
  url: 'https://example.com',
  redirect_url: 'http://127.0.0.1:1/created',
  setup_url: 'http://127.0.0.1:1/installed',
  default_permissions: { issues: 'write' },
  default_events: ['issues'],
};

const post = (url: string, fields: Record<string, string> = {}, headers = {}) =>
  fetch(url, { method: 'POST', body: new URLSearchParams(fields), headers, redirect: 'manual' });
const returned = ({ headers }: { headers: Headers }) =>
  Object.fromEntries(new URL(headers.get('location')!).searchParams);

async function setUpSignIn() {
  const stage = await setUp({ callbackUrl: CALLBACK });
  const { clientId: client_id, clientSecret: client_secret } = stage.github.app;
  const authorize = (query: Record<string, string> = {}) =>
    stage.as().send(`GET /login/oauth/authorize?${new URLSearchParams({ client_id, ...query })}`);
  const exchange = async (fields: Record<string, string>): Promise<any> => {
    const url = `${stage.github.api}/login/oauth/access_token`;
    return (await post(url, { client_id, client_secret, ...fields }, { accept: 'application/json' })).json();
  };
  const signIn = async (login: string) => stage.as((await exchange(returned(await authorize({ login })))).access_token);
  return { ...stage, authorize, exchange, signIn };
}

test('a sign-in code goes only to the callback, and works once, briefly, with the secret and the verifier', async () => {
  const { github, authorize, exchange } = await setUpSignIn();
  expect((await authorize({ redirect_uri: `${CALLBACK}/other` })).status).toBe(400);
  const back = returned(await authorize({ state: 'a&b' }));
  expect(back.state).toBe('a&b');
  expect(await exchange({ ...back, client_secret: 'wrong' })).toMatchObject({ error: 'incorrect_client_credentials' });
  expect((await exchange(back)).access_token).toMatch(/^ghu_/);
  expect((await exchange(back)).error).toBe('bad_verification_code');

  const challenged = async () =>
    returned(await authorize({ code_challenge: createHash('sha256').update('proof').digest('base64url') }));
  expect((await exchange(await challenged())).error).toBe('bad_verification_code');
  expect((await exchange({ ...(await challenged()), code_verifier: 'proof' })).error).toBeUndefined();
  const stale = returned(await authorize());
  github.clock.advance(600_000);
  expect((await exchange(stale)).error).toBe('bad_verification_code');
});

test('someone who signed in can do only what both they and the App may', async () => {
  const { github, signIn, maintainer } = await setUpSignIn();
  await github.addRepository('secret', { private: true });
  await github.addRepository('apart', { private: true, installed: false });
  github.addUser('wes', { web: 'write', apart: 'write' });
  const [wes, owner, outsider] = [await signIn('wes'), await signIn('maintainer'), await signIn('outsider')];

  expect(
    (await wes.ok(`GET /user/installations/${github.app.installationId}/repositories`)).repositories,
  ).toMatchObject([{ name: 'web', permissions: { push: true, admin: false } }]);
  expect((await wes.ok(`POST ${WEB}/issues`, { title: 'Mine' })).user.login).toBe('wes');
  expect((await wes.send('GET /repos/acme/secret')).status).toBe(404);
  expect((await wes.send('GET /repos/acme/apart')).status).toBe(404);
  expect((await owner.send(`PATCH ${WEB}`, { description: 'x' })).status).toBe(403);
  expect((await outsider.send(`POST ${WEB}/labels`, { name: 'x' })).status).toBe(403);
  expect((await outsider.ok('GET /user/installations')).installations).toEqual([]);
  expect((await maintainer.send('GET /user/installations')).status).toBe(403);
});

test('a manifest makes an App that is installed nowhere until its owner says so', async () => {
  const { github, as, asApp, sent } = await setUp();
  const apps = `${github.api}/organizations/acme/settings/apps`;
  const propose = (extra = {}) => post(`${apps}/new?state=s`, { manifest: JSON.stringify({ ...MANIFEST, ...extra }) });
  expect(await (await propose({ default_events: ['push'] })).text()).toContain('not supported by permissions: push');
  expect((await propose({ callback_url: CALLBACK })).status).toBe(422);

  const confirmation = await propose();
  const [, action, escaped] = /action="(.*?)".*value="(.*?)"/s.exec(await confirmation.text())!;
  const manifest = escaped!.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const { code, state } = returned(await post(new URL(action!, confirmation.url).href, { manifest }));
  expect(state).toBe('s');
  const { pem, html_url } = await as().ok(`POST /app-manifests/${code}/conversions`);
  expect((await as().send(`POST /app-manifests/${code}/conversions`)).status).toBe(404);

  const app = await asApp(pem);
  expect(await app.ok('GET /app/installations')).toEqual([]);
  expect(returned(await post(`${html_url}/installations/new`)).installation_id).toBe(String(github.app.installationId));
  expect(await app.ok('GET /app/installations')).toMatchObject([{ events: ['issues'] }]);
  expect(sent().at(-1)).toBe('installation.created');
});

test('pages show a pull request with its comments and diff as text, and nothing of a private repository', async () => {
  const { github, as, maintainer, issue, pull } = await setUpStack();
  await maintainer.ok(`PATCH ${WEB}/pulls/1`, { title: '<b>Bold</b>' });
  await maintainer.ok(`POST ${WEB}/issues/1/comments`, { body: '<script>alert(1)</script>' });
  const text = await (await fetch((await pull(1)).html_url)).text();
  expect(text).toContain('&#60;script&#62;alert(1)');
  expect(text).toContain('<ins>+two</ins>');
  expect(text).not.toMatch(/<(b|script)>/);
  expect((await as().send('GET /acme/web')).text).toContain('/acme/web/pull/2');

  await github.addRepository('secret', { private: true });
  const hidden = await issue('Hidden', 'secret');
  const epic = await issue('Epic');
  await maintainer.ok(`POST ${WEB}/issues/3/sub_issues`, { sub_issue_id: hidden.id });
  expect((await fetch(hidden.html_url)).status).toBe(404);
  expect((await as().send('GET /acme/secret')).status).toBe(404);
  expect(await (await fetch(epic.html_url)).text()).not.toContain('Hidden');
});
