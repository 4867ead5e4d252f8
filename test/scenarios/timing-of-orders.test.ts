import { expect, test } from '@jest/globals';
import { script, useStage, writes } from '../support/stage.js';

const stage = useStage();

test('a command that GitHub shows only after its webhook is obeyed without a sweep', async () => {
  const issue = await (await stage.repository()).issue('Late', writes('late'));
  await stage.quiet();
  stage.github.settings.listingLag = 2000;
  await issue.say('/armature work');
  await issue.reaches('review').finally(() => {
    stage.github.settings.listingLag = 0;
  });
});

test('an order that GitHub shows at once is not looked for again, and a new title restarts nothing', async () => {
  const agent = stage.probe();
  const issue = await (await stage.repository()).issue('Old name', script({ implement: `${agent.hold}; touch a` }));
  const wakes = async () => (await stage.jobCounts('control')).delayed;
  await stage.quiet();
  await issue.label('bug');
  await issue.unlabel('bug');
  await issue.say('Soon.');
  await issue.moveTo('Agent Ready');
  await agent.reached();
  await stage.maintainer.api.request('PATCH /repos/{owner}/{repo}/issues/{issue_number}', {
    ...issue.at,
    title: 'New name',
  });
  await stage.quiet();
  expect(await wakes()).toBe(0);

  agent.release();
  await issue.reaches('review');
  expect([agent.runs(), (await issue.pull()).head.ref]).toEqual([1, 'armature/issue-1-old-name']);
});
