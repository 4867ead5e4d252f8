import { randomUUID } from 'node:crypto';
import { expect, jest, test } from '@jest/globals';
import { NeedsPerson, TryLater } from '../../src/core/errors.js';
import { connectToEngine } from '../../src/sandbox/docker/engine.js';
import { dockerStatus } from '../../src/sandbox/docker/image.js';
import { baseImage, describeWithDocker } from '../support/docker.js';
import { type DockerSandboxOptions, DockerSandboxProvider } from '../support/sandboxes.js';
import {
  API_KEY,
  afterTest,
  eventually,
  mockModel,
  openBox,
  recordingLog,
  recordingMeter,
  startWorker,
  temporaryDirectory,
} from './helpers.js';

const sandbox = (options: Partial<DockerSandboxOptions> = {}) =>
  new DockerSandboxProvider({ log: recordingLog(), baseImage, ...options });

function setEnvironment(values: Record<string, string>) {
  afterTest(jest.replaceProperty(process, 'env', { ...process.env, ...values }).restore);
}

async function containersLabelled({ test }: { test: string }) {
  const docker = await connectToEngine();
  const found = await docker.listContainers({ all: true, filters: { label: [`test=${test}`] } });
  return found.map(({ Id }) => docker.getContainer(Id));
}

async function open(options: Partial<DockerSandboxOptions> = {}) {
  const labels = { test: randomUUID() };
  const box = await openBox(sandbox(options), { labels, meter: recordingMeter() });
  const [container] = await containersLabelled(labels);
  return { box, labels, container: container! };
}

test('without an engine, the check and the sandbox both say how to get one', async () => {
  setEnvironment({ DOCKER_HOST: `unix://${temporaryDirectory()}/absent.sock` });
  expect(await dockerStatus()).toEqual({
    engine: false,
    imageBuilt: false,
    problem: expect.stringMatching(/absent\.sock.*install and start Docker.*DOCKER_HOST/),
  });
  await expect(sandbox().prepare()).rejects.toThrow(NeedsPerson);
});

test('a box that is wanted while the engine is away waits for it', async () => {
  setEnvironment({ DOCKER_HOST: `unix://${temporaryDirectory()}/absent.sock` });
  await expect(sandbox().open({ labels: {}, repositories: {} })).rejects.toThrow(TryLater);
});

describeWithDocker('a container', () => {
  test('reaches the model, yet holds neither the model key nor a GitHub token', async () => {
    const token = 'ghs_onlyTheWorkerKnowsThis';
    setEnvironment({ GITHUB_TOKEN: token, ANTHROPIC_API_KEY: API_KEY });
    const model = await mockModel();
    const { box, container } = await open({ anthropic: model.provider });
    const body = JSON.stringify({ model: 'claude-sonnet-5', max_tokens: 10, messages: [] });
    const ask = `fetch('${box.gatewayUrl}/anthropic/v1/messages', { method: 'POST', body: '${body}' })
      .then(async (reply) => console.log([...reply.headers], await reply.text()))`;

    const reply = await box.run(['node', '-e', ask]);
    const inside = await box.run(['sh', '-c', 'env; cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline']);
    const visible = `${reply.stdout}${inside.stdout}${JSON.stringify(await container.inspect())}`;

    expect(model.journal[0]!.headers['x-api-key']).toBe(API_KEY);
    expect(String(inside.stdout)).toMatch(/HOME=\/home\/agent.*relay\.mjs/s);
    expect(visible).not.toContain(API_KEY);
    expect(visible).not.toContain(token);
  });

  test('has only a loopback interface', async () => {
    const { box, container } = await open();
    expect(await box.sh('node -p "Object.keys(os.networkInterfaces()).join()"')).toBe('lo');
    expect(await box.sh('tail -n +2 /proc/net/route')).toBe('');
    expect((await container.inspect()).HostConfig.NetworkMode).toBe('none');
  });

  test('runs without root, capabilities, mounts or a log, and within its limits', async () => {
    const { box, container } = await open({ limits: { memoryMb: 256, cpus: 0.5, processes: 99 } });
    const status = await box.sh('cat /proc/self/status');
    expect(status).toMatch(/^Uid:\s+10001\s/m);
    expect(status).toMatch(/^CapBnd:\s+0+$/m);
    expect(status).toMatch(/^NoNewPrivs:\s+1$/m);
    expect(await box.sh('ps -e -o uid= | sort -un | xargs')).toBe('10001 65534');
    expect(await container.inspect()).toMatchObject({
      Mounts: [],
      HostConfig: { Memory: 256 * 2 ** 20, CpuQuota: 50_000, PidsLimit: 99, LogConfig: { Type: 'none' } },
    });
  });

  test('carries a thousand connections, a hundred at a time, and outlives one that is dropped', async () => {
    const { box } = await open();
    const ask = `const get = () => fetch('${box.gatewayUrl}/x', { headers: { connection: 'close' } }).then((r) => r.text());
      const all = [];
      while (all.length < 1000) all.push(...(await Promise.all(Array.from({ length: 100 }, get))));
      console.log(all.filter((text) => text.includes('gateway')).length)`;
    const drop = `net.connect(${new URL(box.gatewayUrl).port}, '127.0.0.1', function () { this.resetAndDestroy(); })`;
    expect((await box.run(['node', '-e', drop])).exitCode).toBe(0);
    expect((await box.run(['node', '--input-type=module', '-e', ask])).tail).toBe('1000\n');
  });

  test('is gone once it is closed', async () => {
    const { box, labels } = await open();
    await box.close();
    expect(await containersLabelled(labels)).toEqual([]);
  });

  test('removes itself when its worker is killed', async () => {
    const labels = { test: randomUUID() };
    const { worker } = await startWorker('docker', 'echo up; sleep 600', labels);
    expect(await containersLabelled(labels)).toHaveLength(1);

    worker.kill('SIGKILL');
    await eventually(async () => expect(await containersLabelled(labels)).toEqual([]));
  });

  test('ends when its time is up, which fails the command that was running', async () => {
    const { box, labels } = await open({ limits: { lifetimeMinutes: 0.1 } });
    await expect(box.run(['sleep', '600'])).rejects.toThrow('The container ended under a command');
    await eventually(async () => expect(await containersLabelled(labels)).toEqual([]));
  });
});

describeWithDocker('the agent image', () => {
  test('counts as built only for the inputs that it was built from', async () => {
    expect(await dockerStatus({ baseImage })).toEqual({ engine: true, imageBuilt: true });
    expect(await dockerStatus({ baseImage: 'another-base' })).toEqual({ engine: true, imageBuilt: false });
  });

  test('shows its build as it goes, and says why one failed', async () => {
    const lines: string[] = [];
    // The engine refuses this name itself, without asking any registry.
    const broken = sandbox({ baseImage: 'Not A Name', onBuildProgress: (line) => lines.push(line) });
    await expect(broken.prepare()).rejects.toThrow(/could not be built.*invalid reference format/s);
    expect(lines[0]).toContain('ARG BASE_IMAGE');
  });
});
