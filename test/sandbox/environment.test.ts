import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, jest, test } from '@jest/globals';
import type { Sandbox } from '../../src/core/ports.js';
import { DEFAULT_CONTAINER_LIMITS, remove, WORKER } from '../../src/sandbox/docker/confinement.js';
import { containerFor } from '../../src/sandbox/docker/container.js';
import { connectToEngine } from '../../src/sandbox/docker/engine.js';
import { ensureImage } from '../../src/sandbox/docker/image.js';
import {
  baseImage,
  describeWithDocker,
  POSTGRES_IMAGE,
  removeImagesOf,
  testWithLocalImages,
} from '../support/docker.js';
import { DockerSandboxProvider, ProcessSandboxProvider } from '../support/sandboxes.js';
import { afterTest, eventually, openBox, recordingLog } from './helpers.js';

const db = { image: POSTGRES_IMAGE, port: 5432, env: { POSTGRES_PASSWORD: 'pears' } };

function start(maxBytes = 1e9, owner: string = randomUUID()) {
  afterTest(() => removeImagesOf(owner));
  const labels = { test: owner };
  const sandbox = new DockerSandboxProvider({ log: recordingLog(), baseImage, cache: { owner, maxBytes } });
  const containers = async () =>
    (await connectToEngine()).listContainers({ all: true, filters: { label: [`test=${owner}`] } });
  return { sandbox, labels, containers };
}

test('plain processes get `env`, and refuse what needs a container', async () => {
  const sandbox = new ProcessSandboxProvider({ log: recordingLog() });
  const box = await openBox(sandbox, { env: { GREETING: '$(héllo) there' } });
  expect(await box.sh('echo "$GREETING"')).toBe('$(héllo) there');
  await expect(openBox(sandbox, { services: { db } })).rejects.toThrow('need containers');
});

describeWithDocker('a service', () => {
  testWithLocalImages('has only the loopback of its box, and dies with that box though nobody removes it', async () => {
    const { sandbox, labels, containers } = start();
    const box = await openBox(sandbox, { labels, services: { db } });
    const all = await containers();
    const [own, service] = ['box', 'service'].map((kind) => all.find(({ Labels }) => Labels.armature === kind)!);
    expect(service!.HostConfig.NetworkMode).toBe(`container:${own!.Id}`);
    expect(await box.sh('ps -e -o comm=')).toContain('postgres');

    await (await connectToEngine()).getContainer(own!.Id).kill();
    await eventually(async () => expect(await containers()).toEqual([]));
  });

  testWithLocalImages('that ends as it starts is named, with its output, and leaves nothing behind', async () => {
    const { sandbox, labels, containers } = start();
    await expect(openBox(sandbox, { labels, services: { db: { ...db, env: {} } } })).rejects.toMatchObject({
      message: 'The service `services.db` in `.armature.json` ended as it started.',
      detail: expect.stringContaining('POSTGRES_PASSWORD: is not set'),
    });
    await eventually(async () => expect(await containers()).toEqual([]));
  });
});

describeWithDocker("a project's image", () => {
  testWithLocalImages('without git is refused, with the reason', async () => {
    await expect(openBox(start().sandbox, { image: baseImage })).rejects.toMatchObject({
      message: expect.stringContaining('`image`'),
      detail: expect.stringContaining('The image has no git.'),
    });
  });

  test('that its registry does not have is refused by the name of the setting', async () => {
    const registry = createServer((_, response) => response.writeHead(404).end());
    await once(registry.listen(0, '127.0.0.1'), 'listening');
    afterTest(() => registry.close());
    const image = `127.0.0.1:${(registry.address() as AddressInfo).port}/absent:1`;
    await expect(openBox(start().sandbox, { image })).rejects.toThrow('could not pull what `image` names');
  });
});

describeWithDocker('snapshots', () => {
  function recipe(bytes: number, keep = true) {
    const prepare = jest.fn(async (box: Sandbox) => {
      await box.run(['sh', '-c', `head -c ${bytes} /dev/zero >made`]);
      return keep;
    });
    return { key: randomUUID(), repositories: {}, prepare };
  }

  test('are made once for boxes that open together, and not at all from a failed setup', async () => {
    const { sandbox } = start();
    const warmStart = recipe(10);
    const boxes = await Promise.all([1, 2].map(() => openBox(sandbox, { warmStart })));
    expect(await Promise.all(boxes.map(({ sh }) => sh('ls')))).toEqual(['made', 'made']);
    expect(warmStart.prepare).toHaveBeenCalledTimes(1);

    const cold = await openBox(sandbox, { warmStart: recipe(10, false) });
    expect([cold.warm, await cold.sh('ls')]).toEqual([false, '']);
  });

  test('past the size limit go, the least recently used first', async () => {
    const { sandbox } = start(2_500_000);
    const [a, b, c] = [recipe(1e6), recipe(1e6), recipe(1e6)];
    for (const warmStart of [a, b, a, c, a, b]) await (await openBox(sandbox, { warmStart })).close();
    expect([a, b, c].map(({ prepare }) => prepare.mock.calls.length)).toEqual([1, 2, 1]);
  });
});

describeWithDocker('tidying', () => {
  test('removes a container that was never started, and spares those that a worker may still want', async () => {
    const { sandbox, labels, containers } = start();
    const docker = await connectToEngine();
    const image = await ensureImage(docker, { baseImage });
    const plan = (step: string) =>
      containerFor({ image, labels: { ...labels, step }, limits: DEFAULT_CONTAINER_LIMITS, ports: [], files: {} });
    const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() - 5 * 60_000);
    const [left, atWork] = [plan('left'), plan('at work')];
    clock.mockRestore();

    const running = await docker.createContainer({ ...atWork, Entrypoint: ['sleep'], Cmd: ['60'] });
    await running.start();
    const fresh = await docker.createContainer(plan('about to start'));
    afterTest(() => Promise.all([running, fresh].map(remove)));
    await docker.createContainer(left);

    await sandbox.tidy();
    // Another worker on the engine may have begun the same removal.
    await eventually(async () =>
      expect((await containers()).map(({ Labels }) => Labels.step).sort()).toEqual(['about to start', 'at work']),
    );
  });

  test('removes at once what this worker left unstarted when it was killed', async () => {
    const owner = randomUUID();
    const docker = await connectToEngine();
    const image = await ensureImage(docker, { baseImage });
    const create = (step: string, worker: string) => {
      const labels = { test: owner, step, [WORKER]: worker };
      return docker.createContainer(
        containerFor({ image, labels, limits: DEFAULT_CONTAINER_LIMITS, ports: [], files: {} }),
      );
    };
    const made = [await create('left', owner), await create("another's", 'another')];
    const { sandbox, containers } = start(1e9, owner);
    made.push(await create('about to start', owner));
    afterTest(() => Promise.all(made.map(remove)));

    await sandbox.tidy();
    expect((await containers()).map(({ Labels }) => Labels.step).sort()).toEqual(['about to start', "another's"]);
  });
});
