import { type Duplex, Writable } from 'node:stream';
import Docker from 'dockerode';
import { z } from 'zod';
import { messageOf, NeedsPerson } from '../../core/errors.js';

const PING_TIMEOUT_MS = 5000;
const engineError = z.object({ statusCode: z.number() });

/** Connects to the engine that DOCKER_HOST names, or the local one. */
export async function connectToEngine(): Promise<Docker> {
  try {
    const docker = new Docker();
    const ping = { path: '/_ping', method: 'GET', statusCodes: { 200: true } };
    await dial(docker, { ...ping, abortSignal: AbortSignal.timeout(PING_TIMEOUT_MS) });
    return docker;
  } catch (error) {
    throw new NeedsPerson(
      `No container engine answers (${messageOf(error)}). Agents run only in containers: install and start Docker ` +
        '(https://docs.docker.com/get-docker/) and let this user reach it, or set DOCKER_HOST to a Docker or Podman engine.',
    );
  }
}

/** For the calls that dockerode's own methods cannot make as they are needed here. */
function dial(docker: Docker, request: Parameters<Docker['modem']['dial']>[0]): Promise<unknown> {
  return new Promise((resolve, reject) => {
    docker.modem.dial(request, (error, result) => (error ? reject(error) : resolve(result)));
  });
}

/** A rejection handler that ignores the engine's errors with these statuses. */
export function tolerate(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (!statuses.includes(engineError.safeParse(error).data?.statusCode ?? 0)) throw error;
  };
}

/** dockerode's `attach` also sends its options as a body, which can arrive as the start of the container's input. */
export async function attach(docker: Docker, container: Docker.Container): Promise<Duplex> {
  return (await dial(docker, {
    path: `/containers/${container.id}/attach?`,
    method: 'POST',
    options: { stream: true, stdin: true, stdout: true, stderr: true },
    file: Buffer.alloc(0),
    hijack: true,
    statusCodes: { 404: 'no such container', 500: 'server error' },
  })) as Duplex;
}

export function findImage(docker: Docker, name: string): Promise<Docker.ImageInspectInfo | undefined> {
  return docker.getImage(name).inspect().catch(tolerate(404));
}

export function variables(env: Record<string, string>): string[] {
  return Object.entries(env).map(([name, value]) => `${name}=${value}`);
}

/** Takes each chunk at once, since dockerode does not wait for a slow reader. */
export function sink(onChunk: (chunk: Buffer) => void): Writable {
  return new Writable({
    write(chunk, _encoding, done) {
      onChunk(chunk);
      done();
    },
  });
}
