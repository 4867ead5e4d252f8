import { type ParseError, parse } from 'jsonc-parser';
import { z } from 'zod';
import { NeedsPerson } from '../errors.js';
import { shorten, whyGarbled } from '../text/characters.js';
import { codeSpan } from '../text/inert.js';
import { nearest } from '../text/names.js';

const MAX_FILE_LENGTH = 65_536;
const MAX_PROBLEMS = 10;
const MAX_KEY_LENGTH = 60;

const VALID_STRING = /(?<!\\)"(?:[^"\\\n]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"/g;
/** Common mistakes, each with its advice. The first that matches is reported. */
const MISTAKES: [RegExp, string][] = [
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
    const line = lineOfFirstError(text);
    const advice = adviceFor(text.split('\n', line).join('\n'));
    throw new NeedsPerson(`\`${name}\` is not valid JSON at line ${line}. ${advice}`);
  }
}

/** `JSON.parse` gives no position for some errors. */
function lineOfFirstError(text: string): number {
  const errors: ParseError[] = [];
  try {
    parse(text, errors, { disallowComments: true });
  } catch {
    // The parser is recursive, so thousands of open brackets overflow the stack. Errors found before that still count.
  }
  return text.slice(0, errors[0]?.offset).split('\n').length;
}

/** `start` is the file up to the end of the line with the error. */
function adviceFor(start: string): string {
  const outsideStrings = start.replace(VALID_STRING, '0');
  const [, advice] = MISTAKES.find(([pattern]) => pattern.test(outsideStrings)) ?? [];
  return advice ?? 'Look there for a missing comma, bracket or double quote.';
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
  const names = paths.flatMap((path) => path.slice(-1));
  const meant = nearest(key, names);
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
