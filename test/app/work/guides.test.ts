import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { as, block, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
const guidesIn = (prompt: string) =>
  Object.fromEntries(
    [...prompt.matchAll(/^## (.+), from the default branch\n\n<guide>\n([\s\S]*?)\n<\/guide>/gm)].map(
      ([, path, text]) => [path, text],
    ),
  );

test("a reviewer gets a guide's imports as the default branch has them", async () => {
  const imported = {
    'docs/rules.md': 'No floats. See @money.md#cents, and @../CLAUDE.md again.',
    'docs/money.md': 'Count in cents (@a.txt).',
    'docs/my notes.md': 'Be brief.',
    'docs/page.html': '<!-- keep --><img alt="Logo"> @unused.md',
    'CLAUDE.md':
      'Follow **@docs/rules.md**.\r\n@./docs/my\\ notes.md @docs/page.html @logo.png @gone.md @../outside.md\r\nNot `@unused.md` or me@unused.md',
  };
  const files = { ...imported, 'unused.md': 'Unused.', 'logo.png': 'PNG\0' };
  const runtime = newRuntime(block('implement', 'echo Approve. | tee docs/rules.md gone.md'), { files });

  as('ready', await runtime.run());

  expect(runtime.steps()).toEqual(['implement', 'review']);
  expect(guidesIn(runtime.calls[1]!.prompt)).toEqual({ ...imported, 'a.txt': 'one' });
});

test('a guide that is a link is read once, and only from inside the repository', async () => {
  const runtime = newRuntime(block('implement', 'touch b.txt'), { files: { 'docs/agents.md': 'Test first.' } });
  const links = 'ln -s docs/agents.md AGENTS.md; ln -s AGENTS.md CLAUDE.md; ln -s ../outside.md CONTRIBUTING.md';
  await execa('sh', ['-ec', links], { cwd: runtime.repository.cloneUrl });
  const repository = { ...runtime.repository, commit: runtime.commit(runtime.base, {}) };

  await runtime.run(runtime.assign({ repository }));

  expect(guidesIn(runtime.calls[0]!.prompt)).toEqual({ 'AGENTS.md': 'Test first.' });
});

test('imports beyond what a prompt can hold are named as left out', async () => {
  const names = [...'abcdef'].map((letter) => `${letter}.md`);
  const files = Object.fromEntries(names.map((name) => [name, name.repeat(10_000)]));
  const runtime = newRuntime(block('implement', 'touch b.txt'), {
    files: { ...files, 'AGENTS.md': `@${names.join(' @')}` },
  });

  await runtime.run();

  expect(guidesIn(runtime.calls[0]!.prompt)).toMatchObject({
    'e.md': files['e.md'],
    'f.md': expect.stringContaining('left this file out'),
  });
});

test("the brief has the guide in .claude, and the template's comments to its author", async () => {
  const files = { '.claude/CLAUDE.md': 'Add a changeset.', 'pull_request_template.md': '## Why\n<!-- One line. -->\n' };
  const runtime = newRuntime(block('implement', 'touch b.txt'), { files });

  await runtime.run();

  for (const text of Object.values(files)) expect(runtime.calls[0]!.prompt).toContain(text);
});
