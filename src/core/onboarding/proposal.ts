// What an onboarding may write in `.armature.json`. Its settings are used before any person has read them.
import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import type { Environment } from '../environment.js';
import { NeedsPerson } from '../errors.js';
import { parseJsonFile } from '../settings/json-file.js';
import { settingsFileSchema } from '../settings/parse.js';
import type { Settings } from '../settings/settings.js';
import { codeSpan } from '../text/inert.js';

export const SETTINGS_FILE = '.armature.json';

/**
 * The engine pulls from whichever host a name gives, and it may hold other teams' private images. So an agent chooses
 * only among these of Docker's official images.
 */
export const OFFICIAL_IMAGES = [
  ...'buildpack-deps clojure dart eclipse-temurin elixir erlang gcc golang gradle haskell julia maven'.split(' '),
  ...'node perl php python ruby rust swift'.split(' '),
  ...'cassandra clickhouse couchdb elasticsearch httpd influxdb mariadb memcached mongo mysql nats neo4j'.split(' '),
  ...'nginx postgres rabbitmq redis solr zookeeper'.split(' '),
];

type SettingsFile = z.output<typeof settingsFileSchema>;
type FileText = string | undefined;

/** What writers have put on GitHub, or Armature has already accepted. */
export interface Precedents {
  /** Those of the default branch. */
  settings: Settings;
  inferred: Environment;
  /** The file on the change's base. */
  base: FileText;
  /** The file before and after each commit that is on the item's branch, oldest first. */
  pushed: { before: FileText; after: FileText }[];
}

/** `problem` is Markdown. */
export type Proposal = { settings: Settings } | { problem: string };

export function readProposal(text: FileText, precedents: Precedents): Proposal {
  const file = text === undefined ? `There is no \`${SETTINGS_FILE}\`.` : parse(text);
  if (typeof file === 'string') return { problem: file };
  const problems = [
    !file.verify?.length && '`verify` must list at least one command.',
    ...changedKeys(file, precedents).map((key) => `\`${key}\` is not for onboarding to change. Put it back as it was.`),
    ...unknownImages(file, precedents).map(
      (image) => `${codeSpan(image)} is not an image that an agent may choose. Only a person can add it.`,
    ),
  ].filter((problem) => problem !== false);
  if (problems.length > 0) return { problem: problems.join('\n') };
  return { settings: { ...precedents.settings, ...onboardingKeysOf(file) } };
}

/** Each key is there even if the file lacks it, so that leaving one out unsets it. */
function onboardingKeysOf(file: SettingsFile): Partial<Settings> {
  const { setup, verify, tools, env, services, image, lockFiles } = file;
  return { setup, verify, tools, env, services, image, lockFiles };
}

/** Any other key stays as the base has it, or as a person last set it on the branch. */
function changedKeys(file: SettingsFile, { base, pushed }: Precedents): string[] {
  const edits = pushed.map(({ before, after }) => ({ before: valuesIn(before), after: valuesIn(after) }));
  const [proposed, onBase]: Record<string, unknown>[] = [file, valuesIn(base)];
  return Object.keys(settingsFileSchema.shape)
    .filter((key) => !(key in onboardingKeysOf(file)))
    .filter((key) => {
      const edit = edits.findLast(({ before, after }) => !isDeepStrictEqual(before[key], after[key]));
      return !isDeepStrictEqual(proposed?.[key], (edit?.after ?? onBase)?.[key]);
    });
}

function unknownImages(file: SettingsFile, { inferred, base, pushed }: Precedents): string[] {
  const named = [inferred, valuesIn(base), ...pushed.map(({ after }) => valuesIn(after))].flatMap(imagesOf);
  // With a slash, what stands before the colon is a registry's host.
  const isOfficial = (image: string): boolean => OFFICIAL_IMAGES.includes(/^([^:@/]+)[^/]*$/.exec(image)?.[1] ?? '');
  return imagesOf(file).filter((image) => !isOfficial(image) && !named.includes(image));
}

function imagesOf({ image, services = {} }: Pick<Environment, 'image' | 'services'>): string[] {
  return [...(image ? [image] : []), ...Object.values(services).map((service) => service.image)];
}

/** A file that is missing or broken sets nothing. */
function valuesIn(text = ''): SettingsFile & Record<string, unknown> {
  const file = parse(text);
  return typeof file === 'string' ? {} : file;
}

/** Returns what is wrong with the text, if it cannot be used. */
function parse(text: string): SettingsFile | string {
  try {
    return parseJsonFile(SETTINGS_FILE, text, settingsFileSchema);
  } catch (error) {
    if (error instanceof NeedsPerson) return error.message;
    throw error;
  }
}
