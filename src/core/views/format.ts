import type { ReconcileState } from '../reconcile/state.js';
import type { FilePath } from '../run.js';

const MAX_LISTED = 12;

export function dollars(usd: number): string {
  return `$${usd.toFixed(2)}`;
}

export function listOf(words: readonly string[]): string {
  const more = words.length - MAX_LISTED;
  return new Intl.ListFormat('en-GB').format(more > 1 ? [...words.slice(0, MAX_LISTED), `${more} more`] : words);
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function folded(summary: string, markdown: string): string {
  return `<details>\n<summary>${summary}</summary>\n\n${markdown}\n\n</details>`;
}

export function flowchart(lines: string[]): string {
  return ['```mermaid', 'flowchart LR', ...lines.map((line) => `  ${line}`), '```'].join('\n');
}

export function fileLink({ policy }: Pick<ReconcileState, 'policy'>, text: string, path: FilePath): string {
  return `[${text}](${policy.publicUrl}${path})`;
}
