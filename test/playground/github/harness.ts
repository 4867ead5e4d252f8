import { createPrivateKey } from 'node:crypto';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach } from '@jest/globals';
import { execa } from 'execa';
import { SignJWT } from 'jose';
import { type SimulatorOptions, startSimulator } from '../../../src/playground/github/simulator.js';
import { assertConforms } from '../../support/openapi.js';

const cleanups: (() => Promise<void>)[] = [];

afterEach(async () => {
  for (const cleanup of cleanups.splice(0)) await cleanup();
});

export const WEB = '/repos/acme/web';

function client(api: string, token: string | undefined) {
  const send = async (line: string, body?: unknown, headers: Record<string, string> = {}) => {
    const [method, path] = line.split(' ');
    const response = await fetch(api + path, {
      method,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: JSON.stringify(body),
      redirect: 'manual',
    });
    const text = await response.text();
    const json = response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : undefined;
    return { status: response.status, headers: response.headers, text, json };
  };
  const ok = async (line: string, body?: unknown) => {
    const { status, text, json } = await send(line, body);
    if (status >= 300 || json?.errors) throw new Error(`${line}: ${status} ${text}`);
    return json;
  };
  return {
    send,
    ok,
    ask: async (query: string, variables = {}) => (await send('POST /graphql', { query, variables })).json,
    data: async (query: string, variables = {}) => (await ok('POST /graphql', { query, variables })).data,
  };
}

/** A simulator with the empty repository `web`. After the test, all that it said is checked against the descriptions. */
export async function setUp(options: Partial<SimulatorOptions> = {}) {
  const directory = await mkdtemp(join(tmpdir(), 'simulator-'));
  const github = await startSimulator({ directory: join(directory, 'github'), keepBodies: true, ...options });
  cleanups.push(async () => {
    await github.close();
    await rm(directory, { recursive: true, force: true });
    assertConforms(github);
  });
  const as = (token?: string) => client(github.api, token);
  const maintainer = as(github.tokens.maintainer);
  const { clone_url } = await maintainer.ok('POST /orgs/acme/repos', { name: 'web' });
  const remote = (token: string, url: string = clone_url) => url.replace('//', `//x-access-token:${token}@`);

  async function checkout(name = 'work') {
    const cwd = join(directory, name);
    await mkdir(cwd);
    const env = {
      PATH: process.env.PATH,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_CONFIG_GLOBAL: devNull,
      GIT_TERMINAL_PROMPT: '0',
    };
    const identity = ['-c', 'user.name=Mona', '-c', 'user.email=mona@example.com'];
    const git = async (...args: string[]) =>
      (await execa('git', [...identity, ...args], { cwd, env, extendEnv: false })).stdout;
    const commit = async (path: string, content = `${path}\n`, message = `Write ${path}`) => {
      await mkdir(dirname(join(cwd, path)), { recursive: true });
      await writeFile(join(cwd, path), content);
      await git('add', '.');
      await git('commit', '-m', message);
      return git('rev-parse', 'HEAD');
    };
    await git('init', '--initial-branch=main');
    await git('remote', 'add', 'origin', remote(github.tokens.maintainer));
    return { git, commit };
  }

  return {
    github,
    as,
    asApp: async (pem = github.app.privateKey) => {
      const claims = new SignJWT({ iss: String(github.app.id) }).setIssuedAt().setExpirationTime('9m');
      return as(await claims.setProtectedHeader({ alg: 'RS256' }).sign(createPrivateKey(pem)));
    },
    remote,
    checkout,
    maintainer,
    outsider: as(github.tokens.outsider),
    bot: as(github.installationToken()),
    issue: (title: string, repository = 'web') => maintainer.ok(`POST /repos/acme/${repository}/issues`, { title }),
    sent: () => github.webhooks.journal.map(({ event, action }) => [event, action].filter(Boolean).join('.')),
    /** For a test that asks, on purpose, for what the closing check would report. */
    forgetLastRequest: () => github.requests.pop(),
  };
}

/** `main`, and the App's pull requests 1 (`a` onto `main`, two commits) and 2 (`b` onto `a`). */
export async function setUpStack(options: Partial<SimulatorOptions> = {}) {
  const stage = await setUp(options);
  const work = await stage.checkout();
  const main = await work.commit('README.md');
  await work.git('switch', '-c', 'a');
  await work.commit('a.txt', 'one\n');
  const a = await work.commit('a.txt', 'one\ntwo\n');
  await work.git('switch', '-c', 'b');
  const b = await work.commit('b.txt');
  await work.git('push', 'origin', 'main', 'a', 'b');
  await stage.bot.ok(`POST ${WEB}/pulls`, { title: 'A', head: 'a', base: 'main' });
  await stage.bot.ok(`POST ${WEB}/pulls`, { title: 'B', head: 'acme:b', base: 'a' });
  return {
    ...stage,
    ...work,
    tips: { main, a, b },
    pull: (number: number) => stage.bot.ok(`GET ${WEB}/pulls/${number}`),
  };
}
