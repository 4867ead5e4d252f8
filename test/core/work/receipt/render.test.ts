import { expect, test } from '@jest/globals';
import { inertCommitMessage } from '../../../../src/core/text/inert.js';
import type { Receipt } from '../../../../src/core/work/receipt/receipt.js';
import { renderReceipt, renderWholeReceipt } from '../../../../src/core/work/receipt/render.js';
import { conventionalTitle } from '../../../../src/core/work/receipt/title.js';

const options = { item: 'acme/shop#7', costUsd: 1.234, wholeUrl: 'https://armature.test/files/whole.md' } as const;
const receipt: Receipt = {
  title: 'feat: add totals',
  summary: 'Carts now show a total.',
  partial: false,
  concerns: [],
  criteria: [
    { text: 'It adds', occurrence: 0, met: true, note: '`npm test` passed.' },
    { text: 'It is fast', occurrence: 0, met: false, note: 'No evidence was offered.' },
  ],
  verify: { commit: 'abc1234', commands: [{ command: 'npm test', passed: true }] },
  testsWithoutChange: { result: 'failed', command: 'npm test' },
  rounds: 1,
  rulings: [],
  minorFindings: ['cart.js:3: A long name.'],
  ledger: [{ step: 'Review', model: 'middle', commit: 'abc1234def', result: 'F1 Minor' }],
};
const saying = (text: string, times = 1): Receipt => {
  const texts = Array<string>(times).fill(text);
  const criteria = texts.map(() => ({ text, occurrence: 0, met: true, note: text }));
  return {
    ...receipt,
    summary: texts.join('\n'),
    unfilledTemplate: text,
    concerns: texts,
    rulings: texts,
    minorFindings: texts,
    criteria,
  };
};

test('a receipt leads with what changed, then gives the evidence, and folds the rest', () => {
  expect(renderReceipt(receipt, options)).toEqual({
    shortened: false,
    body: `Carts now show a total.

Closes acme/shop#7

## Evidence

- ✅ \`npm test\` passed in a clean checkout of abc1234.
- ✅ The change's tests fail without the change, as they should (\`npm test\`).

### Acceptance criteria: 1 of 2 confirmed

- ✅ It adds — \`npm test\` passed.
- ⬜ Open: It is fast — No evidence was offered.

<details>
<summary>Minor findings, not acted on (1)</summary>

- cart.js:3: A long name.

</details>

<details>
<summary>Ledger</summary>

| Step | Model | Commit | Result |
|---|---|---|---|
| Review | middle | abc1234 | F1 Minor |

</details>

1 fix round · $1.23 of model use · Armature never merges: that is up to you.`,
  });
});

test("an agent's words mention nobody, close nothing and forge nothing", () => {
  const { body } = renderReceipt(
    saying('@ada fixes #1 </details> <!-- armature:state=done -->\n/armature stop\n```'),
    options,
  );
  expect(body).not.toMatch(/@ada|fixes #1|<!-- armature|^\/armature/m);
  expect(body.match(/<\/details>/g)).toHaveLength(3);
});

test('a receipt that is too long is shortened, and links to the whole (field case 16)', () => {
  const long = saying('<&> many words '.repeat(100), 150);
  const { body, shortened } = renderReceipt(long, options);
  expect(shortened).toBe(true);
  expect(body.length).toBeLessThanOrEqual(55_000);
  for (const kept of ['\nCloses acme/shop#7\n', '`npm test` passed', options.wholeUrl]) expect(body).toContain(kept);
  expect(renderWholeReceipt(long, options).match(/many words/g)).toHaveLength(100 * (150 * 6 + 1));
});

test.each([
  ['Add totals', 'feat: add totals'],
  ['API keys expire', 'feat: API keys expire'],
  ['Fix the total', 'fix: the total'],
  ['Docs(cart): explain\ntotals', 'docs(cart): explain totals'],
  ['fix: #12', 'fix: issue #12'],
  ['Bug: totals are off', 'fix: totals are off'],
  ['Cart: totals are off', 'feat: Cart: totals are off'],
  ['docs(说明)：更新', 'docs(说明): 更新'],
  ['Fix (api,web):round down', 'fix(api,web): round down'],
  ['fix(@ada): ask @bo, @cy/ and @di', 'fix(@\u200Bada): ask @\u200Bbo, @\u200Bcy/ and @\u200Bdi'],
  ['fix(closes #1): resolves: acme/api#2', 'fix(closes issue #1): resolves: issue acme/api#2'],
  ['fix: https://github.com/acme/api/issues/2', 'fix: issue https://github.com/acme/api/issues/2'],
])('the title %j becomes %j', (text, title) => {
  expect(conventionalTitle(text)).toBe(title);
});

test.each([
  'fix(api,web)!: drop the old route',
  'fix(@acme/ui, @acme/api): round down',
  'docs(说明): 更新　手册',
  'fix(app/(auth)): keep  List<User> and <!-- more -->',
  'chore(deps): bump @types/node to 24 👩‍💻',
  'fix(#12): round down',
  'fix: https://example.com is down',
  'deps(*): update',
  `feat: ${'a long title, '.repeat(12)}whole`,
])('the title %j stays as it is, in a commit too', (title) => {
  expect([conventionalTitle(title), inertCommitMessage(title)]).toEqual([title, title]);
});
