// Markdown's two ways to show a text as it is. Neither changes it, and it cannot break out of either.
import { nodesOf, parseMarkdown } from './markdown.js';

/** `code` is one line. */
export function backticked(code: string): string {
  const ticks = backticksAround(code, 1);
  const padding = code.startsWith('`') || code.endsWith('`') ? ' ' : '';
  return `${ticks}${padding}${code || ' '}${padding}${ticks}`;
}

export function fenced(code: string, language = ''): string {
  const fence = backticksAround(code, 3);
  return `${fence}${language}\n${code.replace(/\n$/, '')}\n${fence}`;
}

function backticksAround(code: string, atLeast: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), atLeast));
}

/** Returns the content of the first fenced block with this info string, such as `sh implement`. */
export function fencedBlock(body: string, info: string): string | undefined {
  const words = info.split(' ');
  if (!/```|~~~/.test(body) || !words.every((word) => body.includes(word))) return undefined;
  const tree = parseMarkdown(body.replaceAll('\r\n', '\n'));
  return (tree ? nodesOf(tree) : [])
    .filter((node) => node.type === 'code')
    .find(({ lang, meta }) => `${lang ?? ''} ${meta ?? ''}`.replace(/\s+/g, ' ').trim() === info)?.value;
}
