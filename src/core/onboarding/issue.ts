// The issue that `/armature onboard` files. Its pull request closes it, so the issue that was commented on is left alone.
import { digestOf } from '../digest.js';
import type { Issue } from '../facts.js';
import { type IssueDraft, inertBody } from '../plans/issues.js';
import { guidanceIn } from '../reconcile/commands/guidance.js';
import type { Command, ReconcileState, Subject } from '../reconcile/state.js';
import { stoppedBy } from '../reconcile/transitions.js';
import { hasStrangersText } from '../reconcile/trust.js';
import type { Ref } from '../refs.js';
import { shorten } from '../text/characters.js';
import { codeBlock, codeSpan } from '../text/inert.js';
import { visibleMarkdown } from '../text/visible.js';
import { paragraphs } from '../views/format.js';

const MARKER_START = '<!-- armature:onboarding=';
const MAX_QUOTED_LENGTH = 12_000;

/** Only for the body of an issue that Armature opened. A marker counts at the very start, where no agent's text stands. */
export function hasOnboardingMarker(body: string): boolean {
  return body.startsWith(MARKER_START);
}

export function isOnboarding({ author, body }: Issue): boolean {
  return author.kind === 'armature' && hasOnboardingMarker(body);
}

export function onboardingIssue(
  item: Subject,
  state: ReconcileState,
  command: Pick<Command, 'id' | 'on' | 'by'>,
): Omit<IssueDraft, 'comments'> {
  const { issue, current, settings } = item;
  const marker = `${MARKER_START}${digestOf(command.id)} -->`;
  const guidance = guidanceIn(item, state, command.id)?.text;
  // An issue that nobody has had worked may have been opened to say how the project is built. What Armature files is
  // trusted, so a stranger's text stays out.
  const isContext = current.state === 'idle' && issue.body.trim() !== '' && !hasStrangersText(state, item);
  const body = paragraphs(
    'Work out how this repository is set up and verified, and write that in `.armature.json`. Armature runs those settings in a clean container, and opens a pull request once they pass.',
    settings.base &&
      `The pull request goes to ${codeSpan(settings.base)}, and the settings count once they reach the default branch.`,
    `\`${command.by.login}\` asked for this on ${command.on}.`,
    stoppedBy(item, 'setup', 'unverified', 'baseline', 'verify', 'blocked') &&
      `Work had stopped there: ${current.note}`,
    guidance && `## Guidance\n\n${inertBody(shorten(guidance, MAX_QUOTED_LENGTH))}`,
    isContext && `## What ${item.ref} says\n\nOnly what it says of building and testing applies here.`,
    isContext && codeBlock(shorten(visibleMarkdown(issue.body), MAX_QUOTED_LENGTH)),
  );
  return { marker, title: 'Tell Armature how to set up and verify this repository', body: `${marker}\n${body}` };
}

export function startedReply(item: Subject, onboarding: Ref): string {
  return paragraphs(
    `Onboarding has started in ${onboarding}. Its pull request will change only \`.armature.json\`.`,
    item.desired.state === 'stopped' && 'Once that is merged, comment `/armature work` here.',
  );
}

export function alreadyOpenReply(item: Subject, onboarding: Ref): string {
  const where =
    onboarding === item.ref ? 'This issue is the onboarding' : `Onboarding is already open as ${onboarding}`;
  return `${where}. On it, \`/armature retry <guidance>\` resumes after a stop, and \`/armature fix <guidance>\` changes its pull request. To begin afresh, close it and comment \`/armature onboard\` again.`;
}
