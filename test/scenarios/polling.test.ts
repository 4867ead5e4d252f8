// No public URL, and a board that belongs to a person: nothing here is announced by a webhook.
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { type Issue, script, useStage, writes } from '../support/stage.js';
import { connectMcp } from '../support/tools.js';

const stage = useStage();
let personal: Record<string, string>;
let board: Awaited<ReturnType<typeof connectMcp>>;

beforeAll(async () => {
  const { github, ground } = stage;
  await stage.service.stop();
  github.webhooks.drop();
  const ARMATURE_BOARD = `github:maintainer/${github.addProject({ title: 'Mine', owner: 'maintainer' })}`;
  personal = { ARMATURE_BOARD, ARMATURE_BOARD_TOKEN: github.classicToken('maintainer'), ARMATURE_SWEEP_SECONDS: '1' };
  [board] = await Promise.all([connectMcp(ground, { ARMATURE_BOARD }), stage.start(personal)]);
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

test('a dry run of a whole epic reports what it would do and does none of it', async () => {
  const probe = stage.probe();
  await stage.service.stop();
  const repo = await stage.repository();
  const epic = await repo.issue('Epic: Rehearsal', 'All of it.');
  const first = await repo.issue('First', script({ implement: `${probe.count}; echo 1 > one` }), { parent: epic });
  await repo.issue('Second', writes('two'), { parent: epic, blockedBy: [first] });
  await epic.label();
  const everyonesWrites = () => ['armature[bot]', 'maintainer'].map((login) => stage.github.counts(login).writes);
  const before = everyonesWrites();

  await stage.start({ ...personal, ARMATURE_DRY_RUN: '1' });
  await eventually(() =>
    expect(stage.logText).toMatch(new RegExp(`"items":\\["${epic.ref}"\\].*First.*Will run after.*"would apply"`)),
  );
  await stage.quiet();
  await stage.service.stop();

  expect(everyonesWrites()).toEqual(before);
  expect({ branches: await repo.branches(), runs: probe.runs() }).toEqual({ branches: ['main'], runs: 0 });
});
