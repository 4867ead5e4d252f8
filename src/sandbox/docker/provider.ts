import { hostname } from 'node:os';
import type Docker from 'dockerode';
import { digestOf } from '../../core/digest.js';
import { UnfitEnvironment } from '../../core/environment.js';
import { TryLater } from '../../core/errors.js';
import type { Log, OpenGateway, Sandbox, SandboxProvider, SandboxSpec, WarmStart } from '../../core/ports.js';
import { SharedWork } from '../../core/shared-work.js';
import { sandboxOn } from '../sandbox.js';
import {
  type ContainerLimits,
  DEFAULT_CONTAINER_LIMITS,
  removeLeftovers,
  unenforcedLimits,
  WORKER,
  type Worker,
} from './confinement.js';
import { ContainerHost, containerFor, GATEWAY_URL } from './container.js';
import { connectToEngine, findImage } from './engine.js';
import { ensureImage, ensureProjectImage, type ImageOptions } from './image.js';
import { type CacheLimits, ImageCache } from './image-cache.js';
import { packageAccess } from './package-access.js';
import { startService } from './services.js';
import { type KeepableSandbox, type OpenInstaller, type Toolchain, Toolchains } from './toolchains.js';

export const DEFAULT_CACHE_GB = 20;
const ENGINE_RETRY_MS = 10_000;

export interface DockerSandboxOptions extends ImageOptions {
  log: Log;
  openGateway: OpenGateway;
  limits?: Partial<ContainerLimits>;
  cache?: CacheLimits;
  /** Where npm looks in a project that names no registry. */
  npmRegistry?: URL | undefined;
}

/** A container for each sandbox, from the project's image or a snapshot on it, with its services beside it. */
export class DockerSandboxProvider implements SandboxProvider {
  // These only join concurrent builds. Their results are not cached, because images get removed.
  readonly #builds = new SharedWork<string>();
  readonly #snapshots = new SharedWork<boolean>();
  readonly #limits: ContainerLimits;
  readonly #cache: ImageCache;
  readonly #toolchains: Toolchains;
  readonly #worker: Worker;

  constructor(private readonly options: DockerSandboxOptions) {
    this.#limits = { ...DEFAULT_CONTAINER_LIMITS, ...options.limits };
    const cache = options.cache ?? { owner: hostname(), maxBytes: DEFAULT_CACHE_GB * 1e9 };
    this.#cache = new ImageCache(cache);
    this.#toolchains = new Toolchains(this.#cache);
    this.#worker = { name: cache.owner, startedAt: Date.now() };
  }

  /** Reaches the engine and builds the agent image if need be, as `open` would. Rejects with `NeedsPerson`. */
  async prepare(): Promise<void> {
    const docker = await connectToEngine();
    const unenforced = await unenforcedLimits(docker);
    if (unenforced.length > 0) this.options.log.warn({ unenforced }, "The engine's kernel cannot enforce these limits");
    await this.#agentImage(docker);
  }

  async open(spec: SandboxSpec): Promise<Sandbox> {
    const docker = await this.#engineOrWait();
    try {
      const toolchain = await this.#toolchainFor(docker, spec);
      const snapshot = spec.warmStart && (await this.#snapshotOn(docker, toolchain, spec, spec.warmStart));
      return await this.#start(
        docker,
        { ...toolchain, image: snapshot ?? toolchain.image },
        spec,
        snapshot !== undefined,
      );
    } catch (error) {
      await this.#engineOrWait();
      throw error;
    }
  }

  /** Removes containers that killed workers left, and images past their limits. */
  async tidy(): Promise<void> {
    const docker = await connectToEngine();
    await removeLeftovers(docker, this.#worker);
    await this.#cache.trim(docker);
  }

  /** The engine was up at start-up, so an outage is taken for an upgrade or a reboot, and the item waits. */
  #engineOrWait(): Promise<Docker> {
    return connectToEngine().catch((err: unknown) => {
      this.options.log.warn({ err }, 'Waiting for the container engine');
      throw new TryLater('Waiting for the container engine.', ENGINE_RETRY_MS);
    });
  }

