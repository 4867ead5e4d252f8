import { beforeAll, describe, test } from '@jest/globals';
import { SILENT } from '../../src/app/operations/connection.js';
import { connectToEngine, tolerate } from '../../src/sandbox/docker/engine.js';
import { dockerStatus } from '../../src/sandbox/docker/image.js';
import { eventually } from './eventually.js';
import { DockerSandboxProvider } from './sandboxes.js';
import { NEEDS_DOCKER } from './skipped-reporter.js';

const BUILD_TIMEOUT_MS = 10 * 60_000;

/** Set by `.ci/engine`, whose engine cannot pull the official base image. */
export const baseImage = process.env.ARMATURE_BASE_IMAGE;

export const POSTGRES_IMAGE = 'armature-postgres:local';
/** For what needs the images that only `.ci/engine` builds. */
export const testWithLocalImages = baseImage || process.env.CI === 'true' ? test : test.skip;

const status = await dockerStatus({ baseImage });

export const mayUseDocker = status.engine || process.env.CI === 'true';

/** A `describe` whose tests have an engine with the agent image. Without an engine they are skipped, or in CI fail. */
export function describeWithDocker(title: string, body: () => void): void {
  const describeOrSkip = mayUseDocker ? describe : describe.skip;
  describeOrSkip(`${title} ${NEEDS_DOCKER}`, () => {
    beforeAll(() => new DockerSandboxProvider({ log: SILENT, baseImage }).prepare(), BUILD_TIMEOUT_MS);
    body();
  });
}

export async function removeImagesOf(owner: string): Promise<void> {
  const docker = await connectToEngine();
  for (const { Id } of await docker.listImages({ filters: { label: [`armature.owner=${owner}`] } })) {
    await eventually(() => docker.getImage(Id).remove().catch(tolerate(404)));
  }
}
