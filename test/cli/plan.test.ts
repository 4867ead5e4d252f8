import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { startAcme } from '../github/support/acme.js';

const { simulator, read, call } = await startAcme();
const home = mkdtempSync(join(tmpdir(), 'armature-plan-'));
afterAll(() => rmSync(home, { recursive: true }));

const PLAN = '# Café Implementation Plan\n\n### Task 10: Brew\n\nBoil.\n\n### Task 10a: Pour\n\nGently.\n';
const signedIn = {
  GITHUB_API_URL: simulator.api,
  GITHUB_TOKEN: simulator.tokens.maintainer,
  ARMATURE_BOARD: 'github:acme/1',
};

function plan(content: string | Buffer, words: string[], env = {}) {
  writeFileSync(join(home, 'plan.md'), content);
  return execa(process.execPath, [resolve('dist/cli/main.js'), 'plan', 'plan.md', ...words], {
    cwd: home,
    env: { HOME: home, ...env },
    extendEnv: false,
    reject: false,
  });
}

test('a dry run prints the graph with no credentials, also from a file with a byte order mark', async () => {
  const { stdout } = await plan(`\uFEFF${PLAN}`, ['--dry-run', '--json']);

  expect(JSON.parse(stdout)).toEqual({
    title: 'Café',
    tasks: [
      { id: '10', title: 'Brew', body: 'Boil.', dependsOn: [] },
      { id: '10a', title: 'Pour', body: 'Gently.', dependsOn: ['10'] },
    ],
  });
});

test.each([
  ['UTF-16', Buffer.from(`\uFEFF${PLAN}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${PLAN}`, 'utf16le').swap16()],
  ['UTF-16 with no byte order mark', Buffer.from(PLAN.replace('é', 'e'), 'utf16le')],
])('a file in %s is refused with the advice to save it as UTF-8', async (_, bytes) => {
  expect(await plan(bytes, ['--dry-run'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/Save it .*UTF-8/),
  });
});

test('a plan is filed once with a person’s token, however often they run it', async () => {
  const first = await plan(PLAN, ['--repo', 'ACME/web'], signedIn);
  const second = await plan(PLAN, ['--repo', 'acme/web'], signedIn);

  expect(first.stdout + first.stderr).toContain('acme/web#3 Pour (after acme/web#2)');
  expect(second.stdout).toBe(first.stdout);
  expect(await call('GET /issues')).toHaveLength(3);
  expect(await read('acme/web#1')).toMatchObject({
    children: ['acme/web#2', 'acme/web#3'],
    cards: [{ status: 'Todo' }],
  });
});

test('someone who can only read is refused before anything is written, and the triage role is enough', async () => {
  const reader = simulator.addUser('reader', { web: 'read' });
  const other = PLAN.replace('Café', 'Tea');

  expect(await plan(other, ['--repo', 'acme/web'], { ...signedIn, GITHUB_TOKEN: reader })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('Nothing was filed: `reader` may not link issues in acme/web.'),
  });
  expect(simulator.counts('reader').writes).toBe(0);

  simulator.setRole('reader', 'web', 'triage');
  expect((await plan(other, ['--repo', 'acme/web'], { ...signedIn, GITHUB_TOKEN: reader })).exitCode).toBe(0);
});

test('a writer who cannot edit the board is refused before anything is written', async () => {
  simulator.setRole('outsider', 'web', 'write');
  const { stderr } = await plan(PLAN, ['--repo', 'acme/web'], { ...signedIn, GITHUB_TOKEN: simulator.tokens.outsider });

  expect(stderr).toContain('Nothing was filed: `outsider` may not add cards to');
  expect(simulator.counts('outsider').writes).toBe(0);
});

test('a plan with no task is refused in one sentence (field case 29)', async () => {
  expect(await plan('# Ideas\n', ['--dry-run', '--json'])).toMatchObject({
    exitCode: 1,
    stdout: '',
    stderr: expect.stringMatching(/^`plan.md` cannot be filed: it has no task\.[^\n]*$/),
  });
});
