// A stop means stop, wherever it is written and however far the item has come.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { type Issue, type Repo, script, useStage, writes } from '../support/stage.js';

const stage = useStage();

/** Has each of Armature's comments wait until it is let through. */
function holdComments() {
  const held: (() => void)[] = [];
  const end = stage.github.intercept(async ({ method, route, actor }) => {
    if (method === 'POST' && route?.endsWith('/comments') && actor === 'armature[bot]')
      await new Promise<void>((resolve) => held.push(resolve));
    return undefined;
  });
  return { end, reached: () => eventually(() => expect(held).toHaveLength(1)), letThrough: () => held.shift()!() };
}

function abandon({ at }: Issue) {
  const closing = { ...at, state: 'closed', state_reason: 'not_planned' } as const;
  return stage.maintainer.api.request('PATCH /repos/{owner}/{repo}/issues/{issue_number}', closing);
}

/** An epic in review, whose one child conflicts with any change to VERSION. */
async function epicInReview() {
  const resolver = stage.probe();
  const repo = await stage.repository(undefined, { VERSION: '0\n' });
  const epic = await repo.issue('Epic: release', 'All of it.');
  const body = script({ implement: 'echo mine > VERSION', resolve: `${resolver.count}; echo mine > VERSION` });
  const child = await repo.issue('Bump', body, { parent: epic });
  await epic.label();
  await epic.reaches('review');
  return { epic, child, resolver };
}

/** A push sends the App no webhook, so a comment has it look. */
async function conflictWith(child: Issue) {
  await child.repo.push('main', { VERSION: '1\n' });
  await child.say('Main has moved.');
  await stage.quiet();
}

test('a stop on the pull request holds back a push that was already decided', async () => {
  const fixer = stage.probe();
  const repo = await stage.repository();
  const other = await repo.issue('Other', 'Nothing.');
  const issue = await repo.issue('Fixed', script({ implement: 'touch a', fix: `${fixer.hold}; touch b` }));
  await issue.label();
  await issue.reaches('review');
  const before = await issue.pull();
  await issue.say('/armature fix Add b.');
  await fixer.reached();
  await stage.quiet();

  // One reply keeps a pass busy until the fix has ended, and a second holds the next pass just before its push.
  const comments = holdComments();
  const endedRuns = () => stage.logText.split('run ended').length;
  const ended = endedRuns();
  await other.say('/armature help');
  await comments.reached();
  fixer.release();
  await eventually(() => expect(endedRuns()).toBe(ended + 1));
  await other.say('/armature status');
  await stage.github.webhooks.idle();
  comments.letThrough();
  await comments.reached();
  await stage.maintainer.comment(before.conversation, '/armature stop');
  await stage.github.webhooks.idle();
  comments.end();
  comments.letThrough();

  await issue.reaches('stopped');
  expect((await issue.pull()).head.sha).toBe(before.head.sha);
});

test.each([
  ['a stop on it', ({ child }) => child.say('/armature stop')],
  ['a stop on its epic', ({ epic }) => epic.say('/armature stop')],
  ['its closing as not planned', ({ child }) => abandon(child)],
  ["its epic's closing as not planned", ({ epic }) => abandon(epic)],
])('an item in review gets no resolver and no push after %s', async (_what, callOff) => {
  const { epic, child, resolver } = await epicInReview();
  const { head } = await child.pull();
  await callOff({ epic, child });
  await child.reaches('stopped');
  await conflictWith(child);
  expect([await child.state(), resolver.runs(), (await child.pull()).head.sha]).toEqual(['stopped', 0, head.sha]);
});

test('an item that was stopped in review is looked after again once it is retried', async () => {
  const { child, resolver } = await epicInReview();
  await child.say('/armature stop');
  await child.reaches('stopped');
  await conflictWith(child);
  await child.say('/armature retry');
  await resolver.reached();
  await child.reaches('review');
  expect(await child.pulls()).toHaveLength(1);
});

test('a closed issue gets no resolver, but the children of an epic that was closed as done do', async () => {
  const closed = await epicInReview();
  await closed.child.edit({ state: 'closed' });
  await conflictWith(closed.child);
  await closed.child.reaches('stopped', 'the issue is closed');
  expect(closed.resolver.runs()).toBe(0);

  const { epic, child, resolver } = await epicInReview();
  await epic.edit({ state: 'closed' });
  await epic.reaches('stopped');
  await conflictWith(child);
  await resolver.reached();
});

test('fixes, restacks and new items take turns for one slot', async () => {
  const log = join(stage.ground.directory, 'verifying');
  const verify = [`mkdir ${log}.lock || echo overlap >> ${log}; echo ran >> ${log}; sleep 0.3; rm -rf ${log}.lock`];
  const repo: Repo = await stage.repository({ verify, concurrency: 1 });
  const epic = await repo.issue('Epic: a stack', 'All of it.');
  const stack: Issue[] = [];
  for (const name of ['a', 'b', 'c'])
    stack.push(await repo.issue(name, writes(name), { parent: epic, blockedBy: stack.slice(-1) }));
  const fixed = await repo.issue('Fixed', script({ implement: 'touch f', fix: 'touch g' }));
  const late = await repo.issue('Late', writes('late'));
  await Promise.all([epic.label(), fixed.label()]);
  await Promise.all([epic.reaches('review'), fixed.reaches('review')]);

  await repo.push('main', { other: 'x' });
  await (await stack[0]!.pull()).merge();
  await Promise.all([fixed.say('/armature fix Add g.'), late.label()]);
  await stack[1]!.pullBecomes({ base: 'main', draft: false, files: ['b.txt'] });
  await fixed.pullBecomes({ files: ['f', 'g'] });
  await Promise.all([late, fixed, stack[2]!].map((issue) => issue.reaches('review')));
  expect(new Set(readFileSync(log, 'utf8').trim().split('\n'))).toEqual(new Set(['ran']));
});
