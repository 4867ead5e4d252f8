// What others have met on the real GitHub.
import { afterEach, expect, test } from '@jest/globals';
import { ensureCard, readBoard } from '../../src/github/boards.js';
import { ensureComment } from '../../src/github/comments.js';
import { readIssues } from '../../src/github/issues.js';
import { createSignedCommit } from '../../src/github/signing.js';
import { startAcme } from './support/acme.js';

const { simulator, newApp, maintainer, github, repo, file, read, git } = await startAcme();
const usual = { ...simulator.settings };
afterEach(() => void Object.assign(simulator.settings, usual));

test('relatives that are forbidden to the App are hidden, and fail no read', async () => {
  await simulator.addRepository('secret', { private: true, installed: false });
  const issue = await file('Seen', { parent: await file('Parent', { on: 'secret' }) });
  await file('Child', { on: 'secret', parent: issue });
  simulator.settings.reportHiddenLinks = true;
  expect(await read(issue.ref)).toMatchObject({ parent: undefined, children: [], hiddenChildren: 1 });
});

test('a blocker that is forbidden to the App is known to be there', async () => {
  await simulator.addRepository('vault', { private: true, installed: false });
  const blocker = await maintainer.fileIssue('vault', 'Hidden', '');
  const issue = await maintainer.fileIssue(repo.split('/')[1]!, 'Blocked', '', { blockedBy: [blocker] });
  simulator.settings.reportHiddenLinks = true;
  expect(await read(issue.ref)).toMatchObject({ blockedBy: [], hasHiddenBlocker: true });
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

test('a comment whose answer was lost is not posted again while lists lag', async () => {
  const issue = await file();
  const marker = '<!-- armature:once=stop -->';
  simulator.settings.listingLag = 1500;
  simulator.fail({ route: '/repos/{owner}/{repo}/issues/{issue_number}/comments', method: 'POST' }, { when: 'after' });
  await ensureComment(github, issue.ref, marker, marker);
  simulator.settings.listingLag = 0;
  expect(await maintainer.heardFromArmature(issue)).toEqual([marker]);
});

test('a new token that is refused at first is waited for', async () => {
  const { ref } = await file('Early');
  const app = newApp();
  const { id } = (await app.installationFor(repo))!;
  simulator.settings.tokenLag = 800;
  expect((await readIssues(app.client(id), [ref])).issues.get(ref)?.title).toBe('Early');
});
