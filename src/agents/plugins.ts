// The operator's Claude Code plugins. They are read once, and each sandbox gets a copy.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import { messageOf, NeedsPerson } from '../core/errors.js';
import { jsonIn } from '../core/json.js';

const MAX_MEBIBYTES = 32;
const MANIFEST = '.claude-plugin/plugin.json';
/** A directory with any one of these is a plugin, since the manifest is optional. */
const PARTS = [MANIFEST, 'skills', 'commands', 'hooks'];

const manifest = z.object({ name: z.string().regex(/^\w[\w.-]*$/) });
const tooLarge = z.object({ code: z.literal('ERR_CHILD_PROCESS_STDIO_MAXBUFFER') });

export interface Plugin {
  name: string;
  /** The names of the directories under `skills`. */
  skills: string[];
  /** A tar archive of its files. */
  archive: Uint8Array;
}

export async function loadPlugins(directories: string[]): Promise<Plugin[]> {
  const plugins = await Promise.all(directories.map((directory) => loadPlugin(resolve(directory))));
  const repeated = plugins.find(({ name }, at) => plugins.findIndex((other) => other.name === name) < at);
  if (repeated) throw new NeedsPerson(`Two plugins are named ${repeated.name}. List only one of them.`);
  return plugins;
}

async function loadPlugin(directory: string): Promise<Plugin> {
  const has = (path: string): boolean => existsSync(join(directory, path));
  if (!has('.')) throw unusable(directory, 'does not exist');
  if (!PARTS.some(has)) throw unusable(directory, `has none of ${PARTS.join(', ')}. Name the plugin's own directory`);
  const declared = has(MANIFEST) && jsonIn((await readFile(join(directory, MANIFEST), 'utf8')).trim());
  const name = declared === false ? basename(directory) : manifest.safeParse(declared).data?.name;
  if (!name) throw unusable(directory, `has a ${MANIFEST} that is not JSON with a one-word "name"`);
  const entries = has('skills') ? await readdir(join(directory, 'skills')) : [];
  return { name, skills: entries.filter((skill) => has(`skills/${skill}/SKILL.md`)), archive: await pack(directory) };
}

/** Links stay links, so nothing outside the directory gets into a sandbox. Nor does `.git`, which can hold a token. */
async function pack(directory: string): Promise<Uint8Array> {
  const options = { cwd: directory, encoding: 'buffer', maxBuffer: MAX_MEBIBYTES * 2 ** 20 } as const;
  try {
    return (await promisify(execFile)('tar', ['-cf', '-', '--exclude', '.git', '.'], options)).stdout;
  } catch (error) {
    if (tooLarge.safeParse(error).success) throw unusable(directory, `is larger than ${MAX_MEBIBYTES} MiB`);
    throw unusable(directory, `cannot be read (${messageOf(error).trim()})`);
  }
}

function unusable(directory: string, why: string): NeedsPerson {
  return new NeedsPerson(`The plugin directory ${directory} ${why}.`);
}
