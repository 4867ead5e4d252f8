// The keys of `.armature.json` that describe the project's sandboxes.
import { z } from 'zod';
import { rangeOf } from '../toolchains/versions.js';
import { matching } from './values.js';

export const MAX_SERVICES = 5;
const MAX_TOOLS = 20;
const TOOL_VERSION = 'must be a version in quotes, such as `"22"`, or `"*"` for any';
export const SERVICE_NAME = /^[\w-]{1,40}$/;
const IMAGE = /^([\w.-]+(:\d+)?\/)?[a-z\d]+([./_-]{1,2}[a-z\d]+)*(:\w[\w.-]*)?(@sha256:[\da-f]{64})?$/;

/** The engine takes a name without a tag to mean every tag. */
export const imageName = matching(IMAGE, 'the name of a container image, such as `"python:3.13"`').overwrite((name) =>
  /:[^/]+$/.test(name) ? name : `${name}:latest`,
);

/** `error` is for the object as a whole, and `keyError` for a key that does not match. */
function named<Value extends z.ZodType>(
  key: RegExp,
  value: Value,
  error: string,
  keyError: string,
): z.ZodRecord<z.ZodString, Value> {
  return z.record(z.string().regex(key), value, { error: ({ code }) => (code === 'invalid_key' ? keyError : error) });
}

const env = named(
  /^(?!(HOME|PATH)$)[A-Za-z_][\w.]*$/,
  z.string('must be text, in quotes').regex(/^[^\0]*$/),
  'must be an object, such as `{ "TZ": "UTC" }`',
  'cannot be set. A name has letters, digits and underscores, and is neither `HOME` nor `PATH`',
);

const service = z
  .object(
    {
      image: imageName.describe("The service's image."),
      port: z.int('must be a port number, without quotes').min(1).max(65_535).describe('The port that it listens on.'),
      env: env.optional().describe("The service's variables."),
      command: z
        .array(z.string('must be text, in quotes'), 'must be a list of arguments, such as `["redis-server"]`')
        .optional()
        .describe("In place of the image's own arguments."),
    },
    'must be an object, such as `{ "image": "postgres:17", "port": 5432 }`',
  )
  .catchall(z.unknown().refine(() => false, 'is not a known key. Use `image`, `port`, `env`, `command`'));

export const environmentKeys = {
  image: imageName.describe(
    'A glibc image with git and the toolchain. Default: one with the tools that the project names.',
  ),
  tools: named(
    /^[a-z\d][\w.+-]{0,60}$/,
    z.string(TOOL_VERSION).refine((version) => version.trim() === '*' || rangeOf('', version), TOOL_VERSION),
    'must be an object, such as `{ "node": "22", "cmake": "*" }`',
    'must be the name of a package on conda-forge, in lower case',
  )
    .refine((all) => Object.keys(all).length <= MAX_TOOLS, `must have at most ${MAX_TOOLS} tools`)
    .describe('Packages from conda-forge, each with its version. They replace or add to those that are inferred.'),
  env: env.describe('Variables for setup, verify and agents. Agents can read them, so they must hold no secret.'),
  services: named(
    SERVICE_NAME,
    service,
    'must be an object, such as `{ "db": { "image": "postgres:17", "port": 5432 } }`',
    'must be named with letters, digits or hyphens',
  )
    .refine((all) => Object.keys(all).length <= MAX_SERVICES, `must have at most ${MAX_SERVICES} services`)
    .describe("Containers that run beside the project's, on its loopback."),
};
