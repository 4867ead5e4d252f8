// What an epic keeps of its own two runs. It goes into a marker, so all of it is bounded.
import type { EpicRecord } from '../record/record.js';
import type { EpicFinding, Preflight } from '../run.js';
import { shorten } from '../text/characters.js';
import { leavesOf } from './graph.js';
import type { Item, World } from './snapshot.js';
import { amend } from './transitions.js';

const MAX_NOTES = 20;
const MAX_NOTE_LENGTH = 600;
const MAX_REASON_LENGTH = 120;

export function takePlan(epic: Item, { rulings, dependencies, needPeople }: Preflight): Item {
  return keep(epic, {
    plan: {
      rulings: rulings.slice(0, MAX_NOTES).map((ruling) => shorten(ruling, MAX_NOTE_LENGTH)),
      dependencies: dependencies.map(({ item, blocker }) => ({ item, blocker })),
      needPeople: needPeople.map(({ item, why }) => ({ item, why: shorten(why, MAX_REASON_LENGTH) })),
      fromStranger: epic.record.run?.held ?? false,
    },
  });
}

export function takeFindings(epic: Item, world: World, findings: EpicFinding[]): Item {
  const wasReReview = epic.record.epic?.finalReview?.stage === 'fixing';
  const kept = findings.slice(0, MAX_NOTES).map(({ item, text }) => ({ item, text: shorten(text, MAX_NOTE_LENGTH) }));
  const untold = findings.length - kept.length;
  return keep(epic, {
    finalReview: {
      id: epic.record.run?.id ?? '',
      stage: !wasReReview && kept.some(({ item }) => item) ? 'fixing' : 'over',
      findings: untold > 0 ? [...kept, { text: `And ${untold} more.` }] : kept,
      covered: countHandedBack(world, epic),
    },
  });
}

export function countHandedBack(world: World, epic: Item): number {
  return leavesOf(world, epic).filter(({ record }) => record.pullRequest).length;
}

function keep(epic: Item, changes: Partial<EpicRecord>): Item {
  return amend(epic, { run: undefined, note: '', epic: epic.record.epic && { ...epic.record.epic, ...changes } });
}
