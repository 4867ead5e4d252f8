import { nodesOf, parseMarkdown } from './markdown.js';

/** The content of the first fenced block with this info string, such as `sh implement`. */
export function fencedBlock(body: string, info: string): string | undefined {
  const words = info.split(' ');
  if (!/```|~~~/.test(body) || !words.every((word) => body.includes(word))) return undefined;
  const tree = parseMarkdown(body.replaceAll('\r\n', '\n'));
  return (tree ? nodesOf(tree) : [])
    .filter((node) => node.type === 'code')
    .find(({ lang, meta }) => `${lang ?? ''} ${meta ?? ''}`.replace(/\s+/g, ' ').trim() === info)?.value;
}
