import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readChecklist, readCriteria, tick } from '../../../src/core/text/checklist.js';
import { markdown, newline, SEEDED } from './samples.js';

const body = [
  '\uFEFF# Tasks 👩‍💻',
  '- [ ] Same',
  '  1. [X] Nested `code` <!-- secret -->',
  '- [ ] Same',
  '- [ ]no space',
  '',
  '> * [ ] Quoted',
  '>   and wrapped',
  '',
  '```\r\n- [ ] Fenced\r\n```',
  '<!--\r\n- [ ] Commented\r\n-->',
  '<div hidden>\r\n\r\n- [ ] Hidden\r\n\r\n</div>',
].join('\r\n');

test('only real boxes are read (field case 30)', () => {
  expect(
    readChecklist(body).map(({ text, checked, heading, offset }) => [text, checked, heading, body[offset]]),
  ).toEqual([
    ['Same', false, 'Tasks 👩‍💻', ' '],
    ['Nested `code`', true, 'Tasks 👩‍💻', 'X'],
    ['Same', false, 'Tasks 👩‍💻', ' '],
    ['Quoted and wrapped', false, 'Tasks 👩‍💻', ' '],
  ]);
});

test('a tick finds the right one of two alike, and ignores what is ticked or gone (field case 30)', () => {
  const [, nested, second] = readCriteria(body);
  expect(second).toMatchObject({ text: 'Same', occurrence: 1 });
  expect(tick(body, [nested!, second!, second!, { text: 'Gone', occurrence: 0 }])).toBe(
    body.replace('[ ] Same\r\n- [ ]no', '[x] Same\r\n- [ ]no'),
  );
});

test.each([
  ['- [ ] **Step 1: Test**\n- [ ] A', ['A']],
  ['- [ ] No\n## ✅ Acceptance Criteria\n- [ ] A\n### API\n- [ ] B\n## Notes\n- [ ] No', ['A', 'B']],
  ['**Done when:**\n- [ ] A\n\n**Later**\n- [ ] No', ['A']],
  ['## Done when\nIt works.\n## Terms\n- [x] I searched first', []],
])('the criteria of %j are %j', (text, criteria) => {
  expect(readCriteria(text).map((criterion) => criterion.text)).toEqual(criteria);
});

test('in any body, a tick changes one byte and ticks that criterion alone', () => {
  fc.assert(
    fc.property(markdown, markdown, (before, after) => {
      const text = `${before}\n\n- [ ] a${after}`;
      const criteria = readCriteria(text);
      for (const criterion of criteria.filter(({ checked }) => !checked)) {
        const ticked = tick(text, [criterion]);
        expect(ticked).toBe(`${text.slice(0, criterion.offset)}x${text.slice(criterion.offset + 1)}`);
        expect(readCriteria(ticked)).toEqual(
          criteria.map((one) => (one === criterion ? { ...one, checked: true } : one)),
        );
      }
    }),
    SEEDED,
  );
});

test('every box that GitHub shows is read, in order, and no other', () => {
  const box = fc.record({
    bullet: fc.constantFrom('-', '*', '+', '1.', '7)', '> -', '- Outer\n  -'),
    mark: fc.constantFrom(' ', 'x', 'X'),
    hiddenIn: fc.option(fc.constantFrom('```\n§\n```', '<!--\n§\n-->', '<div hidden>\n\n§\n\n</div>'), { freq: 3 }),
  });
  fc.assert(
    fc.property(fc.array(box), newline, (boxes, lineEnd) => {
      const typed = boxes.map(({ bullet, mark, hiddenIn }, at) =>
        (hiddenIn ?? '§').replace('§', `${bullet} [${mark}] Box ${at}`),
      );
      const read = readChecklist(typed.join('\n\n').replaceAll('\n', lineEnd));
      expect(read.map(({ text, checked }) => [text, checked])).toEqual(
        boxes.flatMap(({ mark, hiddenIn }, at) => (hiddenIn ? [] : [[`Box ${at}`, mark !== ' ']])),
      );
    }),
    { ...SEEDED, numRuns: 100 },
  );
});
