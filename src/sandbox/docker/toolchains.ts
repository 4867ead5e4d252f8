// Makes the image that has a project's tools. Each version of a tool is downloaded once, into an image of its own,
// and a project's image copies from those.
import type Docker from 'dockerode';
import { z } from 'zod';
import { digestOf } from '../../core/digest.js';
import { type ToolRequest, UnfitEnvironment } from '../../core/environment.js';
import { jsonIn } from '../../core/json.js';
import type { Sandbox } from '../../core/ports.js';
import { SharedWork } from '../../core/shared-work.js';
import { titleOf } from '../../core/toolchains/tools.js';
import { satisfies } from '../../core/toolchains/versions.js';
import { findImage } from './engine.js';
import { buildLayer, ensureInstallerImage } from './image.js';
import { type ImageCache, TIMELESS } from './image-cache.js';
import { launcherSteps, packageOf } from './tool-packages.js';
import { condaForgeUrls, installCommand, NAME_AN_IMAGE, notInstalled, versionFor } from './tool-sources.js';

const TOOLS_DIRECTORY = '/opt/armature/tools';
const DESCRIPTION = 'armature.toolchain';

const descriptionSchema = z.object({ env: z.record(z.string(), z.string()), tools: z.array(z.string()) });

export interface Toolchain extends z.infer<typeof descriptionSchema> {
  image: string;
}

export interface KeepableSandbox extends Sandbox {
  /** Saves its files as an image, with these labels. */
  keepAs(tag: string, labels: Record<string, string>): Promise<void>;
}

/** Opens a sandbox that has no repository. `listed` are more URLs that it may download from. */
export type OpenInstaller = (image: string, listed?: string[]) => Promise<KeepableSandbox>;

interface ChosenTool {
  request: ToolRequest;
  version: string;
}

export class Toolchains {
  readonly #toolchains = new SharedWork<Toolchain>();
  readonly #images = new SharedWork<string>();

  constructor(private readonly cache: ImageCache) {}

  /** Once the image exists, this is one request to the engine. */
  async ensure(docker: Docker, open: OpenInstaller, agentImage: string, requests: ToolRequest[]): Promise<Toolchain> {
    const recipes = requests.map(({ name }) => [packageOf(name), packageOf(name).env?.('')]);
    const tag = `armature-toolchain:${digestOf(agentImage, requests, recipes)}`;
    const toolchain = await this.#toolchains.run(tag, async () => {
      const known = jsonIn((await findImage(docker, tag))?.Config.Labels?.[DESCRIPTION] ?? '');
      const description = descriptionSchema.safeParse(known).data;
      return { image: tag, ...(description ?? (await this.#make(docker, open, agentImage, requests, tag))) };
    });
    this.cache.use(tag);
    return toolchain;
  }

  async #make(
    docker: Docker,
    open: OpenInstaller,
    agentImage: string,
    requests: ToolRequest[],
    tag: string,
  ): Promise<Omit<Toolchain, 'image'>> {
    const ownNode = await using(open(agentImage), async (sandbox) =>
      (await sandbox.run(['node', '--print', 'process.versions.node'])).tail.trim(),
    );
    const isOwnNode = (request: ToolRequest): boolean => request.name === 'node' && satisfies(ownNode, request);
    const fromDebian = requests.filter(({ name }) => packageOf(name).debian);
    const toDownload = requests.filter((request) => !fromDebian.includes(request) && !isOwnNode(request));

    const installed = toDownload.length > 0 ? await this.#install(docker, open, agentImage, toDownload) : [];
    const base = await this.#withDebianPackages(docker, agentImage, fromDebian);
    const description = {
      env: Object.assign(
        {},
        ...fromDebian.map(({ name }) => packageOf(name).env?.('/usr')),
        ...installed.map(({ request, prefix }) => packageOf(request.name).env?.(prefix)),
      ),
      tools: [
        ...requests.filter(isOwnNode).map((request) => describe({ request, version: ownNode })),
        ...installed.map(describe),
        ...fromDebian.map(({ name }) => titleOf(name)),
      ],
    };
    // Some tools bring a Python of their own, which must not hide the project's.
    const ordered = installed.toSorted(
      (one, other) =>
        Number(/^(node|python)$/.test(other.request.name)) - Number(/^(node|python)$/.test(one.request.name)),
    );
    const dockerfile = [
      `FROM ${base}`,
      ...ordered.map(({ image, prefix }) => `COPY --from=${image} --chown=10001:10001 ${prefix} ${prefix}`),
      `ENV PATH=${ordered.map(({ prefix }) => `${prefix}/bin:`).join('')}$PATH`,
      ...launcherSteps(requests.map(({ name }) => name)),
      'RUN sh -e /opt/armature/node-headers.sh',
    ];
    const labels = { ...(await this.cache.labelsOver(docker, base)), [DESCRIPTION]: JSON.stringify(description) };
    const failure = await buildLayer(docker, dockerfile, { t: tag, labels, networkmode: 'none' });
    if (failure) throw new Error(`The image with the project's tools could not be built.\n${failure}`);
    return description;
  }

