import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { type Issue, type Repo, script, useStage, writes } from '../support/stage.js';

const stage = useStage();

const needs = (name: string, ...earlier: string[]) =>
  script({ implement: [...earlier.map((file) => `test -e ${file}.txt`), `echo ${name} > ${name}.txt`].join('\n') });

test('twelve children over three repositories end in a true report, and all that was workable lands', async () => {
  const settings = { verify: ['test ! -e broken'], humanLabel: 'needs-human' };
  const [api, web, docs] = [
    await stage.repository(settings),
    await stage.repository(settings, { 'menu.txt': 'home\n' }),
    await stage.repository(settings),
  ];
  const epic = await api.issue('Epic: everything', 'The whole.');
  const child = (repo: Repo, title: string, body: string, ...blockedBy: Issue[]) =>
    repo.issue(title, body, { parent: epic, blockedBy });

  const root = await child(api, 'Root', needs('root'));
  const left = await child(api, 'Left', needs('left', 'root'), root);
  const right = await child(api, 'Right', needs('right', 'root'), root);
  const join = await child(api, 'Join', needs('join', 'left', 'right'), left, right);
  const resolve = "printf 'home\\ncart\\nhelp\\n' > menu.txt";
  const cart = await child(web, 'Cart', script({ implement: 'echo cart >> menu.txt', resolve }));
  const help = await child(web, 'Help', script({ implement: 'echo help >> menu.txt', resolve }));
  const client = await child(web, 'Client', needs('client'), root);
  const red = await child(docs, 'Red', script({ implement: 'touch broken' }));
  const afterRed = await child(docs, 'After red', needs('after-red'), red);
  const human = await child(docs, 'Sign the contract', 'On paper.');
  await human.label('needs-human');
  const group = await child(docs, 'Guides', '');
  const guide = await docs.issue('Guide', needs('guide'), { parent: group });
  const index = await child(docs, 'Index', needs('index', 'guide'), group);

  await epic.moveTo('Agent Ready');
  const report = await epic.reaches('review', '', 120_000);
  const rowOf = ({ ref }: Issue) => report.split('\n').find((line) => line.startsWith(`| ${ref} `));
  const handedBack = [root, left, right, join, cart, help, guide, index];
  for (const each of handedBack) expect(rowOf(each)).toContain(`**review** | ${(await each.pull()).ref} |`);
  expect(rowOf(red)).toContain('**stopped**');
  expect(rowOf(afterRed)).toContain(`Waiting for ${red.ref}`);
  expect(rowOf(client)).toContain(`Waiting for ${root.ref}`);
  expect(rowOf(human)).toContain('Needs a person');
  expect(report).toMatch(/```mermaid\nflowchart LR/);
  expect(await epic.notices()).toEqual([expect.stringMatching(/@maintainer.*8 pull requests/)]);
  expect(await human.heard()).toEqual([]);
  for (const each of [root, left, right, join]) expect((await each.pull()).files).toHaveLength(1);

  const order = [...report.matchAll(/^\d+\. (\S+?#\d+)/gm)].map((match) => match[1]);
  const byPull = new Map<string | undefined, Issue>(
    await Promise.all(handedBack.map(async (each) => [(await each.pull()).ref, each] as const)),
  );
  expect(order).toHaveLength(8);
  for (const each of [...order.map((ref) => byPull.get(ref)!), client]) {
    await (await each.pullBecomes({ base: 'main', draft: false })).merge();
    await each.reaches('done');
  }

  const filesOf = async (repo: Repo) => (await (await repo.clone())('ls-files', '*.txt')).split('\n');
  expect(await filesOf(api)).toEqual(['join.txt', 'left.txt', 'right.txt', 'root.txt']);
  expect(await filesOf(web)).toEqual(['client.txt', 'menu.txt']);
  expect(await (await web.clone())('show', 'HEAD:menu.txt')).toBe('home\ncart\nhelp');
  expect(await filesOf(docs)).toEqual(['guide.txt', 'index.txt']);
}, 240_000);

test('independent children run at once, and one added during the run joins them', async () => {
  const repo = await stage.repository();
  const agents = stage.probe();
  const epic = await repo.issue('Epic: wide', '');
  for (const name of ['a', 'b'])
    await repo.issue(name, script({ implement: `${agents.hold}; touch ${name}` }), { parent: epic });
  const dropped = await repo.issue('dropped', script({ implement: `${agents.hold}; touch dropped` }), { parent: epic });
  await epic.label();
  await agents.reached(3);

  await stage.maintainer.api.request('DELETE /repos/{owner}/{repo}/issues/{issue_number}/sub_issue', {
    ...epic.at,
    sub_issue_id: dropped.id,
  });
  await dropped.reaches('stopped', 'taken out of its epic');
  const late = await repo.issue('late', writes('late'), { parent: epic });
  await late.reaches('review');
  agents.release();
  await epic.reaches('review');
  expect(await repo.pulls()).toHaveLength(3);
});

test('"concurrency": 1 works the children in order, across repositories', async () => {
  const [one, other] = [await stage.repository({ concurrency: 1 }), await stage.repository()];
  const journal = `${stage.ground.directory}/in-order`;
  const epic = await one.issue('Epic: in order', '');
  for (const [name, repo] of [
    ['a', one],
    ['b', one],
    ['c', other],
    ['d', one],
  ] as const) {
    await repo.issue(
      name,
      script({ implement: `printf '${name}(' >> ${journal}; sleep 0.3; printf ')' >> ${journal}; touch ${name}` }),
      { parent: epic },
    );
  }
  await epic.label();
  await epic.reaches('review');
  expect(readFileSync(journal, 'utf8')).toBe('a()b()c()d()');
});

test('a cycle is named, and the rest of the epic goes on', async () => {
  const repo = await stage.repository();
  const epic = await repo.issue('Epic: circular', '');
  const hen = await repo.issue('Hen', `Depends on \`acme/${repo.name}#3\`\n\n${writes('hen')}`, { parent: epic });
  const egg = await repo.issue('Egg', writes('egg'), { parent: epic, blockedBy: [hen] });
  const free = await repo.issue('Free', writes('free'), { parent: epic });
  await epic.label();
  await epic.reaches('review');
  await hen.reaches('stopped', `${hen.ref} waits for ${egg.ref} waits for ${hen.ref}`);
  expect(await free.state()).toBe('review');
});