  #agentImage(docker: Docker): Promise<string> {
    return this.#builds.run('', () => ensureImage(docker, this.options));
  }

  async #toolchainFor(docker: Docker, { image, tools = [], labels }: SandboxSpec): Promise<Toolchain> {
    const agentImage = await this.#agentImage(docker);
    if (image) return plain(await this.#projectImage(docker, image, agentImage));
    if (tools.length === 0) return plain(agentImage);
    const open: OpenInstaller = (installer, listed) =>
      this.#start(
        docker,
        plain(installer),
        { labels: { ...labels, step: 'tools' }, repositories: {}, sources: { listed } },
        false,
      );
    return this.#toolchains.ensure(docker, open, agentImage, tools);
  }

  async #projectImage(docker: Docker, image: string, agentImage: string): Promise<string> {
    const tag = await this.#builds.run(image, () =>
      ensureProjectImage(docker, image, agentImage, (parent) => this.#cache.labelsOver(docker, parent)),
    );
    this.#cache.use(tag);
    return tag;
  }

  /** Finds or makes the snapshot. If that fails, the sandbox starts cold and its own setup reports the failure. */
  async #snapshotOn(
    docker: Docker,
    toolchain: Toolchain,
    spec: SandboxSpec,
    warm: WarmStart,
  ): Promise<string | undefined> {
    const tag = `armature-snapshot:${digestOf(toolchain, spec.checkoutName, warm.key)}`;
    const make = async (): Promise<boolean> => {
      if (await findImage(docker, tag)) return true;
      // No services, since what setup did to them would not be in the snapshot.
      const { env, sources, checkoutName } = spec;
      const bare = {
        labels: { ...spec.labels, step: 'snapshot' },
        repositories: warm.repositories,
        env,
        sources,
        checkoutName,
      };
      const sandbox = await this.#start(docker, toolchain, bare, false);
      try {
        if (!(await warm.prepare(sandbox))) return false;
        await sandbox.keepAs(tag, { armature: 'snapshot' });
      } finally {
        await sandbox.close();
      }
      this.#cache.use(tag);
      await this.#cache.trim(docker);
      return true;
    };
    const exists = await this.#snapshots.run(tag, make).catch((err: unknown) => {
      this.options.log.warn({ ...spec.labels, err }, 'Could not make a snapshot');
    });
    if (!exists) return undefined;
    this.#cache.use(tag);
    return tag;
  }

  async #start(docker: Docker, toolchain: Toolchain, spec: SandboxSpec, warm: boolean): Promise<KeepableSandbox> {
    const { image, tools } = toolchain;
    const { services = {} } = spec;
    const labels = { ...spec.labels, [WORKER]: this.#worker.name };
    const limits = this.#limits;
    const gateway = this.options.openGateway(spec);
    const { env, files } = packageAccess({
      gatewayUrl: GATEWAY_URL,
      certificate: await gateway.certificate(),
      npmRegistry: this.options.npmRegistry,
      sources: spec.sources,
    });
    const container = await docker.createContainer(
      containerFor({ image, labels, limits, files, services, ports: gateway.loopbackPorts }),
    );
    const host = new ContainerHost(docker, container, gateway, spec.checkoutName);
    try {
      await host.start();
      // Services start in order, since one may need another.
      for (const [name, service] of Object.entries(services)) {
        await startService(host, [name, service], labels, limits).catch((err: unknown) => {
          if (!service.optional || !(err instanceof UnfitEnvironment)) throw err;
          this.options.log.warn({ ...spec.labels, err }, 'Going on without a service');
        });
      }
    } catch (error) {
      await host.destroy();
      throw error;
    }
    const keepAs = async (name: string, more: Record<string, string>): Promise<void> => {
      const [repo, tag] = name.split(':');
      const all = Object.entries({ ...(await this.#cache.labelsOver(docker, image)), ...more });
      // Podman takes labels only as changes.
      const changes = `LABEL ${all.map(([key, value]) => `${key}=${JSON.stringify(value)}`).join(' ')}`;
      await container.commit({ _query: { container: container.id, repo, tag, changes }, _body: {} });
    };
    return { ...sandboxOn(host, { ...env, ...toolchain.env, ...spec.env }, warm), tools, keepAs };
  }
}

function plain(image: string): Toolchain {
  return { image, env: {}, tools: [] };
}
