// No public URL, and a board that belongs to a person: nothing here is announced by a webhook.
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { type Issue, script, useStage, writes } from '../support/stage.js';
import { connectMcp } from '../support/tools.js';

const stage = useStage();
let board: Awaited<ReturnType<typeof connectMcp>>;

beforeAll(async () => {
  const { github, ground } = stage;
  await stage.service.stop();
  github.webhooks.drop();
  const ARMATURE_BOARD = `github:maintainer/${github.addProject({ title: 'Mine', owner: 'maintainer' })}`;
  const env = { ARMATURE_BOARD, ARMATURE_BOARD_TOKEN: github.classicToken('maintainer'), ARMATURE_SWEEP_SECONDS: '1' };
  [board] = await Promise.all([connectMcp(ground, { ARMATURE_BOARD }), stage.start(env)]);
});

afterAll(() => board.client.close());

const statusOf = async ({ ref }: Issue) => (await board.call('item_get', { ref })).status;

test('an epic goes from a card move, through a review and a failed check, to merged and done', async () => {
  const repo = await stage.repository();
  const epic = await repo.issue('Epic: Two steps', 'Both of them.');
  const fix = 'echo x >> fixes.txt';
  const lower = await repo.issue('Lower', writes('lower'), { parent: epic });
  const upper = await repo.issue('Upper', script({ implement: 'echo upper > upper.txt', fix }), {
    parent: epic,
    blockedBy: [lower],
  });
  const mine = await repo.issue('Mine', writes('mine'), { parent: epic });
  await board.call('item_claim', { ref: mine.ref });

  await board.call('item_status', { ref: epic.ref, status: 'Agent Ready' });
  expect(await epic.reaches('review')).toMatch(/ordered by `maintainer`.*Someone else has it in progress/s);
  expect(await statusOf(upper)).toBe('In Review');

  const commitsBecome = (commits: number) =>
    eventually(async () => {
      const { at } = await upper.pull();
      const { data } = await stage.maintainer.api.request('GET /repos/{owner}/{repo}/pulls/{pull_number}', at);
      expect({ commits: data.commits, state: await upper.state() }).toEqual({ commits, state: 'review' });
    });
  await (await upper.pull()).review('REQUEST_CHANGES', 'Once more, please.');
  await commitsBecome(2);
  await stage.github.addCheckRun(repo.name, (await upper.pull()).head.sha, { name: 'ci', conclusion: 'failure' });
  await commitsBecome(3);

  await (await lower.pull()).merge();
  await (await upper.pullBecomes({ base: 'main', draft: false })).merge();
  await mine.edit({ state: 'closed' });
  await Promise.all([lower, upper, epic].map((issue) => issue.reaches('done')));
  expect(await Promise.all([lower, upper].map(statusOf))).toEqual(['Done', 'Done']);
  expect((await upper.read()).state).toBe('closed');
  expect(
    stage.github.requests.filter(
      ({ actor, operation }) => actor === 'armature[bot]' && /Card|Status|Board/.test(operation ?? ''),
    ),
  ).toEqual([]);
}, 120_000);
