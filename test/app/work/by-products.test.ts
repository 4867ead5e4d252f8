import { expect, test } from '@jest/globals';
import { as, block, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
const SORT = 'sort -o lock lock';

/** Runs the item, and returns its whole history as a patch. */
async function historyOf(runtime: ReturnType<typeof newRuntime>): Promise<string> {
  const { base, head } = as('ready', await runtime.run()).change;
  return runtime.git(head, 'log', '--patch', '--format=', `${base}..${head}`);
}

test.each([
  ['setup', { setup: [SORT] }],
  ['verify', { verify: [SORT] }],
])('a line that the fixer removes from a file that %s rewrites stays removed', async (_, settings) => {
  const body =
    block('implement', `echo 1 > new; echo KEY=dummy >> lock; ${SORT}`) +
    block('review', '! grep KEY lock') +
    block('fix', `sed -i /KEY/d lock; ${SORT}`);
  const history = await historyOf(newRuntime(body, { files: { lock: 'b\na\n' }, settings }));
  expect(history.match(/^diff .*/gm)).toEqual(['diff --git a/new b/new']);
});

test('a rewritten file that the agent committed by itself outlasts a fix round', async () => {
  const body =
    block('implement', `${SORT}; git commit -qm 'chore: sort' lock; echo 1 > new`) +
    block('review', 'test -f more') +
    block('fix', 'echo 1 > more');
  const history = await historyOf(newRuntime(body, { files: { lock: 'b\na\n' }, settings: { setup: [SORT] } }));
  expect(history).toContain('diff --git a/lock b/lock');
});

test.each(['setup', 'verify'])('the agent can add to an ignored directory that %s writes into', async (command) => {
  const settings = { [command]: ['mkdir -p gen node_modules; touch gen/made.js node_modules/$$'] };
  const script = 'rm .gitignore; touch gen/index.js node_modules/other; git add -A; git commit -qm work';
  const runtime = newRuntime(block('implement', script), {
    files: { '.gitignore': 'gen/\nnode_modules/\n' },
    settings,
  });
  expect((await historyOf(runtime)).match(/(?<=^diff --git a\/)\S+/gm)).toEqual(['.gitignore', 'gen/index.js']);
});
