// A container's main process. It carries each connection to a loopback port to the worker, as one HTTP/2 CONNECT
// stream over its own standard input and output. When it exits, the engine ends and removes the container.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:http2';
import { createConnection, createServer } from 'node:net';
import { Duplex, pipeline } from 'node:stream';

const { ports, forwards, lifetimeMs, files } = JSON.parse(process.argv[2]);

setTimeout(() => process.exit(), lifetimeMs);
// The engine closes standard input when the worker goes away, however it went.
process.stdin.on('end', () => process.exit());

for (const [path, content] of files) writeFileSync(path, content, 'base64');
for (const port of ports) await listen(port, carry);
for (const [published, port] of forwards) {
  await listen(published, (socket) => pipeline(socket, createConnection(port, '127.0.0.1'), socket, () => {}));
}

// The worker takes the start of the session to mean that the box is ready.
const worker = connect('http://gateway', {
  createConnection: () => Duplex.from({ readable: process.stdin, writable: process.stdout }),
});
worker.on('close', () => process.exit());

function listen(port, onConnection) {
  return once(
    createServer({ allowHalfOpen: true, noDelay: true }, onConnection).listen(port, '127.0.0.1'),
    'listening',
  );
}

function carry(socket) {
  const stream = worker.request({ ':method': 'CONNECT', ':authority': 'gateway' });
  // A broken connection concerns only the program that made it.
  pipeline(socket, stream, socket, () => {});
}
