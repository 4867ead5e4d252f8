import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { script, useStage } from '../support/stage.js';

const stage = useStage({}, () => ({ ARMATURE_REVIEW_QUIET_SECONDS: '3' }));

/** An item in review whose fixer commits the thread that it was given, so that a test can read it. */
async function inReview(fix = 'cat "$HOME"/*/thread.md > told.txt') {
  const fixer = stage.probe();
  const repo = await stage.repository();
  const issue = await repo.issue('Greet', script({ implement: 'seq 60 > a.txt', fix: `${fixer.count}; ${fix}` }));
  await issue.label();
  await issue.reaches('review');
  const pull = await issue.pull();
  const told = async () => {
    await issue.pullBecomes({ files: ['a.txt', 'told.txt'] });
    await issue.reaches('review');
    return (await repo.clone(pull.head.ref))('show', 'HEAD:told.txt');
  };
  return { repo, issue, pull, fixer, told };
}

test('fifty review comments in a burst are one fix run, with a reply in each thread (field case 8)', async () => {
  const { pull, fixer, told } = await inReview();
  for (let line = 1; line <= 50; line++) {
    await pull.review(line % 10 === 0 ? 'REQUEST_CHANGES' : 'COMMENT', 'See the line.', [
      { path: 'a.txt', line, body: `Point ${line}.` },
    ]);
  }
  await pull.review('COMMENT', 'Passing by.', [{ path: 'a.txt', line: 55, body: 'FROM A STRANGER' }], stage.outsider);
  const thread = await told();
  await stage.quiet();

  expect(fixer.runs()).toBe(1);
  expect(thread.match(/Point \d+\./g)).toHaveLength(50);
  expect(thread).not.toContain('FROM A STRANGER');
  const comments = await stage.maintainer.api.paginate(
    'GET /repos/{owner}/{repo}/pulls/{pull_number}/comments',
    pull.at,
  );
  const replies = comments.filter(({ user }) => user?.login === 'armature[bot]');
  expect(new Set(replies.map((reply) => reply.in_reply_to_id)).size).toBe(50);
  expect(replies).toHaveLength(50);
});

test("changes requested in a review's body reach the fixer though every thread is resolved, without what is hidden (field cases 26 and 15)", async () => {
  const { issue, pull, told } = await inReview();
  await pull.review('COMMENT', 'A remark.', [{ path: 'a.txt', line: 1, body: 'SETTLED' }]);
  const { api } = stage.maintainer;
  const { node } = await api.graphql<any>(
    'query($id: ID!) { node(id: $id) { ... on PullRequest { reviewThreads(first: 1) { nodes { id } } } } }',
    { id: pull.node_id },
  );
  await api.graphql('mutation($id: ID!) { resolveReviewThread(input: { threadId: $id }) { clientMutationId } }', {
    id: node.reviewThreads.nodes[0].id,
  });
  await pull.review('REQUEST_CHANGES', 'Please count to seventy. <!-- HIDDEN -->');
  const thread = await told();
  expect(thread).toContain('Please count to seventy.');
  expect(thread).not.toMatch(/HIDDEN|SETTLED/);
  expect(await issue.column()).toBe('In Review');
  expect(await stage.maintainer.heardFromArmature(pull.conversation)).toHaveLength(1);
});

test("/armature fix on the pull request starts a fix on top of a person's commit, and a stranger's request starts none", async () => {
  const { repo, issue, pull, fixer } = await inReview();
  await pull.review('REQUEST_CHANGES', 'Do as I say.', [], stage.outsider);
  await stage.outsider.comment(pull.conversation, '/armature fix');
  await repo.push(pull.head.ref, { 'mine.txt': 'mine' });
  await eventually(async () => expect((await issue.pull()).body).toContain('The receipt is stale'));
  expect(fixer.runs()).toBe(0);

  await stage.maintainer.comment(pull.conversation, '/armature fix Use words.');
  await issue.pullBecomes({ files: ['a.txt', 'mine.txt', 'told.txt'], body: expect.not.stringContaining('stale') });
  expect(fixer.runs()).toBe(1);
});

test("a failed check gives the fixer its step's name and the end of its log (field case 25)", async () => {
  const { repo, pull, told } = await inReview();
  const log = `${'noise\n'.repeat(200_000)}\u001b[31mexpected 70, got 60\u001b[0m\n`;
  await stage.github.addCheckRun(repo.name, pull.base.sha, { name: 'ci', conclusion: 'success' });
  await stage.github.addCheckRun(repo.name, pull.head.sha, {
    name: 'ci',
    conclusion: 'failure',
    steps: [{ name: 'Run the tests', conclusion: 'failure' }],
    log,
  });
  const thread = await told();
  expect(thread).toContain('Run the tests');
  expect(thread).toContain('expected 70, got 60\n');
});

test('checks start at most three fixes, and one that also fails on the base starts none', async () => {
  const { repo, issue, pull, fixer } = await inReview('echo more >> a.txt');
  const fail = async (name: string, commit: string) => {
    await stage.github.addCheckRun(repo.name, commit, { name, conclusion: 'failure' });
    await stage.quiet();
    await issue.reaches('review');
  };
  await fail('flaky', pull.base.sha);
  await fail('flaky', pull.head.sha);
  expect(fixer.runs()).toBe(0);

  for (let round = 0; round < 4; round++) await fail('ci', (await issue.pull()).head.sha);
  expect(fixer.runs()).toBe(3);
});

test('a fix that turns verify red is never pushed', async () => {
  const { issue, pull } = await inReview('touch broken');
  await issue.say('/armature fix');
  await issue.reaches('stopped');
  expect((await issue.pull()).head.sha).toBe(pull.head.sha);
});

test("a fix that gives way wholly to a person's push leaves the pull request in review", async () => {
  const fixer = stage.probe();
  const blocks = {
    implement: 'echo first > a.txt',
    fix: `${fixer.hold}; echo agent > a.txt`,
    resolve: 'echo mine > a.txt',
  };
  const repo = await stage.repository();
  const issue = await repo.issue('Greet', script(blocks));
  await issue.label();
  await issue.reaches('review');
  const { head, number } = await issue.pull();
  await issue.say('/armature fix');
  await fixer.reached();
  await repo.push(head.ref, { 'a.txt': 'mine\n' });
  fixer.release();

  await eventually(() => expect(stage.logText).toContain('"task":"resolve"'));
  await issue.reaches('review');
  expect(await issue.pull()).toMatchObject({ number, state: 'open', files: ['a.txt'] });
  expect(await (await repo.clone(head.ref))('show', 'HEAD:a.txt')).toBe('mine');
});
