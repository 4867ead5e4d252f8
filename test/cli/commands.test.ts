// The built command, run as a user or an acceptance script would.
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, symlink } from 'node:fs/promises';
import { connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import getPort from 'get-port';
import { Redis } from 'ioredis';
import which from 'which';
import { Person } from '../../src/playground/person.js';
import { eventually } from '../support/eventually.js';

const scratch = await mkdtemp(join(tmpdir(), 'armature-cli-'));
const hasRedis = !!(await which('redis-server', { nothrow: true })) || !!process.env.CI;
afterAll(() => rm(scratch, { recursive: true, force: true }));

function armature(words: string[], env: Record<string, string | undefined> = {}) {
  const NODE_OPTIONS = `--import=${new URL('../support/loopback-only.js', import.meta.url)}`;
  const options = {
    cwd: scratch,
    env: { PATH: process.env.PATH, HOME: scratch, NODE_OPTIONS, ...env },
    extendEnv: false,
    reject: false,
  };
  return execa(process.execPath, [resolve('dist/cli/main.js'), ...words], options);
}

/** A PATH for a machine that has Node, git and a shell's tools, but no Redis. */
async function pathWithoutRedis() {
  const bin = await mkdtemp(join(scratch, 'bin-'));
  const tools =
    'node git sh mktemp cp cat rm mv sed mkdir chmod sleep wc head tail tr grep env xargs cut paste touch sort ls dirname basename uname'.split(
      ' ',
    );
  await Promise.all(tools.map(async (tool) => symlink(await which(tool), join(bin, tool))));
  return bin;
}

test('the demo ends with stacked pull requests, a receipt and a repair, on a machine with no Redis or Docker', async () => {
  const { exitCode, stdout, stderr } = await armature(['demo', '--sandbox', 'process'], {
    PATH: await pathWithoutRedis(),
  });
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
  expect(stdout).toMatch(
    /simulated.*scripted.*acme\/cart: main.*└ 4\..*acme\/storefront: main.*└ 2\..*1 fix round.*squash-merges.*└ 3\..*git clone http/s,
  );
}, 180_000);

test('serve with half a configuration says what is missing', async () => {
  const { exitCode, stderr } = await armature(['serve'], { WEBHOOK_SECRET: 'hush' });
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/^The configuration needs mending:\n- APP_ID is not set/);
});

