// Decides what a sandbox's request to another host is for: a registry, a git dependency, a named file or nothing.
import { pipeline } from 'node:stream/promises';
import {
  isCommitId,
  loopbackPortOf,
  type NamedRepository,
  type NamedSources,
  namesOrigin,
  repositoryKey,
} from '../../core/package-sources.js';
import type { SandboxSpec } from '../../core/ports.js';
import { fetchedPath } from '../git.js';
import { type Exchange, type GatewayRefusal, onlyHeaders, refusal } from '../http.js';
import { COMPOSER_ARCHIVE, downloadOf, FORGE_ORIGINS } from './forges.js';
import { requireKnownModule } from './go-proxy.js';
import type { Registries } from './registries.js';
import { proxyRegistry } from './registry-proxy.js';
import { GitDependencies, pageOf } from './repositories.js';
import { readAnonymously } from './upstream.js';
import { DISPENSABLE, SHARED_STORAGE } from './usual-hosts.js';

/** All that a manifest may ask of the project's own GitHub, where that has a private address. */
const GITHUB_FILE = /^\/[\w-]+\/[\w.-]+\/(releases\/download|archive|raw)\//;
/** No `accept-ranges`, since a range would be the sandbox's choice. */
const FILE_HEADERS = /^(content-(encoding|length|type)|retry-after)$/;
const UNNAMED = 'no manifest or lock file of the default branch names it';
const UNLISTED = 'the operator does not list it in ARMATURE_PACKAGE_HOSTS';
const MAX_SHOWN_LENGTH = 200;

export function notListed({ host }: URL): GatewayRefusal {
  return refusal(host, `it is no usual registry, ${UNNAMED}, and ${UNLISTED}`);
}

export class PackageRoutes {
  readonly #git: GitDependencies | undefined;
  /** These may have private addresses. */
  readonly trustedOrigins: string[];

  constructor(
    private readonly registries: Registries,
    private readonly spec: SandboxSpec,
  ) {
    const direct = spec.sources?.direct;
    this.#git = direct && new GitDependencies(direct, registries);
    this.trustedOrigins = [...registries.listedOrigins, ...(direct?.github ? [direct.github] : [])];
  }

  /** The ports of the trusted origins that are on the worker's own loopback. */
  get loopbackPorts(): number[] {
    return [...new Set(this.trustedOrigins.flatMap((origin) => loopbackPortOf(origin) ?? []))];
  }

  /** Whether it is worth reading a request to this host. */
  async answersFor({ origin }: URL): Promise<boolean> {
    if (this.registries.hasOrigin(origin) || [...FORGE_ORIGINS, ...this.trustedOrigins].includes(origin)) return true;
    return namesOrigin(await this.#named(), origin);
  }

  async serve(exchange: Exchange): Promise<void> {
    const { request, response, url } = exchange;
    if (!(await this.answersFor(url))) throw notListed(url);
    const path = fetchedPath(exchange);
    if (path) return this.#serveRepository(exchange, url.origin + path);

    const isRead = request.method === 'GET' || request.method === 'HEAD';
    const isRegistry = this.registries.allows(url);
    if (!(isRead && isRegistry) && DISPENSABLE.some((pattern) => pattern.test(url.href))) {
      request.resume();
      return void response.writeHead(404).end();
    }
    if (!isRead || url.search === '?service=git-receive-pack') {
      throw refusal(`${request.method} to ${url.host}`, 'registries and repositories are read-only');
    }
    if (!isRegistry) return this.#serveNamed(exchange);

    requireKnownModule(url, this.spec, this.registries);
    if (url.search && SHARED_STORAGE.test(url.hostname) && !this.registries.lists(url)) {
      throw refusal(url.host, 'a request to it may have no query');
    }
    return proxyRegistry(exchange, this.registries);
  }

  async #serveRepository(exchange: Exchange, url: string): Promise<void> {
    const isListed = this.registries.lists(pageOf(url));
    const repository = (await this.#namedRepository(url)) ?? (isListed ? { url, revisions: [] } : undefined);
    if (!repository || !this.#git) throw unnamed('git repository', pageOf(url));
    return this.#git.serve(exchange, repository);
  }

  async #serveNamed(exchange: Exchange): Promise<void> {
    const { request, response, signal } = exchange;
    const url = await this.#fileFor(exchange);
    if (url) {
      const trusted = GITHUB_FILE.test(url.pathname) ? this.spec.sources?.direct?.github : undefined;
      const { reply } = await readAnonymously(url, this.registries, { method: request.method, signal, trusted });
      return pipeline(reply, response.writeHead(reply.statusCode ?? 502, onlyHeaders(FILE_HEADERS, reply.headers)));
    }
    // pnpm and Yarn 1 ask for a repository's page, to see whether it is public.
    const repository = request.method === 'HEAD' && (await this.#namedRepository(exchange.url.href));
    if (repository) return void response.end();
    if (this.registries.listedOrigins.includes(exchange.url.origin)) {
      throw refusal(exchange.url.host, 'the operator lists only other paths on it');
    }
    throw unnamed('file', exchange.url);
  }

  /** The URL to fetch for this request. It is the default branch's spelling, not the sandbox's. */
  async #fileFor({ url, signal }: Exchange): Promise<URL | undefined> {
    const page = url.origin + url.pathname;
    if (this.spec.sources?.usesComposer && COMPOSER_ARCHIVE.test(page)) return new URL(page);
    const { files, repositories } = await this.#named();
    const file = files.find((named) => named === url.href) ?? files.find((named) => named.split('?')[0] === page);
    if (file) return new URL(file);

    for (const repository of repositories) {
      const download = downloadOf(url, repository);
      if (!download) continue;
      const { revision } = download;
      if (revision === '' || repository.revisions.includes(revision)) return download.url;
      // Without a lock file, the installer has looked the commit up in the mirror.
      const mirror = isCommitId(revision) ? await this.#git?.mirrorOf(repository, signal) : undefined;
      if (await mirror?.has(revision)) return download.url;
    }
    return undefined;
  }

  async #namedRepository(url: string): Promise<NamedRepository | undefined> {
    const key = repositoryKey(url);
    return (await this.#named()).repositories.find((repository) => repositoryKey(repository.url) === key);
  }

  async #named(): Promise<NamedSources> {
    return this.spec.sources?.direct?.named() ?? { repositories: [], files: [] };
  }
}

function unnamed(kind: string, { host, pathname }: URL): GatewayRefusal {
  const mend = 'name it there, or have the operator list it in ARMATURE_PACKAGE_HOSTS';
  const why = `no manifest or lock file of the default branch names this ${kind}, so ${mend}`;
  return refusal(`${host}${pathname}`.slice(0, MAX_SHOWN_LENGTH), why);
}
