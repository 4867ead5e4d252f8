import { LostRace, messageOf, NeedsPerson, TryLater } from '../../core/errors.js';
import { hasStatus, Rejected, Unavailable, UnknownOutcome } from '../../github/transport/failures.js';

/** What to tell whoever ran a tool, since nothing will try again for them. Undefined for a bug in Armature. */
export function adviceOn(error: unknown): string | undefined {
  const message = messageOf(error);
  if (hasStatus(error, 401))
    return `${message}. Run \`gh auth login\`, or set GITHUB_TOKEN to a token that is in force.`;
  if (hasStatus(error, 403) && /scope/i.test(message)) {
    return `${message} A board needs the \`project\` scope: run \`gh auth refresh --scopes project\`.`;
  }
  if (error instanceof TryLater) return `${message}. Try again in ${Math.ceil(error.waitMs / 1000)} seconds.`;
  if (error instanceof Unavailable) return `${message}. Check the network and GITHUB_API_URL, and try again.`;
  if (error instanceof UnknownOutcome)
    return `${message}. It may have taken effect all the same, so look before you repeat it.`;
  return error instanceof NeedsPerson || error instanceof LostRace || error instanceof Rejected ? message : undefined;
}
