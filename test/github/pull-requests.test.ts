import { describe, expect, test } from '@jest/globals';
import { LostRace } from '../../src/core/errors.js';
import { numberOf } from '../../src/core/refs.js';
import {
  ensurePullRequest,
  readPullRequests,
  requestReview,
  retarget,
  setDraft,
  updatePullRequest,
} from '../../src/github/pull-requests.js';
import { ensureThreadReply, readReviewThreads } from '../../src/github/reviews.js';
import { ARMATURE, BOT, MAINTAINER, startAcme } from './support/acme.js';

const { simulator, github, repo, call, push, during } = await startAcme();
const PULLS = '/repos/{owner}/{repo}/pulls';

const open = (branch: string, more = {}) =>
  ensurePullRequest(github, { repo, branch, base: 'main', title: 'feat: a cart', body: 'Why', draft: false, ...more });
const read = (...branches: string[]) =>
  readPullRequests(
    github,
    branches.map((branch) => ({ repo, branch })),
  );
async function pushAndOpen(branch: string, base = 'main') {
  const head = await push(branch, base);
  const opened = await open(branch, { base });
  return { ...opened, head, at: `/pulls/${numberOf(opened.ref)}` };
}

describe('one branch, one open pull request', () => {
  test.each(['before', 'after'] as const)('despite a 502 %s the write', async (when) => {
    await push(when);
    simulator.fail({ method: 'POST', route: PULLS }, { when });
    const opened = await open(when);

    expect(await read(when)).toMatchObject([opened]);
    expect(await open(when)).toEqual(opened);
  });

  test('despite a listing that lags behind', async () => {
    const { ref } = await pushAndOpen('lagging');
    simulator.fail({ method: 'GET', route: PULLS }, { status: 200, json: [] });
    expect((await open('lagging')).ref).toBe(ref);
  });

  test('and not a draft, where the plan has none', async () => {
    await push('plain');
    const errors = [{ code: 'custom', message: 'Draft pull requests are not supported in this repository.' }];
    simulator.fail({ method: 'POST', route: PULLS }, { status: 422, json: { message: 'Validation Failed', errors } });
    await open('plain', { draft: true });

    expect(await read('plain')).toMatchObject([{ draft: false }]);
  });

  test("or GitHub's reason why there can be none", async () => {
    await push('early');
    await push('later', 'early');
    await expect(open('early', { base: 'later' })).rejects.toMatchObject({
      name: 'NeedsPerson',
      message: expect.stringContaining('No commits between'),
    });
  });

  test('and a base or a pull request that went away just before the write is only a lost race', async () => {
    await push('raced');
    await expect(open('raced', { base: 'gone' })).rejects.toThrow(LostRace);
    await open('raced');
    const [pullRequest] = await read('raced');
    await expect(retarget(github, pullRequest!, 'gone')).rejects.toThrow(LostRace);
    await push('elsewhere');
    await updatePullRequest(github, pullRequest!.ref, { state: 'closed' });
    await expect(retarget(github, pullRequest!, 'elsewhere')).rejects.toThrow(LostRace);
  });
});

test('a pull request is read with its history, reviews and checks', async () => {
  await push('lower');
  const { ref, id, at, head: first } = await pushAndOpen('upper', 'lower');
  const head = await push('upper');
  await updatePullRequest(github, ref, { base: 'main', title: 'feat: a basket' });
  await call(`POST ${at}/reviews`, { event: 'REQUEST_CHANGES', body: 'Smaller, please' });
  await call(`POST /issues/${numberOf(ref)}/comments`, { body: '/armature fix' });
  await simulator.addCheckRun('web', head, { name: 'test', conclusion: 'failure' });
  await setDraft(github, id, true);

  expect(await read('upper', 'never-pushed')).toMatchObject([
    {
      ref,
      title: 'feat: a basket',
      body: 'Why',
      state: 'open',
      draft: true,
      inMergeQueue: false,
      headBranch: 'upper',
      head,
      baseBranch: 'main',
      mergeCommit: undefined,
      formerHeads: [first],
      formerBaseBranches: ['lower'],
      failing: true,
      comments: [{ body: '/armature fix', by: MAINTAINER }],
      reviews: [{ verdict: 'changes-requested', body: 'Smaller, please', by: MAINTAINER }],
    },
  ]);

  await setDraft(github, id, false);
  simulator.setInMergeQueue('web', numberOf(ref), true);
  expect(await read('upper')).toMatchObject([{ draft: false, inMergeQueue: true }]);
});

