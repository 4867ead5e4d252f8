import type { SimulatedReply } from '../http/exchange.js';

/** Markup. Anything else that is put in a page is text. */
export class Html {
  constructor(readonly markup: string) {}
}

type Part = Html | string | number | readonly Part[];

const STYLE = new Html(`
:root { color-scheme: light dark; --line: #8886; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere; }
header, small { opacity: 0.75; }
article { border: 1px solid var(--line); border-radius: 6px; margin: 1rem 0; }
article > * { margin: 0; padding: 0.5rem 1rem; }
h3 { font-size: 0.9rem; background: #8882; }
pre { font-size: 0.85rem; white-space: pre-wrap; }
ins, del { display: block; text-decoration: none; background: #2a43; }
del { background: #e443; }
mark { border: 1px solid var(--line); border-radius: 1rem; padding: 0 0.6rem; background: none; color: inherit; }
button { font: inherit; padding: 0.4rem 1rem; }
`);

function render(part: Part): string {
  if (part instanceof Html) return part.markup;
  if (typeof part === 'object') return part.map(render).join('');
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(markup: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(String.raw({ raw: markup }, ...parts.map(render)));
}

export function page(title: string, content: Html, status = 200): SimulatedReply {
  const headers = {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'",
  };
  const { markup } = html`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
<header>Simulated GitHub</header>
<main><h1>${title}</h1>${content}</main>
</html>`;
  return { status, headers, raw: markup };
}

/** Parameters without a value are left out. */
export function redirect(to: string, parameters: Record<string, string | undefined> = {}): SimulatedReply {
  const url = new URL(to);
  for (const [name, value] of Object.entries(parameters)) if (value !== undefined) url.searchParams.set(name, value);
  return { status: 302, headers: { location: url.href } };
}
