import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';

const SCRIPT = `
  import { connectToEngine } from './dist/sandbox/docker/engine.js';
  await connectToEngine().catch(() => {});`;

test('an ssh:// engine is spoken to in SSH', async () => {
  let greeting = '';
  const host = createServer((socket) =>
    socket.once('data', (data) => {
      greeting = String(data);
      socket.destroy();
    }),
  );
  await once(host.listen(0, '127.0.0.1'), 'listening');
  const env = { DOCKER_HOST: `ssh://ada@127.0.0.1:${(host.address() as AddressInfo).port}` };

  const run = execa(process.execPath, ['--input-type=module', '--eval', SCRIPT], { env, extendEnv: false });
  await run.finally(() => host.close());

  expect(greeting).toMatch(/^SSH-2\.0-/);
});
