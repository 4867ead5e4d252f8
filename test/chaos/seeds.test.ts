import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { Stage } from '../support/stage.js';
import { Dice } from './dice.js';
import { Fleet } from './fleet.js';
import { withEvidence } from './outages.js';
import { People } from './people.js';
import { Project } from './project.js';

const FIRST_SEED = Number(process.env.CHAOS_FIRST_SEED ?? 1);
// A seed takes about a minute, so this is no part of `npm test`.
const SEEDS = Array.from({ length: Number(process.env.CHAOS_SEEDS ?? 10) }, (_, index) => FIRST_SEED + index);
const WHIMS = 10;
const LONGEST_STORM_MS = 120_000;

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

test.each(SEEDS)(
  'seed %d: the promises outlast a storm, and then the whole epic lands',
  async (seed) => {
    const stage = new Stage();
    await stage.open({}, { ARMATURE_SWEEP_SECONDS: '4' });
    await weather(stage, seed).finally(() => stage.close());
  },
  900_000,
);

async function weather(stage: Stage, seed: number) {
  const diary = [`Again: CHAOS_FIRST_SEED=${seed} CHAOS_SEEDS=1 npm run chaos`];
  const note = (line: string) => void diary.push(`${new Date().toISOString()} ${line}`);
  const dice = new Dice(`${seed} setting`);
  flipSwitches(stage, dice, note);
  const [fleet, project] = await Promise.all([Fleet.start(stage), Project.create(stage)]);
  await project.addDiamond();
  if (dice.chance(0.5)) await project.addCollision();
  const people = new People(project, new Dice(`${seed} people`), note);

  try {
    const calm = stage.github.disturb({ seed, ...BAD_DAY });
    await dice.pick([
      () => project.epic.say('/armature epic'),
      () => project.epic.label(),
      () => project.epic.moveTo('Agent Ready'),
    ])!();
    await storm(fleet, people, seed, note);
    calm();
    note('calm');

    await people.finish();
    const landed = (await (await project.repo.clone())('ls-files')).split('\n');
    expect(landed).toEqual(expect.arrayContaining([...project.tasks.flatMap(({ files }) => files), ...project.byHand]));
    expect(fleet.casualties).toEqual([]);
    console.info(diary.join('\n'));
  } catch (error) {
    throw await withEvidence(error as Error, project, diary);
  }
}

/** Machines fail for as long as people have whims left. */
async function storm(fleet: Fleet, people: People, seed: number, note: (line: string) => void) {
  const [machines, pauses] = [new Dice(`${seed} machines`), new Dice(`${seed} pauses`)];
  const deadline = Date.now() + LONGEST_STORM_MS;
  let whims = 0;
  const repeat = async (dice: Dice, longestPauseMs: number, step: () => Promise<unknown>) => {
    while (whims < WHIMS && Date.now() < deadline) await sleep(dice.upTo(longestPauseMs)).then(step);
  };
  await Promise.all([
    repeat(machines, 5000, () => fleet.suffer(machines, note)),
    repeat(pauses, 8000, async () => {
      if (await people.actOnAWhim()) whims++;
    }),
  ]);
}

function flipSwitches({ github: { settings } }: Stage, dice: Dice, note: (line: string) => void) {
  const flipped = Object.entries(settings)
    .filter(([name, value]) => typeof value === 'boolean' && name !== 'limits' && dice.chance(0.3))
    .map(([name, value]) => [name, !value]);
  const changes = { ...Object.fromEntries(flipped), listingLag: dice.chance(0.3) ? 1500 : 0 };
  Object.assign(settings, changes);
  note(JSON.stringify(changes));
}
