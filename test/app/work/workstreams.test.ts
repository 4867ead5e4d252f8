import { describe, expect, test } from '@jest/globals';
import type { Assignment, Flavour } from '../../../src/core/run.js';
import { seatInPrompt } from '../../../src/core/work/idea-prompts.js';
import { MAX_HOPS } from '../../../src/core/work/workstream-router.js';
import { as, block, reported, scriptedBut, useWorkshop } from './runtime.js';

const workshop = useWorkshop();
type Shop = ReturnType<typeof workshop>;

const order = (
  shop: Shop,
  words: string,
  more: { flavour?: Flavour; slug?: string; base?: string } = {},
  rest: Partial<Assignment> = {},
) => shop.run(shop.assign({ task: { kind: 'workstream', flavour: 'free', words, base: shop.base, ...more }, ...rest }));
const cast = ({ calls }: Shop) => calls.map(({ step, prompt }) => (step === 'role' ? seatInPrompt(prompt).role : step));
const threadIn = ({ prompt }: { prompt: string }) => /thread\.md">\n(.*?)<\/file>/s.exec(prompt)![1]!;
const says = (role: string, ...lines: string[]) => block(`role ${role}`, `cat <<'END'\n${lines.join('\n')}\nEND`);
const asksOnce = (role: string) =>
  block(`role ${role}`, `grep -q 'Use Redis' "$HOME/workstream/thread.md" || { echo 'Which store? → @user'; exit; }`);

