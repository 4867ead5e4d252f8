import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { script, useStage } from '../support/stage.js';

const stage = useStage();
const PUSH_PROTECTION = `[ $? = 0 ] || exit 1
if git log -p "$new" --not --branches | grep -q '^+KEY=dummy'; then
  echo "error: GH013: Repository rule violations found for $ref."; echo '- Push cannot contain secrets'
  refuse 'push declined due to repository rule violations'
fi\n`;

test('guidance gets a refused fix onto its open pull request, above the commit that was there', async () => {
  appendFileSync(join(stage.ground.directory, 'github/hooks/update'), PUSH_PROTECTION);
  const fix = 'if [ -e .env ]; then rm .env; else echo KEY=dummy > .env; echo mail > mail.js; fi';
  const issue = await (await stage.repository()).issue('Mail', script({ implement: 'echo todo > mail.js', fix }));
  await issue.label();
  await issue.reaches('review');
  const before = (await issue.pull()).head;

  await issue.say('/armature fix Send it.');
  await issue.reaches('stopped', 'A write was refused.');
  await issue.say('/armature retry Take the key out.');
  await issue.reaches('review');
  await stage.quiet();

  const git = await issue.repo.clone(before.ref);
  expect([await git('rev-parse', 'HEAD^'), await git('show', 'HEAD:mail.js')]).toEqual([before.sha, 'mail']);
});
