import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { z } from 'zod';
import { NeedsPerson, TryLater } from '../../src/core/errors.js';
import type { RateLimit } from '../../src/core/ports.js';
import { canWrite } from '../../src/github/access.js';
import type { GitHub } from '../../src/github/client.js';
import { allPages } from '../../src/github/graphql/paging.js';
import { locateIssue, readIssues } from '../../src/github/issues.js';
import { readPullRequests } from '../../src/github/pull-requests.js';
import { Unavailable, UnknownOutcome } from '../../src/github/transport/failures.js';
import { type Answer, startScriptedApi } from './support/scripted-api.js';

let api: Awaited<ReturnType<typeof startScriptedApi>>;
beforeEach(async () => {
  api = await startScriptedApi();
});
afterEach(() => api.close());

const web = { owner: 'acme', repo: 'web' };
const read = (github: GitHub) => github.rest.get('GET /repos/{owner}/{repo}', web, z.unknown());
const list = (github: GitHub) => github.rest.list('GET /repos/{owner}/{repo}/issues', web, z.array(z.number()));
const write = (github: GitHub) =>
  github.rest.write('POST /repos/{owner}/{repo}/issues/{issue_number}/comments', {
    ...web,
    issue_number: 1,
    body: 'Hi',
  });

function recordingLimiter(...waits: number[]) {
  const turns: { key: string; rules: readonly RateLimit[] }[] = [];
  const pauses: { key: string; ms: number }[] = [];
  return {
    turns,
    pauses,
    take: async (key: string, rules: readonly RateLimit[]) => {
      turns.push({ key, rules });
      return waits.shift() ?? 0;
    },
    pause: async (key: string, ms: number) => void pauses.push({ key, ms }),
  };
}

test('an Enterprise Server is asked at its own two paths, with the API version named', async () => {
  api.answer({}, { body: { data: { q0_node: null } } });
  const github = api.client({ path: '/api/v3/' });
  await read(github);
  await locateIssue(github, 'I_1');

  expect(api.calls()).toEqual(['GET /api/v3/repos/acme/web', 'POST /api/graphql']);
  expect(api.requests[0]!.headers).toMatchObject({
    'x-github-api-version': '2022-11-28',
    authorization: 'Bearer token',
  });
});

describe('when GitHub does not answer', () => {
  test('a read outlasts a 502, a dropped connection and a reply cut short', async () => {
    api.answer({ status: 502 }, 'hang up', 'cut short', { body: [1] });
    expect(await list(api.client())).toEqual([1]);
  });

  test('a list whose second page never comes is an error, not a shorter list', async () => {
    const firstPage = { headers: { link: `<${api.url}/page-2>; rel="next"` }, body: [1] };
    api.answer(firstPage, { body: '' }, { body: '<html>' }, { status: 500 }, { status: 503 });
    await expect(list(api.client())).rejects.toThrow(Unavailable);
  });

  test.each<Answer>([{ status: 409 }, { headers: { 'content-type': 'application/octet-stream' }, body: 'x' }])(
    'a list that meets %j is an error, not an empty list',
    async (answer) => {
      api.answer(answer, answer, answer, answer);
      await expect(list(api.client())).rejects.toThrow(Unavailable);
    },
  );

  test.each<Answer>([{ status: 502 }, 'hang up', 'cut short'])('a write that meets %j is sent once', async (answer) => {
    api.answer(answer);
    await expect(write(api.client())).rejects.toThrow(UnknownOutcome);
    expect(api.requests).toHaveLength(1);
  });
});

describe('when GitHub says no', () => {
  test.each([403, 404, 410, 422])("a %d on a write needs a person, and gives GitHub's reason", async (status) => {
    const errors = [{ message: 'Body is too long' }, { field: 'base', code: 'invalid' }];
    api.answer({ status, body: { message: 'Validation Failed', errors } });
    const error = await write(api.client()).catch((thrown) => thrown);

    expect(error).toBeInstanceOf(NeedsPerson);
    expect(error.message).toContain('Validation Failed: Body is too long: base is invalid');
  });

  test('a failed permission check is an error, not a no', async () => {
    api.answer({ status: 403 }, { status: 404 }, { status: 404 });
    await expect(canWrite(api.client(), 'acme/web', 'ada')).rejects.toThrow('403');
    await expect(canWrite(api.client(), 'acme/web', 'ada')).rejects.toThrow('404');
  });
});

