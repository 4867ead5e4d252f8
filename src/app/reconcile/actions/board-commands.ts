// The commands that are about the board rather than the issue that they are written on.

import { NeedsPerson } from '../../../core/errors.js';
import { keyFor } from '../../../core/keys.js';
import { doctorComment } from '../../../core/operations/findings.js';
import { type Next, nextComment } from '../../../core/operations/next.js';
import type { Subject } from '../../../core/reconcile/state.js';
import { loadEnvironment } from '../../config/environment.js';
import type { OperationContext } from '../../operations/context.js';
import { diagnose } from '../../operations/doctor.js';
import { diagnoseHost } from '../../operations/host.js';
import { pickNext } from '../../operations/next.js';
import type { Pass } from '../pass.js';
import { type AnsweredCommand, passOn, reply } from './answers.js';

export async function workNext(pass: Pass, { repository }: Subject, action: AnsweredCommand): Promise<void> {
  const { command } = action;
  let next: Next;
  try {
    next = await pickNext(contextOf(pass), { requestedBy: command.by.login });
  } catch (error) {
    if (!(error instanceof NeedsPerson)) throw error;
    return reply(pass, action, error.message);
  }
  const picked = next.item?.ref;
  if (picked) await passOn(pass, action, picked, 'asked for the next item on the board, and this is it.');
  await reply(pass, action, nextComment(next, repository));
  // Last, so that if the reply has to be tried again, the same item is still next.
  if (picked) await pass.queues.enqueue([keyFor(picked)]);
}

export async function reportDiagnosis(pass: Pass, { repository }: Subject, action: AnsweredCommand): Promise<void> {
  const findings = await Promise.all([diagnose(contextOf(pass), pass.app), diagnoseHost(loadEnvironment())]);
  await reply(pass, action, doctorComment(findings.flat(), repository));
}

function contextOf({ github, boards, policy, repo }: Pass): OperationContext {
  return { github, boards, ceiling: policy.ceiling, actingAs: 'app', home: repo };
}
