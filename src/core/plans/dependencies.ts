// What each task of a plan file waits for. Order is the dependency, unless a task states its own.
import type { Root } from 'mdast';
import { withoutInvisible } from '../text/characters.js';
import { nodesOf, spanOf } from '../text/markdown.js';

/** `3`, `10a`, `2.1`, `B2` or `C`. */
export const TASK_ID = String.raw`(?:[a-z]?\d+[a-z]?(?:\.\d+[a-z]?)*|[a-z])(?![\p{L}\p{N}])`;

export interface Statement {
  /** Of the words "Depends on". */
  offset: number;
  length: number;
  /** The rest of the line, or else the list under it. */
  said: string;
  /** It has a colon or emphasis, and so is no sentence that happens to start a line. */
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

/** Outside code and quotes. */
export function statementsIn(text: string, tree: Root): Statement[] {
  return nodesOf(tree, ({ type }) => type !== 'blockquote')
    .filter(({ type }) => type === 'paragraph' || type === 'heading')
    .map(spanOf)
    .flatMap(({ start, end }) =>
      [...text.slice(start, end).matchAll(STATEMENT)].map((found, at, all) => {
        const { 0: line, 1: before = '', 2: words = '', 3: marks = '', 4: rest = '', index } = found;
        const after = start + index + line.length;
        const onward = text.slice(after, start + (all[at + 1]?.index ?? end - start));
        const said = rest.trim() ? unwrapped(rest, onward) : (LIST.exec(text.slice(after))?.[0] ?? '');
        const labelled = /\S/.test(marks) || before.includes('#');
        return { offset: start + index + before.length, length: words.length, said, labelled };
      }),
    );
}

/** A line goes on where it breaks off in mid-sentence, or inside brackets. */
function unwrapped(first: string, onward: string): string {
  const said = [first];
  let last = first;
  let inBrackets = false;
  for (const line of onward.split('\n').slice(1)) {
    if (/[()]/.test(last)) inBrackets = last.lastIndexOf('(') > last.lastIndexOf(')');
    if (!inBrackets && !BREAKS_OFF.test(last.trimEnd()) && !/^\s*(?:and\b|[&(])/.test(line)) break;
    last = line.trim();
    said.push(last);
  }
  return said.join(' ');
}

/**
 * A task that states nothing, or nothing that can be read, waits for all before it: that is, for those of them which
 * no other of them waits for. Those that say they wait for it are left out.
 */
export function dependenciesOf(tasks: { id: string; stated: Statement[] }[]): Map<string, string[]> {
  const ids = tasks.map(({ id }) => id);
  const graph = new Map<string, string[]>();
  for (const { id, stated } of tasks) {
    const readings = stated.filter(({ labelled }) => labelled).map(({ said }) => tasksNamed(said, ids));
    if (readings.length > 0 && readings.every((named) => named !== undefined))
      graph.set(id, [...new Set(readings.flat())]);
  }
  const dependants = new Map(ids.map((id) => [id, new Set<string>()]));
  for (const [id, named] of graph) for (const other of named) dependants.get(other)?.add(id);
  for (const [at, id] of ids.entries()) {
    if (graph.has(id)) continue;
    const waiting = beyond([id], dependants);
    const earlier = ids.slice(0, at).filter((other) => !waiting.has(other));
    const implied = beyond(earlier, graph);
    const direct = earlier.filter((other) => !implied.has(other));
    graph.set(id, direct);
    for (const other of direct) dependants.get(other)?.add(id);
  }
  return graph;
}

/** All that one or more links lead to. */
function beyond(from: string[], links: ReadonlyMap<string, Iterable<string>>): Set<string> {
  const found = new Set(from.flatMap((id) => [...(links.get(id) ?? [])]));
  for (const id of found) for (const next of links.get(id) ?? []) found.add(next);
  return found;
}

function tasksNamed(statement: string, ids: string[]): string[] | undefined {
  const said = withoutInvisible(statement).normalize('NFKC').replace(/[*_`]/g, '');
  if (NOTHING.test(said) && !EXCEPTION.test(said)) return [];
  const meant = said.replace(/\([^()]*\)/g, (aside) =>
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
