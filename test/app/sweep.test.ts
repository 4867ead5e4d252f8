// Sweeps by themselves, with a real Redis and the simulated GitHub: what they cost, and what they point at.
import { afterAll, afterEach, expect, test } from '@jest/globals';
import { readConfig } from '../../src/app/config/config.js';
import type { Context } from '../../src/app/context.js';
import { openGitHub } from '../../src/app/github.js';
import { SILENT as log } from '../../src/app/operations/connection.js';
import { sweep } from '../../src/app/sweep.js';
import { BLANK_RECORD, type IssueRecord } from '../../src/core/record/record.js';
import type { Ref } from '../../src/core/refs.js';
import { DEFAULT_CEILING } from '../../src/core/settings/parse.js';
import { ensureCard, moveCard, readBoard } from '../../src/github/boards.js';
import { readIssues } from '../../src/github/issues.js';
import { startPlayground } from '../../src/playground/playground.js';
import { withLease } from '../../src/store/lease.js';
import { Records } from '../../src/store/records.js';
import { connectRedis, WORKER_REDIS } from '../../src/store/redis.js';
import { noteWebhook } from '../../src/store/sweep-schedule.js';
import { Watermarks } from '../../src/store/watermarks.js';

const ground = await startPlayground({ sandbox: 'process' });
const { github } = ground;
github.webhooks.drop();
const maintainer = ground.person('maintainer', github.tokens.maintainer);
const redis = await connectRedis(ground.env.REDIS_URL, WORKER_REDIS, log);
const open = (env = {}) => openGitHub(readConfig({ ...ground.env, ARMATURE_SWEEP_SECONDS: '', ...env }), redis, log);
const side = await open();
const records = new Records(redis);

// Both Armature and the simulator read this clock.
const realNow = Date.now;
let skipped = 0;
Date.now = () => realNow() + skipped;

afterEach(() => side.sweepSchedule.distrustWebhooks());
afterAll(async () => {
  Date.now = realNow;
  redis.disconnect();
  await ground.close();
});

/** One tick of the timer. Unless it is `early`, a sweep is due. */
async function tick({ early = false, on = side, dryRun = false } = {}) {
  if (!early) await redis.del('armature:v1:pace:resting');
  const nudged = new Set<string>();
  const queues = {
    enqueue: async (keys) => keys.map(({ repo, issue }) => nudged.add(issue ? `${repo}#${issue}` : repo)),
  };
  const before = github.counts();
  const parts = {
    ...on,
    redis,
    log,
    records,
    queues,
    watermarks: new Watermarks(redis),
    policy: { ceiling: DEFAULT_CEILING, dryRun },
  };
  await sweep(parts as unknown as Context);
  const { counted, requests } = github.counts();
  // Repositories and boards are swept side by side, so the order means nothing.
  return { nudged: [...nudged].sort(), counted: counted - before.counted, requests: requests - before.requests };
}

async function settle() {
  skipped += 2 * 60_000;
  for (let ticks = 0; ticks < 4; ticks++) await tick();
}

async function track(ref: string, record: Partial<IssueRecord>) {
  await withLease(redis, 'test', new AbortController().signal, (lease) =>
    records.save(lease, ref as Ref, { record: { ...BLANK_RECORD, ...record }, commentId: 1 }),
  );
}

await maintainer.createRepository('web', { 'README.md': 'Web' });
await Promise.all(Array.from({ length: 4 }, (_, index) => github.addRepository(`quiet-${index}`)));
const [waiting, reviewed, blocker] = [
  await maintainer.fileIssue('web', 'Waiting', ''),
  await maintainer.fileIssue('web', 'In review', ''),
  await maintainer.fileIssue('web', 'Blocker', ''),
];
const head = (await maintainer.api.request('GET /repos/acme/web/branches/main')).data.commit.sha;
await track(waiting.ref, { state: 'waiting' });
await track(reviewed.ref, { state: 'review', place: { base: head, head } });
const oldCards = (length: number) =>
  Array.from({ length }, () => ({ title: 'Old', repository: 'quiet-0', status: 'Todo' }));
github.seedCards([
  ...oldCards(10),
  { title: 'Left in the trigger column', repository: 'quiet-0', status: 'Agent Ready' },
]);

