// A report's schema, in the forms that agents take.
import { z } from 'zod';
import { jsonIn } from '../core/json.js';

type Schema = z.core.JSONSchema.JSONSchema;

export function jsonSchemaOf(report: z.ZodType): Schema {
  return z.toJSONSchema(report, { io: 'input', target: 'draft-7' });
}

/**
 * For OpenAI's strict mode, where every object is closed and every key is required: an optional key may be null instead.
 * Providers differ on which bounds they accept, so those are left to the host's check.
 */
export function strictSchemaOf(report: z.ZodType): Schema {
  return strict(jsonSchemaOf(report));
}

/** Reads an answer to a strict schema, leaving out the keys that are null. */
export function strictAnswerIn(text: string): unknown {
  return jsonIn(text, (_key, value) => value ?? undefined);
}

function strict(schema: Schema): Schema {
  const { type, description, properties = {}, required = [], items, anyOf = schema.oneOf } = schema;
  const shared = { type, description, enum: schema.const === undefined ? schema.enum : [schema.const] };
  if (anyOf) return { description, anyOf: anyOf.map(strict) };
  if (type === 'array' && isSchema(items)) return { ...shared, items: strict(items) };
  if (type !== 'object') return shared;
  const keys = Object.entries(properties).flatMap(([key, value]): [string, Schema][] => {
    if (!isSchema(value)) return [];
    const needsNull = !required.includes(key) && value.default === undefined;
    return [[key, needsNull ? { anyOf: [strict(value), { type: 'null' }] } : strict(value)]];
  });
  return {
    ...shared,
    properties: Object.fromEntries(keys),
    required: keys.map(([key]) => key),
    additionalProperties: false,
  };
}

function isSchema(value: Schema['items']): value is Schema {
  return typeof value === 'object' && !Array.isArray(value);
}