describe('a partial GraphQL reply', () => {
  const partial = (type: string, ...path: (string | number)[]) => ({
    body: { data: { q0_repository: null, q1_repository: null }, errors: [{ type, path, message: 'No.' }] },
  });

  test('means "not there" when the very thing asked for is not found', async () => {
    api.answer(partial('NOT_FOUND', 'q1_repository', 'issue'));
    expect((await readIssues(api.client(), ['acme/web#1'])).issues.size).toBe(0);
  });

  test.each([
    ['something inside it is not found', partial('NOT_FOUND', 'q1_repository', 'issue', 'parent')],
    ['it is forbidden', partial('FORBIDDEN', 'q1_repository', 'issue')],
    ['nothing says what was not found', partial('NOT_FOUND')],
  ])('is an error when %s', async (_, answer) => {
    api.answer(answer);
    await expect(readIssues(api.client(), ['acme/web#1'])).rejects.toThrow('in full: No.');
  });

  test('is an error when the repository of a branch is not found', async () => {
    api.answer(partial('NOT_FOUND', 'q0_repository'));
    await expect(readPullRequests(api.client(), [{ repo: 'acme/web', branch: 'a' }])).rejects.toThrow('No.');
  });

  test('is asked for again when the failure may pass', async () => {
    const node = { __typename: 'Issue', number: 1, repository: { nameWithOwner: 'acme/web' } };
    const failed = { data: { q0_node: null }, errors: [{ message: 'Something went wrong', path: ['q0_node'] }] };
    api.answer({ body: failed }, { body: { data: { q0_node: node } } });
    expect(await locateIssue(api.client(), 'I_1')).toBe('acme/web#1');
  });

  test.each([
    ['is missing', null],
    ['promises more but gives no cursor', { nodes: [1], pageInfo: { hasNextPage: true, endCursor: null } }],
    ['never ends', { nodes: [1], pageInfo: { hasNextPage: true, endCursor: 'same' } }],
  ])('is an error when a list %s', async (_, page) => {
    await expect(allPages(async () => page)).rejects.toThrow('broke off');
  });
});

