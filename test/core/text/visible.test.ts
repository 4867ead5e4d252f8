import { expect, test } from '@jest/globals';
import { visibleLog, visibleMarkdown } from '../../../src/core/text/visible.js';

test.each([
  ['a <!-- secret --> b', 'a  b'],
  ['\uFEFFa\r\n<!-- secret\r\n\r\nsecret -->\r\nb', 'a\r\n\r\nb'],
  ['a\n\n<!-- secret\n\nsecret', 'a\n\n'],
  ['<div><!--\n\nsecret -->\n\nsecret', '<div>'],
  ['<div title="\n\nsecret', ''],
  ['> <!-- secret\n> secret -->\n> a', '> \n> a'],
  ['a <?secret?> <![CDATA[secret]]> <secret>', 'a   '],
  ['![secret](u "secret")', '![](u)'],
  ['![secret]\n\n[secret]: u', '![](u)\n\n'],
  ['[![secret](i)](u "secret")', '[![](i)](u)'],
  ['[a](u (secret)) [](secret)', '[a](u) '],
  ['[a][do this secret thing]\n\n[do this secret thing]: u', '[a](u)\n\n'],
  ['[a]\n\n[a]: u "secret"\n[a]: secret\n[//]: # (secret)', '[a]\n\n[a]: u\n\n'],
  ['a[^1]\n\n[^1]: b ![secret](u)\n\n[^2]: secret[^3]\n\n[^3]: secret', 'a[^1]\n\n[^1]: b ![](u)\n\n\n\n'],
  ['<p title=secret><img alt="secret" src="u"></p secret>', '<p><img src="u"></p>'],
  ['<div hidden><div>\n\nsecret</div>secret</div>a', 'a'],
  ['a <span style="display: none">secret</span>', 'a '],
  ['a <svg>secret\n\nb', 'a \n\nb'],
  ['| a |\n|---|\n| b | secret |', '| a |\n|---|\n| b |'],
  ['a\n:-\nb | secret', 'a\n:-\nb |'],
  ['```sh implement secret\nls\n```', '```sh implement\nls\n```'],
  [`~~~${'secret-'.repeat(9)}\nls\n~~~`, '~~~\nls\n~~~'],
  ['\u200B```\n<!-- secret -->', '```\n'],
  ['a\u200B\u202E\u{E0073}\uFE01\u200Db `c\u2060`', 'ab `c`'],
  ['a&#8203;&#xE0073;&zwj;&ZeroWidthSpace;b', 'ab'],
  ['😀\u{E0100}\u{E0101} 🏴\u{E0067}\u{E0073}\u{E007F}', '😀 🏴'],
])('%j is seen as %j (field case 15)', (text, seen) => expect(visibleMarkdown(text)).toBe(seen));

test.each([
  '# Title\r\n\r\n* one  \r\n* [two](https://a.test) &amp; 1 < 2\r\n',
  '```html\n<!-- shown --> ![shown](u) &#8203;\n```\n`<!-- shown -->`',
  '<details open><summary>More</summary>\n\nText\n\n</details>',
  'Add a <script> tag\n\nand go on',
  '👩🏽‍💻 👨‍👩‍👧 ❤️ 1️⃣ 🏳️‍🌈 ❤️‍🔥 🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}',
  'می\u200Cخواهم क्\u200Dष 葛\u{E0100}',
])('%j is kept byte for byte', (text) => expect(visibleMarkdown(text)).toBe(text));

test.each([
  ['\x1b[31mFAIL\x1b[0m\ta\x07\u200B\n', 'FAIL\ta\n'],
  ['\x1b]0;a secret title\x07ok', 'ok'],
  ['a <!\u200B-- secret\n--> ![secret [x]](u) <img alt="secret" src=u>', 'a  ![](u) <img src=u>'],
  ['vec![1, 2]; <!-- open\nFAIL', 'vec![1, 2]; <!-- open\nFAIL'],
])('the log %j is seen as %j (field case 15)', (text, seen) => expect(visibleLog(text)).toBe(seen));
