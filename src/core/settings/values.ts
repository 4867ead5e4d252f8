// The kinds of value that a key can hold. Each message finishes a sentence that starts with the key.
import { z } from 'zod';
import { codeSpan } from '../text/inert.js';

export const words = (what: string): z.ZodString => z.string(`must be ${what}`).trim().min(1);
export const matching = (pattern: RegExp, what: string): z.ZodString =>
  z.string(`must be ${what}`).trim().regex(pattern);

export type Group<Shape extends z.ZodRawShape> = z.ZodObject<
  { -readonly [Key in keyof Shape]: z.ZodOptional<Shape[Key]> },
  z.core.$strict
>;

/** What a file holds for the keys of `Shape`. */
export type GroupInput<Shape extends z.ZodRawShape> = z.output<Group<Shape>>;

/** An object that may leave out any of its keys, and may have no others. */
export function group<Shape extends z.ZodRawShape>(shape: Shape): Group<Shape> {
  const error = `must be an object with keys from ${Object.keys(shape).map(codeSpan).join(', ')}`;
  return z.strictObject(shape, error).partial() as Group<Shape>;
}
