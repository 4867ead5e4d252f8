import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { useStage, writes } from '../support/stage.js';

const stage = useStage();

test('/armature next picks the first item that can start, says why, and works it for whoever asked', async () => {
  const [here, there] = [await stage.repository(), await stage.repository()];
  const blocker = await here.issue('Not on the board', '');
  const blocked = await there.issue('Blocked', writes('no'), { blockedBy: [blocker] });
  const [winner, later] = [await there.issue('Winner', writes('a')), await there.issue('Later', writes('no'))];
  for (const each of [later, winner, blocked]) await each.moveTo('Todo');

  await blocker.say('/armature next', stage.outsider);
  await blocker.say('/armature next');
  await winner.reaches('review', 'ordered by `maintainer`');
  await blocker.say('Another look must not pick again.');
  await stage.quiet();
  expect(await blocker.heard()).toEqual([
    expect.stringMatching(new RegExp(`Next.*${winner.ref}.*${blocked.ref}`, 's')),
  ]);
  expect([await later.heard(), await blocked.heard()]).toEqual([[], []]);
});

test('/armature doctor reports on the board and the service, and gives away nothing of its host', async () => {
  const issue = await (await stage.repository()).issue('Is all well?', '');
  await issue.say('/armature doctor');
  await eventually(async () =>
    expect(await issue.heard()).toEqual([expect.stringMatching(/^(?=.*Board)(?=.*Redis)/s)]),
  );
  const [report] = await issue.heard();
  expect(report).toContain(
    `${issue.repo.name} is worked with:\n  - Verify: \`test ! -e broken\`, from \`.armature.json\`.`,
  );
  expect(report).not.toContain(stage.ground.directory);
  expect(report).not.toContain(new URL(stage.ground.env.REDIS_URL).host);
});
