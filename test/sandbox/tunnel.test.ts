import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { PassThrough } from 'node:stream';
import { expect, test } from '@jest/globals';
import { openTunnel } from '../../src/sandbox/docker/tunnel.js';

test('a tunnel whose engine hangs up before the relay has spoken says that it does not answer', async () => {
  const engine = createServer((connection) => connection.once('data', () => connection.resume().end()));
  await once(engine.listen(0, '127.0.0.1'), 'listening');
  const attached = connect((engine.address() as AddressInfo).port, '127.0.0.1').resume();
  const tunnel = openTunnel(new PassThrough(), attached, () => {});
  attached.on('close', tunnel.close);

  expect(await tunnel.responds()).toBe(false);
  engine.close();
}, 10_000);
