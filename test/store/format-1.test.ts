// format-1.json is what the first release left in Redis when it was killed in the playground, by key and type. Its
// stores added what a scripted agent gives no cause for, such as spend. Never write the file again: people have this
// data, and a new format adds a file of its own.
//
// In acme/shop, #1 is an epic with #2 in review, #3 is in the middle of a fix, #4 is blocked, #5 waits for the day's
// budget, #6 has just been labelled, and #7 waits for acme/kit#1.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { Allowances } from '../../src/store/allowances.js';
import { ChangeDetector } from '../../src/store/change-detector.js';
import { Inbox } from '../../src/store/inbox.js';
import { Overview } from '../../src/store/overview.js';
import { StoredMoves } from '../../src/store/own-moves.js';
import { Queues } from '../../src/store/queues.js';
import { RedisRateLimiter } from '../../src/store/rate-limiter.js';
import { Records } from '../../src/store/records.js';
import { Runs } from '../../src/store/runs.js';
import { Sessions } from '../../src/store/sessions.js';
import { SweepSchedule } from '../../src/store/sweep-schedule.js';
import { Watermarks } from '../../src/store/watermarks.js';
import { as, log, useRuntime } from '../app/work/runtime.js';
import { git } from '../git/repository.js';
import { eventually } from '../support/eventually.js';
import { restoreRedis } from '../support/saved-redis.js';

const fixture = JSON.parse(readFileSync(new URL('format-1.json', import.meta.url), 'utf8'));
const SAVED_AT = Date.parse(fixture.savedAt);
const [INTERRUPTED, WAITING] = ['run-cce5dd37ce2b', 'run-4514be8c274e'];

const stored = (key: string) => fixture.keys[`armature:v1:${key}`];
const item = (number: number) => `acme/shop#${number}` as const;

/** It runs on from there. */
function setClock(time: number) {
  const started = performance.now();
  jest.spyOn(Date, 'now').mockImplementation(() => time + Math.round(performance.now() - started));
}

const runtime = useRuntime();
let shop: ReturnType<typeof runtime>;
let redis: typeof shop.redis;

beforeEach(async () => {
  shop = runtime('');
  redis = shop.redis;
  await restoreRedis(redis, fixture.keys);
  setClock(SAVED_AT);
});
afterEach(() => jest.restoreAllMocks());

/** Carries a stored run on, with a directory for the GitHub that it knew. */
async function resume(runId: string) {
  const assignment = (await new Runs(redis).assignment(runId))!;
  const { cloneUrl } = shop.repository;
  writeFileSync(join(cloneUrl, 'main.bundle'), fixture.main, 'base64');
  git(cloneUrl, ['fetch', '--update-head-ok', 'main.bundle', '+main:main']);
  return as('ready', await shop.run({ ...assignment, repository: { ...assignment.repository, cloneUrl } }));
}

test('a run that was killed in mid-step resumes after its last finished step, with its commit and conversation', async () => {
  const pages = stored('thread:acme/shop#3:1:pages').list.map(({ json }) => json);
  const { change, receipt } = await resume(INTERRUPTED);

  expect(shop.steps()).toEqual(['fix', 're-review']);
  expect(Buffer.from(shop.calls[0]!.session!).toString('hex')).toBe('1f8b00ff010203');
  for (const { markdown } of pages) expect(shop.calls[0]!.prompt).toContain(markdown.trim());
  expect(await shop.git(change.head, 'rev-parse', `${change.head}^`)).toBe('98fa5b3dbdd801774be8e32fd51d2a7f251ed036');
  expect(await shop.git(change.head, 'show', `${change.head}:goodbye.txt`)).toBe('goodbye\nfriend');
  expect(receipt).toMatchObject({ title: 'feat: say goodbye', rounds: 1, partial: false });
});

test('a run that was waiting goes on', async () => {
  expect((await resume(WAITING)).patch.preview).toContain('+prices');
  expect(shop.steps()).toEqual(['implement', 'review']);
});

test('every job is taken: those that were waiting, delayed, or held by the dead worker', async () => {
  setClock(SAVED_AT + 3_600_000);
  const queues = new Queues(redis, log);
  const taken: object[] = [];
  const take = async (job: object) => void taken.push(job);
  const consumers = [queues.consumeControl(1, take), queues.consumeWork(1, take)];
  const jobs = [
    { kind: 'reconcile', repo: 'acme/shop' },
    { kind: 'wake', repo: 'acme/kit' },
    { kind: 'locate', installationId: 1, issueId: 'I_issue' },
    { item: item(3), runId: INTERRUPTED },
    { item: item(5), runId: WAITING },
  ];
  await eventually(() => expect(taken).toEqual(expect.arrayContaining(jobs))).finally(() =>
    Promise.all([...consumers, queues].map((each) => each.close())),
  );
});

