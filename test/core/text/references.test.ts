import { expect, test } from '@jest/globals';
import { NeedsPerson } from '../../../src/core/errors.js';
import { parseRef, readDependencies } from '../../../src/core/text/references.js';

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
