import { expect, test } from '@jest/globals';
import type { Task } from '../../../src/core/run.js';
import { as, block, reported, scriptedBut, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
const PLAN: Task = { kind: 'plan', words: '', repositories: ['acme/shop', 'acme/api'] };
const task = (id: string, dependsOn: string[], more = {}) => ({
  id,
  title: id,
  repository: 'acme/shop',
  body: '',
  criteria: ['It works'],
  dependsOn,
  ...more,
});

test('a designer asks, hears the answer, drafts a spec, and is then asked to revise what was filed', async () => {
  const runtime = newRuntime(
    block('design', `grep -x 'In cents' "$HOME/workstream/thread.md" || { echo 'Which unit?'; exit 1; }`),
  );
  const say = (words: string, more = {}) => runtime.run(runtime.assign({ task: { kind: 'spec', words }, ...more }));

  expect(await say('')).toMatchObject({ kind: 'stopped', cause: 'question', detail: 'Which unit?' });
  expect(as('spec', await say('In cents')).spec).toEqual({ title: 'Add a greeting', body: 'In cents' });

  const spec = { ref: 'acme/shop#99', title: 'Spec: Greeting', body: 'Edited by hand' };
  as('spec', await say('Shorter', { brief: { ...runtime.assign().brief, spec } }));
  expect(runtime.calls[2]).toMatchObject({
    model: 'strong',
    readOnly: true,
    role: expect.stringContaining('# Designer'),
  });
  expect(runtime.calls[2]!.prompt).toMatch(/Edited by hand.*Which unit\?.*In cents.*Shorter.*Revise the spec/s);
});

test('a plan has criteria as boxes, even after a fence that was left open, and mentions nobody', async () => {
  const tasks = [task('1', [], { repository: 'acme/api', body: 'Ask @ada\n\n```\nopen' }), task('2', ['1'])];
  const agent = scriptedBut((request) =>
    reported(request, { message: 'Two.', plan: { title: 'Epic: Hi', header: '', tasks } }),
  );
  const runtime = newRuntime('', { agent });

  expect(as('plan', await runtime.run(runtime.assign({ task: PLAN }))).plan).toMatchObject({
    title: 'Hi',
    tasks: [
      { repository: 'acme/api', body: 'Ask @\u200Bada\n\n```\nopen\n```\n\n## Acceptance criteria\n\n- [ ] It works' },
      { repository: 'acme/shop', dependsOn: ['1'] },
    ],
  });
  const elsewhere = {
    message: '',
    plan: { title: 'Hi', header: '', tasks: [task('1', [], { repository: 'acme/vault' })] },
  };
  expect(runtime.calls[0]!.report.safeParse(elsewhere).success).toBe(false);
});

test('a plan with a cycle is sent back once, and then stops', async () => {
  const plan = { title: 'Hi', header: '', tasks: [task('1', ['2']), task('2', ['1'])] };
  const runtime = newRuntime('', { agent: scriptedBut((request) => reported(request, { message: '', plan })) });

  expect(await runtime.run(runtime.assign({ task: PLAN }))).toMatchObject({
    cause: 'agent',
    detail: expect.stringContaining('`1` → `2` → `1`'),
  });
  expect(runtime.calls.map(({ prompt }) => prompt.includes('wait for each other'))).toEqual([false, true]);
});

test('the scripted planner reads the spec as a plan file, or else as one task', async () => {
  const two = newRuntime('### Task 1: Price\n\n**Repository:** acme/api\n\n### Task 2: Show\n');
  const one = newRuntime('Just greet.');

  expect(as('plan', await two.run(two.assign({ task: PLAN }))).plan.tasks).toMatchObject([
    { title: 'Price', repository: 'acme/api' },
    { title: 'Show', repository: 'acme/shop', dependsOn: ['1'] },
  ]);
  expect(as('plan', await one.run(one.assign({ task: PLAN }))).plan.tasks).toMatchObject([{ title: 'Add a greeting' }]);
});
