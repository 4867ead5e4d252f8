// Whenever work starts, someone who can write at that moment stands behind it.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { script, useStage, writes } from '../support/stage.js';

const stage = useStage({}, () => ({ ARMATURE_SWEEP_SECONDS: '2' }));
/** GitHub's times are whole seconds. */
const nextSecond = () => sleep(1000);

function personIn(repo, login, role) {
  return stage.ground.person(login, stage.github.addUser(login, { [repo.name]: role }));
}

async function epicWithChildrenKeptBack() {
  const [slow, kept] = [stage.probe(), stage.probe()];
  const repo = await stage.repository({ verify: ['true'], humanLabel: 'needs-human' });
  const epic = await repo.issue('Epic: all', 'All of it.');
  const blocker = await repo.issue('Sign the contract', 'By hand.');
  const child = (name, blockedBy = []) =>
    repo.issue(name, script({ implement: `${kept.count}; touch ${name}` }), { parent: epic, blockedBy });
  await repo.issue('Slow', script({ implement: `${slow.hold}; touch slow` }), { parent: epic });
  const children = [
    await child('human'),
    await child('dropped'),
    await child('taken'),
    await child('blocked', [blocker]),
  ];
  const [human, dropped, taken, blocked] = children;
  await human.label('needs-human');
  await dropped.edit({ state: 'closed' });
  await taken.moveTo('In Progress');
  await epic.label();
  await slow.reached();

  async function releaseAll(by) {
    const { api } = by;
    await api.request('DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/needs-human', human.at);
    await dropped.edit({ state: 'open' }, by);
    await taken.moveTo('Todo', by);
    await api.request(
      `DELETE /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by/${blocker.id}`,
      blocked.at,
    );
  }
  return { repo, epic, children, slow, kept, releaseAll };
}

test('a triager cannot start the children that were kept from an epic, but a new order does', async () => {
  const { repo, epic, children, slow, kept, releaseAll } = await epicWithChildrenKeptBack();
  await releaseAll(personIn(repo, 'triager', 'triage'));
  const deeds = ['removed the label', 'reopened it', 'moved its card back', 'removed a blocker'];
  for (const [at, child] of children.entries())
    await child.reaches('stopped', `\`triager\`, who cannot write here, ${deeds[at]}`);
  expect(kept.runs()).toBe(0);

  await nextSecond();
  await children[0].say('/armature work');
  await children[0].reaches('review');
  await epic.say('/armature retry');
  for (const child of children) await child.reaches('review');
  slow.release();
});

test('a writer who does the same starts them', async () => {
  const { repo, children, slow, releaseAll } = await epicWithChildrenKeptBack();
  await releaseAll(personIn(repo, 'colleague', 'write'));
  for (const child of children) await child.reaches('review');
  slow.release();
});

test('a triager who reopens a rejected pull request resumes nothing', async () => {
  const repo = await stage.repository();
  const issue = await repo.issue('Rejected', writes('a'));
  await issue.label();
  await issue.reaches('review');
  const pull = await issue.pull();
  await pull.setState('closed');
  await issue.reaches('stopped');
  const { api } = personIn(repo, 'reopener', 'triage');
  await api.request('PATCH /repos/{owner}/{repo}/issues/{issue_number}', { ...pull.conversation.at, state: 'open' });
  await issue.reaches('stopped', `\`reopener\`, who cannot write here, reopened ${pull.ref}`);
  await issue.say('/armature work');
  await issue.reaches('review');
});

test('an item does not start once the giver of its order has lost write access', async () => {
  const agent = stage.probe();
  const repo = await stage.repository();
  const blocker = await repo.issue('First', 'By hand.');
  const issue = await repo.issue('Second', script({ implement: `${agent.count}; touch a` }), { blockedBy: [blocker] });
  await issue.label('agent-ready', personIn(repo, 'leaver', 'write'));
  await issue.reaches('waiting');
  stage.github.setRole('leaver', repo.name, 'triage');
  await blocker.edit({ state: 'closed' });
  await issue.reaches('stopped', '`leaver` gave the order, and has since lost write access');
  expect(agent.runs()).toBe(0);
  await issue.say('/armature work');
  await issue.reaches('review');
});

test('a label from before its repository joined is no order, with the webhook lost and then Redis too', async () => {
  await stage.github.addRepository('late', { installed: false, private: true });
  const file = (title) => stage.maintainer.fileIssue('late', title, 'Do it.');
  const label = ({ at }) =>
    stage.maintainer.api.request('POST /repos/{owner}/{repo}/issues/{issue_number}/labels', {
      ...at,
      labels: ['agent-ready'],
    });
  const old = await file('Old');
  await label(old);
  await nextSecond();
  const hear = stage.github.disturb({ seed: 1, droppedWebhooks: 1, logins: [] });
  stage.github.setInstalled('late', true);

  // Only a sweep can find a new label, and it finds the old one with it.
  for (const title of ['After joining', 'After Redis is lost']) {
    const fresh = await file(title);
    await label(fresh);
    await eventually(async () => expect(await stage.maintainer.status(fresh)).toBeDefined());
    await stage.quiet();
    expect(await stage.maintainer.heardFromArmature(old)).toEqual([]);
    await stage.withRedis((redis) => redis.flushall());
  }
  hear();
});
