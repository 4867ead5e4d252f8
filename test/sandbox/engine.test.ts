// In a process of its own, since Jest keeps its own cache of modules.
import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { type AddressInfo, createServer, type Server } from 'node:net';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';

const SCRIPT = `
  import { createRequire } from 'node:module';
  import { connectToEngine } from './dist/sandbox/engine.js';
  const connected = await connectToEngine().then(() => true, () => false);
  const files = Object.keys(createRequire(import.meta.url).cache);
  console.log(JSON.stringify({ connected, loaded: ['grpc-js', 'ssh2'].filter((name) => files.some((file) => file.includes(name))) }));`;

async function connectTo(scheme: string, server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const env = { DOCKER_HOST: `${scheme}127.0.0.1:${(server.address() as AddressInfo).port}` };
  const run = execa(process.execPath, ['--input-type=module', '--eval', SCRIPT], { env, extendEnv: false });
  return JSON.parse((await run.finally(() => server.close())).stdout);
}

test('an engine is reached without loading gRPC or SSH', async () => {
  const engine = createHttpServer((_request, response) => response.end('OK'));

  expect(await connectTo('tcp://', engine)).toEqual({ connected: true, loaded: [] });
});

test('an ssh:// engine is still spoken to in SSH', async () => {
  let greeting = '';
  const host = createServer((socket) =>
    socket.once('data', (data) => {
      greeting = String(data);
      socket.destroy();
    }),
  );

  expect(await connectTo('ssh://ada@', host)).toMatchObject({ loaded: ['ssh2'] });
  expect(greeting).toMatch(/^SSH-2\.0-/);
});
