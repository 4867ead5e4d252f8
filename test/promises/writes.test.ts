import { expect, test } from '@jest/globals';
import { ensurePullRequest } from '../../src/github/pull-requests.js';
import { createSignedCommit } from '../../src/github/signing.js';
import { startAcme } from '../github/support/acme.js';

const { simulator, github, repo, git, push, during } = await startAcme();

async function commitToSign() {
  const [head, tree] = await Promise.all([git('rev-parse', 'main'), git('rev-parse', 'main^{tree}')]);
  return { message: 'Sign me', parents: [head], tree, baseTree: tree, edits: [] };
}

test('a pull request that is open is found, not asked for again', async () => {
  await push('once');
  const wanted = { repo, branch: 'once', base: 'main', title: 'Once', body: '', draft: false };
  await ensurePullRequest(github, wanted);
  expect(await during(() => ensurePullRequest(github, wanted))).toMatchObject([{ method: 'GET' }]);
});

test('signing that would change the verified tree is a clear stop (field case 18)', async () => {
  const edits = [{ path: 'more.txt', mode: '100644', id: 'a'.repeat(40), content: Buffer.from('more\n') }];
  await expect(createSignedCommit(github, repo, { ...(await commitToSign()), edits })).rejects.toMatchObject({
    name: 'NeedsPerson',
    message: expect.stringContaining('would change the verified tree'),
  });
});

test('a commit that GitHub leaves unsigned is a clear stop (field case 18)', async () => {
  const commit = await commitToSign();
  const signed = await createSignedCommit(github, repo, commit);
  const route = '/repos/{owner}/{repo}/git/commits';
  const json = { sha: signed, verification: { verified: false, reason: 'gpgverify_unavailable' } };
  simulator.fail({ method: 'POST', route }, { status: 201, json });
  await expect(createSignedCommit(github, repo, commit)).rejects.toMatchObject({
    name: 'NeedsPerson',
    message: expect.stringContaining('did not sign'),
  });
});
