import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { z } from 'zod';
import { NeedsPerson } from '../../../src/core/errors.js';
import {
  DEFAULT_CEILING,
  DEFAULT_LIMITS,
  parseBoardAddress,
  parseSettings,
  parseUserConfig,
  settingsFileSchema,
} from '../../../src/core/settings/parse.js';

const parse = (text) => parseSettings(text, DEFAULT_CEILING);

test.each([undefined, '\n', '\uFEFF{\r\n}\r\n'])('%j gives the defaults', (text) => {
  expect(parse(text)).toEqual({
    models: { implement: 'sonnet', review: 'sonnet', strong: 'opus' },
    triggers: { label: 'agent-ready', column: 'Agent Ready' },
    statuses: {},
    collisions: 'resolve',
    limits: DEFAULT_LIMITS,
  });
});

test('a file written for the plugin works unchanged, in a repository or a home', () => {
  const file = { alias: 'api', verify: ['npm test'], humanLabel: 'needs-human' };
  const text = JSON.stringify({
    ...file,
    board: { provider: 'github', owner: 'acme', number: 6 },
    commit: { convention: 'conventional' },
  });
  expect(parse(text)).toMatchObject({ ...file, board: { owner: 'acme', number: 6 } });
  expect(parseUserConfig(text)).toEqual({ board: { owner: 'acme', number: 6 } });
});

test('the ceiling caps values and defaults alike', () => {
  const text = '{"concurrency": 1, "limits": {"itemBudgetUsd": 900}}';
  expect(parseSettings(text, { ...DEFAULT_CEILING, epicBudgetUsd: 50 }).limits).toEqual({
    ...DEFAULT_LIMITS,
    concurrency: 1,
    itemBudgetUsd: 100,
    epicBudgetUsd: 50,
  });
});

test.each([
  ['{"verfy": []}', '`verfy` is not a known key. Did you mean `verify`?'],
  ['{"limits": {"itemBudget": 5}}', 'Did you mean `limits.itemBudgetUsd`?'],
  ['{"limits": {"concurrency": 2}}', 'Did you mean `concurrency`?'],
  ['{"models": {"zzz": "a"}}', 'Use `models.implement`, `models.review`, `models.strong`.'],
  ['{"__proto__": {}}', '`__proto__` is not a known key'],
  ['{"verify": "npm test"}', '`verify` must be a list of commands'],
  ['{"verify": ["a", " "]}', '`verify[1]` must be a shell command'],
  ['{"concurrency": 0}', '`concurrency` must be a whole number'],
  ['{"limits": {"stepMinutes": "5"}}', '`limits.stepMinutes` must be a number of minutes'],
  ['{"models": {"review": "--help"}}', '`models.review` must be the name of a model'],
  ['{"models": "opus"}', '`models` must be an object'],
  ['{"board": "acme"}', '`board` must be `"github:owner/number"`'],
  ['{"board": {"provider": "jira", "owner": "a", "number": 1}}', '`board` must be'],
  ['{"humanLabel": "Agent Ready"}', 'also the label that starts work'],
  ['[]', 'must hold an object'],
  ['{\r\n"alias": "a"\r\n"verify": []\r\n}', 'line 3'],
  ['{\n"verify": [\n"a",\n],\n"alias": "a"\n}', 'line 4'],
  ['{\n// note\n"alias": "a"\n}', 'line 2'],
  ['{\n"alias": "a\n}', 'line 2'],
  ['{\n"alias": "a"\n', 'line 2'],
  ['{\0}\0', 'UTF-8'],
  [Buffer.from('{\n"humanLabel": "café"}', 'latin1').toString(), 'on line 2 that is not UTF-8'],
  ['{\n"board": "https://a.test/#\'",\n}', 'line 3. No comma may come before'],
  ['{\n"alias": "a" // it\'s short\n}', 'line 2. JSON has no comments'],
  ['{\n“alias”: “a”\n}', 'line 2. Strings take plain double quotes'],
  ["{'alias': 'a'}", 'line 1. Strings take plain double quotes'],
  ['{\n\u00A0"alias": "a"\n}', 'line 2. It has a no-break space'],
  ['{"verify": [".\\scripts\\check"]}', 'line 1. A backslash'],
  ['```json\n{}\n```', 'line 1. Take away the Markdown fence'],
  ['{"alias": "a" "verify": ["echo \\"a\\" \'b\' # c"]}', 'line 1. Look there for a missing comma'],
  ['{"verify": ["grep \'\u00A0\' a", "npm\u00A0test"]}', 'used. `verify[1]` has a no-break space'],
  [`{}${' '.repeat(65_535)}`, 'over 65536 characters'],
])('%j is refused: %s', (text, message) => {
  expect(() => parse(text)).toThrow(NeedsPerson);
  expect(() => parse(text)).toThrow(message);
});

test('a file of nothing but open brackets is refused like any other', () => {
  expect(() => parse(`{\n"verify": ${'['.repeat(60_000)}`)).toThrow('is not valid JSON at line 2');
});

test('any value under any key is read, or refused by its name', () => {
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(settingsFileSchema.shape)), fc.jsonValue(), (key, value) => {
      try {
        parse(JSON.stringify({ [key]: value }));
      } catch (error) {
        expect(error).toMatchObject({ name: 'NeedsPerson', message: expect.stringContaining(key) });
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('the JSON Schema describes every key', () => {
  const properties = Object.values<any>(z.toJSONSchema(settingsFileSchema).properties!);
  expect(new Set(properties.map(({ description }) => typeof description))).toEqual(new Set(['string']));
});

test.each([
  ' github:acme/12\n',
  'https://github.com/orgs/acme/projects/12/views/1?a=b',
  'https://github.com/users/acme/projects/12',
])('%j is a board', (text) => {
  expect(parseBoardAddress(text)).toEqual({ owner: 'acme', number: 12 });
});

test.each(['acme/12', 'github:acme/0', 'https://github.com/acme/api/projects/1'])('%j is not a board', (text) => {
  expect(() => parseBoardAddress(text)).toThrow('github:owner/number');
});

test('a file that GitHub gives no text for is refused, not taken for the defaults', () => {
  expect(() => parseSettings('', DEFAULT_CEILING)).toThrow(/not saved as UTF-8/);
});
