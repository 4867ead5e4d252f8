// The dashboard of the built service, as its people, a stranger and another site's page meet it.
import { beforeAll, describe, expect, test } from '@jest/globals';
import getPort from 'get-port';
import type { Ref } from '../../src/core/refs.js';
import { Spend } from '../../src/store/spend.js';
import { describeWithBrowser } from '../support/browser.js';
import { eventually } from '../support/eventually.js';
import { type Issue, type Repo, script, useStage, writes } from '../support/stage.js';
import { Visitor } from '../support/visitor.js';

const MARKUP = `<img src=x onerror="document.title='broken'"><script>document.title='broken'</script>`;
const TABS = ['', '/thread', '/transcript', '/diff'];

const stage = useStage();
const origin = () => stage.ground.env.ARMATURE_PUBLIC_URL;
const asOperator = () => ({ authorization: `Bearer ${stage.ground.env.ARMATURE_OPERATOR_TOKEN}` });
const pathOf = ({ ref }: Issue) => `/items/${ref.replace('#', '/')}`;
const commentsOn = async ({ at }: Issue) =>
  (await stage.maintainer.api.paginate('GET /repos/{owner}/{repo}/issues/{issue_number}/comments', { ...at })).map(
    ({ user, body }) => `${user?.login}: ${body}`,
  );

async function signIn(login: string) {
  const visitor = new Visitor(origin());
  expect((await visitor.get(`/auth/github?login=${login}`)).status).toBe(200);
  return visitor;
}

let shop: Repo;
let vault: Repo;
let epic: Issue;
let marked: Issue;
let secret: Issue;
let patchPath: string;
let maintainer: Visitor;
let wes: Visitor;

beforeAll(async () => {
  [shop, vault] = [await stage.repository({}, {}, true), await stage.repository({}, {}, true)];
  stage.github.addUser('wes', { [shop.name]: 'write', [vault.name]: 'read' });
  epic = await shop.issue('Epic: two repositories', 'Both.');
  const saying = `cat <<'END' | tee page.html\n${MARKUP}\n[link](javascript:alert(1)) ![](http://127.0.0.1:1/x.png)\nEND`;
  marked = await shop.issue(MARKUP, script({ implement: `${saying}\nexit 1` }), { parent: epic });
  secret = await vault.issue('Rotate the vault keys', writes('keys'), { parent: epic });
  await epic.say('/armature epic');
  await Promise.all([marked.reaches('stopped'), secret.reaches('review')]);
  [maintainer, wes] = [await signIn('maintainer'), await signIn('wes')];
  await stage.quiet();
  patchPath = /href="(\/files\/.*?)"/.exec((await maintainer.get(`${pathOf(secret)}/diff`)).text)![1];
});

describe('sign-in', () => {
  const pages = () => [
    '/',
    '/lanes/review',
    '/spend',
    '/health',
    ...TABS.map((tab) => pathOf(secret) + tab),
    patchPath,
  ];

  test('no page, update, file or metric is served without it, although the request comes from loopback', async () => {
    const stranger = new Visitor(origin());
    const forger = new Visitor(origin());
    forger.cookies.set('armature-session', 'made-up');
    for (const path of [...pages(), '/metrics']) {
      const { status, headers } = await stranger.get(path, asOperator());
      const refused = await Promise.all([
        stranger.get(path),
        stranger.get(path, { accept: 'application/json' }),
        stranger.get(path, { 'if-none-match': headers.get('etag') ?? '' }),
        stranger.get(path, { authorization: 'Bearer wrong' }),
        forger.get(path),
      ]);
      expect([path, status, ...refused.map((each) => each.status)]).toEqual([path, 200, 401, 401, 401, 401, 401]);
      expect(refused.map(({ text }) => text).join()).not.toMatch(/Rotate|armature_items/);
    }
    expect((await stranger.get('/start')).status).toBe(401);
    expect((await stranger.post(`${pathOf(secret)}/stop`)).status).toBe(401);
  });

  test('it leads back to the page that was asked for, and never to another site', async () => {
    const { text } = await new Visitor(origin()).get(pathOf(secret));
    const link = /href="([^"]*auth\/github[^"]*)"/.exec(text)![1];
    expect((await new Visitor(origin()).get(link)).url).toBe(origin() + pathOf(secret));
    for (const next of ['http://127.0.0.1:1/', '//127.0.0.1:1/', '@127.0.0.1:1']) {
      const { url } = await new Visitor(origin()).get(`/auth/github?${new URLSearchParams({ next })}`);
      expect(new URL(url).origin).toBe(origin());
    }
  });

  test('one that began in another browser is refused, and so is an outsider', async () => {
    const begun = await fetch(`${origin()}/auth/github`, { redirect: 'manual' });
    expect(await new Visitor(origin()).get(begun.headers.get('location')!)).toMatchObject({
      status: 403,
      text: expect.stringContaining('did not start in this browser'),
    });
    expect(await new Visitor(origin()).get('/auth/github?login=outsider')).toMatchObject({
      status: 403,
      text: expect.stringContaining('outsider has no access to anything'),
    });
  });

  test('signing out ends the session itself, and not only its cookie', async () => {
    const visitor = await signIn('maintainer');
    const cookie = visitor.cookies.get('armature-session')!;
    await visitor.post('/auth/sign-out');
    visitor.cookies.set('armature-session', cookie);
    expect((await visitor.get('/')).status).toBe(401);
  });

  test("metrics are the operator's alone, and count what is there", async () => {
    expect((await maintainer.get('/metrics')).status).toBe(401);
    const { text } = await new Visitor(origin()).get('/metrics', asOperator());
    expect(text).toContain('armature_items{lane="stopped"} 1');
    expect(text).toMatch(/allowance_remaining\{installation="\d+",resource="core"\} \d+/);
    expect(text).toContain('armature_daily_budget_dollars 300');
    expect(text).toMatch(/request_duration_seconds_count\{route="\/api\/github\/webhooks",status="202"\} [1-9]/);
  });
});

