import { z } from 'zod';
import { settingsFileSchema } from '../settings/parse.js';

/** For editors. It is made from the schema that reads the file, so the two cannot disagree. */
export function settingsJsonSchema(): object {
  return { title: '.armature.json', ...z.toJSONSchema(settingsFileSchema, { io: 'input', target: 'draft-7' }) };
}
