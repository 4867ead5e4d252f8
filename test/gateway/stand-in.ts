// Plays any number of HTTPS hosts on loopback. Node gets there by `divert`, and the worker's git by `env`.
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer as createProxy, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { execa } from 'execa';
import { fetchedPath, uploadPack } from '../../src/gateway/git.js';
import { Authority } from '../../src/gateway/packages/certificates.js';

type Page = string | Buffer | ((response: ServerResponse) => unknown);
export type StandIn = Awaited<ReturnType<typeof startStandIn>>;

export const redirect = (location: string) => (response: ServerResponse) => response.writeHead(302, { location }).end();

export async function startStandIn(directory: string) {
  const authority = new Authority();
  const pages = new Map<string, Page>();
  const repositories = new Map<string, string>();
  const heard: { method: string; url: string; headers: object; status: number }[] = [];

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url!, `https://${request.headers.host}`);
    const exchange = { request, response, url, signal: new AbortController().signal };
    const repository = repositories.get(url.origin + fetchedPath(exchange)?.replace(/\.git$/, ''));
    const page = pages.get(url.href) ?? standIn.fallback(url);
    const status = repository || page !== undefined ? 200 : 404;
    heard.push({ method: request.method!, url: url.href, headers: { ...request.headers }, status });
    if (repository) await uploadPack(exchange, repository).catch(() => response.destroy());
    else if (typeof page === 'function') page(response);
    else response.writeHead(status, { 'content-length': Buffer.byteLength(page ?? '') }).end(page);
  }

  const server = createServer(
    { SNICallback: (host, done) => void authority.issue(host).then((pair) => done(null, createSecureContext(pair))) },
    answer,
  );
  const proxy = createProxy().on('connect', (_request, socket) => {
    socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
    server.emit('connection', socket);
  });
  await Promise.all([server, proxy].map((each) => once(each.listen(0, '127.0.0.1'), 'listening')));
  const authorityFile = join(directory, 'stand-in.pem');
  writeFileSync(authorityFile, await authority.certificate);

  const standIn = {
    pages,
    heard,
    authorityFile,
    /** Gives the pages that cannot be listed beforehand. */
    fallback: (_url: URL): Page | undefined => undefined,
    port: (server.address() as AddressInfo).port,
    env: {
      https_proxy: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
      no_proxy: '127.0.0.1',
      GIT_SSL_CAINFO: authorityFile,
    },

    /** A public repository whose branch `trunk` and tag `v1` have these files. */
    async repository(url: string, files: Record<string, string>) {
      const cwd = join(directory, 'repositories', url.replace('https://', ''));
      for (const [path, content] of Object.entries(files)) {
        mkdirSync(dirname(join(cwd, path)), { recursive: true });
        writeFileSync(join(cwd, path), content);
      }
      const identity = ['-c', 'user.name=Ada', '-c', 'user.email=ada@example.com'];
      const options = { cwd, env: { PATH: process.env.PATH }, extendEnv: false };
      const git = async (...words: string[]) => (await execa('git', [...identity, ...words], options)).stdout;
      await git('init', '--initial-branch=trunk');
      await git('add', '--all');
      await git('commit', '--message=Start');
      await git('tag', 'v1');
      repositories.set(url, join(cwd, '.git'));
      return { git, directory: cwd, commit: await git('rev-parse', 'HEAD') };
    },

    close() {
      for (const each of [server, proxy]) each.close().closeAllConnections();
    },
  };
  return standIn;
}
