import { printable, shorten } from '../../text/characters.js';
import { inertCommitMessage } from '../../text/inert.js';

/** A team may have types of its own, and a scope is any text. `bug` is a label that people put before a title. */
const CONVENTIONAL = /^(?!bug:)[a-z][a-z\d-]*(?:\(.+?\))?!?: +\S/;
/** A standard type that is mistyped: in the wrong case, or with the wrong spaces or colon after it. */
const NEARLY = /^(build|chore|ci|docs|feat|fix|perf|refactor|revert|style|test) ?((?:\(.+?\))?!?)\s*[:：]\s*(?=\S)/i;
const MAX_GENERATED_LENGTH = 100;
/** GitHub's limit. */
const MAX_LENGTH = 256;

/** A title becomes the subject of a squash commit, so it is made as inert as a commit message. */
export function conventionalTitle(text: string): string {
  const line = titleLine(text) || 'update';
  const title = CONVENTIONAL.test(line) ? line : withType(line.replace(/\s+/g, ' '));
  return shorten(inertCommitMessage(title), MAX_LENGTH);
}

/** What a person sees of a title. It is not Markdown: `List<T>` shows as it is typed. */
export function titleLine(text: string): string {
  return printable(text)
    .split(/[\r\n\u2028\u2029]+/)
    .map((part) => part.trim())
    .filter(Boolean)
    .join(' ');
}

function withType(line: string): string {
  if (NEARLY.test(line))
    return line.replace(NEARLY, (_, type: string, scope: string) => `${type.toLowerCase()}${scope}: `);
  const fixed = /^(?:fix(?:es)?|bug):? (.+)/i.exec(line)?.[1];
  // Only a capital that merely starts the sentence is lowered: `API` and `GitHub` stay.
  const subject = (fixed ?? line).replace(/^\p{Lu}(?=\p{Ll}*(?: |$))/u, (capital) => capital.toLowerCase());
  return shorten(`${fixed ? 'fix' : 'feat'}: ${subject}`, MAX_GENERATED_LENGTH);
}
