import { expect, test } from '@jest/globals';
import { html } from '../../../src/server/pages/html.js';
import { markdown } from '../../../src/server/pages/markdown.js';

test.each([
  ['**bold** and `<b>`', '<strong>bold</strong> and <code>&#60;b&#62;</code>'],
  ['a <b onclick="x()">tag</b>', 'a &#60;b onclick=&#34;x()&#34;&#62;tag&#60;/b&#62;'],
  ['[here](javascript:alert(1))', 'here'],
  ['[here](/auth/sign-out)', 'here'],
  ['![](https://example.com/x.png)', ''],
  [`[here](<https://example.com/"x>)`, '<a href="https://example.com/&#34;x" rel="nofollow noreferrer">here</a>'],
])('%s is shown as %s', (text, expected) => {
  expect(html`${markdown(text)}`.markup).toBe(`<div class="prose"><p>${expected}</p></div>`);
});
