// Pages are built from this one tag. Whatever is put into it is text, unless the tag itself made it.

class Html {
  constructor(readonly markup: string) {}
}

export type { Html };
export type Content = Html | string | number | false | null | undefined | readonly Content[];

/** Put every attribute's value in double quotes, and pass an address from outside through `safeUrl`. */
export function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(parts.map((part, at) => part + markupOf(contents[at])).join(''));
}

/** An address that can only lead to a web page. */
export function safeUrl(url: string): string | undefined {
  return /^https?:\/\//i.test(url) ? url : undefined;
}

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (content === false || content === null || content === undefined) return '';
  if (typeof content === 'object') return content.map(markupOf).join('');
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
