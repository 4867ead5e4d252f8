// A container's main process. It carries each connection to a loopback port to the worker, as one HTTP/2 CONNECT
// stream over its own standard input and output. When it exits, the engine ends and removes the container.
import { connect } from 'node:http2';
import { createServer } from 'node:net';
import { Duplex, pipeline } from 'node:stream';

const [port, lifetimeMs] = process.argv.slice(2).map(Number);

setTimeout(() => process.exit(), lifetimeMs);
// The engine closes standard input when the worker goes away, however it went.
process.stdin.on('end', () => process.exit());

let worker;
const server = createServer({ allowHalfOpen: true, noDelay: true }, (socket) => {
  const stream = worker.request({ ':method': 'CONNECT', ':authority': 'gateway' });
  // A broken connection concerns only the program that made it.
  pipeline(socket, stream, socket, () => {});
});

// The worker takes the start of the session to mean that the port is open.
server.listen(port, '127.0.0.1', () => {
  worker = connect('http://gateway', {
    createConnection: () => Duplex.from({ readable: process.stdin, writable: process.stdout }),
  });
  worker.on('close', () => process.exit());
});
