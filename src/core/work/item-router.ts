// The item loop: baseline, implement, then review beside verify, with bounded fix rounds.

import { describeFailure } from './checks.js';
import type { Move, Step, Thread } from './entries.js';
import { type Progress, progressOf } from './progress.js';

export const MAX_ROUNDS = 5;
/** Later rounds get a fresh implementer on the strong model. */
export const RESUMED_ROUNDS = 3;

export function nextForItem(thread: Thread): Move {
  const progress = progressOf(thread);
  const { due, stop, verify } = progress;
  if (stop) return { kind: 'stop', stop };
  if (progress.onto) return run('resolve');
  if (due.baseline) return run('baseline');
  if (due.implement) return run('implement');
  if (progress.empty && !due.fix) return { kind: 'finish' };
  if (due.fix) return run('fix');

  const checks = checksDue(progress);
  if (checks.length > 0) return run(...checks);
  if (!verify?.failure && progress.open.length === 0) return { kind: 'finish' };
  if (progress.rounds < MAX_ROUNDS) return run('fix');
  if (!verify?.failure) return run('rulings');

  // No ruling can overrule a red verify.
  const headline = `Verify still fails after ${MAX_ROUNDS} fix rounds.`;
  return { kind: 'stop', stop: { cause: 'verify', headline, detail: describeFailure(verify.failure) } };
}

function checksDue({ due, reviewed, verify }: Progress): Step['name'][] {
  const names: Step['name'][] = [];
  if (due.review) names.push(reviewed ? 're-review' : 'review');
  if (!verify) names.push('verify');
  if (due.testsAlone) names.push('tests-alone');
  return names;
}

function run(...names: Step['name'][]): Move {
  return { kind: 'steps', steps: names.map((name) => ({ name })) };
}