test('an idle sweep of five repositories and work that rests costs one request, and wakes nothing', async () => {
  await settle();

  expect(await tick()).toMatchObject({ counted: 1, nudged: [] });
});

test('an idle hour costs as much with 10,000 cards as with ten, from a cold start (field case 10)', async () => {
  async function hour() {
    const on = await open();
    await on.sweepSchedule.restart();
    await noteWebhook(redis);
    const ticks = [];
    for (; ticks.length < 12; skipped += 5 * 60_000) ticks.push(await tick({ on }));
    return { counted: ticks.reduce((sum, { counted }) => sum + counted, 0), ticks };
  }
  const small = await hour();
  // They are from yesterday, and so no news.
  github.clock.advance(-86_400_000);
  github.seedCards(oldCards(9990));
  github.clock.advance(86_400_000);

  expect(await hour()).toEqual(small);
  expect(small.counted).toBeLessThanOrEqual(48);
});

test('a comment, a check and a link are each noticed', async () => {
  await settle();
  await maintainer.comment(waiting, 'Any words may answer a question.');
  expect((await tick()).nudged).toEqual([waiting.ref]);
  await settle();

  await github.addCheckRun('web', head, { name: 'ci', conclusion: 'failure' });
  expect((await tick()).nudged).toEqual([reviewed.ref]);
  await tick();

  await maintainer.api.request('POST /repos/acme/web/issues/1/dependencies/blocked_by', { issue_id: blocker.id });
  expect((await tick()).nudged).toEqual([waiting.ref]);
});

test('what a dry run has seen is still news to the service that starts after it', async () => {
  await tick({ dryRun: true });
  await maintainer.comment(reviewed, '/armature fix');
  skipped += 2 * 60_000;
  expect((await tick({ dryRun: true })).nudged).toContain(reviewed.ref);

  await track(reviewed.ref, { state: 'done' });
  await side.sweepSchedule.restart();
  expect((await tick({ early: true })).nudged).toContain(reviewed.ref);
});

test('sweeps slow down once a webhook arrives, and speed up again when a change goes unannounced', async () => {
  const restMs = () => redis.pttl('armature:v1:pace:resting');
  await tick();
  expect(await restMs()).toBeLessThan(side.sweepMs);

  await noteWebhook(redis);
  await tick();
  expect(await restMs()).toBeGreaterThan(4 * 60_000);
  expect((await tick({ early: true })).requests).toBe(0);

  skipped += 2 * 60_000;
  await maintainer.comment(blocker, 'No webhook tells of this.');
  skipped += 2 * 60_000;
  expect((await tick()).nudged).toContain(blocker.ref);
  expect(await restMs()).toBeLessThan(side.sweepMs);
});

test("a person's board is polled although webhooks arrive, with a token that does nothing else, and Armature knows its own moves there", async () => {
  const number = github.addProject({ title: 'Mine', owner: 'maintainer' });
  const env = {
    ARMATURE_BOARD: `github:maintainer/${number}`,
    ARMATURE_BOARD_TOKEN: github.classicToken('maintainer'),
  };
  const on = await open(env);
  const client = on.app.client(github.app.installationId);
  await noteWebhook(redis);
  const seen = new Set<string | undefined>();
  github.intercept(({ actor, operation }) => void (actor === 'maintainer' && seen.add(operation)));
  await tick({ on });

  const board = (await readBoard(client, { owner: 'maintainer', number }))!;
  const card = await ensureCard(client, board, blocker.nodeId);
  await moveCard(client.forBoards, board, card, 'Agent Ready');
  expect((await tick({ on, early: true })).nudged).toEqual([blocker.ref]);

  await moveCard(client, board, { ...card, status: 'Agent Ready' }, 'In Progress');
  const [issue] = (await readIssues(client, [blocker.ref as Ref])).issues.values();
  expect(issue!.cards).toMatchObject([{ status: 'In Progress' }]);
  expect(issue!.timeline.filter(({ kind }) => kind === 'moved').map(({ by }) => by)).toEqual([
    { login: 'maintainer', kind: 'person' },
    { login: 'armature', kind: 'armature' },
  ]);
  expect([...seen].sort().join(' ')).toBe('AddCard Board Card Cards IssueOnBoards LinkedBoards SetStatus');
});
