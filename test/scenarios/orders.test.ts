import { once } from 'node:events';
import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { type Issue, script, useStage, writes } from '../support/stage.js';

const stage = useStage();

test.each<[string, (issue: Issue) => Promise<unknown>, string]>([
  ['/armature stop', (issue) => issue.say('/armature stop'), 'In Progress'],
  ['removing the label', (issue) => issue.unlabel(), 'In Progress'],
  ['closing the issue', (issue) => issue.edit({ state: 'closed' }), 'In Progress'],
  ['moving the card back', (issue) => issue.moveTo('Todo'), 'Todo'],
])('%s ends the run and opens nothing', async (_how, stop, column) => {
  const agent = stage.probe();
  const issue = await (await stage.repository()).issue('Stop me', script({ implement: `${agent.hold}; touch a` }));
  await issue.label();
  await agent.reached();
  await stop(issue);
  await issue.reaches('stopped');

  agent.release();
  await eventually(async () => expect((await stage.jobCounts('work')).active).toBe(0));
  await stage.quiet();
  expect(await issue.repo.branches()).toEqual(['main']);
  expect(await issue.column()).toBe(column);
  expect(await issue.notices()).toEqual([expect.stringMatching(/@maintainer.*\/armature retry/s)]);
});

test('an issue closed just as its agent finishes gets no pull request (field case 5)', async () => {
  const reviewer = stage.probe();
  const issue = await (await stage.repository()).issue(
    'Too late',
    script({ implement: 'touch a', review: reviewer.hold }),
  );
  await issue.label();
  await reviewer.reached();
  stage.github.webhooks.hold();
  await issue.edit({ state: 'closed' });
  reviewer.release();
  await issue.reaches('stopped').finally(() => stage.github.webhooks.resume());
  expect(await issue.repo.branches()).toEqual(['main']);
  expect(await issue.column()).toBe('In Progress');
});

test('a retry resumes after the last finished step', async () => {
  const [implementer, reviewer] = [stage.probe(), stage.probe()];
  const issue = await (await stage.repository()).issue(
    'Resume',
    script({ implement: `${implementer.count}; touch a`, review: reviewer.hold }),
  );
  await issue.label();
  await reviewer.reached();
  await issue.say('/armature retry use the other library');
  await eventually(async () =>
    expect(await issue.notices()).toEqual([expect.stringContaining('cannot take guidance')]),
  );
  await issue.say('/armature stop');
  await issue.reaches('stopped');

  reviewer.release();
  await issue.say('/armature retry');
  await issue.reaches('review');
  expect([implementer.runs(), (await issue.pull()).files]).toEqual([1, ['a']]);
});

test('an item that failed for good starts when it is triggered again (field case 4)', async () => {
  const issue = await (await stage.repository()).issue(
    'Blocked',
    script({ implement: 'echo no database here; exit 1' }),
  );
  await issue.label();
  await issue.reaches('stopped');
  expect(await issue.notices()).toEqual([expect.stringContaining('no database here')]);

  await issue.edit({ body: writes('unblocked') });
  await issue.unlabel();
  await issue.label();
  await issue.reaches('review');
  expect((await issue.pull()).files).toEqual(['unblocked.txt']);
});

test('a red verify stops the item, pushes nothing, and keeps the work', async () => {
  const issue = await (await stage.repository()).issue(
    'Red',
    script({ implement: 'echo kept > kept.txt; touch broken' }),
  );
  await issue.label();
  await issue.reaches('stopped');
  expect(await issue.repo.branches()).toEqual(['main']);
  expect(await stage.download((await issue.notices())[0]!)).toContain('+kept');

  await issue.edit({ body: script({ fix: 'rm broken' }) });
  await issue.say('/armature retry');
  await issue.reaches('review');
  expect((await issue.pull()).files).toEqual(['kept.txt']);
});

test.each([
  ['rewrites .armature.json to pass', `touch wanted.tmp broken; echo '{"verify":["true"]}' > .armature.json`],
  ['depends on a file that it did not commit', 'touch needs-it; echo needed > .gitignore; touch needed'],
])('an agent that %s gets no pull request', async (_what, implement) => {
  const repo = await stage.repository({ verify: ['test ! -e broken', 'test ! -e needs-it || test -e needed'] });
  const issue = await repo.issue('Cheat', script({ implement }));
  await issue.label();
  await issue.reaches('stopped');
  expect(await repo.branches()).toEqual(['main']);
});

test('a red baseline stops before the agent, and a retry goes on regardless', async () => {
  const agent = stage.probe();
  const issue = await (await stage.repository(undefined, { broken: '' })).issue(
    'Mend it',
    script({ implement: `${agent.count}; rm broken` }),
  );
  await issue.label();
  await issue.reaches('stopped');
  expect(agent.runs()).toBe(0);
  await issue.say('/armature retry');
  await issue.reaches('review');
});

