import type { Heading, ListItem, Nodes, Paragraph } from 'mdast';
import { toString as textOf } from 'mdast-util-to-string';
import { withoutInvisible } from './characters.js';
import { applyEdits, nodesOf, parseMarkdown, spanOf, type TextEdit, within } from './markdown.js';
import { nameKey } from './names.js';
import { findHidden } from './visible.js';

export interface ChecklistEntry {
  /** Its visible Markdown, on one line. */
  text: string;
  checked: boolean;
  /** The nearest heading above it. */
  heading?: string;
  /** The offset of the character between the brackets. */
  offset: number;
}

/** Numbers shift when the item is edited, so a criterion is remembered by its words. */
export interface CriterionKey {
  text: string;
  /** How many criteria before it have the same text. */
  occurrence: number;
}

interface Section {
  title: string;
  depth: number;
}

interface Checkbox {
  entry: ChecklistEntry;
  sections: Section[];
}

const BOX = /\[[\sxX]\]/;
const PLAN_STEP = /^(?:\*\*|__)step\s+\d+[a-z]?\s*[:.*_—–-]/i;
const CRITERIA_HEADING = /acceptance(?:criteri|tests?$|$)|donewhen|definitionofdone|successcriteri/;
/** A paragraph such as `**Done when:**` serves as a heading, below all real ones. */
const LABEL_DEPTH = 7;

/** The boxes that GitHub shows as boxes. A body too complex to parse has none, and `visibleMarkdown` says so. */
export function readChecklist(body: string): ChecklistEntry[] {
  return readBoxes(body).map(({ entry }) => entry);
}

/** The boxes under an acceptance heading, or all of them if there is no such heading; never a plan's steps. */
export function readCriteria(body: string): (ChecklistEntry & CriterionKey)[] {
  const sections: Section[] = [];
  const boxes = readBoxes(body, (section) => sections.push(section));
  const seen = new Map<string, number>();
  const isAboutCriteria = ({ title }: Section): boolean => CRITERIA_HEADING.test(nameKey(title));
  const headings = new Set(sections.filter(isAboutCriteria));
  return boxes
    .filter((box) => headings.size === 0 || box.sections.some((section) => headings.has(section)))
    .filter(({ entry }) => entry.text !== '' && !PLAN_STEP.test(entry.text))
    .map(({ entry }) => {
      const occurrence = seen.get(entry.text) ?? 0;
      seen.set(entry.text, occurrence + 1);
      return { ...entry, occurrence };
    });
}

/** Changes one byte for each of the criteria that is still there and still open. */
export function tick(body: string, criteria: readonly CriterionKey[]): string {
  const edits = readCriteria(body)
    .filter(({ checked, offset }) => !checked && /[ \t]/.test(body.charAt(offset)))
    .filter((open) => criteria.some(({ text, occurrence }) => text === open.text && occurrence === open.occurrence))
    .map(({ offset }) => ({ start: offset, end: offset + 1, text: 'x' }));
  return applyEdits(body, edits);
}

function readBoxes(body: string, onSection?: (section: Section) => void): Checkbox[] {
  const tree = BOX.test(body) ? parseMarkdown(body) : undefined;
  if (!tree) return [];
  const { hidden } = findHidden(body, tree);
  const isHidden = within(hidden);
  const topLevel = new Set<Nodes>(tree.children);
  const boxes: Checkbox[] = [];
  let sections: Section[] = [];
  for (const node of nodesOf(tree)) {
    if (isHidden(spanOf(node).start)) continue;
    if (node.type === 'heading' || (node.type === 'paragraph' && topLevel.has(node) && isLabel(node))) {
      const section = sectionOf(node, isHidden);
      sections = [...sections.filter(({ depth }) => depth < section.depth), section];
      onSection?.(section);
    } else if (node.type === 'listItem' && typeof node.checked === 'boolean') {
      const heading = sections.findLast(({ depth }) => depth < LABEL_DEPTH)?.title;
      boxes.push({ entry: { ...entryOf(body, node, hidden), ...(heading && { heading }) }, sections });
    }
  }
  return boxes;
}

function isLabel(paragraph: Paragraph): boolean {
  return paragraph.children.at(-1)?.type === 'strong' || /^[^\n]{1,40}:$/.test(textOf(paragraph));
}

function sectionOf(node: Heading | Paragraph, isHidden: (offset: number) => boolean): Section {
  const words = nodesOf(node).filter(
    (part) => /^(?:text|inlineCode)$/.test(part.type) && !isHidden(spanOf(part).start),
  );
  return { title: oneLine(textOf(words)), depth: node.type === 'heading' ? node.depth : LABEL_DEPTH };
}

function entryOf(body: string, item: ListItem, hidden: TextEdit[]): ChecklistEntry {
  const itemStart = spanOf(item).start;
  const offset = itemStart + body.slice(itemStart).search(BOX) + 1;
  const start = offset + 'x]'.length;
  const { end } = spanOf(item.children.find(({ type }) => type === 'paragraph') ?? item);
  const edits = hidden
    .filter((edit) => edit.start < end && edit.end > start)
    .map((edit) => ({ ...edit, start: Math.max(0, edit.start - start), end: edit.end - start }));
  const text = applyEdits(body.slice(start, end), edits).replace(/\n[ \t>]*/g, ' ');
  return { text: oneLine(text), checked: item.checked === true, offset };
}

function oneLine(text: string): string {
  return withoutInvisible(text).replace(/\s+/g, ' ').trim();
}
