import { NeedsPerson } from '../core/errors.js';
import { type PlaygroundOptions, startPlayground } from '../playground/playground.js';
import { dockerStatus } from '../sandbox/docker/image.js';
import { askedToStop } from './signals.js';

type SandboxKind = PlaygroundOptions['sandbox'];

interface Options {
  json?: boolean;
  serve: boolean;
  limits?: boolean;
  sandbox?: SandboxKind;
}

export async function playground({ json, serve, limits, sandbox }: Options): Promise<void> {
  const stopRequest = askedToStop();
  const ground = await startPlayground({ sandbox: await chooseSandbox(sandbox), limits });
  try {
    if (!ground.redisIsDurable)
      console.error('No valkey-server or redis-server is on PATH, so Redis is a stand-in that keeps nothing on disk.');
    const service = serve ? await ground.startService(process.stderr.fd) : undefined;
    const { api, graphql, org, project, tokens } = ground.github;
    const { env, dashboard } = ground;
    const details = { api, graphql, dashboard, org, project, tokens, env };
    console.log(
      json
        ? JSON.stringify(details)
        : `A simulated GitHub and a scripted agent are running. Ctrl-C ends them.\n${JSON.stringify(details, null, 2)}`,
    );
    const outcome = await Promise.race([stopRequest, service?.exited.then(() => 'died') ?? stopRequest]);
    if (outcome === 'died') throw new NeedsPerson('The service ended. Its log is above.');
  } finally {
    await ground.close();
  }
}

/** Docker is the default only where the agent image is already built. */
export async function chooseSandbox(asked: SandboxKind | undefined): Promise<SandboxKind> {
  if (asked === 'process') return asked;
  const status = await dockerStatus({ baseImage: process.env.ARMATURE_BASE_IMAGE });
  if (asked === 'docker' && !status.engine) throw new NeedsPerson(status.problem);
  return asked ?? (status.imageBuilt ? 'docker' : 'process');
}
