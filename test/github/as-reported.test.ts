// What others have met on the real GitHub.
import { afterEach, expect, test } from '@jest/globals';
import { ensureCard, readBoard } from '../../src/github/boards.js';
import { readIssues } from '../../src/github/issues.js';
import { createSignedCommit } from '../../src/github/signing.js';
import { startAcme } from './support/acme.js';

const { simulator, github, repo, file, read, git } = await startAcme();
const usual = { ...simulator.settings };
afterEach(() => void Object.assign(simulator.settings, usual));

test('relatives that are forbidden to the App are hidden, and fail no read', async () => {
  await simulator.addRepository('secret', { private: true, installed: false });
  const issue = await file('Seen', { parent: await file('Parent', { on: 'secret' }) });
  await file('Child', { on: 'secret', parent: issue });
  simulator.settings.reportHiddenLinks = true;
  expect(await read(issue.ref)).toMatchObject({ parent: undefined, children: [], hiddenChildren: 1 });
});

test('a batch that is too heavy is asked in parts', async () => {
  const refs = [(await file('A')).ref, (await file('B')).ref, (await file('C')).ref];
  simulator.settings.maxQueryNodes = 1000;
  const { issues } = await readIssues(github, refs);
  expect(refs.map((ref) => issues.get(ref)?.title)).toEqual(['A', 'B', 'C']);
});

test('a card that the board adds at the same moment is taken over', async () => {
  const [board, { ref }] = await Promise.all([readBoard(github, { owner: 'acme', number: 1 }), file()]);
  simulator.settings.raceAutoAdd = true;
  const card = await ensureCard(github, board!, (await read(ref)).id);
  expect((await read(ref)).cards).toEqual([card]);
});

test("a commit's message is not taken for GitHub's", async () => {
  const [parent, tree] = [await git('rev-parse', 'HEAD'), await git('rev-parse', 'HEAD^{tree}')];
  const commit = { message: 'Wait out a secondary rate limit\n', parents: [parent], tree, baseTree: tree, edits: [] };
  expect(await createSignedCommit(github, repo, commit)).toMatch(/^[\da-f]{40}$/);
});
