// Armature works an issue on a copy of its own repository in the playground, with its real setup and verify.
// It needs a build, a container engine and npm's registry:  npm run build && node bench/own-repository.js

import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { startPlayground } from '../dist/playground/playground.js';

const STDERR = 2;
const ISSUE = `Nothing tests \`digestOf\`.

\`\`\`sh implement
cat >test/core/digest-order.test.ts <<'END'
import { expect, test } from '@jest/globals';
import { digestOf } from '../../src/core/digest.js';

test('a digest depends on where its parts end', () => {
  expect(digestOf('ab', 'c')).not.toBe(digestOf('a', 'bc'));
});
END
\`\`\`
`;

const ground = await startPlayground({ sandbox: 'docker' });
try {
  await ground.startService(STDERR, { LOG_LEVEL: 'warn' });
  const ada = ground.person('maintainer', ground.github.tokens.maintainer);
  const at = { owner: ground.github.org, repo: 'armature' };
  await ada.api.request('POST /orgs/{org}/repos', { org: at.owner, name: at.repo });
  const project = fileURLToPath(new URL('..', import.meta.url));
  await ada.git(project, 'push', await ada.cloneUrl(at.repo), 'HEAD:refs/heads/main');

  const issue = await ada.fileIssue(at.repo, 'Test the digest', ISSUE);
  const start = performance.now();
  await ada.api.request('POST /repos/{owner}/{repo}/issues/{issue_number}/labels', {
    ...issue.at,
    labels: ['agent-ready'],
  });
  while (!['review', 'stopped', 'unchanged'].includes((await ada.status(issue))?.state)) await setTimeout(1000);

  const [pull] = await ada.api.paginate('GET /repos/{owner}/{repo}/pulls', at);
  console.log(pull ? pull.body : (await ada.heardFromArmature(issue)).join('\n\n'));
  console.log(`\n${pull ? 'A' : 'No'} pull request after ${Math.round((performance.now() - start) / 1000)} s.`);
  if (!pull) process.exitCode = 1;
} finally {
  await ground.close();
}
