import type { Cause } from '../record/record.js';

const RETRY = '`/armature retry`';
const RESUME = `${RETRY} resumes from what was kept, and \`/armature restart\` starts over.`;
const GUIDE = '`/armature retry <guidance>` resumes from what was kept, and `/armature restart` starts over.';
const ONBOARD = '`/armature onboard` has an agent work out the settings instead.';
const MEND = `Mend that, then comment ${RETRY}.`;

/** Every stop says what to type next. */
const NEXT_STEPS: Record<Cause, string> = {
  setup: `Once that is mended on the default branch, comment ${RETRY}. ${ONBOARD}`,
  unverified: `List the commands as \`verify\` in \`.armature.json\` and comment \`/armature work\`, or comment ${RETRY} to go on unverified. ${ONBOARD}`,
  baseline: `Mend the base and comment \`/armature work\`, or comment ${RETRY} to go on regardless. If it is green in your CI, \`/armature onboard\` has an agent work out the settings.`,
  blocked: GUIDE,
  question: 'Answer in a comment, and the agent carries on.',
  verify: GUIDE,
  guesswork: `Settle the open points in the issue, or with ${GUIDE}`,
  conflict: `Resolve it on the branch yourself, or say how: ${GUIDE}`,
  workflows:
    'Apply the patch yourself with `git am`, or comment `/armature retry <guidance>` to do without the workflow change.',
  size: `Apply the patch yourself with \`git am\`, or split the issue. ${GUIDE}`,
  'item-budget': '`/armature budget <amount>` here raises the budget and resumes.',
  'epic-budget': '`/armature budget <amount>` on the epic raises its budget and resumes.',
  time: `\`limits\` in \`.armature.json\` can allow more time. ${RESUME}`,
  agent: RESUME,
  crashes: `The service's log has the cause. ${RESUME}`,
  ordered: RESUME,
  withdrawn: RESUME,
  closed: `Reopen it and comment ${RETRY} to resume.`,
  hold: 'If the change is safe to run, comment `/armature publish`.',
  unapproved: 'Read it as it stands now. If you approve, comment `/armature work`.',
  unworkable: MEND,
  cycle: `Remove one of those links, then comment ${RETRY}.`,
  collision: `Merge the other one first, or set \`"collisions": "resolve"\`. Then comment ${RETRY}.`,
  rejected: `Reopen it to carry on. ${RETRY} opens a new one from the same work, \`/armature retry <guidance>\` changes the work first, and \`/armature restart\` starts over.`,
  refused: `${MEND} If the change itself is the cause, \`/armature retry <guidance>\` has an agent alter it first.`,
};

export function nextStepAfter(cause: Cause): string {
  return NEXT_STEPS[cause];
}