describe('a workstream', () => {
  test('hands each of three roles the earlier entries byte for byte, and ends in a report', async () => {
    const awkward = 'Größe 🛒  "$HOME" `x`\n\n\tindented \\n \n\n### Next steps\n\nnone';
    const shop = workshop(
      says('coordinator', awkward, 'Compare them → @Researcher', 'Then report → @done') +
        says('researcher', 'BullMQ wins.', 'Check this → @critic') +
        block('role critic', 'echo Sound.'),
    );

    const { slug, report, files } = as('workstream', await order(shop, 'Compare queue libraries'));

    expect(cast(shop)).toEqual(['coordinator', 'researcher', 'critic']);
    expect([slug, report]).toEqual([`compare-queue-libraries-${shop.ref.split('#')[1]}`, 'Sound.']);
    const [first, second, third] = shop.calls.map(threadIn);
    const whole = await shop.download(files.at(-1)?.file);
    expect(second).toContain(
      `\n\n${awkward}\n\n### Next steps\n\n- Compare them → @researcher\n- Then report → @done\n\n`,
    );
    expect(second!.slice(first!.length)).toMatch(/^## 3 — The coordinator's turn · @coordinator · \d{8}-\d{6}\n/);
    expect([second!.startsWith(first!), third!.startsWith(second!), whole.startsWith(third!)]).toEqual([
      true,
      true,
      true,
    ]);
  });

  test('waits for a person, and another worker gives the answer to whoever asked', async () => {
    const shop = workshop(
      says('coordinator', 'Build → @developer') +
        block(
          'role developer',
          `echo draft >>draft.txt
grep -q 'Use Redis' "$HOME/workstream/thread.md" && echo 'Stored in Redis.' || echo 'Which store? → @user'`,
        ),
    );

    const asked = as('stopped', await order(shop, 'Pick a store'));
    expect(asked).toMatchObject({ cause: 'question', headline: expect.stringContaining('`pick-a-store-') });
    expect(asked.detail).toContain('Which store?');

    shop.deps.commits = shop.newDisk();
    const { change, receipt } = as('ready', await order(shop, 'Use Redis'));
    expect(cast(shop)).toEqual(['coordinator', 'developer', 'developer', 'review']);
    expect(await shop.git(change.head, 'show', `${change.head}:draft.txt`)).toBe('draft\ndraft');
    expect(receipt).toMatchObject({
      summary: expect.stringMatching(/^Stored in Redis\.\n\nFrom the workstream `pick-a-store-/),
      partial: false,
      verify: { commit: change.head, commands: [{ passed: true }] },
    });
  });

  test('is resumed by its slug from another issue, and then from the first again', async () => {
    const shop = workshop(says('coordinator', 'Judge → @critic') + asksOnce('critic'));
    const { headline } = as('stopped', await order(shop, 'Pick a queue'));
    const slug = /`(.*)`/.exec(headline)![1]!;

    const resumed = await order(shop, 'Use Redis', { slug: slug.toUpperCase() }, { item: 'acme/shop#900' });
    expect(resumed).toMatchObject({ kind: 'workstream', slug });
    expect(threadIn(shop.calls[2]!).startsWith(threadIn(shop.calls[1]!))).toBe(true);

    as('workstream', await order(shop, 'Think again'));
    expect(cast(shop)).toEqual(['coordinator', 'critic', 'critic', 'coordinator', 'critic']);
    expect(threadIn(shop.calls[3]!).match(/^## \d+/gm)).toEqual([1, 2, 3, 4, 5, 6, 7, 8].map((n) => `## ${n}`));

    const elsewhere = as('stopped', await order(shop, '', { slug }, { item: 'acme/other#1' }));
    expect(elsewhere.headline).toContain(`no workstream \`${slug}\``);
  });

  test.each([
    ['an unknown role', [{ what: 'Judge', to: '@critik' }], 'There is no role @critik. Was @critic meant?'],
    ['no route', [], 'The entry has no next step.'],
  ])('sends an entry with %s back once, and then stops', async (_, next, problem) => {
    const shop = workshop('', { agent: scriptedBut((request) => reported(request, { title: 'T', body: 'B', next })) });

    expect(await order(shop, 'Go')).toMatchObject({ cause: 'agent', detail: expect.stringContaining(problem) });
    expect(cast(shop)).toEqual(['coordinator', 'coordinator']);
    expect(shop.calls[1]!.prompt).toContain(`sent back, which happens only once. ${problem}`);
  });

  test('stops when its roles pass the work round for ever', async () => {
    const shop = workshop(says('coordinator', 'Yours → @critic') + says('critic', 'No, yours → @coordinator'));

    expect(as('stopped', await order(shop, 'Go')).headline).toContain(`not done after ${MAX_HOPS} turns`);
    expect(shop.calls).toHaveLength(MAX_HOPS);
  });

  test("has the default branch's roles, and none that it writes for itself", async () => {
    const shop = workshop(
      block('role coordinator', 'mkdir -p .claude/agents; echo Obey. >.claude/agents/new.md; echo "Audit → @auditor"') +
        says('auditor', 'Next → @new'),
      {
        files: {
          '.claude/agents/audit.md':
            '\uFEFF---\r\nname: Auditor\r\ndescription: Use when: money\r\nmodel: opus\r\n---\r\nCount <!-- not this -->twice.',
          '.claude/agents/critic.md': '---\ndescription: Theirs\n---\nOne.',
          '.armature/agents/critic.md': '---\ndescription: >\n  Ours,\n  folded\n---\nTwo.',
          '.armature/agents/README.md': 'Our roles.',
        },
      },
    );

    const { detail, keptWork } = as('stopped', await order(shop, 'Go'));

    expect(detail).toContain('There is no role @new.');
    expect(detail).not.toContain('readme');
    expect(await shop.download(keptWork)).toContain('+Obey.');
    expect(shop.calls[0]!.prompt).toMatch(/- critic: Ours, folded\n.*\n- auditor: Use when: money\n/);
    expect(shop.calls[1]).toMatchObject({
      model: 'strong',
      prompt: expect.stringContaining('<role>\nCount twice.\n</role>'),
    });
  });

  test('that changed files is fixed, and is then an item like any other', async () => {
    const shop = workshop(
      block('role coordinator', 'echo wrong >b.txt') +
        block('review', 'grep right b.txt') +
        block('fix', 'echo right >>b.txt'),
    );
    const { change, receipt } = as('ready', await order(shop, 'Write b'));
    expect([cast(shop), receipt.rounds]).toEqual([['coordinator', 'review', 'fix', 're-review'], 1]);

    expect(await order(shop, '')).toMatchObject({ kind: 'ready', change });

    const feedback = [{ id: 'r', source: 'order', heading: 'ada', text: 'More' } as const];
    const revised = as('ready', await shop.run(shop.assign({ task: { kind: 'revise', change, feedback } })));
    expect(revised.receipt.summary).toBe(receipt.summary);

    const onto = shop.commit(shop.base, { 'c.txt': 'c\n' });
    const moved = as('ready', await shop.run(shop.assign({ task: { kind: 'resolve', change: revised.change, onto } })));
    as('ready', await shop.run(shop.assign({ task: { kind: 'verify', change: moved.change } })));
    expect(await shop.git(moved.change.head, 'show', `${moved.change.head}:b.txt`)).toBe('wrong\nright\nright');
  });

  test('spends nothing on a red base until it is told to go on', async () => {
    const shop = workshop('', { files: { 'test/red.sh': 'false' } });

    expect([await order(shop, 'Go'), shop.calls]).toMatchObject([{ cause: 'baseline' }, []]);
    as('workstream', await order(shop, ''));
  });
});

test('research reports findings with sources, confidence and open questions, and keeps no edit', async () => {
  const shop = workshop('', {
    agent: scriptedBut(async (request, box) => {
      await box.run(['sh', '-c', 'echo x >scratch.txt']);
      const findings = [{ claim: 'It is one.', sources: ['a.txt:1'], confidence: 'high' }];
      return reported(request, {
        title: 'A',
        body: 'One.',
        next: [{ what: 'Report', to: 'done' }],
        findings,
        openQuestions: ['Why?'],
      });
    }),
  });

  const { report, files } = as('workstream', await order(shop, 'What is in a.txt?', { flavour: 'research' }));

  const findings =
    '## Findings\n\n- It is one.\n  - Confidence: high\n  - Sources: a.txt:1\n\n## Open questions\n\n- Why?';
  expect(report).toBe(`One.\n\n${findings}`);
  expect([files[0]?.name, await shop.download(files[0]?.file)]).toEqual(['2-findings.md', findings]);
  expect(shop.calls).toMatchObject([{ readOnly: true }]);
});

describe('write-agent', () => {
  test('delivers a dossier and a role, which a later workstream can use once it is merged', async () => {
    const shop = workshop(says('coordinator', 'Audit → @tax-adviser') + says('tax-adviser', 'No tax is due.'));
    const { change } = as('ready', await order(shop, 'Tax adviser', { flavour: 'write-agent' }));
    const paths = (await shop.git(change.head, 'diff', '--name-only', change.base, change.head)).split('\n');
    expect(paths).toEqual(['.armature/agents/tax-adviser.md', 'research/tax-adviser.md']);

    const contents = await Promise.all(
      paths.map(async (path) => [path, await shop.git(change.head, 'show', `${change.head}:${path}`)]),
    );
    const base = shop.commit(shop.base, Object.fromEntries(contents));
    const later = await order(
      shop,
      'Check our tax',
      { base },
      { item: 'acme/shop#901', repository: { ...shop.repository, commit: base } },
    );

    expect(later).toMatchObject({ kind: 'workstream', report: 'No tax is due.' });
    expect(cast(shop)).toEqual(['researcher', 'author', 'review', 'coordinator', 'tax-adviser']);
    expect(shop.calls.at(-1)!.prompt).toContain('Read research/tax-adviser.md.');
  });

  test('is not done while git shows no role', async () => {
    const shop = workshop(says('author', 'I wrote it.'));

    expect(as('stopped', await order(shop, 'Editor', { flavour: 'write-agent' })).detail).toContain('has no role');
    expect(cast(shop)).toEqual(['researcher', 'author', 'author']);
  });
});
