import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { NeedsPerson } from '../../../src/core/errors.js';
import { MAX_DEPENDENCIES, parseRef, readDependencies } from '../../../src/core/text/references.js';
import { disguise, newline, SEEDED } from './samples.js';

const aliases = new Map([['api', ['acme/api']]] as const);

test.each([
  ' acme/api#3 ',
  '`acme/api#3`',
  'API#3',
  'https://github.com/acme/api/issues/3',
  'github.com/acme/api/issues/3/?a=b#issuecomment-9',
])('%j is acme/api#3', (text) => expect(parseRef(text, aliases)).toBe('acme/api#3'));

test.each([
  ['3', 'names no repository'],
  ['#3', '`owner/repo#3`'],
  ['apo#3', 'Did you mean `api#3`?'],
  ['billing#3', 'No repository has the alias `billing`'],
  ['acme/api#0', 'is not an issue'],
  ['https://gitlab.com/acme/api/issues/3', 'is not an issue'],
])('%s is refused with the reason', (text, reason) => {
  expect(() => parseRef(text, aliases)).toThrow(NeedsPerson);
  expect(() => parseRef(text, aliases)).toThrow(reason);
});

test.each([
  ['Depends on `acme/api#3`', [3]],
  ['Intro\r\n\r\n- **Depends on:** acme/api#3, api#4 and `acme/api#5`.\r\n', [3, 4, 5]],
  ['1. _depends on_ acme/api#3\n2. Depends on ACME/api#3', [3]],
  ['Depends on:acme/api#3', [3]],
  ['Depends on [#3](https://github.com/acme/api/issues/3)', [3]],
  ['Depends on <https://github.com/acme/api/issues/3>', [3]],
  ['Depends on acme/api#3 (see acme/api#9) <!-- acme/api#8 -->', [3]],
  ['## Depends on\n\n- acme/api#3\n- acme/api#4\n\nAlso\n- acme/api#9', [3, 4]],
  ['Depends on the weather for 2 days', []],
  ['**Depends on:** Task 2', []],
  ['```\nDepends on acme/api#3\n```', []],
  ['> Depends on acme/api#3', []],
  ['<!--\nDepends on #3\n-->', []],
])('%j depends on %j', (body, numbers) => {
  expect(readDependencies(body, aliases)).toEqual({ refs: numbers.map((n) => `acme/api#${n}`), problems: [] });
});

test.each(['#12', '12', 'issue `#12`', 'web#12'])(
  'a dependency on %s is a problem, beside those that are clear',
  (ref) => {
    expect(readDependencies(`Depends on acme/api#3\nDepends on ${ref}`)).toEqual({
      refs: ['acme/api#3'],
      problems: [expect.stringContaining('owner/repo#12')],
    });
  },
);

test('too many dependencies are a problem, and none of them is looked up', () => {
  const bodyWith = (length) => `Depends on ${Array.from({ length }, (_, at) => `acme/api#${at + 1}`).join(', ')}`;
  expect(readDependencies(bodyWith(MAX_DEPENDENCIES)).refs).toHaveLength(MAX_DEPENDENCIES);
  expect(readDependencies(bodyWith(MAX_DEPENDENCIES + 1))).toEqual({
    refs: [],
    problems: [expect.stringContaining('251 issues, and the limit is 250')],
  });
});

test('every reference that is stated is read, however it is spelt, and none that is only shown', () => {
  const line = fc.record({
    repo: fc.stringMatching(/^[a-z][a-z\d-]{0,8}[a-z\d]\/[a-z\d][\w.-]{0,8}[a-z\d]$/),
    number: fc.integer({ min: 1, max: 999_999_999 }),
    spell: fc.constantFrom(
      (repo, number) => `${repo}#${number}`,
      (repo, number) => `\`${repo}#${number}\``,
      (repo, number) => `https://github.com/${repo}/issues/${number}#issuecomment-1`,
      (repo, number) => `<https://github.com/${repo}/issues/${number}>`,
    ),
    start: fc.constantFrom('Depends on ', '**Depends on:** ', 'depends\u00A0on: ', '## Depends on\n- '),
    end: fc.constantFrom('', '.', ' (see acme/api#1)'),
    shownAs: fc.option(disguise, { freq: 2 }),
  });
  fc.assert(
    fc.property(fc.uniqueArray(line, { selector: ({ number }) => number }), newline, (lines, lineEnd) => {
      const typed = lines.map(({ repo, number, spell, start, end, shownAs }) => {
        expect(parseRef(spell(repo, number))).toBe(`${repo}#${number}`);
        expect(() => parseRef(`#${number}`)).toThrow('names no repository');
        return shownAs ? shownAs(`Depends on ${spell(repo, number)}`) : start + spell(repo, number) + end;
      });
      expect(readDependencies(typed.join('\n\n').replaceAll('\n', lineEnd))).toEqual({
        refs: lines.filter(({ shownAs }) => !shownAs).map(({ repo, number }) => `${repo}#${number}`),
        problems: [],
      });
    }),
    { ...SEEDED, numRuns: 100 },
  );
});
