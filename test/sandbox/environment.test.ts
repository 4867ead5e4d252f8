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

  testWithLocalImages(
    'from CI answers to its name and at its published port, and an optional one may fail',
    async () => {
      const { sandbox, labels } = start();
      const services = { db: { ...db, publishedPort: 5433 }, broken: { ...db, port: 1, env: {}, optional: true } };
      const box = await openBox(sandbox, { labels, services });
      // PostgreSQL answers a request for TLS with one letter.
      const ask = `s = net.connect(5433, 'db').on('data', (d) => process.exit(console.log(String(d)))); s.write(Buffer.from('0000000804d2162f', 'hex'))`;
      expect(await box.sh(`node -e "${ask}"`)).toMatch(/^[NS]$/);
    },
  );

  testWithLocalImages('that ends as it starts is named, with its output, and leaves nothing behind', async () => {
    const { sandbox, labels, containers } = start();
    await expect(openBox(sandbox, { labels, services: { db: { ...db, env: {} } } })).rejects.toMatchObject({
      message: 'The container of the service `db` in `.armature.json` ended as it started. Mend `services` there.',
      detail: expect.stringContaining('POSTGRES_PASSWORD: is not set'),
    });
    await eventually(async () => expect(await containers()).toEqual([]));
  });
});

describeWithDocker('a sandbox', () => {
  test('is like a CI runner', async () => {
    const box = await openBox(start().sandbox, { checkoutName: 'my.shop' });
    expect(await box.sh('pwd; locale charmap; getent hosts "$(hostname)" | cut -c -9; python -c "print(1)"')).toBe(
      '/workspace/my.shop\nUTF-8\n127.0.0.1\n1',
    );
    expect(
      await box.sh(
        'head -c 100000000 /dev/zero >/dev/shm/large; echo "int main() {}" | g++ -x c++ - && ./a.out; echo $?',
      ),
    ).toBe('0');
  });
});

describeWithDocker('tools', () => {
  const tool = (name: string, version?: string) => ({ name, version, from: '.tool-versions' });

  testWithLocalImages(
    'come at the nearest version, each downloaded once, and one that is not to be had is named',
    async () => {
      const { sandbox, labels } = start();
      const docker = await connectToEngine();
      const downloads = async () =>
        (
          await docker.listImages({
            filters: { reference: ['armature-tool'], label: [`armature.owner=${labels.test}`] },
          })
        ).map(({ Id }) => Id);

      const first = await openBox(sandbox, { labels, tools: [tool('ripgrep', '14.0.99'), tool('node', '>=20')] });
      expect(await first.sh('rg --version')).toMatch(/^ripgrep 14\.1\./);
      expect(first.tools).toEqual([
        expect.stringMatching(/^Node \d+/),
        expect.stringMatching(/^ripgrep 14\.1\.\d \(the nearest to 14\.0\.99\)$/),
      ]);
      expect(await first.sh('command -v node')).toBe('/usr/local/bin/node');

      const before = await downloads();
      expect(before).toHaveLength(1);
      const second = await openBox(sandbox, { labels, tools: [tool('ripgrep', first.tools[1].split(' ')[1])] });
      expect(await second.sh('rg --version')).toBe(await first.sh('rg --version'));
      expect(await downloads()).toEqual(before);

      await expect(openBox(sandbox, { labels, tools: [tool('node', '99')] })).rejects.toThrow(
        '`.tool-versions` asks for `Node 99`, which conda-forge does not have. Name another version in `tools`',
      );
    },
    240_000,
  );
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
    await expect(openBox(start().sandbox, { image })).rejects.toThrow(
      'the image of the sandbox (`image` in `.armature.json`)',
    );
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
      containerFor({
        image,
        labels: { ...labels, step },
        limits: DEFAULT_CONTAINER_LIMITS,
        ports: [],
        services: {},
        files: {},
      });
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
        containerFor({ image, labels, limits: DEFAULT_CONTAINER_LIMITS, ports: [], services: {}, files: {} }),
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