test('one that closed with its base is told from one that was rejected, in one query (field case 22)', async () => {
  const a = await pushAndOpen('a');
  await pushAndOpen('b', 'a');
  const c = await pushAndOpen('c', 'a');
  await call(`PATCH ${c.at}`, { state: 'closed' });
  const { sha } = await call(`PUT ${a.at}/merge`, { merge_method: 'squash' });
  await call('DELETE /git/refs/heads/a');

  const reading = read('c', 'b', 'a');
  expect(await during(() => reading)).toHaveLength(1);
  expect(await reading).toMatchObject([
    { headBranch: 'a', state: 'merged', mergeCommit: sha, closedWithItsBase: false },
    { headBranch: 'b', state: 'closed', closedWithItsBase: true },
    { headBranch: 'c', state: 'closed', closedWithItsBase: false },
  ]);
});

test('one that Armature closed last is told from one that a person did', async () => {
  const { ref, at } = await pushAndOpen('emptied');
  await updatePullRequest(github, ref, { state: 'closed' });
  expect(await read('emptied')).toMatchObject([{ closedByArmature: true }]);

  await call(`PATCH ${at}`, { state: 'open' });
  await call(`PATCH ${at}`, { state: 'closed' });
  expect(await read('emptied')).toMatchObject([{ closedByArmature: false }]);
});

test("all of a branch's pull requests are read, and all of their comments", async () => {
  await push('again');
  for (let count = 0; count < 4; count++)
    await updatePullRequest(github, (await open('again')).ref, { state: 'closed' });
  const { ref } = await open('again');
  for (let count = 0; count < 101; count++) await call(`POST /issues/${numberOf(ref)}/comments`, { body: `${count}` });

  const pulls = await read('again');
  expect(pulls.map(({ state }) => state)).toEqual(['closed', 'closed', 'closed', 'closed', 'open']);
  expect(pulls[4]!.comments).toHaveLength(101);
});

test("a fork's branch of the same name is not ours", async () => {
  await pushAndOpen('forked');
  const [request] = await during(() => read('forked'));
  const json = JSON.parse(
    JSON.stringify(request!.reply).replace('"isCrossRepository":false', '"isCrossRepository":true'),
  );
  simulator.fail({ operation: 'BranchPullRequests' }, { status: 200, json });

  expect(await read('forked')).toEqual([]);
});

test('a review is requested, and someone who cannot be asked is no failure', async () => {
  const { ref, at } = await pushAndOpen('asking');
  expect(await during(() => requestReview(github, ref, 'outsider'))).toMatchObject([{ status: 422 }]);
  await requestReview(github, ref, 'maintainer');

  expect((await call(`GET ${at}/requested_reviewers`)).users).toMatchObject([{ login: 'maintainer' }]);
});

test.each(['before', 'after'] as const)('a long thread gets one reply, despite a 502 %s the write', async (when) => {
  const branch = `thread-${when}`;
  const { ref, at, head } = await pushAndOpen(branch);
  const { id } = await call(`POST ${at}/comments`, { commit_id: head, path: `${branch}.txt`, line: 1, body: 'Why?' });
  for (let count = 0; count < 100; count++) await call(`POST ${at}/comments/${id}/replies`, { body: 'And?' });
  const reply = async () => ensureThreadReply(github, (await readReviewThreads(github, ref))[0]!, 'run-1', 'Fixed.');

  simulator.fail({ operation: 'ReplyInThread', actor: BOT }, { when });
  await reply();
  await reply();

  const [thread] = await readReviewThreads(github, ref);
  expect(thread).toMatchObject({ resolved: false, path: `${branch}.txt`, line: 1 });
  expect(thread!.comments.slice(100)).toMatchObject([
    { by: MAINTAINER },
    { by: ARMATURE, body: expect.stringMatching(/\nFixed\.$/) },
  ]);
});

test('a draft that is refused without a reason is opened as an ordinary pull request', async () => {
  await push('unexplained');
  Object.assign(simulator.settings, { allowDrafts: false, explainValidation: false });
  const wanted = { repo, branch: 'unexplained', base: 'main', title: 'Plain', body: '', draft: true };
  await ensurePullRequest(github, wanted).finally(() =>
    Object.assign(simulator.settings, { allowDrafts: true, explainValidation: true }),
  );
  expect(await read('unexplained')).toMatchObject([{ state: 'open', draft: false }]);
});
