import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { shorten, tailOf } from '../../../src/core/text/characters.js';
import { readCommands } from '../../../src/core/text/commands.js';
import {
  codeBlock,
  codeSpan,
  inertCommitMessage,
  inertLine,
  inertMarkdown,
  mermaidLabel,
} from '../../../src/core/text/inert.js';
import { nodesOf, parseMarkdown } from '../../../src/core/text/markdown.js';
import { markdown, SEEDED } from './samples.js';

const showBreaks = (text) => text.replaceAll('\u200B', '·');

function expectInert(document) {
  const tree = parseMarkdown(`${document}\n\n# After`)!;
  const nodes = nodesOf(tree, (node) => node.type !== 'link' || !/^https?:/.test(node.url));
  expect(nodes.filter(({ type }) => /html|image|definition/i.test(type))).toEqual([]);
  const words = nodes.flatMap((node) => (node.type === 'text' ? [node.value] : [])).join('\0');
  expect(words).not.toMatch(/(?<![a-z\d])(?:@[a-z]|closes:? +(?:acme\/api)?#\d)/i);
  expect(tree.children.at(-1)?.type).toBe('heading');
  expect(document).not.toContain('<!-- armature');
  expect(readCommands(document)).toEqual([]);
  return tree;
}

test.each([
  ['Ask @octocat, _@acme/team_ or a@b.test', 'Ask @·octocat, _@·acme/team_ or a@b.test'],
  ['https://a.test/\\<div>', 'https://a.test/\\<·div>'],
  ['&#64;octocat', '&amp;#64;octocat'],
  ['**Closes** #1, fixes: acme/api#2', '**C·loses** #1, f·ixes: acme/api#2'],
  ['Resolves https://github.com/a/b/issues/1', 'R·esolves https://github.com/a/b/issues/1'],
  ['/armature publish\n/lgtm', '/·armature publish\n/·lgtm'],
  ['</details>\n![a](u)', '&lt;/details>\n!·[a](u)'],
  ['````js\nopen', '````js\nopen\n````'],
  ['`<!-- armature:state=done -->`', '`<!·-- armature·:state=done -->`'],
])('%j is posted as %j', (text, posted) => expect(showBreaks(inertMarkdown(text))).toBe(posted));

test('ordinary formatting, code and links are left alone', () => {
  const text =
    '## Fixed the cache\n\n- **a_b** `@types/node` <https://a.test/@b> [c](https://a.test/@d) #1\n\n```html\n<b>@x</b>\n```\n/usr/bin';
  expect(inertMarkdown(text)).toBe(text);
});

test('no Markdown can act, or break out of its place', () => {
  fc.assert(
    fc.property(markdown, (text) => void expectInert(inertMarkdown(text))),
    SEEDED,
  );
});

test('a line keeps its code spans and reads as it was typed', () => {
  expect(inertLine(' Use `a<b>` in\r\n__init__.py | snake_case')).toBe(
    'Use `a<b>` in \\_\\_init\\_\\_.py \\| snake_case',
  );
  expect(inertLine('A long title', 7)).toBe('A long…');
});

test('no line can act, or break out of a link in a table cell', () => {
  fc.assert(
    fc.property(markdown, (text) => {
      expect(
        expectInert(inertLine(text))
          .children.slice(0, -1)
          .filter(({ type }) => type !== 'paragraph'),
      ).toEqual([]);
      const tree = expectInert(`| a |\n|---|\n| [${inertLine(text)}](u) |`);
      expect(tree.children[0]).toMatchObject({
        children: [{}, { children: [{ children: [{ type: 'link', url: 'u' }] }] }],
      });
    }),
    SEEDED,
  );
});

test('nothing breaks out of a code span or block', () => {
  fc.assert(
    fc.property(markdown, (text) => {
      expect(expectInert(codeSpan(text)).children).toMatchObject([{ children: [{ type: 'inlineCode' }] }, {}]);
      expect(expectInert(codeBlock(text, text)).children).toMatchObject([{ type: 'code' }, {}]);
    }),
    SEEDED,
  );
});

test.each([
  [
    'fix(api): keep <T> and `code`\n\nBREAKING-CHANGE: see #1',
    'fix(api): keep <T> and `code`\n\nBREAKING-CHANGE: see #1',
  ],
  ['fix: #12 crashed', 'fix: issue #12 crashed'],
  ['Closes acme/api#1, resolves GH-2', 'Closes issue acme/api#1, resolves issue GH-2'],
  ['a [Skip CI] [actions skip] ***NO_CI***', 'a (Skip CI) (actions skip) (NO_CI)'],
  ['a\r\n\r\nCo-authored-by: B <b@c.test>\r\nskip-checks:true', 'a\n\nCo authored by: B <b@c.test>\nskip checks:true'],
  ['fix: bump @acme/ui\n\nTell @acme/team', 'fix: bump @acme/ui\n\nTell @·acme/team'],
  ['Thanks @octocat\n/armature stop', 'Thanks @·octocat\n/·armature stop'],
])('the message %j is committed as %j', (text, message) => expect(showBreaks(inertCommitMessage(text))).toBe(message));

test('code shows its invisible characters, and loses only its colours', () => {
  expect(codeBlock('\x1b[31m+if (admin\u202E)\x1b[0m', 'diff')).toBe('```diff\n+if (admin<U+202E>)\n```');
  expect(codeSpan('a\u200Bb')).toBe('`a<U+200B>b`');
});

test('a Mermaid label cannot end its quotes or hold markup', () => {
  expect(mermaidLabel('a/b#1 "]\n<b>%% 完了')).toBe('a/b#35;1 #34;#93; #60;b#62;#37;#37; 完了');
});

test('a cut never splits a character or passes its length', () => {
  expect([0, 1, 6, 7, 11, 12].map((length) => shorten('a👩‍💻👩‍💻b', length))).toEqual([
    '',
    '…',
    'a…',
    'a👩‍💻…',
    'a👩‍💻…',
    'a👩‍💻👩‍💻b',
  ]);
  expect([0, 1, 6, 7, 11, 12].map((length) => tailOf('a👩‍💻👩‍💻b', length))).toEqual([
    '',
    '…',
    '…b',
    '…👩‍💻b',
    '…👩‍💻b',
    'a👩‍💻👩‍💻b',
  ]);
});
