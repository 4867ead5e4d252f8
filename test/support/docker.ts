import { beforeAll, describe } from '@jest/globals';
import { DockerSandbox } from '../../src/sandbox/docker-sandbox.js';
import { dockerStatus } from '../../src/sandbox/image.js';
import { NEEDS_DOCKER } from './docker-reporter.js';

const BUILD_TIMEOUT_MS = 10 * 60_000;
const silent = { debug() {}, info() {}, warn() {}, error() {}, child: () => silent };

/** Set by `.ci/engine`, whose engine cannot pull the official base image. */
export const baseImage = process.env.ARMATURE_BASE_IMAGE;

const status = await dockerStatus({ baseImage });

/** A `describe` whose tests have an engine with the agent image. Without an engine they are skipped, or in CI fail. */
export function describeWithDocker(title: string, body: () => void): void {
  const describeOrSkip = status.engine || process.env.CI === 'true' ? describe : describe.skip;
  describeOrSkip(`${title} ${NEEDS_DOCKER}`, () => {
    beforeAll(() => new DockerSandbox({ log: silent, baseImage }).prepare(), BUILD_TIMEOUT_MS);
    body();
  });
}
