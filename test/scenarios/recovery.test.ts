import { expect, test } from '@jest/globals';
import getPort from 'get-port';
import type { Ref } from '../../src/core/refs.js';
import { Spend } from '../../src/store/spend.js';
import { eventually } from '../support/eventually.js';
import { script, useStage, writes } from '../support/stage.js';

const stage = useStage();

test('a service killed while an agent works resumes after the last finished step (field case 2)', async () => {
  const [implementer, reviewer] = [stage.probe(), stage.probe()];
  const issue = await (await stage.repository()).issue(
    'Killed',
    script({ implement: `${implementer.count}; touch a`, review: reviewer.hold }),
  );
  await issue.label();
  await reviewer.reached();
  await stage.service.stop('SIGKILL');
  reviewer.release();

  await stage.start();
  await issue.reaches('review');
  expect([implementer.runs(), reviewer.runs()]).toEqual([1, 2]);
  expect([(await issue.pulls()).length, (await issue.heard()).length]).toEqual([1, 1]);
});

test('a service that is asked to stop exits cleanly, and the next one carries on', async () => {
  const agent = stage.probe();
  const issue = await (await stage.repository()).issue('Deploy', script({ implement: `${agent.hold}; touch a` }));
  await issue.label();
  await agent.reached();
  expect(await stage.service.stop()).toBe(0);
  agent.release();
  await stage.start();
  await issue.reaches('review');
  expect(await issue.notices()).toEqual([]);
});

test('a worker that was frozen past its lease wakes to find its results unwanted (field case 3)', async () => {
  const agent = stage.probe();
  const issue = await (await stage.repository()).issue('Frozen', script({ implement: `${agent.hold}; echo $$ > who` }));
  await issue.label();
  await agent.reached();
  const frozen = stage.service;
  frozen.signal('SIGSTOP');
  agent.release();
  const replacement = await stage.start({
    PORT: String(await getPort()),
    ARMATURE_DATA_DIR: `${stage.ground.directory}/other`,
  });
  await issue.reaches('review').finally(() => frozen.signal('SIGCONT'));
  const { head } = await issue.pull();

  await eventually(() => expect(stage.logText).toContain('run was revoked or taken over'));
  await replacement.stop();
  stage.service = frozen;
  await stage.quiet();
  expect(await issue.pulls()).toMatchObject([{ head: { sha: head.sha } }]);
  expect(await issue.heard()).toHaveLength(1);
});

test('orders given while the service was down are found when it starts', async () => {
  const repo = await stage.repository();
  const [labelled, moved, told] = [
    await repo.issue('a', writes('a')),
    await repo.issue('b', writes('b')),
    await repo.issue('c', writes('c')),
  ];
  await stage.service.stop();
  await Promise.all([labelled.label(), moved.moveTo('Agent Ready'), told.say('/armature work')]);
  await stage.github.webhooks.idle();
  await stage.start();
  for (const issue of [labelled, moved, told]) await issue.reaches('review');
});

test('when Redis is lost under a running agent, the item starts again and has one pull request', async () => {
  const agent = stage.probe();
  const issue = await (await stage.repository()).issue('Amnesia', script({ implement: `${agent.hold}; touch a` }));
  await issue.label();
  await agent.reached();
  await stage.service.stop('SIGKILL');
  await stage.withRedis((redis) => redis.flushall());
  agent.release();
  await stage.start();
  await issue.reaches('review');
  expect([(await issue.pulls()).length, (await issue.heard()).length]).toEqual([1, 1]);
});

test('what an item has spent outlives Redis and a restart of the item', async () => {
  const issue = await (await stage.repository()).issue('Dear', script({ implement: 'exit 1' }));
  // The scripted agent costs nothing.
  const accounts = { item: { ref: issue.ref as Ref, capUsd: 20, spentUsd: 7 } };
  await stage.withRedis((redis) => new Spend(redis).meterFor(accounts, 100).reserve(0));
  await issue.label();
  await issue.reaches('stopped', '$7.00');
  await stage.quiet();

  await stage.withRedis(async (redis) => redis.del(await redis.keys(`*${issue.ref}*`)));
  await issue.edit({ body: writes('a') });
  await issue.say('/armature restart');
  expect(await issue.reaches('review')).toContain('$7.00');
});

test.each(['before', 'after'] as const)(
  'a 502 %s each of the writes still gives one comment and one pull request',
  async (when) => {
    const issue = await (await stage.repository()).issue('Flaky', writes('a'));
    const failed = new Set<string>();
    const mend = stage.github.intercept(({ actor, method, route, operation }) => {
      const kind = operation ?? `${method} ${route}`;
      if (actor !== 'armature[bot]' || failed.has(kind)) return undefined;
      failed.add(kind);
      return { status: 502, when };
    });
    await issue.label();
    await issue.reaches('review').finally(mend);
    await stage.quiet();
    expect(failed).toContain('POST /repos/{owner}/{repo}/pulls');
    expect([(await issue.pulls()).length, (await issue.heard()).length, await issue.column()]).toEqual([
      1,
      1,
      'In Review',
    ]);
  },
);

test('a blocked item stays stopped and silent through ten sweeps and a restart (field case 6)', async () => {
  const agent = stage.probe();
  const issue = await (await stage.repository()).issue('Blocked', script({ implement: `${agent.count}; exit 1` }));
  await issue.label();
  await issue.reaches('stopped');
  const heard = await issue.heard();

  await stage.service.stop();
  const sweeps = () => stage.github.requests.filter(({ route }) => route === '/installation/repositories').length;
  const before = sweeps();
  await stage.start({ ARMATURE_SWEEP_SECONDS: '1' });
  await eventually(() => expect(sweeps() - before).toBeGreaterThanOrEqual(10));
  expect([agent.runs(), await issue.heard()]).toEqual([1, heard]);
});