describe('with `playground --json --no-serve`', () => {
  let playground: ReturnType<typeof armature>;
  let details: any;

  beforeAll(async () => {
    playground = armature(['playground', '--json', '--no-serve', '--sandbox', 'process']);
    details = JSON.parse((await once(createInterface({ input: playground.stdout }), 'line'))[0]);
  });
  afterAll(async () => {
    playground.kill();
    const { exitCode, stdout } = await playground;
    expect([exitCode, stdout.split('\n').length, existsSync(details.env.PRIVATE_KEY_PATH)]).toEqual([0, 1, false]);
  });

  const health = async () => (await fetch(`http://127.0.0.1:${details.env.PORT}/healthz`)).status;
  async function serving(env: Record<string, string | undefined>, use: () => Promise<void>) {
    const service = armature(['serve'], { ...details.env, ...env });
    try {
      await eventually(async () => expect(await health()).toBe(200));
      await use();
    } finally {
      service.kill();
      await service;
    }
    return (await service).exitCode;
  }
  async function deliver(secret: string) {
    const body = JSON.stringify({
      action: 'closed',
      issue: { number: 1 },
      repository: { full_name: 'acme/none' },
      sender: { login: 'maintainer', type: 'User' },
    });
    const headers = {
      'x-github-event': 'issues',
      'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
    };
    return (await fetch(`http://127.0.0.1:${details.env.PORT}/api/github/webhooks`, { method: 'POST', headers, body }))
      .status;
  }

  test('its one line is all that a script needs to run the service and work an item', async () => {
    expect(Object.keys(details)).toEqual(['api', 'graphql', 'dashboard', 'org', 'project', 'tokens', 'env']);
    expect(details).toMatchObject({ org: 'acme', project: 1, env: { GITHUB_API_URL: details.api } });
    const maintainer = new Person(details, 'maintainer', details.tokens.maintainer, scratch);
    await maintainer.createRepository('scripted', { 'README.md': '' });
    const issue = await maintainer.fileIssue('scripted', 'Hello', '```sh implement\r\necho hello > hello.txt\r\n```');
    await maintainer.comment(issue, '/armature epic');
    const exitCode = await serving({}, () =>
      eventually(async () => expect((await maintainer.status(issue))?.state).toBe('review')),
    );
    expect(exitCode).toBe(0);
  });

  test('a bad signature gets 401, and while Redis is down a webhook gets 503', async () => {
    const url = new URL(details.env.REDIS_URL);
    const sockets: Socket[] = [];
    const relay = createServer((socket) => {
      const upstream = connect(Number(new URL(details.env.REDIS_URL).port), '127.0.0.1');
      sockets.push(
        socket.on('error', () => {}),
        upstream.on('error', () => {}),
      );
      socket.pipe(upstream).pipe(socket);
    });
    url.port = String(await getPort());
    await once(relay.listen(Number(url.port), '127.0.0.1'), 'listening');
    const cut = () => {
      relay.close();
      for (const socket of sockets) socket.destroy();
    };

    await serving({ REDIS_URL: url.href }, async () => {
      expect([await deliver('guess'), await deliver(details.env.WEBHOOK_SECRET)]).toEqual([401, 202]);
      cut();
      expect([await deliver(details.env.WEBHOOK_SECRET), await health()]).toEqual([503, 503]);
      relay.listen(Number(url.port), '127.0.0.1');
      await eventually(async () => expect(await deliver(details.env.WEBHOOK_SECRET)).toBe(202));
    }).finally(cut);
  });

  test.each([
    [
      'a Redis',
      async () => ({ REDIS_URL: undefined, PATH: await pathWithoutRedis() }),
      /Install Valkey or Redis.*REDIS_URL/,
    ],
    [
      'an answer from REDIS_URL',
      async () => ({ REDIS_URL: `redis://127.0.0.1:${await getPort()}` }),
      /Cannot use Redis.*REDIS_URL/,
    ],
    [
      'an engine',
      async () => ({ ARMATURE_SANDBOX: 'docker', DOCKER_HOST: `unix://${scratch}/none.sock` }),
      /No container engine/,
    ],
    ['the right App id', async () => ({ APP_ID: '999999' }), /Check the App's id/],
  ])('without %s, serve refuses to start and says what to do', async (_what, env, message) => {
    const { exitCode, stderr } = await armature(['serve'], { ...details.env, ...(await env()) });
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(message)]);
  });

  test('a second serve at the same address says so, and other roles still share the machine', async () => {
    await serving({}, async () => {
      const { exitCode, stderr } = await armature(['serve'], details.env);
      expect([exitCode, stderr]).toEqual([1, expect.stringContaining('already running')]);
      for (const role of ['all', 'web', 'worker']) {
        const PORT = String(await getPort());
        const other = armature(['serve', '--role', role], { ...details.env, PORT });
        await eventually(async () => expect((await fetch(`http://127.0.0.1:${PORT}/healthz`)).status).toBe(200));
        other.kill();
        await other;
      }
    });
  });

  const TOKEN = 'ghp_dummydummydummydummy0001';
  const RANDOM = '5f1c09e2ab7d4c36b8e0a1d97f3c2b64';
  test.each([
    ['serve', 'ARMATURE_BOARD', TOKEN, TOKEN],
    ['serve', 'PRIVATE_KEY_PATH', RANDOM, RANDOM],
    ['doctor', 'PRIVATE_KEY_PATH', RANDOM, RANDOM],
    ['next', 'GITHUB_TOKEN', `${TOKEN}\nlogin: me`, TOKEN],
    ['next', 'GITHUB_API_URL', 'http://me:dummypassword@127.0.0.1:1', 'dummypassword'],
  ])('%s does not print the secret in a wrong %s', async (command, name, value, secret) => {
    const { exitCode, stdout, stderr } = await armature([command], { ...details.env, [name]: value });
    expect(exitCode).toBe(1);
    expect(stdout + stderr).toContain('[secret]');
    expect(stdout + stderr).not.toContain(secret);
  });

  (hasRedis ? describe : describe.skip)('and without REDIS_URL (needs Redis)', () => {
    const own = { REDIS_URL: undefined, ARMATURE_DATA_DIR: join(scratch, 'data') };
    const ask = async (...command: [string, ...string[]]) => {
      const url = await readFile(join(own.ARMATURE_DATA_DIR, 'redis/url'), 'utf8');
      const redis = new Redis(url, { retryStrategy: () => null }).on('error', () => {});
      return redis.call(...command).finally(() => redis.disconnect());
    };
    const redisId = async () => Number(/process_id:(\d+)/.exec(String(await ask('INFO', 'server')))![1]);

    test('serve keeps a persistent Redis in its data directory', async () => {
      await serving(own, async () => void (await ask('SET', 'kept', 'yes')));
      await serving(own, async () => expect(await ask('GET', 'kept')).toBe('yes'));
    });

    test('a second serve says so and leaves that Redis alone, even on another port', async () => {
      await serving(own, async () => {
        const id = await redisId();
        const { exitCode, stderr } = await armature(['serve'], { ...details.env, ...own, PORT: `${await getPort()}` });
        expect([exitCode, stderr]).toEqual([1, expect.stringContaining('already running')]);
        expect([await redisId(), await health()]).toEqual([id, 200]);
      });
    });

    test('serve starts after it was killed, and starts its Redis again each time that dies', async () => {
      const killed = armature(['serve'], { ...details.env, ...own });
      await eventually(async () => expect(await health()).toBe(200));
      await ask('SET', 'survives', 'yes');
      killed.kill('SIGKILL');
      await killed;
      const exitCode = await serving(own, async () => {
        for (const signal of ['SIGKILL', 'SIGTERM']) {
          const id = await redisId();
          process.kill(id, signal);
          await eventually(async () => expect(await redisId()).not.toBe(id));
          await eventually(async () => expect([await ask('GET', 'survives'), await health()]).toEqual(['yes', 200]));
        }
      });
      expect(exitCode).toBe(0);
      await expect(ask('PING')).rejects.toThrow();
    });
  });
});
