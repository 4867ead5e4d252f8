import type { Routes } from './call.js';

export interface Match {
  /** Without the method. */
  route: string;
  handle: Routes[string];
  /** As they were sent. */
  parameters: Record<string, string>;
}

/** GitHub lets a ref or a path span several segments. */
function patternOf(parameter: string): string {
  if (/_(number|id)$/.test(parameter)) return '\\d+';
  if (parameter === 'path') return '.*';
  return ['ref', 'branch', 'basehead'].includes(parameter) ? '.+' : '[^/]+';
}

/** Returns a function that finds the handler for `METHOD /path`. */
export function tableOf(routes: Routes): (line: string) => Match | undefined {
  const table = Object.entries(routes).map(([key, handle]) => {
    const pattern = new RegExp(`^${key.replace(/\{(\w+)\}/g, (_, name) => `(?<${name}>${patternOf(name)})`)}$`);
    return { route: key.slice(key.indexOf(' ') + 1), pattern, handle };
  });
  return (line) => {
    const entry = table.find(({ pattern }) => pattern.test(line));
    return entry && { ...entry, parameters: { ...entry.pattern.exec(line)?.groups } };
  };
}
