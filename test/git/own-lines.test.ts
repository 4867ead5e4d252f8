import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { Git } from '../../src/git/git.js';
import { withOwnLines } from '../../src/git/own-lines.js';
import { ARMATURE, type Files, Repository } from './repository.js';

const directory = mkdtempSync(join(tmpdir(), 'armature-own-lines-'));
const repository = Repository.create(directory);
afterAll(() => rmSync(directory, { recursive: true, force: true }));

/** `own` was built on `lower`, and has to move onto `onto`. Both of those start from `start`. */
async function move(start: Files, lower: Files, own: Files, onto: Files) {
  const fork = repository.commit(undefined, { other: '', ...start });
  const base = repository.commit(fork, lower);
  const change = { base, head: repository.commit(base, own) };
  return { change, shown: await withOwnLines(new Git(directory), ARMATURE, change, repository.commit(fork, onto)) };
}

test.each([
  ['before its own', 'x\n', 'x\na\n', 'x\na\nb\n', 'x\n', 'x\nb'],
  ['around its own', 'x\n', 'x\na1\na2\n', 'x\na1\nb\na2\n', 'x\n', 'x\nb'],
  ['with no line end', 'x\n', 'x\na', 'x\na\nb', 'x\n', 'x\nb'],
  ['with CRLF and other scripts', '家\r\n', '家\r\na\r\n', '家\r\na\r\né\r\n', '家\r\n', '家\r\né'],
  ['that it only indented', 'x\n', 'x\na\n', 'x\nif b\n  a\n', 'x\n', 'x\nif b'],
  ['in a file that the lower one made', null, 'a\n', 'a\nb\n', null, 'b'],
  ['that the lower one has since rewritten', 'x\n', 'x\na\n', 'x\na\nb\n', 'x\nA\n', 'x\nb'],
  ['after lines of its own further up', 'x\ny\n', 'x\ny\na\n', 'b0\nx\ny\na\nb\n', 'x\ny\n', 'b0\nx\ny\nb'],
])('dropped lines %s are left out of a change', async (_, start, lower, own, onto, expected) => {
  const { shown } = await move({ 'é f': start }, { 'é f': lower }, { 'é f': own }, { 'é f': onto });

  expect(repository.git('show', `${shown.head}:é f`)).toBe(expected);
  expect(repository.git('rev-list', '--no-merges', '--count', `${shown.base}..${shown.head}`)).toBe('1');
});

test('they are left out of a file that the change renamed', async () => {
  const kept = 'one\ntwo\nthree\nfour\n';
  const { shown } = await move({ f: kept }, { f: `${kept}a\n` }, { f: null, g: `${kept}a\nb\n` }, {});

  expect(repository.git('show', `${shown.head}:g`)).toBe(`${kept}b`);
});

test.each([
  ['landed', 'x\n', 'x\na\n', 'x\na\nb\n', 'x\na\nm\n'],
  ['were rewritten far from it', 'x\ny\nz\n', 'a\nx\ny\nz\n', 'a\nx\ny\nz\nb\n', 'A\nx\ny\nz\nm\n'],
  ['were there before the lower one', 'x\ny\n', 'a\nx\ny\n', 'a\nx\ny\nb\n', 'a\nx\n'],
  ['it changed itself', 'x\n', 'x\n[a]\n', 'x\n[a, b]\n', 'x\n'],
  ['are binary', '\0x\n', '\0x\na\n', '\0x\na\nb\n', '\0x\n'],
])('a change keeps lines that %s', async (_, start, lower, own, onto) => {
  const { change, shown } = await move({ f: start }, { f: lower }, { f: own }, { f: onto });

  expect(shown).toEqual(change);
});
