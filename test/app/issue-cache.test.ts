import { beforeAll, expect, test } from '@jest/globals';
import { Boards } from '../../src/app/boards.js';
import { IssueCache } from '../../src/app/reconcile/issue-cache.js';
import type { Ref } from '../../src/core/refs.js';
import type { Inbox } from '../../src/store/inbox.js';
import { startAcme } from '../github/support/acme.js';

const { simulator, github, file, call, newApp } = await startAcme();
const untouched = { versions: async (refs: Ref[]) => new Map(refs.map((ref) => [ref, 'same'])) } as unknown as Inbox;
const epic = await file('Epic: many');
const children: Awaited<ReturnType<typeof file>>[] = [];
const all = () => [epic, ...children].map(({ ref }) => ref);

beforeAll(async () => {
  for (let index = 0; index < 24; index++)
    children.push(await file(`Child ${index}`, { parent: epic, blockedBy: index < 4 ? children.slice(-1) : [] }));
  await new IssueCache(github, untouched).issues(all());
});

test('of a large epic, only a doubted issue and its next of kin are read again, in one request', async () => {
  for (const { number } of children.slice(0, 4)) await call(`PATCH /issues/${number}`, { title: 'Changed' });
  const [blocker, doubted, blocked, further] = children.map(({ ref }) => ref);
  const reader = new IssueCache(github, untouched);
  const before = simulator.counts().counted;

  expect(reader.invalidate([doubted])).toBe(true);
  await reader.issues(all());
  const seen = await reader.issues(all());

  expect([blocker, doubted, blocked, further].map((ref) => seen.get(ref)?.issue.title)).toEqual([
    ...['Changed', 'Changed', 'Changed'],
    'Child 3',
  ]);
  expect(reader.invalidate([epic.ref, blocker, doubted, blocked])).toBe(false);
  expect(reader.invalidate([further])).toBe(true);
  expect(simulator.counts().counted - before).toBe(1);
});

test('an issue that was given from memory is still in doubt after its kin has been read', async () => {
  const [blocker, blocked] = children.map(({ ref }) => ref);
  const reader = new IssueCache(github, untouched);
  await reader.issues(all().filter((ref) => ref !== blocked));
  reader.invalidate([blocked]);
  await reader.issues([blocked]);

  expect(reader.invalidate([blocker])).toBe(true);
});

test("what one installation has read is never given to another's reader", async () => {
  const other = newApp().client(simulator.app.installationId);
  const stop = simulator.intercept(({ operation }) => (operation ? { status: 403 } : undefined));
  const remembered = await new IssueCache(github, untouched).issues(all());
  await expect(new IssueCache(other, untouched).issues(all()).finally(stop)).rejects.toThrow();
  expect(remembered.size).toBe(all().length);
});

test('nor is a board', async () => {
  const [boards, address] = [new Boards({}), { owner: 'acme', number: 1 }];
  await boards.read(github, address);
  const stop = simulator.intercept(({ operation }) => (operation ? { status: 403 } : undefined));
  await boards.read(github, address);
  await expect(boards.read(newApp().client(simulator.app.installationId), address).finally(stop)).rejects.toThrow();
});
