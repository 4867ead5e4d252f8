// Checklist entries, set by their exact text.
import { NeedsPerson } from '../errors.js';
import { shorten } from '../text/characters.js';
import { type ChecklistEntry, readChecklist } from '../text/checklist.js';
import { codeSpan } from '../text/inert.js';
import { applyEdits, type TextEdit } from '../text/markdown.js';
import { nearest } from '../text/names.js';

const MAX_ECHO_LENGTH = 120;

export type Checkbox = Pick<ChecklistEntry, 'text' | 'checked'>;

/** Changes one character for each checkbox. Unless each text names exactly one entry, it changes nothing and says why. */
export function withCheckboxes(body: string, checkboxes: readonly Checkbox[]): string {
  const entries = readChecklist(body);
  const texts = entries.map(({ text }) => text);
  const echo = (text: string): string => codeSpan(shorten(text, MAX_ECHO_LENGTH));
  const edits = new Map<number, TextEdit>();
  const problems: string[] = [];
  for (const { text, checked } of checkboxes) {
    const [entry, ...others] = entries.filter((each) => each.text === text.replace(/\s+/g, ' ').trim());
    if (!entry) {
      const meant = nearest(text, texts);
      problems.push(`No checklist entry reads ${echo(text)}.${meant ? ` Did you mean ${echo(meant)}?` : ''}`);
    } else if (others.length > 0) {
      problems.push(`${others.length + 1} entries read ${echo(text)}. Reword all but one in the issue.`);
    } else if (edits.has(entry.offset)) {
      problems.push(`${echo(text)} is named twice. Name it once.`);
    } else {
      const mark = checked === entry.checked ? body.charAt(entry.offset) : checked ? 'x' : ' ';
      edits.set(entry.offset, { start: entry.offset, end: entry.offset + 1, text: mark });
    }
  }
  if (problems.length > 0) throw new NeedsPerson(`Nothing was written. ${problems.join(' ')}`);
  return applyEdits(body, [...edits.values()]);
}
