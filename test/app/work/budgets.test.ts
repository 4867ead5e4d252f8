import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import type { SandboxSpec } from '../../../src/core/ports.js';
import { as, block, scriptedBut, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
const OUTAGE = { outcome: 'outage', detail: '429' };

/** A runtime whose agent first does `instead`, with the meter of the latest sandbox that has one. */
function runtimeWith(
  instead: (step: string, meter: NonNullable<SandboxSpec['meter']>) => unknown,
  script = 'echo hello > hello.txt',
) {
  let meter: SandboxSpec['meter'];
  const agent = scriptedBut(({ step }) => instead(step, meter!));
  const runtime = newRuntime(block('implement', script), { agent });
  const { sandboxes: sandbox } = runtime.deps;
  runtime.deps.sandboxes = {
    open(spec) {
      meter = spec.meter ?? meter;
      return sandbox.open(spec);
    },
  };
  return runtime;
}

test("a child waits while its sibling's reservation fills the epic's budget, and then goes on", async () => {
  const runtime = runtimeWith((_step, meter) =>
    meter.reserve(1).then(
      (reservation) => reservation!.settle(0.1),
      () => OUTAGE,
    ),
  );
  const accounts = { epic: { ref: 'acme/shop#900' as const, capUsd: 2, spentUsd: 0 } };
  const siblings = await runtime.deps.spend.meterFor(accounts, 1000).reserve(2);
  const assignment = runtime.assign({ accounts });

  expect(as('wait', await runtime.run(assignment)).reason).toBe('Other requests hold what is left of the budget.');
  await siblings!.settle(0.1);
  as('ready', await runtime.run(assignment));
});

test("a refusal that one step got over does not make the next step's outage a stop", async () => {
  const runtime = runtimeWith((step, meter) => (step === 'implement' ? meter.reserve(1000) : OUTAGE));
  expect(as('wait', await runtime.run()).reason).toBe('The model provider is unavailable.');
});

test.each([
  ['implement', 'that it is blocked', 'echo hello > hello.txt; exit 1'],
  ['review', 'its approval', 'echo hello > hello.txt'],
])('a step "%s" that the budget cut off stops for the budget, though its agent reports %s', async (cut, _, script) => {
  const runtime = runtimeWith((step, meter) => (step === cut ? meter.reserve(11) : undefined), script);
  const stop = as('stopped', await runtime.run());
  expect(stop.cause).toBe('item-budget');
  expect(await runtime.download(stop.keptWork)).toContain('hello.txt');
});

test("a step that the day's budget cut off waits, whatever its agent reports", async () => {
  const runtime = runtimeWith((_step, meter) => meter.reserve(2000), 'exit 1');
  expect(as('wait', await runtime.run(runtime.assign({ accounts: {} }))).reason).toMatch(/daily budget/);
});

function impatient(runtime: ReturnType<typeof runtimeWith>) {
  const { settings } = runtime.assign();
  return runtime.assign({ settings: { ...settings, limits: { ...settings.limits, stallMinutes: 0.05 } } });
}

test('an agent that hangs after a refusal stops for the budget, and not as silent', async () => {
  const runtime = runtimeWith((_step, meter) => meter.reserve(11), 'sleep 600');
  expect(as('stopped', await runtime.run(impatient(runtime))).cause).toBe('item-budget');
});

test('an agent that prints nothing is alive while it asks its model', async () => {
  const runtime = runtimeWith(async (step, meter) => {
    for (let polls = 0; step === 'implement' && polls < 10; polls++) {
      await (await meter.reserve(0.01))!.settle(0.01);
      await sleep(400);
    }
  });
  as('ready', await runtime.run(impatient(runtime)));
});
