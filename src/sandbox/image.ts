import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import type Docker from 'dockerode';
import { z } from 'zod';
import { NeedsPerson } from '../core/errors.js';
import { connectToEngine, tolerate } from './engine.js';

const CONTEXT = fileURLToPath(new URL('../../docker', import.meta.url));
const DOCKERFILE = 'agent.Dockerfile';
const INPUTS = [DOCKERFILE, 'agents.json', 'relay.mjs'];
const LINES_SHOWN_ON_FAILURE = 15;
const buildEvent = z.object({
  stream: z.string().optional(),
  status: z.string().optional(),
  error: z.string().optional(),
});

export interface ImageOptions {
  /** A Debian image with Node and npm to build on, in place of the official Node image. */
  baseImage?: string;
  /** Called with each line of a build's output. */
  onBuildProgress?: (line: string) => void;
}

export type DockerStatus =
  { engine: true; imageBuilt: boolean } | { engine: false; imageBuilt: false; problem: string };

/** Looks without building anything. `problem` says how to get an engine. */
export async function dockerStatus({ baseImage }: ImageOptions = {}): Promise<DockerStatus> {
  try {
    return { engine: true, imageBuilt: await exists(await connectToEngine(), await tagFor(baseImage)) };
  } catch (error) {
    if (error instanceof NeedsPerson) return { engine: false, imageBuilt: false, problem: error.message };
    throw error;
  }
}

/** Builds the agent image unless the engine has it, and answers its tag. */
export async function ensureImage(docker: Docker, { baseImage, onBuildProgress }: ImageOptions): Promise<string> {
  const tag = await tagFor(baseImage);
  if (await exists(docker, tag)) return tag;

  const buildargs: Record<string, string> = baseImage ? { BASE_IMAGE: baseImage } : {};
  const input = await docker.buildImage(
    { context: CONTEXT, src: [...INPUTS] },
    { t: tag, dockerfile: DOCKERFILE, buildargs, forcerm: true },
  );
  const lines: string[] = [];
  for await (const json of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
    const { stream, status, error } = buildEvent.parse(JSON.parse(json));
    if (error) {
      const output = [...lines.slice(-LINES_SHOWN_ON_FAILURE), error].join('\n');
      throw new NeedsPerson(`The agent image could not be built. Its build needs to download packages.\n${output}`);
    }
    for (const line of stripVTControlCharacters(stream ?? status ?? '').split(/[\r\n]+/)) {
      // A pull repeats its status for every few bytes.
      if (line.trim() === '' || line === lines.at(-1)) continue;
      lines.push(line);
      onBuildProgress?.(line);
    }
  }
  return tag;
}

/** Named after what it is built from, so that an upgrade which changes any of that builds a new one. */
async function tagFor(baseImage = ''): Promise<string> {
  const contents = await Promise.all(INPUTS.map((name) => readFile(join(CONTEXT, name), 'utf8')));
  const hash = createHash('sha256').update(JSON.stringify([baseImage, ...contents]));
  return `armature-agent:${hash.digest('hex').slice(0, 16)}`;
}

async function exists(docker: Docker, tag: string): Promise<boolean> {
  return (await docker.getImage(tag).inspect().catch(tolerate(404))) !== undefined;
}
