// How other people's words are set into what an agent reads. Each of these takes out hidden content.
import type { IssueText } from '../run.js';
import { codeSpan } from '../text/inert.js';
import { visibleLog, visibleMarkdown } from '../text/visible.js';

export function prose(markdown = ''): string {
  return visibleMarkdown(markdown).trim();
}

export function oneLine(markdown: string): string {
  return prose(markdown).replace(/\s+/g, ' ');
}

export function bullet(markdown: string): string {
  return `- ${prose(markdown).replaceAll('\n', '\n  ')}`;
}

/** Tags show where somebody's own headings begin and end. */
export function quoted(tag: string, markdown: string): string {
  return `<${tag}>\n${prose(markdown)}\n</${tag}>`;
}

export function span(text: string): string {
  return codeSpan(visibleLog(text));
}

/** A title is not Markdown: `List<T>` shows as it is typed. */
export function titled({ ref, title }: Pick<IssueText, 'ref' | 'title'>): string {
  return `${ref}: ${visibleLog(title).replace(/\s+/g, ' ').trim()}`;
}
