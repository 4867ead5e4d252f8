import { expect, test } from '@jest/globals';
import { as, block, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
const onboarding = true;
const propose = (settings: object) => `cat > .armature.json <<'END'\n${JSON.stringify(settings)}\nEND`;
const GOOD = { env: { MODE: 'test' }, setup: ['echo $MODE > made'], verify: ['grep -q test made'] };
const DATABASE = { db: { image: 'postgres:17', port: 5432 } };

test('the agent reads why the base is red, and only its settings are kept, proved and handed back', async () => {
  const runtime = newRuntime(
    block('implement', `echo two > a.txt; echo stray > b.txt; git add -A; git commit -qm mine\n${propose(GOOD)}`) +
      block('review', 'test -z "$MODE"'),
    { files: { '.gitignore': '.*.json\n' }, settings: { setup: ['echo cannot install; exit 127'] } },
  );

  const { change, receipt } = as('ready', await runtime.run(runtime.assign({ onboarding })));

  expect(runtime.steps()).toEqual(['implement', 'review']);
  expect(runtime.calls[0]?.prompt).toMatch(/Baseline.*Red on.*cannot install/s);
  for (const { role } of runtime.calls) expect(role).toMatch(/is an onboarding.*any tag: .*postgres/s);
  expect(await runtime.git(change.head, 'log', '--format=', '--name-only', `${change.base}..${change.head}`)).toBe(
    '.armature.json',
  );
  expect(receipt.verify.commands).toMatchObject([{ command: 'grep -q test made', passed: true }]);
});

test.each([
  ['fail', { ...GOOD, verify: ['sh helper.sh'] }, /Red on.*helper\.sh/s],
  ['break a rule', { ...GOOD, concurrency: 1 }, /`concurrency` is not for onboarding/],
  ['cannot be started', { ...GOOD, services: DATABASE }, /need containers/],
])('settings that %s go back to the agent as a fix round', async (_, first, reason) => {
  const runtime = newRuntime(
    block('implement', `echo true > helper.sh\n${propose(first)}`) + block('fix', propose(GOOD)),
  );

  const { change } = as('ready', await runtime.run(runtime.assign({ onboarding })));

  expect(runtime.steps()).toEqual(['implement', 'review', 'fix', 're-review']);
  expect(runtime.calls[2]?.prompt).toMatch(reason);
  expect(JSON.parse(await runtime.git(change.head, 'show', `${change.head}:.armature.json`))).toEqual(GOOD);
});

test('where the present services cannot be started, the agents get plain sandboxes', async () => {
  const runtime = newRuntime(block('implement', propose(GOOD)), { settings: { services: DATABASE, image: 'gone:1' } });
  as('ready', await runtime.run(runtime.assign({ onboarding })));
  expect(runtime.calls[0]?.prompt).toMatch(/Baseline.*need containers/s);
});

test('a setup that is left to inference must pass, although it would be excused for any other item', async () => {
  const runtime = newRuntime(block('implement', propose({ verify: ['true'] })) + block('fix', propose(GOOD)), {
    files: { 'package.json': '{ "dependencies": { "a": "1" } }', 'package-lock.json': 'broken' },
  });

  const { receipt } = as('ready', await runtime.run(runtime.assign({ onboarding })));

  expect(runtime.steps()).toEqual(['implement', 'review', 'fix', 're-review']);
  expect(receipt.verify.gaps).toEqual([]);
});

test("a follow-up and a replay use the proposed settings, and keep a person's commit", async () => {
  const edited = { ...GOOD, alias: 'shop' };
  const revised = { ...edited, verify: [...GOOD.verify, 'sh mine.sh'] };
  const runtime = newRuntime(block('fix', `test "$MODE" = test\n${propose(revised)}`), {
    settings: { verify: ['false'] },
  });
  const head = runtime.commit(runtime.base, { '.armature.json': JSON.stringify(edited), 'mine.sh': 'true' });
  await runtime.push(head);
  const change = { base: runtime.base, head };
  const feedback = [{ id: 'order-1', source: 'order' as const, heading: 'ada', text: 'Run my script too.' }];

  const replay = as('ready', await runtime.run(runtime.assign({ onboarding, task: { kind: 'verify', change } })));
  const task = { kind: 'revise', change, feedback } as const;
  const followUp = as('ready', await runtime.run(runtime.assign({ onboarding, task })));

  expect(replay.agentWrote).toBe(false);
  expect(followUp.receipt.verify.commands.map(({ command }) => command)).toEqual(revised.verify);
});

test('a resolver that changes any other file stops the onboarding', async () => {
  const runtime = newRuntime(block('resolve', `echo two > a.txt\n${propose(GOOD)}`));
  const head = runtime.commit(runtime.base, { '.armature.json': JSON.stringify(GOOD) });
  const onto = runtime.commit(runtime.base, { '.armature.json': '{}' });
  const task = { kind: 'resolve', change: { base: runtime.base, head }, onto } as const;

  expect(await runtime.run(runtime.assign({ onboarding, task }))).toMatchObject({
    headline: expect.stringContaining('may change only'),
    detail: 'a.txt',
  });
});
