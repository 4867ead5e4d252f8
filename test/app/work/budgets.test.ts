import { expect, test } from '@jest/globals';
import type { BoxSpec } from '../../../src/core/ports.js';
import { as, block, scriptedBut, useWorkshop } from './workshop.js';

const workshop = useWorkshop();
const OUTAGE = { outcome: 'outage', detail: '429' };

/** A shop whose agent first does `instead`, with the meter of the latest box that has one. */
function shopWith(instead: (step: string, meter: NonNullable<BoxSpec['meter']>) => unknown) {
  let meter: BoxSpec['meter'];
  const agent = scriptedBut(({ step }) => instead(step, meter!));
  const shop = workshop(block('implement', 'echo hello > hello.txt'), { agent });
  const { sandbox } = shop.deps;
  shop.deps.sandbox = {
    open(spec) {
      meter = spec.meter ?? meter;
      return sandbox.open(spec);
    },
  };
  return shop;
}

test("a child waits while its sibling's reservation fills the epic's budget, and then goes on", async () => {
  const shop = shopWith((_step, meter) =>
    meter.reserve(1).then(
      (reservation) => reservation!.settle(0.1),
      () => OUTAGE,
    ),
  );
  const accounts = { epic: { ref: 'acme/shop#900' as const, capUsd: 2, spentUsd: 0 } };
  const siblings = await shop.deps.spend.meterFor(accounts, 1000).reserve(2);
  const assignment = shop.assign({ accounts });

  expect(as('wait', await shop.run(assignment)).reason).toBe('Other requests hold what is left of the budget.');
  await siblings!.settle(0.1);
  as('ready', await shop.run(assignment));
});

test("a refusal that one step got over does not make the next step's outage a stop", async () => {
  const shop = shopWith((step, meter) => (step === 'implement' ? meter.reserve(1000) : OUTAGE));
  expect(as('wait', await shop.run()).reason).toBe('The model provider is unavailable.');
});
