import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { script, useStage, writes } from '../support/stage.js';

const stage = useStage();

/** The stack A, B, C in review. A has two commits. */
async function chain() {
  const repo = await stage.repository();
  const epic = await repo.issue('Epic: a chain', '');
  const twice = 'echo one > a.txt; git add -A; git commit -qm "feat: one"; echo two >> a.txt';
  const a = await repo.issue('A', script({ implement: twice, fix: 'echo three >> a.txt' }), { parent: epic });
  const b = await repo.issue('B', script({ implement: 'test -e a.txt; echo b > b.txt' }), {
    parent: epic,
    blockedBy: [a],
  });
  const c = await repo.issue('C', `Depends on \`${b.ref.toUpperCase()}\`\n\n${writes('c')}`, { parent: epic });
  await epic.say('/armature epic');
  await epic.reaches('review');
  return { repo, epic, a, b, c, pulls: { a: await a.pull(), b: await b.pull(), c: await c.pull() } };
}

test.each(['squash', 'merge', 'rebase'] as const)(
  'after each %s the rest show only their own change, up to a finished epic (field case 20)',
  async (method) => {
    const { repo, epic, a, b, c, pulls } = await chain();
    expect(pulls).toMatchObject({
      a: { draft: false, base: { ref: 'main' }, files: ['a.txt'] },
      b: { draft: true, base: { ref: pulls.a.head.ref }, files: ['b.txt'] },
      c: {
        draft: true,
        base: { ref: pulls.b.head.ref },
        files: ['c.txt'],
        body: expect.stringContaining('Number 3 in its stack'),
      },
    });

    await pulls.a.merge(method);
    await b.pullBecomes({ base: 'main', draft: false, files: ['b.txt'] });
    await c.pullBecomes({ base: pulls.b.head.ref, draft: true, files: ['c.txt'] });
    await pulls.b.merge(method);
    await c.pullBecomes({ base: 'main', draft: false, files: ['c.txt'] });
    await pulls.c.merge(method);

    await epic.reaches('done');
    for (const child of [a, b, c]) {
      await child.reaches('done');
      expect([(await child.read()).state, await child.column()]).toEqual(['closed', 'Done']);
    }
    expect((await epic.read()).state).toBe('open');
    expect(await epic.notices()).toHaveLength(1);
    expect(await repo.pulls()).toHaveLength(3);
  },
);

test('when A is fixed after a person has pushed to B, B is replayed and keeps that commit (field case 21)', async () => {
  const { repo, b, c, pulls } = await chain();
  await repo.push(pulls.b.head.ref, { 'mine.txt': 'mine' }, 'docs: by a person');
  await pulls.a.review('REQUEST_CHANGES', 'Add a third line.');

  await eventually(async () => {
    const git = await repo.clone(pulls.c.head.ref);
    expect(await git('show', 'HEAD:a.txt')).toContain('three');
    expect(await git('log', '--format=%an', '--grep=by a person')).toBe('maintainer');
  });
  await b.pullBecomes({ files: ['b.txt', 'mine.txt'] });
  await c.pullBecomes({ files: ['c.txt'] });
});

test('when deleting the merged A closes B, B gets a new pull request on the right base (field case 22)', async () => {
  const { repo, b, c, pulls } = await chain();
  stage.github.webhooks.hold();
  await pulls.a.merge();
  await stage.maintainer.api.request('DELETE /repos/{owner}/{repo}/git/refs/{ref}', {
    ...repo.at,
    ref: `heads/${pulls.a.head.ref}`,
  });
  expect((await b.pull()).state).toBe('closed');
  stage.github.webhooks.resume();

  const replacement = await b.pullBecomes({ base: 'main', draft: false, files: ['b.txt'], title: pulls.b.title });
  expect(replacement.body).toContain(`Closes ${b.ref}`);
  await b.reaches('review', replacement.ref);
  await c.pullBecomes({ base: pulls.b.head.ref, files: ['c.txt'] });
});

test("an item whose blocker's branch is missing waits and says so (field case 23)", async () => {
  const repo = await stage.repository();
  const agent = stage.probe();
  const blocker = await repo.issue('Blocker', writes('a'));
  await blocker.label();
  await blocker.reaches('review');
  await (await repo.clone())('push', 'origin', '--delete', (await blocker.pull()).head.ref);

  const item = await repo.issue('Dependant', script({ implement: `${agent.count}; test -e a.txt; touch b` }), {
    blockedBy: [blocker],
  });
  await item.label();
  await item.reaches('waiting', blocker.ref);
  await blocker.reaches('stopped');
  await blocker.edit({ state: 'closed' });
  await stage.quiet();
  expect([await item.state(), agent.runs()]).toEqual(['waiting', 0]);

  await blocker.edit({ state: 'open' });
  await blocker.say('/armature retry');
  await item.reaches('review');
  expect(await item.pull()).toMatchObject({ base: { ref: (await blocker.pull()).head.ref }, files: ['b'] });
});

test('closing a pull request stops its item and holds its dependants, until it is reopened', async () => {
  const { a, b, c, pulls } = await chain();
  await pulls.b.setState('closed');
  await b.reaches('stopped', 'closed without being merged');
  await c.reaches('waiting', `Held: it is built on ${b.ref}`);
  expect(await a.state()).toBe('review');

  await pulls.b.setState('open');
  await b.reaches('review');
  await c.reaches('review');
  expect(await c.repo.pulls('open')).toHaveLength(3);
});

test('a stack is verified again when the default branch has moved under it, and a red tree is not pushed', async () => {
  const repo = await stage.repository({ verify: ['test ! -e b.txt || test ! -e hostile'] });
  const a = await repo.issue('A', writes('a'));
  const b = await repo.issue('B', writes('b'), { blockedBy: [a] });
  await Promise.all([a.label(), b.label()]);
  await b.reaches('review');
  const before = await b.pull();

  await repo.push('main', { hostile: '' });
  await (await a.pull()).merge();
  await b.reaches('stopped');
  expect(await b.pull()).toMatchObject({ draft: true, head: { sha: before.head.sha } });
});

test('an upper pull request merged into a lower one is followed to the default branch', async () => {
  const { a, b, c, pulls } = await chain();
  stage.github.webhooks.hold();
  await stage.maintainer.api.graphql(
    'mutation($id: ID!) { markPullRequestReadyForReview(input: { pullRequestId: $id }) { clientMutationId } }',
    { id: pulls.b.node_id },
  );
  await pulls.b.merge();
  stage.github.webhooks.resume();
  await b.reaches('review', 'Merged into the pull request of');
  await c.pullBecomes({ base: pulls.a.head.ref, files: ['c.txt'] });
  expect((await b.read()).state).toBe('open');

  await pulls.a.merge();
  await Promise.all([a.reaches('done'), b.reaches('done')]);
  expect((await b.read()).state).toBe('closed');
  await c.pullBecomes({ base: 'main', draft: false, files: ['c.txt'] });
});

test('a stack is found again from GitHub alone, and repaired', async () => {
  const { repo, b, c, pulls } = await chain();
  await stage.service.stop();
  await stage.withRedis((redis) => redis.flushall());
  await pulls.a.merge();
  await stage.start({ ARMATURE_DATA_DIR: `${stage.ground.directory}/new-machine` });

  await b.pullBecomes({ base: 'main', draft: false, files: ['b.txt'] });
  await c.pullBecomes({ base: pulls.b.head.ref, files: ['c.txt'] });
  expect(await repo.pulls()).toHaveLength(3);
});
