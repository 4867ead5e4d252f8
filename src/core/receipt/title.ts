import { shorten } from '../text/characters.js';
import { inertCommitMessage } from '../text/inert.js';

const CONVENTIONAL = /^(build|chore|ci|docs|feat|fix|perf|refactor|revert|style|test)(\([\w./ -]+\))?!?: \S/;
const MAX_LENGTH = 100;

/** A title becomes the subject of a squash commit, so it is made as inert as a commit message. */
export function conventionalTitle(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim() || 'update';
  const typed = line.replace(/^\w+(?=[(!:])/, (type) => type.toLowerCase());
  const title = CONVENTIONAL.test(typed) ? typed : withType(line);
  return inertCommitMessage(shorten(title, MAX_LENGTH)).trim();
}

function withType(line: string): string {
  const fixed = /^(?:fix(?:es)?|bug):? (.+)/i.exec(line)?.[1];
  // Only a capital that merely starts the sentence is lowered: `API` and `GitHub` stay.
  const subject = (fixed ?? line).replace(/^\p{Lu}(?=\p{Ll}*(?: |$))/u, (capital) => capital.toLowerCase());
  return `${fixed ? 'fix' : 'feat'}: ${subject}`;
}
