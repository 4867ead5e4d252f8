// Markdown as a page shows it. Raw HTML stays text, and no image is loaded.
import { LRUCache } from 'lru-cache';
import type { Nodes } from 'mdast';
import { parseMarkdown } from '../../core/text/markdown.js';
import { type Content, type Html, html, safeUrl } from './html.js';

/** A live page is rendered again every few seconds, from mostly the same texts. */
const rendered = new LRUCache<string, Html>({
  maxSize: 16 * 1024 * 1024,
  sizeCalculation: ({ markup }, text) => markup.length + text.length,
  memoMethod: (text) => {
    const tree = parseMarkdown(text);
    return html`<div class="prose">${tree ? render(tree) : html`<pre>${text}</pre>`}</div>`;
  },
});

/** The nodes that are just an element around their children. */
const TAGS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  emphasis: 'em',
  strong: 'strong',
  delete: 'del',
  blockquote: 'blockquote',
  listItem: 'li',
  table: 'table',
  tableRow: 'tr',
  tableCell: 'td',
};

export function markdown(text: string): Content {
  return text.trim() !== '' && rendered.memo(text);
}

function render(node: Nodes): Content {
  const within = 'children' in node ? node.children.map(render) : [];
  const tag = TAGS[node.type];
  if (tag) return html`<${tag}>${within}</${tag}>`;
  switch (node.type) {
    case 'heading':
      return html`<p class="heading">${within}</p>`;
    case 'list':
      return node.ordered ? html`<ol start="${node.start ?? 1}">${within}</ol>` : html`<ul>${within}</ul>`;
    case 'code':
      return html`<pre>${node.value}</pre>`;
    case 'inlineCode':
      return html`<code>${node.value}</code>`;
    case 'break':
      return html`<br>`;
    case 'link':
      return safeUrl(node.url) ? html`<a href="${node.url}" rel="nofollow noreferrer">${within}</a>` : within;
    default:
      return 'value' in node ? node.value : within;
  }
}
