import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { messageOf } from '../../core/errors.js';
import type { BoxSpec, Log } from '../../core/ports.js';
import { serveGit } from './git.js';
import { type Exchange, Refusal } from './http.js';
import { type Providers, sendError, serveModels } from './models.js';

/** Each request can hold a large body or a git process on the worker. */
const MAX_OPEN_REQUESTS = 16;

export interface GatewayOptions extends Providers {
  log: Log;
}

/** One box's only door: the model API, and its repositories read-only. */
export class Gateway {
  readonly #server = createServer((request, response) => this.#track(request, response));
  readonly #open = new Map<AbortController, Promise<void>>();
  readonly #log: Log;

  constructor(
    private readonly spec: BoxSpec,
    private readonly options: GatewayOptions,
  ) {
    this.#log = options.log.child(spec.labels);
  }

  /** Serves a connection that came through a tunnel. */
  accept(connection: Duplex): void {
    this.#server.emit('connection', connection);
  }

  /** Serves a free loopback port, and answers its URL. */
  async listen(): Promise<string> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Cuts what is under way, and resolves once its cost has been settled. */
  async close(): Promise<void> {
    this.#server.close();
    this.#server.closeAllConnections();
    for (const hangUp of this.#open.keys()) hangUp.abort();
    await Promise.all(this.#open.values());
  }

  #track(request: IncomingMessage, response: ServerResponse): void {
    const hangUp = new AbortController();
    response.on('close', () => hangUp.abort());
    const served = this.#route(request, response, hangUp.signal)
      .catch((error: unknown) => {
        if (!hangUp.signal.aborted) this.#fail(request, response, error);
      })
      .finally(() => this.#open.delete(hangUp));
    this.#open.set(hangUp, served);
  }

  async #route(request: IncomingMessage, response: ServerResponse, signal: AbortSignal): Promise<void> {
    if (this.#open.size >= MAX_OPEN_REQUESTS) {
      throw new Refusal(429, `Armature's gateway serves a box at most ${MAX_OPEN_REQUESTS} requests at once.`);
    }
    const exchange: Exchange = { request, response, signal, url: new URL(request.url ?? '/', 'http://gateway') };
    const { meter, repositories } = this.spec;

    switch (exchange.url.pathname.split('/')[1]) {
      case 'git':
        return serveGit(exchange, repositories);
      default:
        return serveModels(exchange, this.options, meter, this.#log);
    }
  }

  #fail(request: IncomingMessage, response: ServerResponse, error: unknown): void {
    const refused = error instanceof Refusal;
    const fields = { method: request.method, path: request.url, reason: messageOf(error) };
    this.#log.warn(fields, refused ? 'The gateway refused a request' : 'The gateway failed to serve a request');

    // Other errors can name the worker's paths and hosts, which are not the box's to know.
    const { status, message } = refused ? error : { status: 502, message: "Armature's gateway could not serve this." };
    request.resume();
    if (response.headersSent) response.destroy();
    else sendError(request, response, status, message);
  }
}
