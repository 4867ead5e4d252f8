import { once } from 'node:events';
import { performServerHandshake } from 'node:http2';
import { Duplex, type Readable, type Writable } from 'node:stream';

/** Bounds what one container can make the worker hold. */
const MAX_CONNECTIONS = 512;
/** With HTTP/2's usual 64 KiB, a long prompt would take many round trips through the engine. */
const WINDOW_BYTES = 1024 * 1024;

export interface Tunnel {
  /** Pings the relay at the other end. The relay first responds once its ports are open. */
  responds(): Promise<boolean>;
  close(): void;
}

/** The worker's end of `docker/relay.mjs`: an HTTP/2 session in which each stream is one connection. */
export function openTunnel(readable: Readable, writable: Writable, onConnection: (connection: Duplex) => void): Tunnel {
  const session = performServerHandshake(Duplex.from({ readable, writable }), {
    settings: { maxConcurrentStreams: MAX_CONNECTIONS, initialWindowSize: WINDOW_BYTES },
  });
  session.on('connect', () => session.setLocalWindowSize(WINDOW_BYTES));
  // An error also closes the session, which is what callers need to know.
  session.on('error', () => {});
  session.on('stream', (stream) => {
    onConnection(stream);
    if (!stream.destroyed) stream.respond();
  });
  // A session says that it has closed only once its last write is flushed, which it never is if the engine has hung up.
  const closing = new AbortController();
  const closed = Promise.race([
    once(closing.signal, 'abort'),
    new Promise((resolve) => session.on('close', resolve)),
  ]).then(() => false);
  const opened = new Promise<true>((resolve) => session.once('remoteSettings', () => resolve(true)));

  async function responds(): Promise<boolean> {
    await Promise.race([opened, closed]);
    if (session.destroyed || session.closed) return false;
    return Promise.race([new Promise<boolean>((resolve) => session.ping((error) => resolve(!error))), closed]);
  }

  function close(): void {
    session.destroy();
    closing.abort();
  }

  return { responds, close };
}
