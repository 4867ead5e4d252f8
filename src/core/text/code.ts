// Markdown's two ways to show a text as it is. Neither changes it, and it cannot break out of either.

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
