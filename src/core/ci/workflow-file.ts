// The parts of GitHub's workflow and action files that Armature reads.
import { parse } from 'yaml';
import { z } from 'zod';
import { messageOf } from '../errors.js';
import { shorten } from '../text/characters.js';

const MAX_FILE_LENGTH = 512 * 1024;

export const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
/** GitHub also takes an expression in place of the whole map. */
const scalars = z.record(z.string(), scalar.catch('')).catch({});
const names = z.preprocess((value) => [value].flat(), z.array(scalar)).optional();
const runOptions = { shell: z.string().optional(), 'working-directory': scalar.optional() };
const defaults = z.object({ run: z.object(runOptions).optional() }).optional();
const inputs = z.record(z.string(), z.object({ default: z.unknown().optional() }).catch({})).catch({});
const common = {
  name: scalar.optional(),
  if: scalar.optional(),
  uses: z.string().optional(),
  env: scalars,
  'continue-on-error': scalar.optional(),
};

const step = z.object({ ...common, ...runOptions, with: scalars, run: scalar.optional() });
const container = z.preprocess(
  (value) => (typeof value === 'string' ? { image: value } : value),
  z.object({ image: z.string().default(''), env: scalars, ports: z.array(scalar).catch([]) }),
);
const job = z.object({
  ...common,
  with: z.record(z.string(), z.unknown()).catch({}),
  needs: names,
  'runs-on': z.unknown().optional(),
  environment: z.unknown().optional(),
  strategy: z.object({ matrix: z.unknown().optional() }).catch({}),
  container: container.optional(),
  services: z.record(z.string(), container).catch({}),
  defaults,
  steps: z.array(step).default([]),
});

const event = z.object({ types: names, branches: names, 'branches-ignore': names, tags: names, inputs });
const events = z.preprocess(
  (on) =>
    typeof on === 'string' || Array.isArray(on) ? Object.fromEntries([on].flat().map((name) => [name, {}])) : on,
  z.record(z.string(), event.catch({ inputs: {} })),
);

export const workflowSchema = z.object({ on: events, env: scalars, defaults, jobs: z.record(z.string(), job) });
export const actionSchema = z.object({ inputs, runs: z.object({ steps: z.array(step).optional() }) });

export type WorkflowFile = z.output<typeof workflowSchema>;
export type WorkflowJob = z.output<typeof job>;
export type WorkflowStep = z.output<typeof step>;
export type DeclaredInputs = z.output<typeof inputs>;

/** Adds a sentence to `problems` instead of throwing. */
export function parseYamlFile<Shape>(
  path: string,
  text: string,
  schema: z.ZodType<Shape>,
  problems: string[],
): Shape | undefined {
  try {
    if (text.length > MAX_FILE_LENGTH) throw new Error('it is larger than 512 KiB');
    // Going through JSON refuses an alias that contains itself.
    return schema.parse(JSON.parse(JSON.stringify(parse(text, { merge: true, logLevel: 'error' }))));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const why = issue ? `${issue.path.join('.') || 'its top level'} is not valid` : messageOf(error).split(/:?\n/)[0];
    problems.push(`\`${path}\` could not be read, so its steps are not checked: ${shorten(why ?? '', 200)}.`);
    return undefined;
  }
}
