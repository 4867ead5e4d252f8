import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import type Docker from 'dockerode';
import { pack } from 'tar-stream';
import { z } from 'zod';
import { digestOf } from '../../core/digest.js';
import { UnfitEnvironment } from '../../core/environment.js';
import { messageOf, NeedsPerson } from '../../core/errors.js';
import { connectToEngine, findImage } from './engine.js';

const CONTEXT = fileURLToPath(new URL('../../../docker', import.meta.url));
const AGENT_INPUTS = ['agent.Dockerfile', 'agents.json', 'relay.mjs', 'node-headers.sh'];
const PROJECT_INPUTS = ['project.Dockerfile', 'adapt.sh'];
const MICROMAMBA_IMAGE = 'mambaorg/micromamba:2';
const LINES_SHOWN_ON_FAILURE = 15;
const progressEvent = z.object({
  stream: z.string().optional(),
  status: z.string().optional(),
  errorDetail: z.object({ message: z.string() }).optional(),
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
    const image = await findImage(await connectToEngine(), await agentTag(baseImage));
    return { engine: true, imageBuilt: image !== undefined };
  } catch (error) {
    if (error instanceof NeedsPerson) return { engine: false, imageBuilt: false, problem: error.message };
    throw error;
  }
}

/** Builds the agent image unless the engine has it, and returns its tag. */
export async function ensureImage(docker: Docker, { baseImage, onBuildProgress }: ImageOptions): Promise<string> {
  const tag = await agentTag(baseImage);
  if (await findImage(docker, tag)) return tag;
  const buildargs: Record<string, string> = baseImage ? { BASE_IMAGE: baseImage } : {};
  const failure = await failureIn(await build(docker, AGENT_INPUTS, { t: tag, buildargs }), onBuildProgress);
  if (!failure) return tag;
  throw new NeedsPerson(`The agent image could not be built. Its build needs to download packages.\n${failure}`);
}

/** Layers the relay and the agents of `agentImage` on a project's own image, and returns the result's tag. */
export async function ensureProjectImage(
  docker: Docker,
  name: string,
  agentImage: string,
  labelsOver: (parentId: string) => Promise<Record<string, string>>,
): Promise<string> {
  const parent = await ensurePulled(docker, name, 'the sandbox (`image` in `.armature.json`)');
  const tag = await tagFor('armature-project', PROJECT_INPUTS, parent.Id, agentImage);
  if (await findImage(docker, tag)) return tag;
  const buildargs = { AGENT_IMAGE: agentImage, PROJECT_IMAGE: parent.Id };
  // The build runs the image's own shell as root.
  const options = { t: tag, buildargs, labels: await labelsOver(parent.Id), networkmode: 'none' };
  const failure = await failureIn(await build(docker, PROJECT_INPUTS, options));
  if (!failure) return tag;
  throw new UnfitEnvironment('The `image` in `.armature.json` cannot be used. It needs glibc, `sh` and git.', failure);
}

/** The agent image with micromamba in it, for sandboxes that install tools. Returns its tag. */
export async function ensureInstallerImage(docker: Docker, agentImage: string): Promise<string> {
  const dockerfile = [`FROM ${agentImage}`, `COPY --from=${MICROMAMBA_IMAGE} /bin/micromamba /usr/local/bin/`];
  const tag = `armature-installer:${digestOf(dockerfile)}`;
  const failure = (await findImage(docker, tag))
    ? undefined
    : await buildLayer(docker, dockerfile, { t: tag, networkmode: 'none' });
  if (!failure) return tag;
  throw new UnfitEnvironment(
    `The project's tools cannot be installed, because the engine could not pull \`${MICROMAMBA_IMAGE}\`. The operator can pull it, or you can name an image that has the tools as \`image\` in \`.armature.json\`.`,
    failure,
  );
}

/** Builds from a Dockerfile's lines alone, and returns the end of the output if that failed. */
export async function buildLayer(
  docker: Docker,
  dockerfile: string[],
  options: Docker.ImageBuildOptions,
): Promise<string | undefined> {
  const context = pack();
  context.entry({ name: 'Dockerfile' }, dockerfile.join('\n'));
  context.finalize();
  return failureIn(await docker.buildImage(Readable.from(context), { ...options, forcerm: true }));
}

/** Pulls an image unless the engine has it. `origin` says where its name stands, for error messages. */
export async function ensurePulled(
  docker: Docker,
  name: string,
  origin: string,
  advice = '',
): Promise<Docker.ImageInspectInfo> {
  const failure = (await findImage(docker, name)) ? undefined : await docker.pull(name).then(failureIn, messageOf);
  if (failure)
    throw new UnfitEnvironment(`The engine could not pull \`${name}\`, the image of ${origin}.${advice}`, failure);
  const image = await docker.getImage(name).inspect();
  if (image.Config.Labels?.armature !== 'snapshot') return image;
  throw new UnfitEnvironment(`The image of ${origin} is a snapshot, which holds a repository's files.`);
}

/** The first input is the Dockerfile. */
function build(docker: Docker, inputs: string[], options: Docker.ImageBuildOptions): Promise<NodeJS.ReadableStream> {
  return docker.buildImage(
    { context: CONTEXT, src: [...inputs] },
    { ...options, dockerfile: inputs[0], forcerm: true },
  );
}

/** Follows a build or a pull to its end, and returns its last lines if it failed. */
async function failureIn(input: NodeJS.ReadableStream, onLine?: (line: string) => void): Promise<string | undefined> {
  const lines: string[] = [];
  for await (const json of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
    const { stream, status, errorDetail } = progressEvent.parse(JSON.parse(json));
    if (errorDetail) return [...lines.slice(-LINES_SHOWN_ON_FAILURE), errorDetail.message].join('\n');
    for (const line of stripVTControlCharacters(stream ?? status ?? '').split(/[\r\n]+/)) {
      // A pull repeats its status for every few bytes.
      if (line.trim() === '' || line === lines.at(-1)) continue;
      lines.push(line);
      onLine?.(line);
    }
  }
  return undefined;
}

function agentTag(baseImage = ''): Promise<string> {
  return tagFor('armature-agent', AGENT_INPUTS, baseImage);
}

/** The tag is a digest of the image's inputs, so that an upgrade which changes any of that builds a new one. */
async function tagFor(repository: string, inputs: string[], ...parents: string[]): Promise<string> {
  const contents = await Promise.all(inputs.map((name) => readFile(join(CONTEXT, name), 'utf8')));
  return `${repository}:${digestOf(parents, contents)}`;
}
