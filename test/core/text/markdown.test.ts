import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { parseBlocks } from '../../../src/core/text/blocks.js';
import { readChecklist } from '../../../src/core/text/checklist.js';
import { readCommands } from '../../../src/core/text/commands.js';
import { inertMarkdown } from '../../../src/core/text/inert.js';
import { blockParser, parseMarkdown } from '../../../src/core/text/markdown.js';
import { readDependencies } from '../../../src/core/text/references.js';
import { visibleMarkdown } from '../../../src/core/text/visible.js';
import { markdown, SEEDED } from './samples.js';

const fullBodyOf = (piece) => piece.repeat(65_000 / piece.length);

test.each(['>', '+ ', '*a_ ', 'a]', 'a\n=\n', 'a <!--'])('a body full of %j is given up on', (piece) => {
  expect(parseMarkdown(fullBodyOf(piece))).toBeUndefined();
});

test.each([
  ['http://a.test/', '.'],
  ['a|b\n-|-\n', '|a'],
  ['', '&amp;a b'],
  ['', '[^a '],
  ['[ []', ' a'],
])('so is %j followed by a body full of %j', (start, piece) => {
  expect(parseMarkdown(`${start}${fullBodyOf(piece)}a`)).toBeUndefined();
});

test.each([
  ['a table', 'a|b|c\n-|-|-\n', '| Some words in a cell | 12.5 | And some more words in another cell |\n'],
  [
    'a log from Windows',
    '[build] ',
    'C:\\Users\\ada\\src\\cart.ts failed to build, see https://a.test/errors/12 for why\n',
  ],
  ['dots and pipes in a fence', '```\nhttp://a.test/', '.|'],
])('%s of the greatest length is parsed', (_what, start, piece) => {
  expect(parseMarkdown(start + fullBodyOf(piece))).toBeDefined();
});

test('counting the work changes nothing in what is parsed', () => {
  const mdastExtensions = gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] }));
  fc.assert(
    fc.property(markdown, (text) => {
      expect(parseMarkdown(`a${text}`)).toEqual(fromMarkdown(`a${text}`, { extensions: [gfm()], mdastExtensions }));
    }),
    { ...SEEDED, numRuns: 100, examples: [[' ``b`']] },
  );
});

test('a long document has the blocks that it would have if it were parsed in one go', () => {
  const filler = fc.integer({ min: 1900, max: 2000 }).map((length) => `${'a'.repeat(length)}\n\n`);
  fc.assert(
    fc.property(fc.array(fc.tuple(filler, markdown, markdown), { minLength: 2, maxLength: 3 }), (parts) => {
      const text = parts.flat().join('').replaceAll('\uFEFF', '');
      expect(parseBlocks(text)?.children).toEqual(blockParser()(text)?.children);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

test('an ordinary body of the greatest length is read whole', () => {
  const section =
    '## Part\n\nSome **bold** words, `code` and a [link](u), in a sentence of the usual length.\n\n- [ ] One thing to do\n- And another\n\n';
  expect(readChecklist(fullBodyOf(section))).toHaveLength(Math.floor(65_000 / section.length));
});

test('a body that is given up on gives no order, hides nothing and drops no blocker in silence', () => {
  const body = `${'>'.repeat(5000)} <!-- secret -->\n\nDepends on acme/api#1\n/armature publish`;
  expect(readCommands(body)).toMatchObject([{ name: 'mistake' }]);
  expect(visibleMarkdown(body)).toMatch(/^\(Armature left this text out/);
  expect(readDependencies(body).problems).toHaveLength(1);
  expect(inertMarkdown(body)).toMatch(/^```/);
});

test('no text makes a reader throw, or brings a hidden comment through', () => {
  fc.assert(
    fc.property(markdown, (text) => {
      readCommands(text);
      readDependencies(text);
      expect(visibleMarkdown(`<!-- secret -->\n${text}`)).not.toMatch(/secret|\u200B/);
    }),
    SEEDED,
  );
});
