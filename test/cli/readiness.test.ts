// The commands and the MCP tools, held against what the service itself does.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { splitLong } from '../../src/core/plans/continuation.js';
import { type Issue, Repo, script, useStage, writes } from '../support/stage.js';
import { armature, connectMcp } from '../support/tools.js';

const stage = useStage();
const run = (words: string[], env = {}, cwd?: string) => armature(stage.ground, words, env, cwd);

async function mcp(env = {}) {
  const connection = await connectMcp(stage.ground, env);
  stage.onClose(() => connection.client.close());
  return connection;
}

const OBSTACLES: [name: string, state: string, reason: string, file: (repo: Repo) => Promise<Issue>][] = [
  [
    'an empty repository',
    'stopped',
    'The repository is empty',
    async () => {
      await stage.github.addRepository('empty');
      return new Repo(stage, 'empty').issue('First', writes('a'));
    },
  ],
  [
    'a missing base',
    'stopped',
    'there is no such branch',
    async () => (await stage.repository({ base: 'develop' })).issue('Baseless', writes('a')),
  ],
  [
    'a hidden blocker',
    'waiting',
    'a blocker that the App cannot see',
    async (repo) => {
      const secret = await stage.repository(undefined, {}, true);
      const issue = await repo.issue('Waits', writes('a'), { blockedBy: [await secret.issue('Secret', '')] });
      stage.github.setInstalled(secret.name, false);
      stage.github.settings.reportHiddenLinks = true;
      return issue;
    },
  ],
  [
    'a cycle',
    'stopped',
    'form a cycle',
    async (repo) => repo.issue('Egg', writes('a'), { blockedBy: [await repo.issue('Hen', 'Depends on #2')] }),
  ],
  [
    'a tracker',
    'stopped',
    'It lists other issues as its work',
    async (repo) => {
      for (const title of ['One', 'Two']) await repo.issue(title, '');
      return repo.issue('Both', '- [ ] #1\n- [ ] #2');
    },
  ],
  [
    'the human label',
    'waiting',
    'it is labelled `legal`',
    async (repo) => {
      const issue = await repo.issue('Terms', writes('a'));
      await issue.label('legal');
      return issue;
    },
  ],
  [
    'a deleted part of the text',
    'stopped',
    'part 2 of 2 is missing',
    (repo) => repo.issue('Long', splitLong('A line.\n\n'.repeat(7000)).body),
  ],
];

test.each(OBSTACLES)('%s keeps the tools and the service alike from starting', async (name, state, reason, file) => {
  const issue = await file(await stage.repository({ humanLabel: 'legal' }));
  await issue.moveTo('Todo');
  // A reader sees no private repository, and may not ask who can write.
  const token = stage.github.addUser(name.replaceAll(' ', '-'));
  const { call, refusal } = await mcp({ GITHUB_TOKEN: token });

  const next = await call('board_next', { repo: issue.ref.split('#')[0] });
  expect(next.item).toBeUndefined();
  expect(next.passedOver).toMatchObject([{ ref: issue.ref, obstacle: expect.stringContaining(reason) }]);
  expect(await refusal('item_claim', { ref: issue.ref })).toContain(reason);
  expect((await run(['explain', issue.ref], { GITHUB_TOKEN: token })).stdout).toContain(reason);

  await issue.say('/armature work');
  await issue.reaches(state, reason);
});

test("explain gives a stop's own reason, and links to its comment", async () => {
  const repo = await stage.repository();
  const issue = await repo.issue('Stops', script({ implement: 'echo the staging database is missing; exit 1' }));
  await issue.label();
  await issue.reaches('stopped');
  await stage.quiet();

  expect((await run(['explain', issue.ref])).stdout).toMatch(/staging database.*See http\S+#issuecomment-\d+/s);
});

test('a question about one child of a running epic does not read the others', async () => {
  const repo = await stage.repository();
  const epic = await repo.issue('Epic: Chain', 'All of it.');
  const chain = [await repo.issue('By hand', '')];
  for (const name of 'abcdef')
    chain.push(await repo.issue(name, writes(name), { parent: epic, blockedBy: chain.slice(-1) }));
  const last = chain.at(-1)!;
  await epic.say('/armature epic');
  await last.reaches('waiting');
  const { call } = await mcp({ GITHUB_TOKEN: stage.github.addUser('getter') });

  await call('item_get', { ref: last.ref });
  await run(['explain', last.ref], { GITHUB_TOKEN: stage.github.addUser('explainer') });

  expect(stage.github.counts('getter').requests).toBeLessThanOrEqual(5);
  expect(stage.github.counts('explainer').requests).toBeLessThanOrEqual(6);
});

test("the checkout's own settings name the board and its statuses, from any folder and before they are pushed", async () => {
  const board = stage.github.addProject({ title: 'Own', statuses: ['Queue', 'Doing'] });
  const repo = await stage.repository({ board: 'github:acme/1' });
  stage.github.seedCards([{ title: 'Mine', repository: repo.name, status: 'Queue' }], board);
  const checkout = await (await repo.clone())('rev-parse', '--show-toplevel');
  const [file, folder] = [join(checkout, '.armature.json'), join(checkout, 'src')];
  await mkdir(folder);
  const next = () => run(['next'], { ARMATURE_BOARD: '' }, folder);

  await writeFile(file, JSON.stringify({ board: `github:acme/${board}`, statuses: { todo: 'Queue' } }));
  expect((await next()).stdout).toMatch(/#1 Mine\n.*Of 1 open issue in `Queue`/s);
  await writeFile(file, '{ "board": ');
  expect(await next()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("This checkout's settings") });
});
