// Quotes other people's text in what an agent reads. Text from GitHub loses whatever GitHub hides from its readers.
// Code, logs and roles' entries were never rendered, so they are passed on exactly.
import type { IssueText } from '../run.js';
import { revealed, withoutColours } from '../text/characters.js';
import { backticked, fenced } from '../text/code.js';
import { visibleMarkdown } from '../text/visible.js';
import { titleLine } from './receipt/title.js';

/** For what a person wrote on GitHub. */
export function prose(markdown = ''): string {
  return visibleMarkdown(markdown).trim();
}

/** For code, and for what a role wrote. */
export function exact(text = ''): string {
  return revealed(text);
}

export function oneLine(text: string): string {
  return exact(text).replace(/\s+/g, ' ').trim();
}

export function bullet(text: string): string {
  return `- ${exact(text).trim().replaceAll('\n', '\n  ')}`;
}

export function span(text: string): string {
  return backticked(exact(text).replace(/[\r\n]+/g, ' '));
}

export function log(output: string): string {
  return fenced(exact(withoutColours(output)));
}

/** Wraps text in a tag, to set its headings apart from ours. The tag is numbered if the text itself would close it. */
export function tagged(tag: string, text: string, attributes = ''): string {
  const closed = new Set(text.toLowerCase().match(/(?<=<\/)[\w-]+/g));
  let name = tag;
  for (let number = 2; closed.has(name); number++) name = `${tag}-${number}`;
  return `<${name}${attributes}>\n${text.replace(/\n$/, '')}\n</${name}>`;
}

/** For what a person wrote on GitHub. */
export function quoted(tag: string, markdown: string): string {
  return tagged(tag, prose(markdown));
}

export function titled({ ref, title }: Pick<IssueText, 'ref' | 'title'>): string {
  return `${ref}: ${titleLine(title)}`;
}