test('records and their indexes open whole', async () => {
  const records = new Records(redis);
  for (const ref of [1, 2, 3, 4, 5, 7].map(item)) {
    expect(await records.read(ref)).toMatchObject(stored(`record:${ref}`).string.json);
  }
  expect((await records.underWay('acme/shop')).sort()).toEqual([1, 2, 3, 5, 7].map(item));
  expect(await records.takeFinishWatchers('acme/kit#1')).toEqual([item(7)]);
});

test('runs, threads and files open whole', async () => {
  const runs = new Runs(redis);
  const { threads } = shop.deps;
  for (const runId of [INTERRUPTED, WAITING]) {
    expect(await runs.assignment(runId)).toMatchObject(stored(`assignment:${runId}`).string.json);
  }
  for (const ref of [1, 2, 3, 4, 5].map(item)) {
    const status = stored(`status:${ref}`).string.json;
    const { entries: pages, outcomes } = await threads.history(ref, 1);
    expect(await runs.status(ref)).toMatchObject(status);
    expect(pages).toMatchObject(stored(`thread:${ref}:1:pages`).list.map(({ json }) => json));
    expect(outcomes.at(-1)).toEqual(status.outcome);
  }
  expect(await threads.transcript(item(4), 1)).toEqual(['[implement] No provider is named.']);

  const thread = threads.open(item(3), 1, INTERRUPTED, { key: '', token: '', signal: new AbortController().signal });
  expect(await thread.crashes('fix')).toMatchObject({ count: 1 });
  expect(await thread.workstream('acme/shop', 'goodbyes')).toEqual(await thread.entries());

  const path = stored('status:acme/shop#4').string.json.outcome.keptWork;
  const file = await shop.deps.files.read(path);
  expect({ ...file, content: String(file?.content) }).toMatchObject(stored(`file:${path}`).hash);
});

test("spend keeps its counts, and the dead worker's reservation", async () => {
  const { spend } = shop.deps;
  // Of #3's, $0.50 was settled and $2 was held.
  expect([...(await spend.spent([1, 2, 3].map(item))).values()]).toEqual([1.25, 1.25, 2.5]);
  expect((await spend.byDay()).at(-1)).toEqual({ day: '2027-01-02', usd: 3.75 });

  const meter = spend.meterFor({ item: { ref: item(3), capUsd: 3, spentUsd: 0 } }, 100);
  expect(await meter.reserve(0.51)).toBeUndefined();
  expect(await meter.reserve(0.5)).toBeDefined();
});

test('what events and sweeps had noted opens whole', async () => {
  const [inbox, bookmarks] = [new Inbox(redis), new Watermarks(redis)];
  expect((await inbox.read('acme/shop')).map(({ key }) => key.issue)).toEqual([4, 6]);
  expect((await inbox.versions([item(4)])).get(item(4))).toContain(stored('version:acme/shop:4').string);
  for (const name of ['added', 'swept', 'rehearsed'] as const) {
    expect(await bookmarks.read(name, 'acme/kit')).toBe(stored(`bookmarks:${name}`).hash['acme/kit']);
  }
  expect(await new ChangeDetector(redis, '', 1000).repository('acme/shop')).toMatchObject(
    stored('repository:acme/shop').string.json,
  );
  expect(await new SweepSchedule(redis, false).read()).toMatchObject({
    startedAt: 1798886086671,
    heardAt: 1798886112319,
  });
  expect(await new StoredMoves(redis).of('PVTI_card')).toEqual([{ to: 'In Progress', at: 1798886112399 }]);
});

test('turns that were taken, and a pause, still count', async () => {
  const pacer = new RedisRateLimiter(redis, () => SAVED_AT);
  const turns = Object.keys(stored('turns:installation-202:writes').zset).length;
  expect(await pacer.take('installation-202:writes', [{ limit: turns, windowMs: 3_600_000 }])).toBeGreaterThan(0);
  expect(await pacer.take('reads', [])).toBe(1798886183410 - SAVED_AT);
});

test("the dashboard's lanes, allowances and sign-ins open whole", async () => {
  const overview = new Overview(redis);
  expect(await overview.repositories()).toEqual(['acme/shop']);
  for (const [lane, numbers] of Object.entries({ working: [3], waiting: [5, 7], review: [2, 1], stopped: [4] })) {
    expect(await overview.list(['acme/shop'], lane as any, 0, 10)).toMatchObject({
      total: numbers.length,
      items: numbers.map((number) => stored(`overview:item:${item(number)}`).string.json),
    });
  }
  const { hash } = stored('allowances');
  expect(await new Allowances(redis).current()).toMatchObject([hash['202 core'].json, hash['202 graphql'].json]);
  expect(await new Sessions(redis).read(fixture.cookie)).toMatchObject({ login: 'maintainer', token: 'not-a-token' });
});
