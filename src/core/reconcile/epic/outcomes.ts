// What an epic keeps of its own two runs. It goes into a marker, so all of it is bounded.
import type { EpicRecord } from '../../record/record.js';
import type { EpicFinding, Preflight } from '../../run.js';
import { shorten } from '../../text/characters.js';
import { leavesOf } from '../graph.js';
import type { ReconcileState, Subject } from '../state.js';
import { amend } from '../transitions.js';

const MAX_NOTES = 20;
const MAX_NOTE_LENGTH = 600;
const MAX_REASON_LENGTH = 120;

export function takePlan(epic: Subject, { rulings, dependencies, needPeople }: Preflight): Subject {
  return keep(epic, {
    plan: {
      rulings: rulings.slice(0, MAX_NOTES).map((ruling) => shorten(ruling, MAX_NOTE_LENGTH)),
      dependencies: dependencies.map(({ item, blocker }) => ({ item, blocker })),
      needPeople: needPeople.map(({ item, why }) => ({ item, why: shorten(why, MAX_REASON_LENGTH) })),
      fromStranger: epic.desired.run?.held ?? false,
    },
  });
}

export function takeFindings(epic: Subject, state: ReconcileState, findings: EpicFinding[]): Subject {
  const wasReReview = epic.desired.epic?.finalReview?.stage === 'fixing';
  const kept = findings.slice(0, MAX_NOTES).map(({ item, text }) => ({ item, text: shorten(text, MAX_NOTE_LENGTH) }));
  const untold = findings.length - kept.length;
  return keep(epic, {
    finalReview: {
      id: epic.desired.run?.id ?? '',
      stage: !wasReReview && kept.some(({ item }) => item) ? 'fixing' : 'over',
      findings: untold > 0 ? [...kept, { text: `And ${untold} more.` }] : kept,
      covered: countHandedBack(state, epic),
    },
  });
}

export function countHandedBack(state: ReconcileState, epic: Subject): number {
  return leavesOf(state, epic).filter(({ desired }) => desired.pullRequest).length;
}

function keep(epic: Subject, changes: Partial<EpicRecord>): Subject {
  return amend(epic, { run: undefined, note: '', epic: epic.desired.epic && { ...epic.desired.epic, ...changes } });
}