describe('a person who can only read one of two repositories', () => {
  test('sees none of its items, threads, transcripts, diffs or files', async () => {
    for (const path of [...TABS.map((tab) => pathOf(secret) + tab), patchPath]) {
      expect([path, (await wes.get(path)).status, (await maintainer.get(path)).status]).toEqual([path, 404, 200]);
    }
    expect((await wes.get(pathOf(marked).toUpperCase().replace('ITEMS', 'items'))).status).toBe(200);
  });

  test('finds it in no list, and in no part of an epic that spans both', async () => {
    const paths = ['/', '/lanes/review', '/spend', '/start', ...TABS.map((tab) => pathOf(epic) + tab)];
    const read = async (visitor: Visitor) => {
      const asJson = ['review', 'working', 'waiting'].map((lane) =>
        visitor.get(`/lanes/${lane}`, { accept: 'application/json' }),
      );
      return (await Promise.all([...paths.map((path) => visitor.get(path)), ...asJson])).map(({ text }) => text).join();
    };
    expect(await read(maintainer)).toContain('Rotate the vault keys');
    expect(await read(wes)).not.toMatch(new RegExp(`Rotate|${vault.name}`));
    expect(await read(wes)).toContain('leaves out 1 issue');
  });

  test('cannot press its buttons', async () => {
    expect((await wes.post(`${pathOf(secret)}/stop`)).status).toBe(404);
    expect((await wes.post('/start', { repo: `acme/${vault.name}`, title: 'Mine', body: '' })).status).toBe(404);
    expect((await commentsOn(secret)).join()).not.toContain('wes:');
  });
});

describe('a button', () => {
  test.each([
    ['another site', { origin: 'https://example.com' }],
    ['another port of this host', { origin: 'http://127.0.0.1:1' }],
    ['a sandboxed frame', { origin: 'null' }],
    ['nowhere', {}],
  ])('pressed from %s does nothing, even with the cookie', async (_where, headers) => {
    const before = await commentsOn(marked);
    for (const path of [`${pathOf(marked)}/retry`, `${pathOf(marked)}/stop`, '/start', '/auth/sign-out']) {
      expect((await maintainer.post(path, {}, headers)).status).toBe(403);
    }
    expect((await maintainer.get(`${pathOf(marked)}/retry`)).status).toBe(400);
    expect(await commentsOn(marked)).toEqual(before);
  });

  test("cannot be pressed with the operator's token, or in a frame", async () => {
    const headers = { origin: origin(), ...asOperator() };
    expect((await new Visitor(origin()).post(`${pathOf(marked)}/retry`, {}, headers)).status).toBe(403);
    const policy = (await maintainer.get(pathOf(marked))).headers.get('content-security-policy');
    expect(policy).toMatch(/default-src 'none';script-src 'self';.*frame-ancestors 'none'/);
  });
});

test("what a run spends shows at once, on its item and against the day's budget", async () => {
  const account = { ref: secret.ref as Ref, capUsd: 20, spentUsd: 0 };
  await stage.withRedis(async (redis) =>
    (await new Spend(redis).meterFor({ item: account }, 300).reserve(5))!.settle(1.25),
  );
  expect((await maintainer.get(pathOf(secret))).text).toContain('$1.25 <small>of $20.00');
  expect((await maintainer.get('/spend')).text).toMatch(/Today<\/span><b>\$1\.25.*Rotate the vault keys/s);
  expect((await wes.get('/spend')).text).not.toContain('Rotate');
});

