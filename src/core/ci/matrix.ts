// Picks the entry of a job's matrix that a sandbox stands in for.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { scriptsOf } from '../toolchains/node.js';
import type { ProjectFiles } from '../toolchains/project-files.js';
import { toolCalled, toolWith } from '../toolchains/tools.js';
import { distanceFrom, rangeOf } from '../toolchains/versions.js';
import { type Contexts, valueIn } from './expressions.js';
import { namesCheck } from './purposes.js';

export type MatrixEntry = Record<string, unknown>;

/** GitHub's own limit. */
const MAX_ENTRIES = 256;
const SHARD = /shard|group|partition|split|chunk/i;
const entrySchema = z.record(z.string(), z.unknown());
const entriesSchema = z.array(entrySchema).catch([]);

/** Lists the entries as GitHub does. An axis that another job computes is left out. */
export function entriesOf(written: unknown, contexts: Contexts): MatrixEntry[] {
  const resolve = (value: unknown): unknown => (typeof value === 'string' ? valueIn(value, contexts) : value);
  const { include, exclude, ...axes } = entrySchema.catch({}).parse(resolve(written));
  let product: MatrixEntry[] = [{}];
  for (const [key, axis] of Object.entries(axes)) {
    const values = resolve(axis);
    if (!Array.isArray(values)) continue;
    product = product.flatMap((entry) => values.map((value) => ({ ...entry, [key]: value }))).slice(0, MAX_ENTRIES);
  }
  const agrees = (entry: MatrixEntry, other: MatrixEntry): boolean =>
    Object.keys(other).every((key) => !(key in axes) || isDeepStrictEqual(entry[key], other[key]));
  const excluded = entriesSchema.parse(resolve(exclude));
  const kept = Object.keys(axes).length > 0 ? product.filter((entry) => !excluded.some((it) => agrees(entry, it))) : [];

  const included = entriesSchema.parse(resolve(include)).slice(0, MAX_ENTRIES);
  const entries = [
    ...kept.map((entry) => Object.assign({}, entry, ...included.filter((extra) => agrees(entry, extra)))),
    ...included.filter((extra) => !kept.some((entry) => agrees(entry, extra))),
  ];
  return entries.length > 0 ? entries : [{}];
}

/** Orders entries by how near their versions are to `preferred`, which holds a range for each tool. */
export function nearestFirst(entries: MatrixEntry[], preferred: Record<string, string | undefined>): MatrixEntry[] {
  const distance = (entry: MatrixEntry): number =>
    Object.entries(entry).reduce((sum, [key, value]) => {
      const tool = toolCalled(key.toLowerCase().replace(/[-_]?(js)?[-_]?(versions?)?$/, ''));
      return tool ? sum + distanceFrom(preferred[tool], rangeOf(tool, String(value))) : sum;
    }, 0);
  return entries.toSorted((one, other) => distance(one) - distance(other));
}

/**
 * The first entry, since the others mostly try the same thing elsewhere. Commands, folders and shards are different
 * checks, though, so it is the first entry for each of those.
 */
export async function entriesToRun(entries: MatrixEntry[], files: ProjectFiles): Promise<MatrixEntry[]> {
  if (entries.length < 2) return entries;
  const scripts = Object.keys(await scriptsOf(files));
  const isCommand = (value: string): boolean =>
    namesCheck(value) || toolWith(/^(\S+) /.exec(value)?.[1] ?? '') !== undefined;
  const isScript = (value: string): boolean =>
    scripts.some((script) => script === value || script.endsWith(`:${value}`));
  const isFolder = (value: string): boolean =>
    files.paths.some((path) => `/${path}`.includes(`/${value.replace(/^\.\//, '')}/`));

  const axes = Object.keys(entries[0] ?? {}).map((key) => {
    const values = [...new Set(entries.map((entry) => String(entry[key])))];
    const areAll = (test: (value: string) => boolean): boolean =>
      values.every((value) => /[a-z]/i.test(value) && test(value));
    return { key, checks: SHARD.test(key) || areAll(isScript) || areAll(isFolder) ? values : values.filter(isCommand) };
  });
  const checkOf = (entry: MatrixEntry): string =>
    axes.map(({ key, checks }) => checks.indexOf(String(entry[key]))).join();
  return entries.filter((entry) => entry === entries.find((other) => checkOf(other) === checkOf(entry)));
}
