import { expect, test } from '@jest/globals';
import { readDependencies } from '../../../src/core/text/references.js';
import { trackedIssuesIn } from '../../../src/core/text/tracker.js';

const URL_OF_3 = 'https://github.com/acme/api/issues/3';

function expectBlockers(body: string, numbers: number[]) {
  for (const text of [body, `${body}\n`.replaceAll('\n', '\r\n'), `Some words.\n\n${body}\n\n## Notes\n\nAs in #9.`]) {
    expect(readDependencies(text, undefined, 'acme/api')).toEqual({
      refs: numbers.map((number) => `acme/api#${number}`),
      problems: [],
    });
  }
}

test.each([
  'Blocked by #3',
  'BLOCKED BY: acme/api#3',
  '**Blocked by:** #3',
  '__Blocked by__ **#3**',
  '_Blocked by #3_',
  '⛔️ Blocked by #3',
  ':no_entry: blocked-by: GH-3',
  'Blocked by：＃３',
  'Blocked&nbsp;by #3',
  'Blocked on PR#3',
  'Blocked by issue 3',
  'Blocker: #3',
  'Blocked: waiting for #3',
  'Dependencies: #3 (schema)',
  'Prerequisite: the schema, #3',
  'Requires #3',
  'Needs #3 first.',
  'Waiting on #3',
  'Status: blocked by #3',
  'This depends on #3.',
  'This depends on the new schema (#3).',
  'This issue is currently blocked by the migration in #3, see #9.',
  'Add the page. It depends on #3 being merged.',
  'The checkout page is dependent on #3.',
  'The checkout page depends on the API from #3.',
  'Implementation is blocked by the API work (#3).',
  'Requires the schema in #3',
  'This is blocked\nby #3',
  'Blocked (by #3)',
  'Hard-blocked by #3',
  'After: #3',
  '### Is this blocked by anything?\n\n#3',
  '## Dependencies and risks\n\n- #3',
  'This has a hard dependency on #3.',
  "We can't start until #3 is done.",
  'Can’t be started before #3',
  'Do this after #3.',
  'Once #3 lands, drop the flag.',
  '#3 must be merged first.',
  '#3 blocks this.',
  'Part of #1. Depends on #3. Blocks #9.',
  'Follow-up to #1, blocked by #3',
  'Parent: #1 | Blocked by: #3 | Blocks: #9',
  'Blocked by #3, blocks #9',
  'Blocked by ~~#2~~ #3',
  'No longer blocked by #2, but blocked by #3',
  'Blocked by:\n#3',
  'This depends on\n#3 for its types.',
  '**Blocked by**\n\n#3',
  '## Blocked by\n\n- #3',
  'Blocked by\n---\n\n- #3',
  '## 🚧 Blockers\n\n- [ ] #3\n\n## Blocks\n\n- #9',
  '## Dependencies\n\nThese come first:\n\n1. The schema (#3)\n\nBlocks:\n- #9',
  '## Dependencies\n- **Blocked by:** #3\n- **Blocks:** #9\n- Related: #8\n- #7 depends on this',
  '## Dependencies\n- Blocked by:\n  - #3\n- Blocks:\n  - #9',
  '## Dependencies\n- Blocks:\n  - #9\n- Blocked by:\n  - #3',
  '### Depends on\n\nacme/api#3\n\n### Related\n\n#9',
  '### Blocked by (optional)\n\nThe schema work in #3',
  '| Field | Value |\n|---|---|\n| Parent | #1 |\n| **Blocked by** | #3 |\n| Blocks | #9 |',
  '| Blocked by | #3 |\n|---|---|\n| Blocks | #9 |',
  '| Size | Depends on | Blocks |\n|---|---|---|\n| S | #3 | #9 |',
  '| Epic | Depends on |\n|---|---|\n| #1 | #3 |',
  '## Blocked by\n\n| Issue | Why |\n|---|---|\n| #3 | As #9 |',
  'Field | Value\n--- | ---\nBlocked by | #3',
  `Blocked by ${URL_OF_3}.`,
  `Blocked by [the schema](${URL_OF_3} "Schema")`,
  `Blocked by [the fix](https://github.com/acme/api/pull/3/files)`,
  `[Blocked by #3](${URL_OF_3})`,
  `Blocked by [the schema][1]\n\n[1]: ${URL_OF_3}`,
  `<b>Blocked by</b> <a href="${URL_OF_3}">#3</a>`,
  '> [!WARNING]\n> Blocked by #3',
  '<details><summary>Blocked by</summary>\n\n- #3\n\n</details>',
])('%j names a blocker', (body) => expectBlockers(body, [3]));

test.each([
  'Blocked by #3, #4 and #5',
  'Blocked by #3-#5',
  'Blocked by #3/#4/#5',
  'Blocked by #3\n#4\n#5',
  'The page depends on #3 (schema), #4 & #5.',
  'Blocked by #3 (not merged yet), #4,\n#5',
  'Blocked by #3 (needs review), #4 and #5',
  'This is blocked by the following issues:\n\n- #3\n- [x] #4\n- #5 — the last',
  '## Blocked by\n- #3\n- No-op migration #4\n- Epic list page (#5)',
])('%j names several', (body) => expectBlockers(body, [3, 4, 5]));

