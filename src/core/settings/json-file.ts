import { z } from 'zod';
import { NeedsPerson } from '../errors.js';
import { shorten, whyGarbled } from '../text/characters.js';
import { codeSpan } from '../text/inert.js';
import { nearest } from '../text/names.js';

const MAX_FILE_LENGTH = 65_536;
const MAX_PROBLEMS = 10;
const MAX_KEY_LENGTH = 60;

const SOUND_STRING = /(?<!\\)"(?:[^"\\\n]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"/g;
const SLIPS: [RegExp, string][] = [
  [/```/, 'Take away the Markdown fence.'],
  [/(?:^|[\s,{}[\]\d])(?:\/[/*]|#)/, 'JSON has no comments.'],
  [/\\/, 'A backslash in a string is written `\\\\`.'],
  [/[“”„‘’']/, 'Strings take plain double quotes, not curly or single ones.'],
  [/(?![ \t\r\n])[\s\p{Cf}]/u, 'It has a no-break space or an invisible character. Type the line again.'],
  [/,\s*[}\]]/, 'No comma may come before a closing bracket.'],
];

/** Reads a file that a person wrote. What it throws names the line or the key, in Markdown that is safe to post. */
export function parseJsonFile<Schema extends z.ZodObject>(
  name: string,
  text: string,
  schema: Schema,
): z.output<Schema> {
  if (text.length > MAX_FILE_LENGTH) throw new NeedsPerson(`\`${name}\` is over ${MAX_FILE_LENGTH} characters long.`);
  const garbled = whyGarbled(text);
  if (garbled) throw new NeedsPerson(`\`${name}\` ${garbled}.`);
  const result = schema.safeParse(parseJson(name, text.replace(/^\uFEFF/, '').trimEnd() || '{}'));
  if (result.success) return result.data;
  const problems = result.error.issues.flatMap((issue) => explain(issue, schema));
  throw new NeedsPerson(`\`${name}\` cannot be used. ${problems.slice(0, MAX_PROBLEMS).join(' ')}`);
}

function parseJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const line = brokenLine(text);
    throw new NeedsPerson(
      `\`${name}\` is not valid JSON at line ${line}. ${slipIn(text.split('\n', line).join('\n'))}`,
    );
  }
}

/** `start` is sound but for its last line. */
function slipIn(start: string): string {
  const outsideStrings = start.replace(SOUND_STRING, '0');
  const [, slip] = SLIPS.find(([pattern]) => pattern.test(outsideStrings)) ?? [];
  return slip ?? 'Look there for a missing comma, bracket or double quote.';
}

/** V8 gives no position for some errors, so this finds the fewest lines that fail for more than ending early. */
function brokenLine(text: string): number {
  const lines = text.split('\n');
  let [low, high] = [1, lines.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (startsAsJson(`${lines.slice(0, middle).join('\n')}\n`)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function startsAsJson(start: string): boolean {
  try {
    JSON.parse(start);
    return true;
  } catch (error) {
    return new RegExp(`^SyntaxError: Unexpected end of JSON|at position ${start.length}\\b`).test(String(error));
  }
}

function explain(issue: z.core.$ZodIssue, schema: z.ZodObject): string[] {
  if (issue.code !== 'unrecognized_keys') {
    return [
      issue.path.length > 0 ? `${keyName(issue.path)} ${issue.message}.` : 'It must hold an object, such as `{}`.',
    ];
  }
  const all = keyPaths(schema);
  const siblings = all.filter((path) => path.slice(0, -1).join() === issue.path.join());
  return issue.keys.slice(0, MAX_PROBLEMS).map((key) => {
    const meant = nearestPath(key, siblings) ?? nearestPath(key, all);
    const advice = meant ? `Did you mean ${keyName(meant)}?` : `Use ${siblings.map(keyName).join(', ')}.`;
    return `${keyName([...issue.path, key])} is not a known key. ${advice}`;
  });
}

function nearestPath(key: string, paths: string[][]): string[] | undefined {
  const meant = nearest(
    key,
    paths.flatMap((path) => path.slice(-1)),
  );
  return paths.find((path) => path.at(-1) === meant);
}

function keyPaths(schema: z.core.$ZodType): string[][] {
  if (schema instanceof z.ZodOptional) return keyPaths(schema.unwrap());
  if (schema instanceof z.ZodUnion) return schema.options.flatMap(keyPaths);
  if (!(schema instanceof z.ZodObject)) return [];
  return Object.entries(schema.shape).flatMap(([key, value]) => [
    [key],
    ...keyPaths(value).map((path) => [key, ...path]),
  ]);
}

function keyName(path: PropertyKey[]): string {
  return codeSpan(shorten(z.core.toDotPath(path), MAX_KEY_LENGTH));
}
