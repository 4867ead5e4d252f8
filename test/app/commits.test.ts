import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { Commits, gitTokensOf } from '../../src/app/commits.js';
import { createMirrors } from '../../src/git/mirror.js';
import { startAcme } from '../github/support/acme.js';

const { simulator, maintainer, newApp, repo, git } = await startAcme();
const directory = mkdtempSync(join(tmpdir(), 'armature-test-'));
afterAll(() => rmSync(directory, { recursive: true }));

test('a token that git is refused is replaced, with no call to the API in between', async () => {
  const app = newApp();
  const commits = new Commits(createMirrors({ directory, identity: app.commitIdentity }), undefined, gitTokensOf(app));
  const cloneUrl = (await maintainer.api.request(`GET /repos/${repo}`)).data.clone_url;
  const mirror = await commits.mirrorWith({ name: repo, cloneUrl }, []);
  await mirror.fetch('main');

  simulator.expireTokens();

  expect((await mirror.fetch('main')).defaultTip).toBe(await git('rev-parse', 'main'));
});
