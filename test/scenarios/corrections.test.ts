// Work that a person rejected or GitHub refused is changed as a retry's guidance says, before it is offered again.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { script, useStage } from '../support/stage.js';

const stage = useStage();
const GUIDED = 'grep -q "Use websockets" "$HOME/workstream/thread.md" && echo websockets > how';

test.each([
  ['kept', async () => {}],
  ['deleted', async (issue, branch) => (await issue.repo.clone())('push', 'origin', '--delete', branch)],
])('a rejected commit whose branch is %s is fixed before its second pull request opens', async (_what, tidy) => {
  const fixer = stage.probe();
  const body = script({ implement: 'echo polling > how', fix: `${fixer.hold}; ${GUIDED}` });
  const issue = await (await stage.repository()).issue('Live updates', body);
  await issue.label();
  await issue.reaches('review');
  const rejected = await issue.pull();
  await rejected.setState('closed');
  await tidy(issue, rejected.head.ref);
  await issue.reaches('stopped');

  await issue.say('/armature retry Use websockets, not polling.');
  await fixer.reached();
  await stage.quiet();
  expect(await issue.repo.pulls('open')).toEqual([]);
  fixer.release();
  await issue.reaches('review');
  await stage.quiet();
  const git = await issue.repo.clone((await issue.pullBecomes({ files: ['how'] })).head.ref);
  expect([await git('show', 'HEAD:how'), fixer.runs()]).toEqual(['websockets', 1]);
});

test('guidance that waits for a slot is not lost to a later order', async () => {
  const other = stage.probe();
  const repo = await stage.repository({ verify: ['true'], concurrency: 1 });
  const issue = await repo.issue('Live updates', script({ implement: 'echo polling > how', fix: GUIDED }));
  await issue.label();
  await issue.reaches('review');
  await (await issue.pull()).setState('closed');
  await issue.reaches('stopped');
  await (await repo.issue('Slow', script({ implement: `${other.hold}; touch slow` }))).label();
  await other.reached();

  await issue.say('/armature retry Use websockets, not polling.');
  await issue.reaches('waiting');
  await issue.say('/armature work');
  await stage.quiet();
  other.release();
  const git = await repo.clone((await issue.pullBecomes({})).head.ref);
  expect(await git('show', 'HEAD:how')).toBe('websockets');
});

test('a push that GitHub refuses for a secret links to the work, and guidance gets it through', async () => {
  // As with push protection, every new commit is looked at.
  const protection = `[ $? = 0 ] || exit 1
if git log -p "$new" --not --branches | grep -q '^+KEY=dummy'; then
  echo "error: GH013: Repository rule violations found for $ref."; echo '- Push cannot contain secrets'
  refuse 'push declined due to repository rule violations'
fi\n`;
  appendFileSync(join(stage.ground.directory, 'github/hooks/update'), protection);
  const issue = await (await stage.repository()).issue(
    'Live',
    script({ implement: 'echo KEY=dummy > how', fix: GUIDED }),
  );
  await issue.label();
  await issue.reaches('stopped');
  const [notice] = await issue.notices();
  expect(notice).toContain('Push cannot contain secrets');
  expect(await stage.download(notice)).toContain('+KEY=dummy');

  await issue.say('/armature retry Use websockets, which need no key.');
  await issue.pullBecomes({ files: ['how'] });
});

test('an epic whose every write is refused comes to rest', async () => {
  const agent = stage.probe();
  const repo = await stage.repository();
  const epic = await repo.issue('Epic: archived', 'All of it.');
  const first = await repo.issue('First', script({ implement: `${agent.hold}; touch a` }), { parent: epic });
  await repo.issue('Second', script({ implement: 'touch b' }), { parent: epic, blockedBy: [first] });
  await epic.label();
  await agent.reached();
  await stage.quiet();
  await stage.maintainer.api.request('PATCH /repos/{owner}/{repo}', { ...repo.at, archived: true });
  const failures = () => stage.logText.split('effect failed').length;
  const before = failures();
  agent.release();

  await eventually(() => expect(failures()).toBeGreaterThan(before + 1));
  await stage.quiet();
  expect(failures()).toBeLessThan(before + 10);
});
