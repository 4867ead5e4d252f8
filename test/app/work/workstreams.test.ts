import { describe, expect, test } from '@jest/globals';
import type { Assignment, Flavour } from '../../../src/core/run.js';
import { roleInPrompt } from '../../../src/core/work/prompts.js';
import { MAX_TURNS } from '../../../src/core/work/workstream-router.js';
import { as, block, reported, scriptedBut, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
type Runtime = ReturnType<typeof newRuntime>;

const command = (
  runtime: Runtime,
  words: string,
  more: { flavour?: Flavour; slug?: string; base?: string } = {},
  rest: Partial<Assignment> = {},
) =>
  runtime.run(
    runtime.assign({ task: { kind: 'workstream', flavour: 'free', words, base: runtime.base, ...more }, ...rest }),
  );
const rolesCalled = ({ calls }: Runtime) =>
  calls.map(({ step, prompt }) => (step === 'role' ? roleInPrompt(prompt).role : step));
const threadIn = ({ prompt }: { prompt: string }) => /thread\.md">\n(.*?)<\/file>/s.exec(prompt)![1]!;
const says = (role: string, ...lines: string[]) => block(`role ${role}`, `cat <<'END'\n${lines.join('\n')}\nEND`);
const asksOnce = (role: string) =>
  block(`role ${role}`, `grep -q 'Use Redis' "$HOME/workstream/thread.md" || { echo 'Which store? → @user'; exit; }`);

describe('a workstream', () => {
  test('hands each of three roles the earlier entries byte for byte, and ends in a report', async () => {
    const awkward = 'Größe 🛒  "$HOME" `x`\n\n\tindented \\n \n\n### Next steps\n\nnone';
    const runtime = newRuntime(
      says('coordinator', awkward, 'Compare them → @Researcher', 'Then report → @done') +
        says('researcher', 'BullMQ wins.', 'Check this → @critic') +
        block('role critic', 'echo Sound.'),
    );

    const { slug, report, files } = as('workstream', await command(runtime, 'Compare queue libraries'));

    expect(rolesCalled(runtime)).toEqual(['coordinator', 'researcher', 'critic']);
    expect([slug, report]).toEqual([`compare-queue-libraries-${runtime.ref.split('#')[1]}`, 'Sound.']);
    const [first, second, third] = runtime.calls.map(threadIn);
    const whole = await runtime.download(files.at(-1)?.file);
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
    const runtime = newRuntime(
      says('coordinator', 'Build → @developer') +
        block(
          'role developer',
          `echo draft >>draft.txt
grep -q 'Use Redis' "$HOME/workstream/thread.md" && echo 'Stored in Redis.' || echo 'Which store? → @user'`,
        ),
    );

    const asked = as('stopped', await command(runtime, 'Pick a store'));
    expect(asked).toMatchObject({ cause: 'question', headline: expect.stringContaining('`pick-a-store-') });
    expect(asked.detail).toContain('Which store?');

    runtime.deps.commits = runtime.newDisk();
    const { change, receipt } = as('ready', await command(runtime, 'Use Redis'));
    expect(rolesCalled(runtime)).toEqual(['coordinator', 'developer', 'developer', 'review']);
    expect(await runtime.git(change.head, 'show', `${change.head}:draft.txt`)).toBe('draft\ndraft');
    expect(receipt).toMatchObject({
      summary: expect.stringMatching(/^Stored in Redis\.\n\nFrom the workstream `pick-a-store-/),
      partial: false,
      verify: { commit: change.head, commands: [{ passed: true }] },
    });
  });

  test('is resumed by its slug from another issue, and then from the first again', async () => {
    const runtime = newRuntime(says('coordinator', 'Judge → @critic') + asksOnce('critic'));
    const { headline } = as('stopped', await command(runtime, 'Pick a queue'));
    const slug = /`(.*)`/.exec(headline)![1]!;

    const resumed = await command(runtime, 'Use Redis', { slug: slug.toUpperCase() }, { item: 'acme/shop#900' });
    expect(resumed).toMatchObject({ kind: 'workstream', slug });
    expect(threadIn(runtime.calls[2]!).startsWith(threadIn(runtime.calls[1]!))).toBe(true);

    as('workstream', await command(runtime, 'Think again'));
    expect(rolesCalled(runtime)).toEqual(['coordinator', 'critic', 'critic', 'coordinator', 'critic']);
    expect(threadIn(runtime.calls[3]!).match(/^## \d+/gm)).toEqual([1, 2, 3, 4, 5, 6, 7, 8].map((n) => `## ${n}`));

    const elsewhere = as('stopped', await command(runtime, '', { slug }, { item: 'acme/other#1' }));
    expect(elsewhere.headline).toContain(`no workstream \`${slug}\``);
  });

  test.each([
    ['an unknown role', [{ what: 'Judge', to: '@critik' }], 'There is no role @critik. Was @critic meant?'],
    ['no route', [], 'The entry has no next step.'],
  ])('sends an entry with %s back once, and then stops', async (_, next, problem) => {
    const runtime = newRuntime('', {
      agent: scriptedBut((request) => reported(request, { title: 'T', body: 'B', next })),
    });

    expect(await command(runtime, 'Go')).toMatchObject({ cause: 'agent', detail: expect.stringContaining(problem) });
    expect(rolesCalled(runtime)).toEqual(['coordinator', 'coordinator']);
    expect(runtime.calls[1]!.prompt).toContain(`sent back, which happens only once. ${problem}`);
  });

  test('stops when its roles pass the work round for ever', async () => {
    const runtime = newRuntime(says('coordinator', 'Yours → @critic') + says('critic', 'No, yours → @coordinator'));

    expect(as('stopped', await command(runtime, 'Go')).headline).toContain(`not done after ${MAX_TURNS} turns`);
    expect(runtime.calls).toHaveLength(MAX_TURNS);
  });

  test("has the default branch's roles, and none that it writes for itself", async () => {
    const runtime = newRuntime(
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

    const { detail, keptWork } = as('stopped', await command(runtime, 'Go'));

    expect(detail).toContain('There is no role @new.');
    expect(detail).not.toContain('readme');
    expect(await runtime.download(keptWork)).toContain('+Obey.');
    expect(runtime.calls[0]!.prompt).toMatch(/- critic: Ours, folded\n.*\n- auditor: Use when: money\n/);
    expect(runtime.calls[1]).toMatchObject({
      model: 'strong',
      prompt: expect.stringContaining('<role>\nCount twice.\n</role>'),
    });
  });

  test('that changed files is fixed, and is then an item like any other', async () => {
    const runtime = newRuntime(
      block('role coordinator', 'echo wrong >b.txt') +
        block('review', 'grep right b.txt') +
        block('fix', 'echo right >>b.txt'),
    );
    const { change, receipt } = as('ready', await command(runtime, 'Write b'));
    expect([rolesCalled(runtime), receipt.rounds]).toEqual([['coordinator', 'review', 'fix', 're-review'], 1]);

    expect(await command(runtime, '')).toMatchObject({ kind: 'ready', change });

    const feedback = [{ id: 'r', source: 'order', heading: 'ada', text: 'More' } as const];
    const revised = as('ready', await runtime.run(runtime.assign({ task: { kind: 'revise', change, feedback } })));
    expect(revised.receipt.summary).toBe(receipt.summary);

    const onto = runtime.commit(runtime.base, { 'c.txt': 'c\n' });
    const moved = as(
      'ready',
      await runtime.run(runtime.assign({ task: { kind: 'resolve', change: revised.change, onto } })),
    );
    as('ready', await runtime.run(runtime.assign({ task: { kind: 'verify', change: moved.change } })));
    expect(await runtime.git(moved.change.head, 'show', `${moved.change.head}:b.txt`)).toBe('wrong\nright\nright');
  });

  test('spends nothing on a red base until it is told to go on', async () => {
    const runtime = newRuntime('', { files: { 'test/red.sh': 'false' } });

    expect([await command(runtime, 'Go'), runtime.calls]).toMatchObject([{ cause: 'baseline' }, []]);
    as('workstream', await command(runtime, ''));
  });
});

test('research reports findings with sources, confidence and open questions, and keeps no edit', async () => {
  const runtime = newRuntime('', {
    agent: scriptedBut(async (request, sandbox) => {
      await sandbox.run(['sh', '-c', 'echo x >scratch.txt']);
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

  const { report, files } = as('workstream', await command(runtime, 'What is in a.txt?', { flavour: 'research' }));

  const findings =
    '## Findings\n\n- It is one.\n  - Confidence: high\n  - Sources: a.txt:1\n\n## Open questions\n\n- Why?';
  expect(report).toBe(`One.\n\n${findings}`);
  expect([files[0]?.name, await runtime.download(files[0]?.file)]).toEqual(['2-findings.md', findings]);
  expect(runtime.calls).toMatchObject([{ readOnly: true }]);
});

describe('write-agent', () => {
  test('delivers a dossier and a role, which a later workstream can use once it is merged', async () => {
    const runtime = newRuntime(says('coordinator', 'Audit → @tax-adviser') + says('tax-adviser', 'No tax is due.'));
    const { change } = as('ready', await command(runtime, 'Tax adviser', { flavour: 'write-agent' }));
    const paths = (await runtime.git(change.head, 'diff', '--name-only', change.base, change.head)).split('\n');
    expect(paths).toEqual(['.armature/agents/tax-adviser.md', 'research/tax-adviser.md']);

    const contents = await Promise.all(
      paths.map(async (path) => [path, await runtime.git(change.head, 'show', `${change.head}:${path}`)]),
    );
    const base = runtime.commit(runtime.base, Object.fromEntries(contents));
    const later = await command(
      runtime,
      'Check our tax',
      { base },
      { item: 'acme/shop#901', repository: { ...runtime.repository, commit: base } },
    );

    expect(later).toMatchObject({ kind: 'workstream', report: 'No tax is due.' });
    expect(rolesCalled(runtime)).toEqual(['researcher', 'author', 'review', 'coordinator', 'tax-adviser']);
    expect(runtime.calls.at(-1)!.prompt).toContain('Read research/tax-adviser.md.');
  });

  test('is not done while git shows no role', async () => {
    const runtime = newRuntime(says('author', 'I wrote it.'));

    expect(as('stopped', await command(runtime, 'Editor', { flavour: 'write-agent' })).detail).toContain('has no role');
    expect(rolesCalled(runtime)).toEqual(['researcher', 'author', 'author']);
  });
});
