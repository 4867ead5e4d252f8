import { randomUUID } from 'node:crypto';
import { afterAll, expect, test } from '@jest/globals';
import { baseImage, describeWithDocker, removeImagesOf } from '../../support/docker.js';
import { DockerSandboxProvider } from '../../support/sandboxes.js';
import { as, block, log, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
const owner = randomUUID();
const sandbox = new DockerSandboxProvider({ log, baseImage, cache: { owner, maxBytes: 1e9 } });

describeWithDocker('a warm start', () => {
  afterAll(() => removeImagesOf(owner));

  test('skips setup until a lock file changes, and never starts from what an item did', async () => {
    const settings = {
      setup: ['echo "$(cat deps.lock) from $(cat a.txt)" | tee installed >>~/setups'],
      lockFiles: ['deps.lock'],
      verify: ['test "$(cut -d " " -f 1 installed)" = "$(cat deps.lock)"', 'test ! -e ~/agent'],
    };
    const implement = 'cp ~/setups seen; touch ~/agent; echo v3 >deps.lock';
    const runtime = newRuntime(block('implement', implement), { files: { 'deps.lock': 'v1' }, settings, sandbox });
    async function setupsSeenFrom(base: string, attempt: number) {
      const task = { kind: 'build', base, despiteBaseline: false } as const;
      const { change } = as('ready', await runtime.run(runtime.assign({ task, attempt })));
      expect(await runtime.git(change.head, 'diff', '--name-only', base, change.head)).toBe('deps.lock\nseen');
      return runtime.git(change.head, 'show', `${change.head}:seen`);
    }

    const withOtherLock = runtime.commit(runtime.base, { 'a.txt': 'two', 'deps.lock': 'v2' });
    expect(await setupsSeenFrom(withOtherLock, 1)).toBe('v1 from one\nv2 from two');
    expect(await setupsSeenFrom(runtime.commit(runtime.base, { 'a.txt': 'three' }), 2)).toBe('v1 from one');
  });

  test('still builds from the sources that are being verified', async () => {
    const files = { 'package.json': '{"scripts":{"postinstall":"test ! -e early && cp a.txt early"}}' };
    const settings = {
      setup: ['npm install --no-package-lock', 'cp a.txt late'],
      verify: ['cmp a.txt early', 'cmp a.txt late'],
    };
    const runtime = newRuntime(block('implement', 'echo two >a.txt'), { files, settings, sandbox });
    as('ready', await runtime.run());
    expect(runtime.steps()).toEqual(['implement', 'review']);
  });
});
