// One seed of chaos: an epic is worked while everything goes wrong, and then it must land with every promise kept.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { Stage } from '../support/stage.js';
import { Dice } from './dice.js';
import { Fleet } from './fleet.js';
import { withEvidence } from './outages.js';
import { People } from './people.js';
import { type Caps, Project } from './project.js';
import { startWitness } from './witness.js';

const LONGEST_STORM_MS = 60_000;

const BAD_DAY = {
  droppedWebhooks: 0.15,
  repeatedWebhooks: 0.15,
  lateWebhooks: 0.3,
  failuresBefore: 0.03,
  failuresAfter: 0.05,
  partialReplies: 0.02,
  primaryLimits: 0.003,
  secondaryLimits: 0.003,
};

/** A different cap runs out first in each. Half a dollar buys no request, but lets the scripted steps go on. */
const CAPS: Caps[] = [
  { item: 2.5, epic: 100, day: 100 },
  { item: 2.5, epic: 3.5, day: 100 },
  { item: 2.5, epic: 100, day: 3.5 },
];

/** Most are small: they cost a third as much, and more of what goes wrong meets the same child. */
const SHAPES: ('addChain' | 'addCollision' | 'addDiamond')[][] = [
  ...Array(4).fill(['addChain']),
  ...Array(4).fill(['addCollision']),
  ['addDiamond'],
  ['addDiamond', 'addCollision'],
];

type Note = (line: string) => void;

export async function runSeed(seed: number, sandbox: 'process' | 'docker') {
  const diary = [`Again: CHAOS_FIRST_SEED=${seed} CHAOS_SEEDS=1 npm run chaos`];
  const note: Note = (line) => void diary.push(`${new Date().toISOString()} ${line}`);
  const dice = new Dice(`${seed} setting`);
  const caps = dice.pick(CAPS)!;
  const team = new Dice(`${seed} team`);
  const options = { caps, concurrency: team.pick([1, 2, 8]), hasBlockersInText: team.chance(0.5) };
  const witness = await startWitness();
  const stage = new Stage(`seed-${seed}-${process.pid}`);
  stage.onClose(() => witness.close());
  await stage.set({ sandbox }, { ...witness.env, ARMATURE_SWEEP_SECONDS: '4', ARMATURE_DAILY_BUDGET: `${caps.day}` });

  try {
    note(JSON.stringify({ ...options, ...flipSwitches(stage, dice) }));
    const [fleet, project] = await Promise.all([Fleet.start(stage), Project.create(stage, witness, options)]);
    for (const add of dice.pick(SHAPES)!) await project[add]();
    await outlast(fleet, project, seed, note).catch(async (error) => {
      throw await withEvidence(error, project, diary);
    });
    process.stderr.write(`${diary.join('\n')}\nSeed ${seed} passed.\n\n`);
  } finally {
    await stage.close();
  }
}

async function outlast(fleet: Fleet, project: Project, seed: number, note: Note) {
  const { epic, repo, tasks, witness } = project;
  const people = new People(project, new Dice(`${seed} people`), note);
  const orders = [() => epic.say('/armature epic'), () => epic.label(), () => epic.moveTo('Agent Ready')];

  const calm = repo.stage.github.disturb({ seed, ...BAD_DAY });
  await new Dice(`${seed} order`).pick(orders)!();
  await project.addDecoys();
  await storm(fleet, people, 4 + tasks.length, seed, note);
  calm();
  note('calm');

  await people.finish();
  const landed = (await (await repo.clone())('ls-files')).split('\n');
  expect(landed).toEqual(expect.arrayContaining(await people.filesDue()));
  expect(witness.purchases.length).toBeGreaterThan(0);
  await eventually(async () => expect({ leftOver: await fleet.sandboxes() }).toEqual({ leftOver: [] }), 60_000);
  expect(fleet.casualties).toEqual([]);
  note(`${tasks.length} children have landed, for $${witness.purchases.length}`);
}

/** Machines fail for as long as people have whims left. */
async function storm(fleet: Fleet, people: People, whims: number, seed: number, note: Note) {
  const [machines, pauses] = [new Dice(`${seed} machines`), new Dice(`${seed} pauses`)];
  const deadline = Date.now() + LONGEST_STORM_MS;
  let whimsLeft = whims;
  const repeat = async (dice: Dice, longestPauseMs: number, step: () => Promise<unknown>) => {
    while (whimsLeft > 0 && Date.now() < deadline) await sleep(dice.upTo(longestPauseMs)).then(step);
  };
  await Promise.all([
    repeat(machines, 5000, () => fleet.suffer(machines, note)),
    repeat(pauses, 8000, async () => {
      if (await people.actOnAWhim()) whimsLeft--;
    }),
  ]);
}

function flipSwitches({ github: { settings } }: Stage, dice: Dice) {
  const flipped = Object.entries(settings)
    .filter(([name, value]) => typeof value === 'boolean' && name !== 'limits' && dice.chance(0.3))
    .map(([name, value]) => [name, !value]);
  const lags = ['listingLag', 'countLag', 'tokenLag'].map((name) => [name, dice.chance(0.3) ? 1500 : 0]);
  const changes = { ...Object.fromEntries(flipped), ...Object.fromEntries(lags) };
  Object.assign(settings, changes);
  return changes;
}
