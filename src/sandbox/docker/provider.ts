import { hostname } from 'node:os';
import type Docker from 'dockerode';
import { digestOf } from '../../core/digest.js';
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
  readonly #worker: Worker;

  constructor(private readonly options: DockerSandboxOptions) {
    this.#limits = { ...DEFAULT_CONTAINER_LIMITS, ...options.limits };
    const cache = options.cache ?? { owner: hostname(), maxBytes: DEFAULT_CACHE_GB * 1e9 };
    this.#cache = new ImageCache(cache);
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
      const image = await this.#imageFor(docker, spec);
      const snapshot = spec.warmStart && (await this.#snapshotOn(docker, image, spec, spec.warmStart));
      return (await this.#start(docker, snapshot ?? image, spec, snapshot !== undefined)).sandbox;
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

  async #imageFor(docker: Docker, { image }: SandboxSpec): Promise<string> {
    const agentImage = await this.#agentImage(docker);
    if (!image) return agentImage;
    const tag = await this.#builds.run(image, () =>
      ensureProjectImage(docker, image, agentImage, (parent) => this.#cache.labelsOver(docker, parent)),
    );
    this.#cache.use(tag);
    return tag;
  }

  /** Finds or makes the snapshot. If that fails, the sandbox starts cold and its own setup reports the failure. */
  async #snapshotOn(docker: Docker, image: string, spec: SandboxSpec, warm: WarmStart): Promise<string | undefined> {
    const name = { repo: 'armature-snapshot', tag: digestOf(image, warm.key) };
    const tag = `${name.repo}:${name.tag}`;
    const make = async (): Promise<boolean> => {
      if (await findImage(docker, tag)) return true;
      // No services, since what setup did to them would not be in the snapshot.
      const { env, sources } = spec;
      const bare = { labels: { ...spec.labels, step: 'snapshot' }, repositories: warm.repositories, env, sources };
      const { sandbox, container } = await this.#start(docker, image, bare, false);
      try {
        if (!(await warm.prepare(sandbox))) return false;
        const { Id } = await docker.getImage(image).inspect();
        const labels = Object.entries({ ...(await this.#cache.labelsOver(docker, Id)), armature: 'snapshot' });
        // Podman takes labels only as changes.
        const changes = `LABEL ${labels.map(([key, value]) => `${key}=${JSON.stringify(value)}`).join(' ')}`;
        await container.commit({ _query: { container: container.id, ...name, changes }, _body: {} });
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

  async #start(
    docker: Docker,
    image: string,
    spec: SandboxSpec,
    warm: boolean,
  ): Promise<{ sandbox: Sandbox; container: Docker.Container }> {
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
      containerFor({ image, labels, limits, files, ports: gateway.loopbackPorts }),
    );
    const host = new ContainerHost(docker, container, gateway);
    try {
      await host.start();
      // Services start in order, since one may need another.
      for (const service of Object.entries(services)) await startService(host, service, labels, limits);
    } catch (error) {
      await host.destroy();
      throw error;
    }
    return { sandbox: sandboxOn(host, { ...env, ...spec.env }, warm), container };
  }
}
