import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { HELP, readCommands } from '../../../src/core/text/commands.js';
import { disguise, newline, SEEDED } from './samples.js';

test.each([
  ['/armature work', 'work'],
  ['/armature epic', 'work'],
  ['/armature-epic', 'work'],
  ['\uFEFF/armature work\n', 'work'],
  ['Thanks!\r\n  /Armature\u00A0 STOP.\r\nMore', 'stop'],
  ['/armature stop, this is wrong (see #3)', 'stop'],
  ['> quoted\n\n/armature restart, please!', 'restart'],
  ['/armature publish <!-- a note -->', 'publish'],
  ['<details>x</details>\n/armature status?', 'status'],
  ['/armature', 'help'],
  ['/armature?', 'help'],
  ['/armature retry.', 'retry'],
])('%j is the command %s', (body, name) => expect(readCommands(body)).toEqual([{ name }]));

test.each([
  '/armatures',
  '/armature/src/index.ts',
  '/armature.json is missing',
  'Try /armature work',
  '> /armature work',
  '> They wrote\n/armature work',
  '`/armature work`',
  '`one\n/armature work\ntwo`',
  '```\n/armature work\n```',
  '```\n\n/armature work',
  '    /armature work',
  '<!--\n\n/armature work\n\n-->',
  'Text <!--\n/armature work\n-->',
  '<div hidden>\n\n/armature work\n\n</div>',
  '<blockquote>\n\n/armature work\n\n</blockquote>',
  '<pre>\n/armature work\n</pre>',
  '![alt\n/armature work\n](u)',
  '[a](u "\n/armature work\n")',
  HELP,
])('%j holds no command', (body) => expect(readCommands(body)).toEqual([]));

test('guidance is the rest of the comment, verbatim', () => {
  const guidance = '.env needs  this:\r\n\r\n```sh\r\nA=1\r\n```';
  expect(readCommands(`/armature budget 40\r\n/armature retry ${guidance}\r\n`)).toEqual([
    { name: 'budget', usd: 40 },
    { name: 'retry', guidance },
  ]);
  expect(readCommands('/armature fix:\nRename it')).toEqual([{ name: 'fix', guidance: 'Rename it' }]);
});

test.each([
  ['25', 25],
  ['$25.', 25],
  ['25.50 USD', 25.5],
  ['２５', 25],
])('a budget of %s is understood', (amount, usd) => {
  expect(readCommands(`/armature budget ${amount}`)).toEqual([{ name: 'budget', usd }]);
});

test.each([
  ...['1,000', '25,50', '1.000', '-5', '0', '1e3', '€25', '25 EUR', '25 30', '+5', '5k', '99999999'].map((amount) => [
    `/armature budget ${amount}`,
    'is not a budget',
  ]),
  ['/armature budget', 'missing'],
  ['/armature onboarding', 'Did you mean `/armature onboard`?'],
  ['/armature on-board', 'Did you mean `/armature onboard`?'],
  ['/armature wrok', 'Did you mean `/armature work`?'],
  ['/armature merge', '`/armature help`'],
  ['/armature @octocat', '`@octocat` is not'],
  ['/armature work acme/api#3', 'on that issue'],
  ['/armature work on https://github.com/acme/api/issues/3', 'on that issue'],
  ['/armature-epic 12', 'on that issue'],
  ['/armature stop #3', 'on that issue'],
  ['/armature retry api#3', 'on that issue'],
  ['/armature publish after the review', 'alone'],
])('%s is a mistake that says: %s', (body, problem) => {
  expect(readCommands(body)).toEqual([{ name: 'mistake', problem: expect.stringContaining(problem) }]);
});

test('every command that is said is read, in order, however it is typed, and none that is only shown', () => {
  const command = fc.oneof(
    fc.constantFrom('work', 'stop', 'restart', 'publish', 'status', 'next').map((name) => ({ name })),
    fc.integer({ min: 1, max: 9_999_999 }).map((cents) => ({ name: 'budget', usd: cents / 100 })),
  );
  const line = fc.record({
    command,
    indent: fc.constantFrom('', ' ', '   ', '\u00A0'),
    start: fc.mixedCase(fc.constantFrom('/armature ', '/armature  ', '/armature\u00A0', '/armature: ', '/armature-')),
    end: fc.constantFrom('', '.', '!', '  ', ' please'),
    shownAs: fc.option(disguise, { freq: 2 }),
  });
  fc.assert(
    fc.property(fc.array(line), newline, (lines, lineEnd) => {
      const typed = lines.map(({ command, indent, start, end, shownAs }) => {
        const text = `${start}${Object.values(command).join(' ')}${end}`;
        return shownAs ? shownAs(text) : indent + text;
      });
      expect(readCommands(typed.join('\n\n').replaceAll('\n', lineEnd))).toEqual(
        lines.filter(({ shownAs }) => !shownAs).map(({ command }) => command),
      );
    }),
    SEEDED,
  );
});
