import { expect, test } from '@jest/globals';
import { isContinuation, joinContinued, splitLong } from '../../../src/core/plans/continuation.js';
import { parseBlocks } from '../../../src/core/text/blocks.js';

const lines = (count: number) => Array.from({ length: count }, (_, at) => `line ${at} ${'x'.repeat(90)}`);
const split = (text: string) => {
  const { body, comments } = splitLong(text);
  return { body, comments: comments.map((comment) => comment.body) };
};

test.each([
  ['paragraphs', lines(1500).join('\n\n')],
  ['one fence', `Intro\n\n\`\`\`\`ts\n${lines(1500).join('\n')}\n\`\`\`\`\n\nEnd`],
  ['a fence in a list', `- Step\n\n  \`\`\`ts\n  ${lines(900).join('\n  ')}\n  \`\`\``],
  ['one line of emoji', `a${'🛒'.repeat(70_000)}`],
])('%s too long for an issue can be put together again exactly (field case 29)', (_, text) => {
  const { body, comments } = split(text);

  expect(comments.length).toBeGreaterThan(0);
  for (const part of [body, ...comments]) {
    expect(part.length).toBeLessThan(57_000);
    expect(Buffer.from(part).toString()).toBe(part);
    // The marker would show if a fence were left open.
    expect(
      parseBlocks(part)
        ?.children.slice(-2)
        .map(({ type }) => type),
    ).toContain('html');
  }
  expect([body, ...comments].map(isContinuation)).toEqual([false, ...comments.map(() => true)]);
  expect(joinContinued(body, ['Looks good', ...comments.toReversed()])).toBe(text);
});

test('a short text is left alone', () => {
  expect(splitLong('Short')).toEqual({ body: 'Short', comments: [] });
  expect(joinContinued('Short\r\n', [])).toBe('Short\r\n');
});

test('what a person adds in the editor is kept, and a deleted part is an error', () => {
  const text = lines(1500).join('\n\n');
  const { body, comments } = split(text);

  expect(joinContinued(`First\n${body}\nLast`.replaceAll('\n', '\r\n'), comments)).toBe(`First\n${text}\nLast`);
  expect(() => joinContinued(body, comments.slice(1))).toThrow('part 2 of 3 is missing');
});
