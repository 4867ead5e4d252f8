import { expect, test } from '@jest/globals';
import { readLinks } from '../../src/github/changes.js';
import { ensureIssue } from '../../src/github/filing.js';
import { createSignedCommit } from '../../src/github/signing.js';
import { startAcme } from './support/acme.js';

const { simulator, github, repo, maintainer, file, git } = await startAcme();

test('filing where issues are switched off says so, and does not try every number', async () => {
  await maintainer.api.request('POST /orgs/acme/repos', { name: 'fork', has_issues: false });
  const filing = ensureIssue(github, 'acme/fork', { marker: '<!-- a -->', title: 'A', body: '<!-- a -->' });
  await expect(filing).rejects.toThrow(/POST .*Issues are disabled/);
});

test('an issue that is gone has no list of links, which is not an empty one', async () => {
  await simulator.addRepository('old');
  const { ref } = await file('Epic', { on: 'old' });
  expect(await readLinks(github, ref, 'sub_issues')).toEqual([]);
  await maintainer.api.request('PATCH /repos/acme/old', { has_issues: false });
  expect(await readLinks(github, ref, 'sub_issues')).toBeUndefined();
  expect(await readLinks(github, 'acme/web#99', 'dependencies/blocked_by')).toBeUndefined();
});

test('a signed commit is made again when its reply is lost', async () => {
  const [parent, tree] = [await git('rev-parse', 'HEAD'), await git('rev-parse', 'HEAD^{tree}')];
  simulator.fail({ route: '/repos/{owner}/{repo}/git/commits' }, { when: 'after' });
  const commit = { message: 'Nothing\n', parents: [parent], tree, baseTree: tree, edits: [] };
  expect(await createSignedCommit(github, repo, commit)).toMatch(/^[\da-f]{40}$/);
});
