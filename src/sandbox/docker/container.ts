// A sandbox's container. It has no network: its one way out is a tunnel to its gateway.
import { posix } from 'node:path';
import { PassThrough } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import type Docker from 'dockerode';
import type { ServiceContainer } from '../../core/environment.js';
import type { SandboxGateway } from '../../core/ports.js';
import type { Execution, SandboxHost } from '../sandbox.js';
import { type ContainerLimits, confined, deadlines, remove } from './confinement.js';
import { attach, sink, tolerate, variables } from './engine.js';
import { openTunnel, type Tunnel } from './tunnel.js';

const HOME = '/home/agent';
const AGENT_USER = '10001:10001';
/** Not the agent's user, so that no command can pause the relay and outlive its worker or its time. */
const RELAY_USER = '65534:65534';
const GATEWAY_PORT = 17_017;
const HOST_NAME = 'armature';
/** Browsers need far more than Docker's 64 MB. It counts against the memory limit only as it is used. */
const SHARED_MEMORY_BYTES = 2 * 1024 ** 3;
/** The engine would make a missing working directory as root, so the command's own shell makes it. */
const IN_DIRECTORY = ['sh', '-c', '[ -d "$0" ] || mkdir "$0"; cd "$0" && exec "$@"'];
const KILLED = 137;
/** Node fires a longer timer at once. This is almost 25 days. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export const GATEWAY_URL = `http://127.0.0.1:${GATEWAY_PORT}`;
/** Armature's own Node, which is there whatever the project's image has. */
export const NODE = '/opt/armature/bin/node';

export interface ContainerPlan {
  image: string;
  labels: Record<string, string>;
  limits: ContainerLimits;
  /** More loopback ports that lead to the gateway. */
  ports: number[];
  /** Each is reached by its name and at its published port, as well as on loopback at its own. */
  services: Record<string, ServiceContainer>;
  /** Written before any command runs. */
  files: Record<string, string | Uint8Array>;
}

export function containerFor({
  image,
  labels,
  limits,
  ports,
  services,
  files,
}: ContainerPlan): Docker.ContainerCreateOptions {
  const lifetimeMs = Math.min(limits.lifetimeMinutes * 60_000, MAX_TIMER_MS);
  const encoded = Object.entries(files).map(([path, content]) => [path, Buffer.from(content).toString('base64')]);
  const forwards = Object.values(services).flatMap(({ port, publishedPort }) =>
    publishedPort ? [[publishedPort, port]] : [],
  );
  return {
    Image: image,
    Hostname: HOST_NAME,
    Entrypoint: [NODE, '/opt/armature/relay.mjs'],
    Cmd: [JSON.stringify({ ports: [GATEWAY_PORT, ...ports], forwards, lifetimeMs, files: encoded })],
    User: RELAY_USER,
    Labels: { ...labels, ...deadlines(limits, Date.now()), armature: 'box' },
    // When the worker's connection ends, so does the relay's input, then the relay, and the container is removed.
    OpenStdin: true,
    StdinOnce: true,
    HostConfig: {
      ...confined(limits),
      Init: true,
      NetworkMode: 'none',
      ShmSize: SHARED_MEMORY_BYTES,
      ExtraHosts: [HOST_NAME, ...Object.keys(services)].map((name) => `${name}:127.0.0.1`),
    },
  };
}

export class ContainerHost implements SandboxHost {
  readonly workspace: string;
  readonly home = HOME;
  readonly gatewayUrl = GATEWAY_URL;
  /** Service containers, which are removed with this one. */
  readonly services: Docker.Container[] = [];
  #tunnel: Tunnel | undefined;

  constructor(
    readonly docker: Docker,
    readonly container: Docker.Container,
    readonly gateway: SandboxGateway,
    checkoutName: string | undefined,
  ) {
    this.workspace = posix.join('/workspace', checkoutName ?? '');
  }

  async start(): Promise<void> {
    const attached = await attach(this.docker, this.container);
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
    if (!(await tunnel.responds())) throw new Error(`The container ended as it started. ${stderr}`.trim());
  }

  async execute({ command, env, input, onOutput }: Execution): Promise<number> {
    const exec = await this.container.exec({
      Cmd: [...IN_DIRECTORY, this.workspace, ...command],
      Env: variables({ HOME, ...env }),
      User: AGENT_USER,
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
    // A command fails in many ways as its container or its engine goes down, and none is the command's own fault.
    if (exitCode !== 0 && !(await this.#tunnel?.responds())) {
      throw new Error('The container ended under a command: it ran out of time or memory, or was removed.');
    }
    return exitCode;
  }

  async destroy(): Promise<void> {
    const settled = this.gateway.close();
    try {
      await Promise.all(this.services.map(remove));
      await remove(this.container);
    } finally {
      this.#tunnel?.close();
      await settled;
    }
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
