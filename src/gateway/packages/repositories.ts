// Serves a git dependency at its own URL from a mirror on the worker, so that its host never hears from a sandbox.
import { once } from 'node:events';
import pLimit from 'p-limit';
import { messageOf } from '../../core/errors.js';
import {
  type CheckedRemote,
  type DirectSources,
  type MirroredRepository,
  type NamedRepository,
  repositoryKey,
} from '../../core/package-sources.js';
import { uploadPack } from '../git.js';
import { type Exchange, refusal } from '../http.js';
import type { Registries } from './registries.js';
import { readAnonymously, unreachable } from './upstream.js';

/** Each is a git process on the worker. Installers ask for more at once, so the rest wait. */
const MAX_AT_ONCE = 4;
const REFS = '/info/refs?service=git-upload-pack';

/** One sandbox's git dependencies. Each mirror is brought up to date when the sandbox first asks for it. */
export class GitDependencies {
  readonly #mirrors = new Map<string, Promise<MirroredRepository>>();
  readonly #fetching = pLimit(MAX_AT_ONCE);
  readonly #serving = pLimit(MAX_AT_ONCE);

  constructor(
    private readonly direct: DirectSources,
    private readonly registries: Registries,
  ) {}

  async serve(exchange: Exchange, repository: NamedRepository): Promise<void> {
    const { directory } = await this.mirrorOf(repository, exchange.signal);
    await this.#serving(() => uploadPack(exchange, directory));
  }

  /** The fetch goes on after `signal` aborts: a client that timed out tries again, and a later sandbox needs it too. */
  async mirrorOf(repository: NamedRepository, signal: AbortSignal): Promise<MirroredRepository> {
    signal.throwIfAborted();
    const key = repositoryKey(repository.url);
    const mirror =
      this.#mirrors.get(key) ??
      this.#fetching(() => this.#fetch(repository)).catch((error: unknown) => {
        this.#mirrors.delete(key);
        throw error;
      });
    this.#mirrors.set(key, mirror);
    return Promise.race([mirror, once(signal, 'abort').then(() => Promise.reject(signal.reason))]);
  }

  async #fetch(repository: NamedRepository): Promise<MirroredRepository> {
    // Git's own words can name the worker's paths, so only the log gets them.
    const failed = (cause: unknown): never => {
      throw Object.assign(unreachable(new URL(repository.url), 'git fetch failed'), { cause: messageOf(cause) });
    };
    const allowed = await this.direct.mirrorPrivate(repository).catch(failed);
    return allowed ?? this.direct.mirror(repository, await this.#locate(repository)).catch(failed);
  }

  /** Follows the redirects of a renamed repository here, where each address is checked, and not in git. */
  async #locate(repository: NamedRepository): Promise<CheckedRemote> {
    const start = new URL(repository.url.replace(/\/*$/, REFS));
    const isOnGitHub = start.origin === this.direct.github;
    const trusted = isOnGitHub || this.registries.lists(pageOf(repository.url)) ? start.origin : undefined;
    const { url, addresses, reply } = await readAnonymously(start, this.registries, { trusted });
    reply.destroy();
    const { statusCode = 502 } = reply;
    if (statusCode === 429 || statusCode >= 500) throw unreachable(url, `HTTP ${statusCode}`);
    if (statusCode === 200 && url.href.endsWith(REFS)) {
      const remote = new URL(url.origin + url.pathname.replace(/\/info\/refs$/, ''));
      return { url: remote, addresses: addresses.map(({ address }) => address) };
    }
    const mend = ', and a private one needs its commit in a lock file and an entry in ARMATURE_PRIVATE_SUBMODULES';
    throw refusal(repositoryKey(repository.url), `it is no public git repository${isOnGitHub ? mend : ''}`);
  }
}

/** A repository's URL as an operator would list it. */
export function pageOf(url: string): URL {
  return new URL(url.replace(/(\.git)?\/*$/, ''));
}
