import { describe, expect, test } from '@jest/globals';
import { type Issue, script, useStage, writes } from '../support/stage.js';

const stage = useStage();

async function commitsOf(issue: Issue) {
  const { base, head } = await issue.pull();
  const git = await issue.repo.clone(head.ref);
  const ids = (await git('rev-list', `origin/${base.ref}..HEAD`)).split('\n');
  const read = (commit_sha: string) =>
    stage.maintainer.api.request('GET /repos/{owner}/{repo}/git/commits/{commit_sha}', {
      ...issue.repo.at,
      commit_sha,
    });
  return (await Promise.all(ids.map(read))).map(({ data }) => data);
}

test('with a `base`, work starts from that branch, and is done when it lands there', async () => {
  const repo = await stage.repository({ base: 'release/2.x', verify: ['test -e released'] });
  const issue = await repo.issue('Backport', writes('a'));
  await issue.label();
  await issue.reaches('stopped', '`release/2.x`, and there is no such branch');

  await (await repo.clone())('push', 'origin', 'main:release/2.x');
  await repo.push('release/2.x', { released: '' });
  await issue.say('/armature retry');
  await issue.reaches('review');
  await (await issue.pullBecomes({ base: 'release/2.x', draft: false, files: ['a.txt'] })).merge();
  await issue.reaches('done');
  expect((await issue.read()).state).toBe('closed');
});

test('the default branch can have any name', async () => {
  const repo = await stage.repository();
  await (await repo.clone())('push', 'origin', 'main:trünk');
  await stage.maintainer.api.request('PATCH /repos/{owner}/{repo}', { ...repo.at, default_branch: 'trünk' });
  const issue = await repo.issue('Elsewhere', writes('a'));
  await issue.label();
  await issue.pullBecomes({ base: 'trünk', files: ['a.txt'] });
});

test('where rules require signatures, a stack is signed, tree for tree, through a repair too (field case 18)', async () => {
  const repo = await stage.repository({ verify: ['test ! -e run || ./run'] }, { 'old/name.txt': 'old\n' });
  stage.github.setRules(repo.name, 'armature/**', ['required_signatures']);
  const implement = [
    "printf '#!/bin/sh\\n' > run; chmod +x run; ln -s run link; git add -A; git commit -qm 'feat: run'",
    "printf '\\377\\000' > image.bin; : > empty; git rm -qr old; echo now a file > old",
  ].join('\n');
  const a = await repo.issue('A', script({ implement }));
  const b = await repo.issue('B', writes('b'), { blockedBy: [a] });
  await Promise.all([a.label(), b.label()]);
  await Promise.all([a.reaches('review'), b.reaches('review')]);
  expect(await commitsOf(a)).toMatchObject([
    { verification: { verified: true } },
    { verification: { verified: true } },
  ]);
  const pull = await a.pull();
  expect(
    await (await repo.clone(pull.head.ref))('ls-tree', '--format=%(objectmode) %(path)', 'HEAD', 'link', 'old', 'run'),
  ).toBe('120000 link\n100644 old\n100755 run');
  expect(pull.body).not.toContain('stale');

  await pull.merge('merge');
  await b.pullBecomes({ base: 'main', draft: false, files: ['b.txt'] });
  await repo.push('main', { 'moved.txt': '' });
  await b.say('/armature fix');
  await stage.quiet();
  await b.reaches('review');
  expect(await commitsOf(b)).toMatchObject([{ verification: { verified: true } }]);
});

test('"sign" and "signOff" are for rules that the App cannot read, and survive a squash below', async () => {
  const repo = await stage.repository({ sign: true, signOff: true });
  const a = await repo.issue('A', writes('a'));
  const b = await repo.issue('B', writes('b'), { blockedBy: [a] });
  await Promise.all([a.label(), b.label()]);
  await b.reaches('review');
  await (await a.pull()).merge('squash');
  await b.pullBecomes({ base: 'main', draft: false, files: ['b.txt'], body: expect.not.stringContaining('stale') });
  expect(await commitsOf(b)).toMatchObject([
    {
      verification: { verified: true },
      message: expect.stringMatching(/\n\nSigned-off-by: armature\[bot\] <\d+\+armature\[bot\]@[^>]+>\s*$/),
    },
  ]);
});

test('a token that expires during a long step costs nothing (field case 11)', async () => {
  const agent = stage.probe();
  const issue = await (await stage.repository()).issue('Slow', script({ implement: `${agent.hold}; touch a` }));
  await issue.label();
  await agent.reached();
  stage.github.expireTokens();
  agent.release();
  await issue.reaches('review');
  expect([(await issue.pull()).files, await issue.notices()]).toEqual([['a'], []]);
});

test('a receipt too long for GitHub is shortened and links to the whole, and the pull request opens (field case 16)', async () => {
  const criteria = Array.from({ length: 150 }, (_, at) => `- [ ] Point ${at} ${'holds & '.repeat(48)}ends.`);
  const issue = await (await stage.repository()).issue('Long', script({ implement: 'touch a' }, criteria.join('\n')));
  await issue.label();
  await issue.reaches('review');

  const body = (await issue.pull()).body!;
  const headers = { authorization: `Bearer ${stage.ground.env.ARMATURE_OPERATOR_TOKEN}` };
  const whole = await (await fetch(/http[^)\s]+\/files\/[^)\s]+/.exec(body)![0], { headers })).text();
  expect(body).toContain(`Closes ${issue.ref}`);
  expect(whole.length).toBeGreaterThan(65_536);
  expect(whole.match(/Point \d+ .*? ends\./g)).toHaveLength(150);
});

test('a stack in a repository that was renamed is still repaired, and its epic finishes', async () => {
  const repo = await stage.repository();
  const epic = await repo.issue('Epic: renamed', '');
  const a = await repo.issue('A', writes('a'), { parent: epic });
  const b = await repo.issue('B', `Depends on ${a.ref}\n\n${writes('b')}`, { parent: epic });
  await epic.label();
  await epic.reaches('review');

  await stage.maintainer.api.request('PATCH /repos/{owner}/{repo}', { ...repo.at, name: `${repo.name}-renamed` });
  await (await a.pull()).merge();
  await (await b.pullBecomes({ base: 'main', draft: false, files: ['b.txt'] })).merge();
  await epic.reaches('done', `${repo.name}-renamed#2`);
  expect(await Promise.all([epic, a, b].map(async (each) => (await each.heard()).length))).toEqual([2, 1, 1]);
});

describe('on Enterprise Server', () => {
  const server = useStage({ enterprise: true });

  test('a card move becomes a pull request', async () => {
    const issue = await (await server.repository()).issue('Behind the firewall', writes('a'));
    await issue.moveTo('Agent Ready');
    await issue.reaches('review');
    expect([server.ground.env.GITHUB_API_URL, await issue.column()]).toEqual([
      expect.stringMatching(/\/api\/v3$/),
      'In Review',
    ]);
  });
});
