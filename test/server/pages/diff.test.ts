import { expect, test } from '@jest/globals';
import { diffView } from '../../../src/server/pages/diff.js';
import { html } from '../../../src/server/pages/html.js';

const show = (patch: string, path: `/files/${string}` = '/files/a/b.patch') =>
  html`${diffView(path, Buffer.from(patch))}`.markup;

test("a commit's message and a patch's signature are not taken for changed lines", () => {
  const markup = show(
    [
      'Subject: [PATCH 2/2] fix: it',
      '',
      '- a bullet',
      '---',
      'diff --git a/a b.txt b/a b.txt',
      '--- a/a b.txt',
      '+++ b/a b.txt',
    ]
      .concat(['@@ -1,2 +1 @@', '--- an SQL comment', '-old', '+new', '-- ', '2.39.5'])
      .join('\n'),
  );
  expect(markup).toMatch(/<code>a b.txt<\/code>.*Commit 2\/2.*\+1.*−2/);
  expect(markup).not.toMatch(/bullet|2\.39/);
});

test('a long change is cut and says so, and a bundle is only offered', () => {
  const markup = show(`diff --git a/a b/a\n@@ -0,0 +1,9000 @@\n${'+line\n'.repeat(9000)}`);
  expect(markup.match(/\+line/g)!.length).toBeLessThan(5000);
  expect(markup).toContain('Only the start is shown');
  expect(show('binary', '/files/a/b.bundle')).toMatch(/too large to show.*href="\/files\/a\/b.bundle"/);
});
