import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { createSecureContext, type SecureContext, TLSSocket } from 'node:tls';
import { LRUCache } from 'lru-cache';
import { messageOf } from '../core/errors.js';
import type { Log, SandboxGateway, SandboxSpec } from '../core/ports.js';
import { serveGit } from './git.js';
import { type Exchange, GatewayRefusal } from './http.js';
import { type Providers, sendError, serveModels } from './models/routes.js';
import { Authority } from './packages/certificates.js';
import { hostOf, Registries } from './packages/registries.js';
import { notListed, PackageRoutes } from './packages/routes.js';

/** Each request can hold a large body or a git process on the worker. */
const MAX_OPEN_REQUESTS = 16;
/** Downloads are streamed and so hold little, and installers ask for dozens at once. */
const MAX_OPEN_DOWNLOADS = 256;
const OWN_ORIGIN = 'http://gateway';
const MAX_REFUSALS_KEPT = 5;

/** All gateways share one authority, and one TLS context for each registry's host. */
const authority = new Authority();
const tlsContexts = new LRUCache<string, SecureContext>({
  max: 1000,
  fetchMethod: async (host) => createSecureContext(await authority.issue(host)),
});

export interface GatewayOptions extends Providers {
  log: Log;
  registries?: Registries;
}

/** The HTTP server behind one sandbox's gateway. It serves repositories and package registries read-only. */
export class Gateway implements SandboxGateway {
  readonly #server = createServer((request, response) => this.#track(request, response));
  readonly #open = new Map<AbortController, Promise<void>>();
  readonly #downloads = new Set<IncomingMessage>();
  /** The registry that each TLS connection was made for. */
  readonly #origins = new WeakMap<Duplex, string>();
  readonly #refusals = new Set<string>();
  readonly #packages: PackageRoutes;
  readonly #log: Log;

  constructor(
    private readonly spec: SandboxSpec,
    private readonly options: GatewayOptions,
  ) {
    this.#log = options.log.child(spec.labels);
    this.#packages = new PackageRoutes((options.registries ?? new Registries()).with(spec.sources?.listed ?? []), spec);
    this.#server.on('connect', (request, connection) => {
      this.#answerAsRegistry(request, connection).catch((err: unknown) => {
        this.#log.warn({ err }, 'The gateway failed to start TLS');
        connection.destroy();
      });
    });
  }

  get loopbackPorts(): number[] {
    return this.#packages.loopbackPorts;
  }

  certificate(): Promise<string> {
    return authority.certificate;
  }

  accept(connection: NodeJS.ReadWriteStream): void {
    this.#server.emit('connection', connection);
  }

  async listen(): Promise<string> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  takeRefusals(): string[] {
    const refusals = [...this.#refusals];
    this.#refusals.clear();
    return refusals;
  }

  async close(): Promise<void> {
    this.#server.close();
    this.#server.closeAllConnections();
    for (const hangUp of this.#open.keys()) hangUp.abort();
    await Promise.all(this.#open.values());
  }

  /** A CONNECT is never passed on, or the sandbox could send anything through it. */
  async #answerAsRegistry(request: IncomingMessage, connection: Duplex): Promise<void> {
    connection.on('error', () => {});
    const url = URL.parse(`https://${request.url}`);
    if (!url || !(await this.#packages.answersFor(url))) {
      if (url) this.#remember(notListed(url));
      this.#log.warn({ host: url?.host }, 'The gateway refused a host');
      connection.end('HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n');
      connection.resume();
      return;
    }
    const secureContext = await tlsContexts.forceFetch(hostOf(url));
    // The client may have hung up while the certificate was being made.
    if (connection.destroyed) return;
    connection.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    const secured = new TLSSocket(connection, { isServer: true, secureContext });
    this.#origins.set(secured, url.origin);
    this.accept(secured);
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
    const local = `http://${request.headers.host}`;
    const origin =
      this.#origins.get(request.socket) ?? (this.#packages.trustedOrigins.includes(local) ? local : OWN_ORIGIN);
    // A request to a proxy names its whole URL, and then that wins.
    const exchange: Exchange = { request, response, signal, url: new URL(request.url ?? '/', origin) };
    if (exchange.url.origin !== OWN_ORIGIN) return this.#download(exchange);
    if (this.#open.size - this.#downloads.size >= MAX_OPEN_REQUESTS) throw tooMany(MAX_OPEN_REQUESTS);
    const { meter, repositories } = this.spec;

    if (exchange.url.pathname.split('/')[1] === 'git') return serveGit(exchange, repositories);
    return serveModels(exchange, this.options, meter, this.#log);
  }

  async #download(exchange: Exchange): Promise<void> {
    if (this.#downloads.size >= MAX_OPEN_DOWNLOADS) throw tooMany(MAX_OPEN_DOWNLOADS);
    this.#downloads.add(exchange.request);
    try {
      await this.#packages.serve(exchange);
    } catch (error) {
      if (error instanceof GatewayRefusal && !exchange.signal.aborted) this.#remember(error);
      throw error;
    } finally {
      this.#downloads.delete(exchange.request);
    }
  }

  #remember({ message }: GatewayRefusal): void {
    if (this.#refusals.size < MAX_REFUSALS_KEPT) this.#refusals.add(message);
  }

  #fail(request: IncomingMessage, response: ServerResponse, error: unknown): void {
    const refused = error instanceof GatewayRefusal;
    const fields = {
      method: request.method,
      path: request.url,
      reason: messageOf(error),
      ...(refused && { cause: error.cause }),
    };
    this.#log.warn(fields, refused ? 'The gateway refused a request' : 'The gateway failed to serve a request');

    // Other errors can name the worker's paths and hosts, which are not the sandbox's to know.
    const { status, message } = refused ? error : { status: 502, message: "Armature's gateway could not serve this." };
    request.resume();
    if (response.headersSent) response.destroy();
    else sendError(request, response, status, message);
  }
}

function tooMany(limit: number): GatewayRefusal {
  return new GatewayRefusal(429, `Armature's gateway serves a box at most ${limit} requests at once.`);
}
