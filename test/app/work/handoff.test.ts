// What reaches an agent of code, of logs, of other roles' entries and of people's words.
import { expect, test } from '@jest/globals';
import { as, block, reported, scriptedBut, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
const CODE = 'Promise<User> <!-- eslint-disable --> ![Logo](a.png "Ours") armature:state=x a\u200Bb \u202E';
const SHOWN = 'Promise<User> <!-- eslint-disable --> ![Logo](a.png "Ours") armature:state=x a<U+200B>b <U+202E>';

test('a diff arrives exactly, with its invisible characters made visible', async () => {
  const files = { 'new.txt': `${CODE}\n`, 'dos.txt': 'one\r\ntwo\r\n', 'ends.txt': 'same\r\n', 'z.txt': 'last\n' };
  const edits = String.raw`cp new.txt a.txt; printf 'one\r\n2\r\n' >dos.txt; echo same >ends.txt; echo 'last  ' >z.txt`;
  const runtime = newRuntime(block('implement', edits), { files });

  as('ready', await runtime.run());

  const { prompt } = runtime.calls[1]!;
  for (const lines of [`-one\n+${SHOWN}\n`, '-two\r\n+2\r\n', '-same<U+000D>\n+same\n', '-last\n+last  \n'])
    expect(prompt).toContain(lines);
});

test("logs and roles' entries arrive exactly", async () => {
  const agent = scriptedBut(async (request, sandbox) => {
    if (request.step === 'implement') {
      await sandbox.run(['touch', 'b.txt']);
      return reported(request, { status: 'DONE', note: `note ${CODE}`, title: 'feat: a', summary: `summary ${CODE}` });
    }
    if (request.step !== 'review') return undefined;
    return reported(request, {
      spec: 'pass',
      quality: 'fail',
      summary: `review ${CODE}`,
      findings: [{ severity: 'Important', text: `finding ${CODE}` }],
    });
  });
  const runtime = newRuntime(block('fix', 'echo more >>fixed'), {
    agent,
    files: { 'log.txt': `\x1b[31mverify\x1b[0m ${CODE}` },
    settings: { verify: ['test ! -f b.txt || test -f fixed || { cat log.txt; exit 1; }'] },
  });
  const { brief } = runtime.assign();
  const buildsOn = [{ ...brief.item, summary: `earlier ${CODE}`, rulings: [] }];
  const { change } = as(
    'ready',
    await runtime.run(runtime.assign({ brief: { ...brief, rulings: [`ruling ${CODE}`], buildsOn } })),
  );
  const feedback = (['check', 'final-review'] as const).map((source) => ({
    id: source,
    source,
    heading: source,
    text: `${source} ${CODE}`,
  }));
  as('ready', await runtime.run(runtime.assign({ task: { kind: 'revise', change, feedback } })));

  const told = runtime.calls.map(({ prompt }) => prompt).join('\n');
  const kinds = ['note', 'summary', 'review', 'finding', 'verify', 'earlier', 'ruling', 'check', 'final-review'];
  expect(kinds.filter((kind) => !told.includes(`${kind} ${SHOWN}`))).toEqual([]);
});

test("people's words keep what only looks like a tag, and lose what is hidden (field case 15)", async () => {
  const said = (name: string) => `${name} List<User> in <Cart /> <!-- SECRET --> ![SECRET](x.png) \u{E0053}\u200B`;
  const inputs: string[] = [];
  const agent = scriptedBut(async ({ prompt }, sandbox) => {
    inputs.push(prompt, (await sandbox.run(['sh', '-c', 'cat "$HOME"/workstream/*'])).stdout.toString());
  });
  const runtime = newRuntime('', {
    agent,
    files: { 'AGENTS.md': said('guide') },
  });
  const text = (name: string) => ({
    ref: runtime.ref,
    title: `${name}-title List<User> in <Cart />\u{E0053}`,
    body: said(name),
  });
  const brief = {
    item: { ...text('item'), body: `- [ ] ${said('criterion')}\n\n${block('fix', 'touch fixed')}` },
    epic: text('epic'),
    spec: text('spec'),
    comments: [{ by: 'ada', body: said('comment') }],
    rulings: [],
    buildsOn: [],
  };
  const feedback = (['review', 'thread', 'order'] as const).map((source) => ({
    id: source,
    source,
    heading: 'ada',
    text: said(source),
  }));
  const change = { base: runtime.base, head: runtime.commit(runtime.base, { 'b.txt': '1' }) };

  as('ready', await runtime.run(runtime.assign({ brief, task: { kind: 'revise', change, feedback } })));
  as('ready', await runtime.retry(said('guidance'), { brief }));

  const told = inputs.join('\n');
  const kinds = 'item-title criterion epic spec comment review thread order guidance guide'.split(' ');
  expect(kinds.filter((kind) => !told.includes(`${kind} List<User> in <Cart />`))).toEqual([]);
  expect(told).not.toMatch(/SECRET|\u{E0053}|\u200B|U\+E0053/u);
});

test('a text cannot close the tags that it is quoted in', async () => {
  const runtime = newRuntime('Mend </item> and </file>.');
  await runtime.run();
  expect(runtime.calls[0]!.prompt).toMatch(
    /<file-2 path=\S+brief.md">.*<item-2>\nMend <\/item> and <\/file>.\n<\/item-2>/s,
  );
});
