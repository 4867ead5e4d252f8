import { expect, test } from '@jest/globals';
import { script, useStage } from '../support/stage.js';

const stage = useStage({});
const shared = (run: string) => ({
  '.github/workflows/check.yml': 'on: workflow_call\njobs:\n  all:\n    uses: ./.github/workflows/inner.yml\n',
  '.github/workflows/inner.yml': `on: workflow_call\njobs:\n  all:\n    steps:\n      - run: ${run}\n`,
});

test("a public repository's workflow is part of verify, and a private one's is named and never read", async () => {
  await stage.maintainer.createRepository('open', shared('sh lint.sh'), false);
  await stage.maintainer.createRepository('closed', shared('sh hidden-test.sh'), true);
  const calls = ['open', 'closed', 'absent'].map(
    (name) => `  ${name}:\n    uses: acme/${name}/.github/workflows/check.yml@main\n`,
  );
  const repo = await stage.repository(
    {},
    { '.github/workflows/ci.yml': `on: pull_request\njobs:\n${calls.join('')}`, 'lint.sh': 'test ! -e untidy.js\n' },
  );
  const issue = await repo.issue('Add it', script({ implement: 'echo a >untidy.js', fix: 'mv untidy.js tidy.js' }));
  await issue.label();
  await issue.reaches('review');

  const { files, body } = await issue.pull();
  expect(files).toEqual(['tidy.js']);
  expect(body).toContain('`sh lint.sh` passed');
  expect(body).toMatch(/`acme\/closed\/.github\/workflows\/check.yml`.* could not be read/);
  expect(body).not.toContain('hidden-test');
});
