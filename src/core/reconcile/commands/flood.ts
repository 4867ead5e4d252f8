// Each command can cost a reply and a reaction, and all repositories share GitHub's allowance of those.

import type { Comment } from '../../facts.js';
import type { Command, ObservedIssue } from '../state.js';
import { slashCommandsIn } from './read.js';

/** By one person, on one issue and its pull requests. */
export const MAX_COMMANDS_A_MINUTE = 20;
const MINUTE_MS = 60_000;

/** A flood `begins` with its first comment over the limit, and is over after a minute without one. */
export type Excess = 'begins' | 'goes on';

/** Which of the commands are over the limit, by id. It goes by GitHub's times alone, so every pass finds the same. */
export function excessIn({ issue, pullRequests }: ObservedIssue, commands: readonly Command[]): Map<string, Excess> {
  const typed = commands.flatMap(({ comment }) => comment ?? []);
  // One minute says whether a comment is over the limit, and another whether one in the minute before it was.
  const since = Math.min(...typed.map(timeOf)) - 2 * MINUTE_MS;
  const recent = [...issue.timeline, ...pullRequests.flatMap(({ comments }) => comments)]
    .filter((entry): entry is Comment => entry.kind === 'comment' && timeOf(entry) >= since)
    .sort((one, other) => one.databaseId - other.databaseId);
  const logins = new Set(typed.map(({ by }) => by.login));
  return new Map([...logins].flatMap((login) => excessOfOne(recent.filter(({ by }) => by.login === login))));
}

/** Commands that were over the limit count too, or a steady flood would get its fill of replies every minute. */
function excessOfOne(comments: Comment[]): [string, Excess][] {
  const excess: [string, Excess][] = [];
  let times: number[] = [];
  let lastOver = Number.NEGATIVE_INFINITY;
  for (const comment of comments) {
    const at = timeOf(comment);
    const added = slashCommandsIn(comment).map(() => at);
    times = [...times, ...added].filter((time) => time > at - MINUTE_MS).slice(-MAX_COMMANDS_A_MINUTE - 1);
    if (added.length === 0 || times.length <= MAX_COMMANDS_A_MINUTE) continue;
    excess.push([comment.id, at - lastOver < MINUTE_MS ? 'goes on' : 'begins']);
    lastOver = at;
  }
  return excess;
}

export function floodNotice({ by, comment }: Command): string {
  return (
    `\`${by.login}\` has written over ${MAX_COMMANDS_A_MINUTE} commands here within a minute, so Armature skips them ` +
    `from [this comment](${comment?.url}) on, except for \`/armature stop\`. Wait a minute, then repeat any that you need.`
  );
}

function timeOf({ at }: Comment): number {
  return Date.parse(at);
}
