// `/armature onboard`: files the repository's one onboarding issue, and passes the writer's command on to it.

import { NeedsPerson } from '../../../core/errors.js';
import { keyFor } from '../../../core/keys.js';
import { alreadyOpenReply, onboardingIssue, startedReply } from '../../../core/onboarding/issue.js';
import type { ReconcileState, Subject } from '../../../core/reconcile/state.js';
import { inertMarkdown } from '../../../core/text/inert.js';
import { fileOnboarding } from '../../filing.js';
import type { Pass } from '../pass.js';
import { type AnsweredCommand, passOn, reply } from './answers.js';

export async function onboard(
  pass: Pass,
  state: ReconcileState,
  item: Subject,
  action: AnsweredCommand,
): Promise<void> {
  if (item.problem)
    return reply(pass, action, `${item.problem}\n\nMend that, then comment \`/armature onboard\` again.`);
  const draft = onboardingIssue(item, state, action.command);
  try {
    const { ref, body } = await fileOnboarding({ github: pass.github, board: item.board }, pass.repo, draft);
    if (!body.includes(draft.marker)) return await reply(pass, action, alreadyOpenReply(item, ref));
    await passOn(pass, action, ref, 'asked for this onboarding.');
    await pass.queues.enqueue([keyFor(ref)]);
    // Last, because the reply is what shows that the command is spent.
    await reply(pass, action, startedReply(item, ref));
  } catch (error) {
    if (!(error instanceof NeedsPerson)) throw error;
    await reply(pass, action, `Onboarding could not start. ${inertMarkdown(error.message)}`);
  }
}
