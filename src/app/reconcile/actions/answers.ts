// What the commands that act beyond their own issue have in common.

import type { Action } from '../../../core/reconcile/actions.js';
import { findOwnComment, passOnMarker } from '../../../core/record/marker.js';
import type { Ref } from '../../../core/refs.js';
import { ensureComment } from '../../../github/comments.js';
import { readIssues } from '../../../github/issues.js';
import type { Pass } from '../pass.js';

export type AnsweredCommand = Extract<Action, { command: unknown }>;

/**
 * The other issue's own reconcile takes this comment as the writer's command, and checks their access again.
 * `deed` follows the writer's name.
 */
export async function passOn(
  { github }: Pass,
  { kind, command: { id, by } }: AnsweredCommand,
  to: Ref,
  deed: string,
): Promise<void> {
  const marker = passOnMarker(`${id}.${kind}`, by.login);
  const timeline = (await readIssues(github, [to])).issues.get(to)?.timeline ?? [];
  if (findOwnComment(timeline, marker)) return;
  await ensureComment(github, to, marker, `${marker}\n\`${by.login}\` ${deed}`);
}

export async function reply({ github }: Pass, { command, marker }: AnsweredCommand, markdown: string): Promise<void> {
  await ensureComment(github, command.on, marker, `${marker}\n${markdown}`);
}