test('a bare number in an epic over several repositories is refused with the reason, and an alias is understood', async () => {
  const [lib, app] = [await stage.repository({ alias: 'lib' }), await stage.repository()];
  const blocker = await lib.issue('By hand', '');
  const epic = await lib.issue('Epic: both', '');
  const item = await app.issue('Needs it', `Depends on #1\n\n${writes('a')}`, { parent: epic });
  await item.label();
  await item.reaches('stopped', 'its epic spans several repositories');

  await item.edit({ body: `Depends on lib#1\n\n${writes('a')}` });
  await item.say('/armature retry');
  await item.reaches('waiting', blocker.ref);
  await blocker.edit({ state: 'closed' });
  await item.reaches('review');
});

test("a child in someone else's hands is waited for, and one that changed nothing satisfies its dependant", async () => {
  const repo = await stage.repository();
  const epic = await repo.issue('Epic: shared', '');
  const theirs = await repo.issue('Theirs', writes('no'), { parent: epic });
  await theirs.moveTo('In Progress');
  const waiting = await repo.issue('Waiting', needs('waiting', 'theirs'), { parent: epic, blockedBy: [theirs] });
  const base = await repo.issue('Base', needs('base'), { parent: epic });
  const empty = await repo.issue('Empty', 'Nothing to do.', { parent: epic, blockedBy: [base] });
  const top = await repo.issue('Top', needs('top', 'base'), { parent: epic, blockedBy: [empty] });
  await epic.label();
  await epic.reaches('review', 'Someone else has it in progress');
  expect([await empty.state(), await top.state(), await waiting.state()]).toEqual(['unchanged', 'review', 'waiting']);

  await repo.push('main', { 'theirs.txt': '' }, `feat: theirs\n\nCloses ${theirs.ref}`);
  await waiting.reaches('review');
});

