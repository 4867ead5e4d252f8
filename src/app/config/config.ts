// The operator's configuration, from the environment.

import { createPrivateKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import { NeedsPerson } from '../../core/errors.js';
import { secrets } from '../../core/secrets.js';
import { DEFAULT_CEILING } from '../../core/settings/parse.js';
import { missingAgentKeys } from './agents.js';
import { DEFAULT_DATA_DIR, setIn, type Variables } from './environment.js';
import { githubVariables, withProbotHost } from './github.js';
import { runtimeVariables } from './runtime.js';
import { amount, httpUrl, oneOf, parsedBy, whole } from './values.js';

/** Each description ends the sentence "Set it to…". */
const variables = z.object({
  APP_ID: whole.describe("the App's id, from its settings page on GitHub"),
  PRIVATE_KEY: parsedBy(readPrivateKey).optional().describe("the App's private key, in PEM, or set PRIVATE_KEY_PATH"),
  PRIVATE_KEY_PATH: parsedBy((path) => readPrivateKey(readFileSync(path, 'utf8')))
    .optional()
    .describe('the path of the .pem file that GitHub gave you'),
  WEBHOOK_SECRET: z.string().describe("the App's webhook secret: without one anybody could send events"),
  GITHUB_CLIENT_ID: z.string().optional().describe("the App's client id, with which people sign in"),
  GITHUB_CLIENT_SECRET: z.string().optional().describe("a client secret from the App's settings page"),
  ARMATURE_OPERATOR_TOKEN: z
    .string()
    .min(24)
    .optional()
    .describe('a long random secret, such as `openssl rand -hex 32` prints'),
  REDIS_URL: z
    .url({ protocol: /^rediss?$/ })
    .optional()
    .describe('a URL such as redis://127.0.0.1:6379'),
  HOST: z.string().default('127.0.0.1').describe('the address to listen on'),
  PORT: whole.max(65_535).default(3000).describe('the port to listen on'),
  LOG_LEVEL: oneOf('debug', 'info', 'warn', 'error').default('info').describe('debug, info, warn or error'),
  ...githubVariables,
  ...runtimeVariables,
  ARMATURE_PUBLIC_URL: httpUrl.optional().describe('the URL at which people reach this service'),
  ARMATURE_DATA_DIR: z.string().default(DEFAULT_DATA_DIR).describe('a directory for mirrors and Redis'),
  ARMATURE_WORKER_CONCURRENCY: whole
    .default(DEFAULT_CEILING.concurrency)
    .describe('how many runs this process works at once'),
  ARMATURE_MAX_CONCURRENCY: whole
    .default(DEFAULT_CEILING.concurrency)
    .describe('the most items that a repository may work at once'),
  ARMATURE_MAX_ITEM_BUDGET: amount.default(DEFAULT_CEILING.itemBudgetUsd).describe('dollars, such as 100'),
  ARMATURE_MAX_EPIC_BUDGET: amount.default(DEFAULT_CEILING.epicBudgetUsd).describe('dollars, such as 500'),
  ARMATURE_DAILY_BUDGET: amount.default(300).describe('dollars, such as 300'),
  ARMATURE_MAX_STEP_MINUTES: amount.default(DEFAULT_CEILING.stepMinutes).describe('minutes, such as 180'),
  ARMATURE_DRAIN_SECONDS: z.coerce
    .number()
    .min(0)
    .max(86_400)
    .default(0)
    .describe('the seconds that runs get to finish when the service shuts down'),
  ARMATURE_REVIEW_QUIET_SECONDS: z.coerce
    .number()
    .min(0)
    .default(30)
    .describe('the seconds that reviews must be quiet before a fix'),
});

export type Config = z.infer<typeof variables> & { PRIVATE_KEY: string; ARMATURE_PUBLIC_URL: string };

export function readConfig(environment: NodeJS.ProcessEnv): Config {
  const given = withProbotHost(setIn(environment));
  const parsed = variables.safeParse(given);
  const faults = new Map<string, string>(parsed.error?.issues.map(({ path, message }) => [String(path[0]), message]));
  if (!given.PRIVATE_KEY_PATH && !given.PRIVATE_KEY) faults.set('PRIVATE_KEY', '');
  if (given.GITHUB_CLIENT_ID && !given.GITHUB_CLIENT_SECRET) faults.set('GITHUB_CLIENT_SECRET', '');
  for (const key of missingAgentKeys(given)) faults.set(key, '');
  const problems = [
    ...Object.entries(variables.shape).flatMap(([key, { description }]) =>
      faults.has(key)
        ? `${key} ${key in given ? `is not valid (${faults.get(key)})` : 'is not set'}. Set it to ${description}.`
        : [],
    ),
    ...Object.keys(given)
      .filter((key) => key.startsWith('ARMATURE_') && !(key in variables.shape))
      .map((key) => `${key} is not a setting. Did you mean ${closest(key, Object.keys(variables.shape))}?`),
    ...(parsed.data ? unsafeChoices(parsed.data) : []),
  ];
  const privateKey = parsed.data?.PRIVATE_KEY ?? parsed.data?.PRIVATE_KEY_PATH;
  if (!parsed.data || !privateKey || problems.length > 0) {
    throw new NeedsPerson(`The configuration needs mending:\n${problems.map((problem) => `- ${problem}`).join('\n')}`);
  }
  return { ...withPublicUrl(parsed.data), PRIVATE_KEY: privateKey };
}

const basics = variables.pick({ HOST: true, PORT: true, GITHUB_API_URL: true, ARMATURE_PUBLIC_URL: true });
export type Basics = Pick<Config, keyof typeof basics.shape>;

/** What setup needs before there is an App. */
export function readBasics(given: Variables): Basics {
  // For a value that is wrong, `readConfig` throws with the reason.
  return withPublicUrl(basics.safeParse(withProbotHost(given)).data ?? readConfig(given));
}

function withPublicUrl<Values extends z.infer<typeof basics>>(values: Values): Values & Basics {
  return { ...values, ARMATURE_PUBLIC_URL: values.ARMATURE_PUBLIC_URL ?? `http://localhost:${values.PORT}` };
}

export function isLoopback(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}

/** Enough to act as the App, while other keys may still be missing. */
export function readAppIdentity(given: Record<string, string>): { appId: number; privateKey: string } {
  const { data } = variables.pick({ APP_ID: true, PRIVATE_KEY: true, PRIVATE_KEY_PATH: true }).safeParse(given);
  const privateKey = data?.PRIVATE_KEY ?? data?.PRIVATE_KEY_PATH;
  if (data && privateKey) return { appId: data.APP_ID, privateKey };
  throw new NeedsPerson("Set APP_ID to the App's id, and PRIVATE_KEY_PATH to the .pem file that GitHub gave you.");
}

/** Refuses the playground's shortcuts anywhere else, where they would be security holes. */
function unsafeChoices(config: z.infer<typeof variables>): string[] {
  const isSimulated = isLoopback(config.GITHUB_API_URL);
  const isScripted = config.ARMATURE_AGENT === 'scripted';
  return [
    config.ARMATURE_SANDBOX === 'process' &&
      !(isSimulated && isScripted) &&
      'ARMATURE_SANDBOX=process isolates nothing, so it is only for the scripted agent against a loopback GitHub. Unset it.',
    config.ARMATURE_PACING === 'off' && !isSimulated && 'ARMATURE_PACING=off is only for a loopback GitHub. Unset it.',
  ].filter((problem) => problem !== false);
}

/** Like Probot, it takes PEM as it is, on one line with `\n` for each break, or in base64. */
function readPrivateKey(text: string): string {
  const pem = text.includes('-----BEGIN') ? text.replaceAll('\\n', '\n') : Buffer.from(text, 'base64').toString();
  const key = createPrivateKey(pem).export({ type: 'pkcs8', format: 'pem' }).toString();
  secrets.add(pem);
  secrets.add(key);
  return key;
}
