// The commands that are about the board rather than the issue that they are written on.
import type { Action } from '../../core/control/actions.js';
import type { Order } from '../../core/control/orders.js';
import type { Item } from '../../core/control/snapshot.js';
import { NeedsPerson } from '../../core/errors.js';
import { findOwnComment, passOnMarker } from '../../core/record/marker.js';
import { numberOf, type Ref, repoOf } from '../../core/refs.js';
import { doctorComment } from '../../core/tools/findings.js';
import { type Next, nextComment } from '../../core/tools/next.js';
import { ensureComment } from '../../github/comments.js';
import { readIssues } from '../../github/issues.js';
import { loadEnvironment } from '../config/environment.js';
import type { Desk } from '../tools/desk.js';
import { diagnose } from '../tools/doctor.js';
import { diagnoseHost } from '../tools/host.js';
import { pickNext } from '../tools/next.js';
import type { Pass } from './pass.js';

type BoardCommand = Extract<Action, { kind: 'next' | 'doctor' }>;

export async function workNext(pass: Pass, { repository }: Item, command: BoardCommand): Promise<void> {
  const { order } = command;
  let next: Next;
  try {
    next = await pickNext(deskOf(pass), { orderer: order.by.login });
  } catch (error) {
    if (!(error instanceof NeedsPerson)) throw error;
    return reply(pass, command, error.message);
  }
  const picked = next.item?.ref;
  if (picked) await passOn(pass, order, picked);
  await reply(pass, command, nextComment(next, repository));
  // Last, so that if the reply has to be tried again, the same item is still next.
  if (picked) await pass.queues.nudge(repoOf(picked), numberOf(picked));
}

export async function reportDiagnosis(pass: Pass, { repository }: Item, command: BoardCommand): Promise<void> {
  const findings = await Promise.all([diagnose(deskOf(pass), pass.app), diagnoseHost(loadEnvironment())]);
  await reply(pass, command, doctorComment(findings.flat(), repository));
}

/** The picked issue's own reconcile takes this comment as the writer's order, and checks their access again. */
async function passOn({ github }: Pass, { id, by }: Order, picked: Ref): Promise<void> {
  const marker = passOnMarker(`${id}.next`, by.login);
  const timeline = (await readIssues(github, [picked])).issues.get(picked)?.timeline ?? [];
  if (findOwnComment(timeline, marker)) return;
  await ensureComment(
    github,
    picked,
    marker,
    `${marker}\n\`${by.login}\` asked for the next item on the board, and this is it.`,
  );
}

function deskOf({ github, boards, policy, repo }: Pass): Desk {
  return { github, boards, ceiling: policy.ceiling, actingAs: 'app', home: repo };
}

async function reply({ github }: Pass, { order, marker }: BoardCommand, markdown: string): Promise<void> {
  await ensureComment(github, order.on, marker, `${marker}\n${markdown}`);
}
