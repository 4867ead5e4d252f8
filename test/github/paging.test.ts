import { expect, test } from '@jest/globals';
import { allFromBothEnds } from '../../src/github/graphql/paging.js';

const PAGE = 10;
const idsTo = (length: number) => Array.from({ length }, (_, at) => `card-${at}`);

/** Reads `ids`, which `meanwhile` may change before any request. A round is the requests that are under way together. */
async function readAll(ids: string[], { total = ids.length, meanwhile = (_request: number) => {} } = {}) {
  let [requests, rounds, underWay] = [0, 0, 0];
  const nodes = await allFromBothEnds(async (direction, after) => {
    meanwhile(++requests);
    if (underWay++ === 0) rounds++;
    const ordered = direction === 'ASC' ? [...ids] : ids.toReversed();
    await new Promise(setImmediate);
    underWay--;
    const start = after ? ordered.indexOf(after) + 1 : 0;
    const page = ordered.slice(start, start + PAGE);
    const pageInfo = { hasNextPage: start + PAGE < ordered.length, endCursor: page.at(-1) ?? null };
    return { totalCount: total, nodes: page.map((id) => ({ id })), pageInfo };
  });
  return { ids: nodes.map(({ id }) => id), requests, rounds };
}

test('a list of any length is read whole and in order, for at most one request more than its pages', async () => {
  for (let length = 0; length <= 75; length++) {
    const { ids, requests } = await readAll(idsTo(length));
    expect(ids).toEqual(idsTo(length));
    expect(requests).toBeLessThanOrEqual(Math.ceil(length / PAGE) + 1);
  }
});

test.each([
  [10, 1],
  [20, 2],
  [300, 17],
])('%i nodes take %i rounds', async (length, rounds) => {
  expect(await readAll(idsTo(length))).toMatchObject({ rounds });
});

test('a node that is seen from both ends, because it moved, does not end the read', async () => {
  const ids = idsTo(100);
  const meanwhile = (request: number) => void (request === 4 && ids.splice(25, 0, ids.pop()!));
  expect((await readAll(ids, { meanwhile })).ids.toSorted()).toEqual(idsTo(100).toSorted());
});

test.each([0, 45, 10_000])('a wrong count of %i loses nothing', async (total) => {
  expect((await readAll(idsTo(100), { total })).ids).toEqual(idsTo(100));
});

test('a page that is missing at the far end fails the read', async () => {
  const pageOf = (id: string) => ({
    totalCount: 4,
    nodes: [{ id }],
    pageInfo: { hasNextPage: id < 'aaaa', endCursor: id },
  });
  const reading = allFromBothEnds(async (direction, after = '') =>
    direction === 'ASC' ? pageOf(`${after}a`) : undefined,
  );
  await expect(reading).rejects.toThrow('broke off');
});