test('a page that has not changed is not sent again', async () => {
  const { headers } = await maintainer.get(`${pathOf(secret)}/diff`);
  expect((await maintainer.get(`${pathOf(secret)}/diff`, { 'if-none-match': headers.get('etag')! })).status).toBe(304);
});

describeWithBrowser('in a browser', (newPage) => {
  test('markup in a title, a transcript, a thread or a diff stays text', async () => {
    const page = await newPage();
    await page.goto(stage.ground.dashboard);
    for (const path of ['/', pathOf(epic), ...TABS.map((tab) => pathOf(marked) + tab)]) {
      await page.goto(origin() + path);
      expect(await page.locator('main').textContent()).toContain(MARKUP);
      expect(await page.locator('main :is(img, script, [href^="javascript"])').count()).toBe(0);
    }
    await page.goto(`${origin()}${pathOf(marked)}/transcript`);
    expect(await page.getByRole('log').textContent()).toContain(MARKUP);
    expect(await page.title()).toBe(`${MARKUP} · Armature`);
  });

  test('an epic updates as it is worked, and its child is stopped and retried with the buttons', async () => {
    const [first, second] = [stage.probe(), stage.probe()];
    const group = await shop.issue('Epic: live', 'Two steps.');
    const lower = await shop.issue('Lower', script({ implement: `${first.hold}\necho a > a.txt` }), { parent: group });
    const implement = `echo 'Halfway there'\n${second.hold}\necho b > b.txt`;
    const upper = await shop.issue('Upper', script({ implement }), { parent: group, blockedBy: [lower] });
    const page = await newPage();
    const node = (title: string, state: string) => page.locator('.node', { hasText: title }).getByText(state);
    await page.goto(`${stage.ground.dashboard}&next=${pathOf(group)}`);
    let loads = 0;
    page.on('load', () => loads++);

    await group.say('/armature epic');
    await node('Lower', 'Working').waitFor();
    await node('Upper', 'Waiting').waitFor();
    first.release();
    await node('Upper', 'Working').waitFor();
    await page.locator('.order li', { hasText: 'Lower' }).waitFor();
    expect([loads, await page.locator('.edge.stacked').count()]).toEqual([0, 1]);

    for (const key of ['j', 'j', 'Enter']) await page.keyboard.press(key);
    await page.getByRole('log').getByText('Halfway there').waitFor();
    await page.getByRole('button', { name: 'Stop' }).click();
    await upper.reaches('stopped');
    expect(await upper.pulls()).toEqual([]);

    second.release();
    await page.getByLabel('Guidance').fill('Carry  on, please');
    await page.getByRole('button', { name: 'Retry' }).click();
    await page.getByRole('heading', { name: 'Receipt' }).waitFor();
    await upper.reaches('review');
    expect((await commentsOn(upper)).filter((comment) => comment.startsWith('maintainer'))).toEqual([
      'maintainer: /armature stop',
      'maintainer: /armature retry Carry on, please',
    ]);
  }, 120_000);
});

test('as web and worker, a draining worker finishes its run, and only the worker needs an engine', async () => {
  await stage.service.stop();
  const PORT = String(await getPort());
  const noEngine = { ARMATURE_SANDBOX: 'docker', DOCKER_HOST: `unix://${stage.ground.directory}/none.sock` };
  await stage.ground.startService(2, { ...noEngine, LOG_LEVEL: 'error' }, 'web');
  const worker = await stage.ground.startService(
    2,
    { PORT, ARMATURE_DRAIN_SECONDS: '60', LOG_LEVEL: 'error' },
    'worker',
  );
  const statusOf = async (path: string) =>
    (await fetch(`http://127.0.0.1:${PORT}${path}`, { headers: asOperator() })).status;
  expect(await Promise.all(['/', '/metrics', '/readyz'].map(statusOf))).toEqual([404, 200, 200]);

  const probe = stage.probe();
  const issue = await shop.issue('Slow', script({ implement: `${probe.hold}\necho slow > slow.txt` }));
  await issue.say('/armature work');
  await probe.reached();
  const stopped = worker.stop();
  await eventually(async () => expect([await statusOf('/readyz'), await statusOf('/healthz')]).toEqual([503, 200]));
  probe.release();
  expect(await stopped).toBe(0);
  expect((await maintainer.get(`${pathOf(issue)}/diff`)).text).toContain('+slow');
  await eventually(async () => expect((await maintainer.get('/')).text).toContain('No worker is running'));
});
