// The kinds of value that a variable can hold.
import { z } from 'zod';
import { messageOf } from '../../core/errors.js';

export const httpUrl = z.url({ protocol: /^https?$/ }).transform((url) => url.replace(/\/+$/, ''));
export const whole = z.coerce.number().int().positive();
export const amount = z.coerce.number().positive();

export function oneOf<const Choice extends string>(...choices: [Choice, ...Choice[]]): z.ZodType<Choice, string> {
  return z.string().toLowerCase().pipe(z.enum(choices));
}

/** Turns what `read` throws into an issue with the key. */
export function parsedBy<Value>(read: (text: string) => Value): z.ZodType<Value, string> {
  return z.string().transform((text, context) => {
    try {
      return read(text);
    } catch (error) {
      context.addIssue(messageOf(error));
      return z.NEVER;
    }
  });
}