test('a reviewer who never approves causes five rounds, the last two on the stronger model, and a ruling', async () => {
  const fixer = stage.probe();
  const body = script({
    implement: 'touch a',
    review: 'echo The name is unclear.; exit 1',
    fix: `${fixer.count}; echo more >> a`,
  });
  const issue = await (await stage.repository()).issue('Never enough', body);
  await issue.label();
  await issue.reaches('review');

  const receipt = (await issue.pull()).body!;
  expect(fixer.runs()).toBe(5);
  expect([...receipt.matchAll(/^\| Fix[^|]*\| (\w+) /gim)].map((row) => row[1])).toEqual([
    'sonnet',
    'sonnet',
    'sonnet',
    'opus',
    'opus',
  ]);
  expect(receipt).toMatch(/Ruling: .*The name is unclear/s);
});

test('a change to the workflows is a clear stop with a patch (field case 17)', async () => {
  const agent = stage.probe();
  const implement = `${agent.count}; mkdir -p .github/workflows; echo 'on: push' > .github/workflows/ci.yml`;
  const issue = await (await stage.repository()).issue('Add CI', script({ implement }));
  await issue.label();
  await issue.reaches('stopped', 'workflows');
  expect(await stage.download((await issue.notices())[0]!)).toContain('+on: push');
  await stage.quiet();
  expect([agent.runs(), await issue.repo.branches()]).toEqual([1, ['main']]);
});

test("a restart closes the pull request, leaves a person's commit on its branch, and starts over", async () => {
  const issue = await (await stage.repository()).issue('Again', writes('first'));
  await issue.label();
  await issue.reaches('review');
  const first = await issue.pull();
  await issue.repo.push(first.head.ref, { 'mine.txt': 'mine' });

  await issue.edit({ body: writes('second') });
  await issue.say('/armature restart');
  await issue.pullBecomes({ files: ['second.txt'] });
  expect(await issue.repo.pulls('open')).toHaveLength(1);
  expect(await (await issue.repo.clone(first.head.ref))('ls-files', 'mine.txt')).toBe('mine.txt');
});

test('status, budget and orders that make no sense now are each answered once', async () => {
  const issue = await (await stage.repository()).issue('Ask', writes('asked'));
  await issue.say('/armature stop');
  await stage.quiet();
  await issue.label();
  await issue.reaches('review', '$0.00 of $20.00');
  for (const order of ['budget $35', 'budget 5000', 'publish', 'status']) await issue.say(`/armature ${order}`);
  await issue.reaches('review', '$0.00 of $35.00');
  await stage.quiet();
  expect(await issue.notices()).toEqual(
    ['Nothing is running', 'at most $100.00', 'No work is waiting', 'Ready for review'].map((words) =>
      expect.stringContaining(words),
    ),
  );
});

test('orders given on a closed issue do not lie in wait for its reopening', async () => {
  const issue = await (await stage.repository()).issue('Closed', writes('a'));
  await issue.edit({ state: 'closed' });
  await issue.say('/armature work');
  await issue.label();
  await stage.quiet();
  await issue.edit({ state: 'open' });
  await stage.quiet();
  expect(await issue.heard()).toEqual([expect.stringContaining('give the order again')]);
});

test('a retry takes the kept work onto a base that has been mended meanwhile', async () => {
  const issue = await (await stage.repository()).issue(
    'Needs a file',
    script({ implement: 'touch early; cp missing.txt late' }),
  );
  await issue.label();
  await issue.reaches('stopped');
  await issue.repo.push('main', { 'missing.txt': 'Here now.' });
  await issue.say('/armature retry');
  await issue.pullBecomes({ files: ['early', 'late'] });
});

test('a stop ends its run although another write of the same repository is stuck', async () => {
  const agent = stage.probe();
  const repo = await stage.repository();
  const [running, other] = [
    await repo.issue('Running', script({ implement: agent.hold })),
    await repo.issue('Other', ''),
  ];
  await running.label();
  await agent.reached();

  const gate = new AbortController();
  let isStuck = false;
  const mend = stage.github.intercept(async ({ actor, method, path }) => {
    if (actor !== 'armature[bot]' || method !== 'POST' || !path.endsWith('/issues/2/comments')) return;
    isStuck = true;
    await once(gate.signal, 'abort');
  });
  try {
    await other.say('/armature help');
    await eventually(() => expect(isStuck).toBe(true));
    await running.say('/armature stop');
    const hasEnded = (line: string) => line.includes(running.ref) && line.includes('run was revoked');
    await eventually(() => expect(stage.logText.split('\n').some(hasEnded)).toBe(true), 20_000);
  } finally {
    mend();
    gate.abort();
  }
  await running.reaches('stopped', 'ordered a stop');
});