describe('rate limits', () => {
  const spent = () => ({
    'x-ratelimit-remaining': '0',
    'x-ratelimit-reset': `${Math.round(Date.now() / 1000) + 1800}`,
  });
  const secondary = 'You have exceeded a secondary rate limit.';

  test.each<[string, () => Answer, number]>([
    ['a 403 with nothing remaining', () => ({ status: 403, headers: spent() }), 30],
    ['a 429 with nothing remaining', () => ({ status: 429, headers: spent() }), 30],
    [
      'a retry-after, which outranks the reset',
      () => ({ status: 403, headers: { ...spent(), 'retry-after': '120' } }),
      2,
    ],
    ['a bare 429', () => ({ status: 429 }), 1],
    ['a 403 that only says so', () => ({ status: 403, body: { message: secondary } }), 1],
    ['a 200 that only says so', () => ({ body: { errors: [{ message: secondary }] } }), 1],
    ['a 200 with RATE_LIMITED', () => ({ headers: spent(), body: { errors: [{ type: 'RATE_LIMITED' }] } }), 30],
    ['a 200 with RATE_LIMIT', () => ({ headers: spent(), body: { errors: [{ type: 'RATE_LIMIT' }] } }), 30],
    ['a 422 for haste', () => ({ status: 422, body: { errors: [{ message: 'was submitted too quickly' }] } }), 1],
  ])('%s pauses the installation and is tried later', async (_, answer, minutes) => {
    const rateLimiter = recordingLimiter();
    const github = api.client({ rateLimiter });
    api.answer(answer());
    const error = await locateIssue(github, 'I_1').catch((thrown) => thrown);

    expect(error).toBeInstanceOf(TryLater);
    expect(Math.round(error.waitMs / 60_000)).toBe(minutes);
    expect(rateLimiter.pauses.map(({ key, ms }) => [key, Math.round(ms / 60_000)])).toEqual([['acme', minutes]]);
    await expect(write(github)).rejects.toThrow(TryLater);
    expect(api.requests).toHaveLength(1);
  });

  test('a short pause is waited out, and the write that it refused is sent again', async () => {
    api.answer({ status: 403, headers: { 'retry-after': '1' } }, { status: 201, body: { id: 7 } });
    expect(await write(api.client())).toEqual({ id: 7 });
  });

  test('requests that are waiting in line when a pause begins are not sent', async () => {
    api.answer(...Array(30).fill({ status: 429 }));
    const github = api.client();
    const errors = await Promise.all(Array.from({ length: 30 }, () => read(github).catch((thrown) => thrown)));

    expect(errors.map(({ waitMs }) => Math.round(waitMs / 60_000))).toEqual(Array(30).fill(1));
    expect(api.requests).toHaveLength(10);
  });

  test('the last request of the hour is not mistaken for a refusal', async () => {
    api.answer({ headers: spent(), body: { id: 7 } });
    expect(await read(api.client())).toEqual({ id: 7 });
  });

  test("the rate limiter's rules keep under GitHub's documented limits", async () => {
    const rateLimiter = recordingLimiter();
    api.answer({ status: 201 });
    await write(api.client({ rateLimiter }));
    const most = (key: string, spanMs: number) => {
      const { rules } = rateLimiter.turns.find((turn) => turn.key === key)!;
      return Math.min(...rules.map(({ limit, windowMs }) => limit * Math.ceil(spanMs / windowMs)));
    };

    expect(most('acme:writes', 60_000)).toBeLessThan(80);
    expect(most('acme:writes', 120_000)).toBeLessThanOrEqual(120);
    expect(most('acme:writes', 3_600_000)).toBeLessThan(500);
    expect(most('acme', 60_000) + 4 * most('acme:writes', 60_000)).toBeLessThan(900);
  });

  test('a request waits briefly for its turn, and is put off when the turn is far away', async () => {
    const rateLimiter = recordingLimiter(5, 0, 600_000);
    const github = api.client({ rateLimiter });
    api.answer({});
    await read(github);

    await expect(read(github)).rejects.toMatchObject({ name: 'TryLater', waitMs: 600_000 });
    expect(rateLimiter.turns.map(({ key }) => key)).toEqual(['acme', 'acme', 'acme']);
    expect(api.requests).toHaveLength(1);
  });

  test.each([[[15_100]], [[0, 15_100]], [[600, 0, 14_600]]])(
    'a write that would wait %j ms, over 15 seconds in all, is put off',
    async (waits) => {
      await expect(write(api.client({ rateLimiter: recordingLimiter(...waits) }))).rejects.toThrow(TryLater);
      expect(api.requests).toEqual([]);
    },
  );

  test('a write takes no slot while another worker has paused the installation', async () => {
    const slots: string[] = [];
    const take = async (key: string) => {
      if (key === 'acme') return 60_000;
      slots.push(key);
      return 0;
    };

    await expect(write(api.client({ rateLimiter: { take, pause: async () => {} } }))).rejects.toThrow(TryLater);
    expect(slots).toEqual([]);
  });
});

test('a wrapped list that has not changed is read from the cache, every time', async () => {
  api.answer({ headers: { etag: '"a"' }, body: { total_count: 1, items: [1] } }, { status: 304 }, { status: 304 });
  const github = api.client();

  expect([await list(github), await list(github), await list(github)]).toEqual([[1], [1], [1]]);
  expect(api.requests.map(({ headers }) => headers['if-none-match'])).toEqual([undefined, '"a"', '"a"']);
});

test('a full last page is read afresh, since its ETag would hide a new page after it', async () => {
  const full = { headers: { etag: '"a"' }, body: Array(100).fill(1) };
  api.answer(full, full);
  const github = api.client();
  await list(github);
  await list(github);

  expect(api.requests[1]!.headers['if-none-match']).toBeUndefined();
});
