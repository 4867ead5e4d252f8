import { expect, test } from '@jest/globals';
import { withCheckboxes } from '../../../src/core/operations/checkboxes.js';
import { doctorComment, failure, ok } from '../../../src/core/operations/findings.js';
import { byRank, type Candidate, nextComment, nextOf } from '../../../src/core/operations/next.js';
import { linesAfter } from '../../../src/core/operations/summary.js';

test('work ranks by its epic, then by its number, and work in no epic comes last', () => {
  const ranked = [
    { ref: 'acme/web#9', parent: 'acme/web#2' },
    { ref: 'acme/api#10', parent: 'acme/web#2' },
    { ref: 'acme/api#3', parent: 'acme/api#11' },
    { ref: 'acme/api#1' },
    { ref: 'acme/web#1' },
  ] as const;

  expect([...ranked].reverse().sort(byRank)).toEqual(ranked);
});

test("a comment about what is next keeps a private repository's words out of a public one, and titles inert", () => {
  const candidates: Candidate[] = [
    { ref: 'acme/secret#1', url: '', title: 'Buy Initech', private: true, obstacle: 'It is labelled `merger`.' },
    { ref: 'acme/web#2', url: '', title: 'Ask @ada', private: false, obstacle: 'Blocked by acme/web#1.' },
    { ref: 'acme/secret#3', url: '', title: 'Sell Initech', private: true },
  ];
  const comment = (isPrivate: boolean) => nextComment(nextOf(candidates, 3, 'Todo'), { private: isPrivate });

  expect(comment(false)).toMatch(/^\*\*Next:\*\* acme\/secret#3\n.*Blocked by acme\/web#1/s);
  expect(comment(false)).not.toMatch(/Initech|merger|[^`]@ada/);
  expect(comment(true)).toMatch(/Sell Initech.*Buy Initech.*merger/s);
});

test("the doctor's comment puts failures first, and shows no detail, nor a private repository in a public one", () => {
  const findings = [
    ok('Repository', 'acme/secret is ready.', { private: true }),
    ok('Redis', 'It is persistent.'),
    failure('Engine', 'None answers.', 'Start it.', { detail: 'tcp://10.0.0.7:2375' }),
  ];

  expect(doctorComment(findings, { private: false })).toMatch(/1 failure.*Engine.*Start it.*Redis.*1 more finding/s);
  expect(doctorComment(findings, { private: false })).not.toContain('secret');
  expect(doctorComment(findings, { private: true })).toContain('acme/secret');
  expect(doctorComment(findings, { private: true })).not.toContain('10.0.0.7');
});

test('a box is set only when its text names exactly one entry', () => {
  const body = '- [X] One\n- [ ] Twin\n- [ ] Twin\n- [x] Three\n```\n- [ ] One\n```';
  const box = (text: string, checked = true) => ({ text, checked });

  expect(withCheckboxes(body, [box('Three', false), box(' One ')])).toBe(body.replace('[x]', '[ ]'));
  expect(() => withCheckboxes(body, [box('Twin')])).toThrow('2 entries read `Twin`');
  expect(() => withCheckboxes(body, [box('One'), box('One', false)])).toThrow('named twice');
});

test.each([
  ['', 'ab', 'ab'],
  ['ab', 'ab', ''],
  ['aa', 'aaa', 'a'],
  ['abc', 'bcde', 'de'],
  ['abc', 'xy', 'xy'],
])('a transcript that was %p and is %p has gained %p', (before, now, gained) => {
  expect(linesAfter([...before], [...now]).join('')).toBe(gained);
});
