import { type Duplex, PassThrough, Writable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import type Docker from 'dockerode';
import type { Box, BoxSpec, Sandbox } from '../core/ports.js';
import { boxAt, type Execution, type Place } from './box.js';
import { connectToEngine, dial, tolerate } from './engine.js';
import { Gateway, type GatewayOptions } from './gateway/gateway.js';
import { ensureImage, type ImageOptions } from './image.js';
import { openTunnel, type Tunnel } from './tunnel.js';

const WORKSPACE = '/workspace';
const HOME = '/home/agent';
const AGENT_USER = '10001:10001';
/** Not the agent's user, so that no command can pause the relay and outlive its worker or its time. */
const RELAY_USER = '65534:65534';
const GATEWAY_PORT = 17_017;
const CPU_PERIOD_MICROSECONDS = 100_000;
const KILLED = 137;

export interface ContainerLimits {
  memoryMb: number;
  cpus: number;
  /** Threads count too. */
  processes: number;
  lifetimeMinutes: number;
}

const DEFAULT_LIMITS: ContainerLimits = { memoryMb: 4096, cpus: 2, processes: 2048, lifetimeMinutes: 180 };

export interface DockerSandboxOptions extends GatewayOptions, ImageOptions {
  limits?: Partial<ContainerLimits>;
}

/** A container for each box. It has no network: its one way out is a tunnel to its gateway. */
export class DockerSandbox implements Sandbox {
  #preparing: Promise<{ docker: Docker; image: string }> | undefined;

  constructor(private readonly options: DockerSandboxOptions) {}

  /** Reaches the engine and builds the image if need be, as `open` would. Rejects with `NeedsPerson`. */
  async prepare(): Promise<void> {
    await this.#prepared();
  }

  async open(spec: BoxSpec): Promise<Box> {
    const { docker, image } = await this.#prepared();
    const limits = { ...DEFAULT_LIMITS, ...this.options.limits };
    const container = await docker.createContainer(containerFor(image, spec.labels, limits));
    const place = new ContainerPlace(docker, container, new Gateway(spec, this.options));
    try {
      await place.start();
    } catch (error) {
      await place.destroy();
      throw error;
    }
    return boxAt(place);
  }

  /** Boxes that open together share one build. Later ones look again, since images get pruned. */
  #prepared(): Promise<{ docker: Docker; image: string }> {
    this.#preparing ??= connectToEngine()
      .then(async (docker) => ({ docker, image: await ensureImage(docker, this.options) }))
      .finally(() => {
        this.#preparing = undefined;
      });
    return this.#preparing;
  }
}

function containerFor(
  image: string,
  labels: BoxSpec['labels'],
  limits: ContainerLimits,
): Docker.ContainerCreateOptions {
  const memory = limits.memoryMb * 1024 * 1024;
  return {
    Image: image,
    Entrypoint: ['node', '/opt/armature/relay.mjs'],
    Cmd: [String(GATEWAY_PORT), String(limits.lifetimeMinutes * 60_000)],
    User: RELAY_USER,
    Labels: { ...labels, armature: 'box' },
    // When the worker's connection ends, so does the relay's input, then the relay, and the container is removed.
    OpenStdin: true,
    StdinOnce: true,
    HostConfig: {
      AutoRemove: true,
      Init: true,
      NetworkMode: 'none',
      CapDrop: ['ALL'],
      SecurityOpt: ['no-new-privileges'],
      Memory: memory,
      MemorySwap: memory,
      // Unlike NanoCpus, a quota may be more than the machine has.
      CpuPeriod: CPU_PERIOD_MICROSECONDS,
      CpuQuota: Math.round(limits.cpus * CPU_PERIOD_MICROSECONDS),
      PidsLimit: limits.processes,
      // Or the engine would write all that crosses the tunnel to its disk.
      LogConfig: { Type: 'none', Config: {} },
    },
  };
}

class ContainerPlace implements Place {
  readonly workspace = WORKSPACE;
  readonly home = HOME;
  readonly gatewayUrl = `http://127.0.0.1:${GATEWAY_PORT}`;
  #tunnel: Tunnel | undefined;

  constructor(
    private readonly docker: Docker,
    private readonly container: Docker.Container,
    private readonly gateway: Gateway,
  ) {}

  async start(): Promise<void> {
    const attached = await this.#attach();
    const stdout = new PassThrough();
    let stderr = '';
    const keepStderr = sink((chunk) => {
      stderr = `${stderr}${chunk}`.slice(-2000);
    });
    this.docker.modem.demuxStream(attached, stdout, keepStderr);
    const tunnel = openTunnel(stdout, attached, (connection) => this.gateway.accept(connection));
    attached.on('close', tunnel.close);
    this.#tunnel = tunnel;

    await this.container.start();
    if (!(await tunnel.answers())) throw new Error(`The container ended as it started. ${stderr}`.trim());
  }

  async execute({ command, env, input, onOutput }: Execution): Promise<number> {
    const exec = await this.container.exec({
      Cmd: command,
      Env: Object.entries({ HOME, ...env }).map(([name, value]) => `${name}=${value}`),
      User: AGENT_USER,
      WorkingDir: WORKSPACE,
      AttachStdin: true,
      AttachStdout: true,
      AttachStderr: true,
    });
    const streams = await exec.start({ hijack: true, stdin: true });
    const stdout = sink((chunk) => onOutput(chunk, 'stdout'));
    const stderr = sink((chunk) => onOutput(chunk, 'stderr'));
    this.docker.modem.demuxStream(streams, stdout, stderr);
    // A command need not read its input, so writing it may fail or never finish.
    await new Promise((resolve) => streams.on('error', resolve).on('end', resolve).end(input));
    streams.destroy();

    const exitCode = await this.#exitCodeOf(exec);
    if (exitCode === KILLED && !(await this.#tunnel?.answers())) {
      throw new Error('The container ended under a command: it ran out of time or memory, or was removed.');
    }
    return exitCode;
  }

  async destroy(): Promise<void> {
    const settled = this.gateway.close();
    try {
      // 409 means that the engine is already removing it.
      await this.container.remove({ force: true, v: true }).catch(tolerate(404, 409));
    } finally {
      this.#tunnel?.close();
      await settled;
    }
  }

  /** dockerode's `attach` also sends its options as a body, which can arrive as the start of the relay's input. */
  async #attach(): Promise<Duplex> {
    return (await dial(this.docker, {
      path: `/containers/${this.container.id}/attach?`,
      method: 'POST',
      options: { stream: true, stdin: true, stdout: true, stderr: true },
      file: Buffer.alloc(0),
      hijack: true,
      statusCodes: { 404: 'no such container', 500: 'server error' },
    })) as Duplex;
  }

  /** A command's streams can end before it does. */
  async #exitCodeOf(exec: Docker.Exec): Promise<number> {
    for (;;) {
      const state = await exec.inspect().catch(tolerate(404));
      if (!state) return KILLED;
      if (!state.Running && state.ExitCode !== null) return state.ExitCode;
      await setTimeout(50);
    }
  }
}

/** Takes each chunk at once, since dockerode does not wait for a slow reader. */
function sink(onChunk: (chunk: Buffer) => void): Writable {
  return new Writable({
    write(chunk, _encoding, done) {
      onChunk(chunk);
      done();
    },
  });
}
