import { expect, test } from '@jest/globals';
import type { Claim, Entry } from '../../../../src/core/work/entries.js';
import { settleCriteria } from '../../../../src/core/work/receipt/compile.js';

const criterion = { text: 'It adds', occurrence: 0 };
const files: Record<string, string> = {
  'add.test.js': "test('adds')",
  'old.test.js': "test('adds')",
  'add.js': '// adds',
};
const seen = {
  commands: [{ command: 'npm test', passed: true }],
  changedPaths: ['add.test.js', 'add.js'],
  read: async (path: string) => files[path],
};
const offer = (kind: Claim['kind'], subject: string, quote?: string) =>
  ({ kind: 'fix', claims: [{ criterion, kind, subject, quote }] }) as Entry;
const doubt = { kind: 'review', unproven: [criterion] } as Entry;
const noDoubt = { ...doubt, unproven: [] } as Entry;
const sound = offer('test', './add.test.js', 'adds');

test.each<[string, Entry[], boolean]>([
  ['a test in the change', [sound], true],
  ['a test that is not in the file', [offer('test', 'add.test.js', 'subtracts')], false],
  ['a test with no name', [offer('test', 'add.test.js')], false],
  ['a test outside the change', [offer('test', 'old.test.js', 'adds')], false],
  ['a source file passed off as a test', [offer('test', 'add.js', 'adds')], false],
  ['a command that Armature ran', [offer('command', 'npm test')], true],
  ['a command that only the agent ran', [offer('command', 'npm run e2e')], false],
  ['a file that says so', [offer('file', 'add.js', 'adds')], true],
  ['a file that is not there', [offer('file', 'gone.js')], false],
  ['evidence that the reviewer doubts', [sound, doubt], false],
  ['evidence after a doubt that no reviewer saw', [sound, doubt, sound], false],
  ['evidence after a doubt that a reviewer let stand', [doubt, sound, noDoubt], true],
])('%s settles a criterion, and never its repeat', async (_, thread, met) => {
  const settled = await settleCriteria([criterion, { ...criterion, occurrence: 1 }], thread, seen);
  expect(settled.map((each) => each.met)).toEqual([met, false]);
});