  async #install(
    docker: Docker,
    open: OpenInstaller,
    agentImage: string,
    requests: ToolRequest[],
  ): Promise<(ChosenTool & { image: string; prefix: string })[]> {
    const installer = await this.#images.run('installer', () => ensureInstallerImage(docker, agentImage));
    const channels = await using(open(installer), condaForgeUrls);
    const chosen = await using(open(installer, channels), async (sandbox) => {
      const versions = [];
      for (const request of requests) versions.push({ request, version: await versionFor(request, sandbox) });
      return versions;
    });

    const installed = [];
    for (const tool of chosen) {
      const { name } = tool.request;
      const prefix = `${TOOLS_DIRECTORY}/${name}-${tool.version}`;
      const command = installCommand(name, tool.version, prefix);
      const image = `armature-tool:${digestOf(command)}`;
      await this.#images.run(image, async () => {
        if (await findImage(docker, image)) return image;
        await using(open(installer, channels), async (sandbox) => {
          const result = await sandbox.run(command);
          if (result.exitCode !== 0) throw notInstalled(name, result);
          await sandbox.keepAs(image, TIMELESS);
        });
        return image;
      });
      this.cache.use(image);
      installed.push({ ...tool, image, prefix });
    }
    return installed;
  }

  async #withDebianPackages(docker: Docker, agentImage: string, requests: ToolRequest[]): Promise<string> {
    const packages = requests.flatMap(({ name }) => packageOf(name).debian ?? []).sort();
    if (packages.length === 0) return agentImage;
    const dockerfile = [
      `FROM ${agentImage}`,
      'USER root',
      `RUN apt-get update && apt-get install --yes --no-install-recommends ${packages.join(' ')} && rm -rf /var/lib/apt/lists/*`,
      // Chromium's own sandbox needs privileges that a container does not have.
      `RUN [ ! -d /etc/chromium.d ] || { echo 'CHROMIUM_FLAGS="$CHROMIUM_FLAGS --no-sandbox"' >/etc/chromium.d/armature && ln -s chromium /usr/bin/google-chrome; }`,
      'USER agent',
    ];
    const tag = `armature-debian:${digestOf(dockerfile)}`;
    return this.#images.run(tag, async () => {
      // Only Armature's own list of packages is installed here, and an engine need not have a bridge.
      const failure = (await findImage(docker, tag))
        ? undefined
        : await buildLayer(docker, dockerfile, { t: tag, networkmode: 'host' });
      if (!failure) return tag;
      const names = requests.map(({ name }) => titleOf(name)).join(' and ');
      throw new UnfitEnvironment(`${names} could not be installed from Debian. ${NAME_AN_IMAGE}`, failure);
    });
  }
}

function describe({ request, version }: ChosenTool): string {
  const isNamed = satisfies(version.split('.').slice(0, 3).join('.'), request) || !request.version;
  return `${titleOf(request.name)} ${version}${isNamed ? '' : ` (the nearest to ${request.version})`}`;
}

async function using<Opened extends Sandbox, Result>(
  opening: Promise<Opened>,
  use: (sandbox: Opened) => Promise<Result>,
): Promise<Result> {
  const sandbox = await opening;
  try {
    return await use(sandbox);
  } finally {
    await sandbox.close();
  }
}
