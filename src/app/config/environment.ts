// Where the operator's variables come from.

import { existsSync, readFileSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parseEnv } from 'node:util';
import envPaths from 'env-paths';
import { noteSecretsIn } from '../secrets.js';

export type Variables = Record<string, string>;

export const DEFAULT_DATA_DIR = envPaths('armature', { suffix: '' }).data;
const APP_VARIABLES = ['APP_ID', 'PRIVATE_KEY', 'PRIVATE_KEY_PATH', 'WEBHOOK_SECRET'];

/** The environment outranks `.env`, which outranks what setup saved. */
export function loadEnvironment(): Variables {
  // It is loaded into `process.env`, where libraries look for variables such as DOCKER_HOST.
  if (existsSync('.env')) process.loadEnvFile();
  return withSaved(setIn(process.env));
}

export function withSaved(given: Variables): Variables {
  return { ...readVariables(settingsPath(given)), ...given };
}

/** Whoever has set any of the App's variables is configuring by hand, and is told what is missing instead. */
export function needsSetup(given: Variables): boolean {
  return !APP_VARIABLES.some((key) => key in given);
}

export function dataDirectory(given: Variables): string {
  return given.ARMATURE_DATA_DIR ?? DEFAULT_DATA_DIR;
}

export function settingsPath(given: Variables): string {
  return join(dataDirectory(given), 'settings.env');
}

export function readVariables(path: string): Variables {
  return existsSync(path) ? setIn(parseEnv(readFileSync(path, 'utf8'))) : {};
}

/** Values are unquoted, so that Node, Docker and Compose read them alike. None may hold a space, a quote, `$` or `#`. */
export async function writeVariables(path: string, variables: Variables): Promise<void> {
  const lines = Object.entries(variables).map(([key, value]) => `${key}=${value}\n`);
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(`${path}.new`, lines.join(''), { mode: 0o600 });
  await rename(`${path}.new`, path);
}

/**
 * An empty variable is an unset one, as in a template that was only partly filled in. Variables from every source pass
 * through here, so their secrets are known before anything can go wrong with them.
 */
export function setIn(environment: object): Variables {
  const variables = Object.fromEntries(
    Object.entries(environment).flatMap(([key, value]) => (value?.trim() ? [[key, value.trim()]] : [])),
  );
  noteSecretsIn(variables);
  return variables;
}
