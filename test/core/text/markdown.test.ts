import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readChecklist } from '../../../src/core/text/checklist.js';
import { readCommands } from '../../../src/core/text/commands.js';
import { inertMarkdown } from '../../../src/core/text/inert.js';
import { parseMarkdown } from '../../../src/core/text/markdown.js';
import { readDependencies } from '../../../src/core/text/references.js';
import { visibleLog, visibleMarkdown } from '../../../src/core/text/visible.js';
import { markdown, SEEDED } from './samples.js';

const fullBodyOf = (piece) => piece.repeat(65_000 / piece.length);

test.each(['>', '+ ', '*a_ ', 'a]', 'a\n=\n', 'a <!--'])('a body full of %j is given up on', (piece) => {
  expect(parseMarkdown(fullBodyOf(piece))).toBeUndefined();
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
      expect(visibleLog(`${text}<!-- secret -->`)).not.toContain('secret');
      expect(visibleMarkdown(`<!-- secret -->\n${text}`)).not.toMatch(/secret|\u200B/);
    }),
    SEEDED,
  );
});