test('two children that change one file say so if they merge cleanly, or stop if the repository asks', async () => {
  const twoEdits = async (settings: object) => {
    const repo = await stage.repository(settings, { 'list.txt': '1\n2\n3\n4\n5\n6\n7\n8\n9\n' });
    const epic = await repo.issue('Epic: one file', '');
    const top = await repo.issue('Top', script({ implement: '{ echo 0; cat list.txt; } > new; mv new list.txt' }), {
      parent: epic,
    });
    const end = await repo.issue('End', script({ implement: 'echo 10 >> list.txt' }), { parent: epic });
    await epic.label();
    await epic.reaches('review');
    return [top, end] as const;
  };
  const [[top, end], strict] = await Promise.all([twoEdits({}), twoEdits({ collisions: 'stop' })]);
  await top.pullBecomes({ base: 'main', body: expect.stringContaining(`${end.ref} also changes \`list.txt\``) });
  await end.pullBecomes({ base: 'main', body: expect.stringContaining(`${top.ref} also changes \`list.txt\``) });
  expect((await Promise.all(strict.map((each) => each.state()))).sort()).toEqual(['review', 'stopped']);
});

test('the final review sees the stacks merged, and its finding is fixed in the pull request that owns it', async () => {
  const repo = await stage.repository();
  const reviewer = stage.probe();
  const review = `${reviewer.count}; test -e a.txt; grep -q fixed b.txt || { echo "acme/${repo.name}#3 forgets the spec."; exit 1; }`;
  const epic = await repo.issue('Epic: reviewed whole', script({ review }));
  const a = await repo.issue('A', writes('a'), { parent: epic });
  const b = await repo.issue('B', script({ implement: 'echo b > b.txt', fix: 'echo fixed >> b.txt' }), {
    parent: epic,
  });
  await epic.label();
  await epic.reaches('review', 'nothing was found');
  expect(reviewer.runs()).toBe(2);
  expect(await (await repo.clone((await b.pull()).head.ref))('show', 'HEAD:b.txt')).toBe('b\nfixed');
  expect((await a.pull()).files).toEqual(['a.txt']);
});

test('stopping an epic stops its children with one notice, and a retry resumes them', async () => {
  const [one, other] = [await stage.repository(), await stage.repository()];
  const agents = stage.probe();
  const epic = await one.issue('Epic: stop', '');
  const held = script({ implement: `${agents.hold}; touch a` });
  const children = [await one.issue('Near', held, { parent: epic }), await other.issue('Far', held, { parent: epic })];
  await epic.label();
  await agents.reached(2);
  stage.github.webhooks.hold();
  await epic.say('/armature stop');
  await epic.say('/armature budget 200');
  stage.github.webhooks.resume();
  for (const each of [epic, ...children]) await each.reaches('stopped');
  expect((await Promise.all([epic, ...children].map((each) => each.notices()))).flat()).toHaveLength(1);

  agents.release();
  await epic.say('/armature retry');
  await epic.reaches('review');
  await eventually(async () =>
    expect(await Promise.all(children.map((each) => each.state()))).toEqual(['review', 'review']),
  );
});

test('taking the label off a finished epic stops the child that still waits, and a closed epic keeps its card', async () => {
  const [one, other] = [await stage.repository(), await stage.repository()];
  const epic = await one.issue('Epic: half done', '');
  const first = await one.issue('First', writes('a'), { parent: epic });
  const second = await other.issue('Second', writes('b'), { parent: epic, blockedBy: [first] });
  await epic.label();
  await epic.reaches('review');
  await epic.unlabel();
  await second.reaches('stopped');

  await second.edit({ state: 'closed' });
  await epic.edit({ state: 'closed' });
  await epic.moveTo('Done');
  await (await first.pull()).merge();
  await epic.reaches('done');
  expect(await epic.column()).toBe('Done');
});