test.each([
  'It depends on the locale.',
  'It depends on the locale, as reported in #3.',
  'The format depends on the locale (#3).',
  'This depends on the locale, see #3.',
  'Depends on the locale. #3 has an example.',
  'The request is blocked by CORS since #3.',
  'No longer blocked by #3',
  'This is not blocked by #3.',
  "This doesn't really depend on #3.",
  'Was blocked by #3.',
  'Unblocked by #3',
  'No need to wait for #3.',
  'It depends on the locale as in #3.',
  'It depends on the locale reported in #3.',
  'This depends on the locale, which was added in #3.',
  'Check whether this depends on #3.',
  'Blocks #3',
  'Blocking: #3',
  'Required by #3',
  '#4 depends on #3.',
  '#3 is blocked by this.',
  '- [ ] #4 (blocked by #3)',
  '## Dependencies\n\n- Not blocked by #3\n- Blocks #4\n- Parent epic: #5',
  '- #4 Checkout. Depends on #3',
  '| Issue | Depends on |\n|---|---|\n| #4 | #3 |',
  'After #3, the page crashes.',
  'Add a workaround until #3 is fixed.',
  'Needs a test like the one in #3.',
  'Requires C#9',
  '~~Blocked by #3~~',
  '<del>Blocked by #3</del>',
  '## Blocked by\n\n- ~~#3~~',
  '> Blocked by #3',
  'The bot should print "Blocked by #3".',
  'Parse `Blocked by #3` lines.',
  '`Blocked by #3`',
  '    Blocked by #3',
  '### Blocked by\n\n_No response_\n\n### Related\n\n#3',
  '### Blocked by\n\nNone. #3 is merged.',
  '**Blocked by:** none (#3 was)',
  '**Blocked by:**\n**Related:** #3',
  '- Blocked by:\n- Related: #3',
  '### Prerequisites\n\n- [x] I have read the pinned issue #3',
  '## Dependencies\n\nUses lodash 4, which #3 added.',
  '### Depends on\n\nNode 20',
])('%j names no blocker', (body) => expectBlockers(body, []));

test.each([
  'Blocked by 3',
  '### Blocked by\n\n3',
  'Blocked by https://gitlab.com/acme/api/issues/3',
  'Blocked by web#3',
])('%j gets a message', (body) => expect(readDependencies(body, undefined, 'acme/api').problems).toHaveLength(1));

test.each([
  '#1 ',
  'blocked by ',
  'depends on #1 ',
  '#1 (a), ',
  '"',
  '_',
  'a/',
  '- [ ] #1\n',
  'not really ',
  '#1-#20 ',
  '<br>',
])('a body of nothing but %j is read in good time', (piece) => {
  const body = `Blocked by ${piece.repeat(60_000 / piece.length)}`;
  const before = process.cpuUsage();
  readDependencies(body);
  trackedIssuesIn({ title: '', body });
  expect(process.cpuUsage(before).user).toBeLessThan(5_000_000);
});

test.each([
  ['Discounts', '### Tasks\n\n- [ ] #1\n- [ ] #2'],
  ['Discounts', '* [x] #1\r\n* [ ] **#2**\r\n* [ ] Announce it'],
  ['Discounts', '- [x] #1\n- [x] #2'],
  ['Discounts', '- [ ] #1 Prices\n- [ ] #2: totals (blocked by #1)'],
  ['Discounts', '- [ ] Prices (#1)\n- [ ] show totals #2'],
  ['Discounts', '## Acceptance criteria\n\n- [ ] #1\n- [ ] #2'],
  ['Discounts', '## Sub-issues\n\n- #1\n- #2'],
  ['Discounts', '```[tasklist]\n### Tasks\n- [ ] #1\n- [ ] #2\n```'],
  ['[Epic] Discounts', '- [ ] Prices, in #1\n- [ ] Totals, in #2\n- [ ] Docs\n- [ ] Launch'],
  ['Tracking issue for discounts', '1. #1\n2. #2'],
])('%j with %j tracks its issues', (title, body) => expect(trackedIssuesIn({ title, body })).toEqual(['#1', '#2']));

test('a task list of links tracks their issues', () => {
  expect(trackedIssuesIn({ title: 'Discounts', body: `- [ ] [Prices](${URL_OF_3})` })).toEqual([URL_OF_3]);
});

test.each([
  '## Acceptance criteria\n\n- [ ] Empty carts work (#1)\n- [ ] #2: no crash',
  '- [ ] The crash in #1 is gone\n- [ ] Works like #2\n- [ ] Fixes #3',
  '- [ ] #1 no longer reproduces\n- [ ] #2 is fixed\n- [ ] #3 passes',
  '- [ ] Round prices (#1)\n- [ ] Add a test',
  '- [ ] Round prices (see #1)\n- [ ] Add a test (from #2)',
  '- [x] #1\n- [ ] Write the docs',
  '## Blocked by\n\n- [ ] #1\n- [ ] #2',
  '## Related\n\n- [ ] #1\n- [ ] #2',
  'Seen in:\n\n- #1\n- #2',
  '```\n- [ ] #1\n```\n\n> - [ ] #2\n\n<!--\n- [ ] #3\n-->',
])('%j is an ordinary issue', (body) =>
  expect(trackedIssuesIn({ title: 'Tracking pixel is broken', body })).toEqual([]),
);
