// Reads what each task of a plan file waits for. A task waits for the earlier ones, unless it states its own blockers.
import type { Root } from 'mdast';
import { withoutInvisible } from '../text/characters.js';
import { nodesOf, spanOf } from '../text/markdown.js';

/** `3`, `10a`, `2.1`, `B2` or `C`. */
export const TASK_ID = String.raw`(?:[a-z]?\d+[a-z]?(?:\.\d+[a-z]?)*|[a-z])(?![\p{L}\p{N}])`;

export interface Statement {
  /** The offset of the words "Depends on". */
  offset: number;
  length: number;
  /** The rest of the line, or else the list under it. */
  value: string;
  /** It has a colon or emphasis, so it is a label and not just the start of a sentence. */
  labelled: boolean;
}

const STATEMENT = /^([^\p{L}\p{N}\n]*)(depends[^\S\n]+on|depends-on)(?![\p{L}\p{N}])([*_:：\t ]*)(.*)/gimu;
const LIST = /^(?:\s*\n[ \t]*(?:[-*+]|\d+\.)[ \t].*)+/;
const BREAKS_OFF = /(?:[,&+]|\b(?:and|tasks?))$/i;
const ITEM = `#?${TASK_ID}`;
const THROUGH = String.raw`\s*(?:[-–—]|\.\.+|\bto\b|\bthrough\b)\s*`;
const MENTION = new RegExp(
  String.raw`(?:\btasks?(?![a-z])\s*|^\W*(?=\w?\d))(${ITEM}(?:(?:${THROUGH}|[\s,&+/]+(?:and\s+)?)(?:tasks?(?![a-z])\s*)?(?!a\s|i\s+(?!and\b)\w)${ITEM})*)`,
  'gimu',
);
const RANGE = new RegExp(String.raw`\b(${TASK_ID})(?:${THROUGH}(?:tasks?(?![a-z])\s*)?#?(${TASK_ID}))?`, 'giu');
const NOTHING = /^\W*(?:none|nothing|no\b|n\/a)|^\s*[-–—]\s*$/i;
const EXCEPTION = /^[^(.;]*\b(?:except|but|beyond|besides|other than)\s+(?:for\s+)?tasks?\b/i;
const EVERYTHING = /\b(?:all|every(?:thing)?|previous|preceding|prior|earlier|above)\b/i;
const ASIDE =
  /\.\s+tasks?\s+\w+\s+(?:can|may)\b.*|\b(?:not|independent(?:ly)?|parallel|blocks|unblocks|before|(?:required|needed) by)\b.*/gi;

/** Returns the "Depends on" statements outside code and quotes. */
export function statementsIn(text: string, tree: Root): Statement[] {
  return nodesOf(tree, ({ type }) => type !== 'blockquote')
    .filter(({ type }) => type === 'paragraph' || type === 'heading')
    .map(spanOf)
    .flatMap(({ start, end }) =>
      [...text.slice(start, end).matchAll(STATEMENT)].map((found, at, all) => {
        const { 0: line, 1: before = '', 2: words = '', 3: marks = '', 4: rest = '', index } = found;
        const after = start + index + line.length;
        const onward = text.slice(after, start + (all[at + 1]?.index ?? end - start));
        const value = rest.trim() ? unwrapped(rest, onward) : (LIST.exec(text.slice(after))?.[0] ?? '');
        const labelled = /\S/.test(marks) || before.includes('#');
        return { offset: start + index + before.length, length: words.length, value, labelled };
      }),
    );
}

/** Joins the following lines while the statement breaks off in mid-sentence or inside brackets. */
function unwrapped(first: string, onward: string): string {
  const value = [first];
  let last = first;
  let inBrackets = false;
  for (const line of onward.split('\n').slice(1)) {
    if (/[()]/.test(last)) inBrackets = last.lastIndexOf('(') > last.lastIndexOf(')');
    if (!inBrackets && !BREAKS_OFF.test(last.trimEnd()) && !/^\s*(?:and\b|[&(])/.test(line)) break;
    last = line.trim();
    value.push(last);
  }
  return value.join(' ');
}

/**
 * A task with no readable statement waits for all earlier tasks, except any that say they wait for it. Only the direct
 * links are listed: a task that another earlier task waits for is implied.
 */
export function dependenciesOf(tasks: { id: string; stated: Statement[] }[]): Map<string, string[]> {
  const ids = tasks.map(({ id }) => id);
  const graph = new Map<string, string[]>();
  for (const { id, stated } of tasks) {
    const readings = stated.filter(({ labelled }) => labelled).map(({ value }) => tasksNamed(value, ids));
    if (readings.length > 0 && readings.every((named) => named !== undefined))
      graph.set(id, [...new Set(readings.flat())]);
  }
  const dependants = new Map(ids.map((id) => [id, new Set<string>()]));
  for (const [id, named] of graph) for (const other of named) dependants.get(other)?.add(id);
  for (const [at, id] of ids.entries()) {
    if (graph.has(id)) continue;
    const waiting = reachableFrom([id], dependants);
    const earlier = ids.slice(0, at).filter((other) => !waiting.has(other));
    const implied = reachableFrom(earlier, graph);
    const direct = earlier.filter((other) => !implied.has(other));
    graph.set(id, direct);
    for (const other of direct) dependants.get(other)?.add(id);
  }
  return graph;
}

/** Returns every task that can be reached by following one or more links. */
function reachableFrom(from: string[], links: ReadonlyMap<string, Iterable<string>>): Set<string> {
  const found = new Set(from.flatMap((id) => [...(links.get(id) ?? [])]));
  for (const id of found) for (const next of links.get(id) ?? []) found.add(next);
  return found;
}

function tasksNamed(statement: string, ids: string[]): string[] | undefined {
  const value = withoutInvisible(statement).normalize('NFKC').replace(/[*_`]/g, '');
  if (NOTHING.test(value) && !EXCEPTION.test(value)) return [];
  const meant = value.replace(/\([^()]*\)/g, (aside) =>
    /\btasks?\s*#?\w?\d/i.test(aside) ? `;${aside.replace(ASIDE, '')};` : '',
  );
  const wanted = meant.replace(ASIDE, '');
  if (EVERYTHING.test(wanted)) return undefined;
  const spelt = (id: string): string => ids.find((known) => known.toLowerCase() === id.toLowerCase()) ?? id;
  const named = [...wanted.matchAll(MENTION)]
    .flatMap(([, list = '']) => [...list.matchAll(RANGE)])
    .flatMap(([, first = '', last = first]) => {
      const ends = [spelt(first), spelt(last)];
      const [from = -1, to = -1] = ends.map((id) => ids.indexOf(id));
      return from >= 0 && to >= from ? ids.slice(from, to + 1) : ends;
    });
  return named.length > 0 ? named : undefined;
}
