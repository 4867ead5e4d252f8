// Where a sandbox may read packages from.
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import ipaddr from 'ipaddr.js';
import { LRUCache } from 'lru-cache';
import { USUAL_HOSTS } from './usual-hosts.js';

export interface Registry {
  /** Everything under this URL may be read. */
  url: URL;
  authorization?: string | undefined;
}

export type Resolver = (host: string) => Promise<LookupAddress[]>;

const USUAL = USUAL_HOSTS.map(parseRegistry);

/** `host`, `https://token@host/path` or `https://user:password@host`. What it throws never repeats the text. */
export function parseRegistry(text: string): Registry {
  const url = URL.parse(text.includes('://') ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.host.includes('*') || url.search || url.hash) {
    throw new Error('each entry must be a host or an HTTP URL, with no wildcard and any password percent-encoded');
  }
  const [user, password] = [url.username, url.password].map(decodeURIComponent);
  const authorization = password ? `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}` : `Bearer ${user}`;
  return {
    url: new URL(url.pathname.replace(/\/*$/, '/'), url.origin),
    authorization: user || password ? authorization : undefined,
  };
}

export class Registries {
  /** An install makes hundreds of requests at once, and name servers drop such bursts. */
  readonly #addresses = new LRUCache<string, LookupAddress[]>({
    max: 1000,
    ttl: 60_000,
    fetchMethod: (host) => this.resolve(host),
  });
  readonly #all: Registry[];

  /** `listed` are the operator's own. Only they may be at private addresses. */
  constructor(
    private readonly listed: Registry[] = [],
    private readonly resolve: Resolver = (host) => lookup(host, { all: true }),
  ) {
    this.#all = [...listed, ...USUAL].sort((one, other) => other.url.href.length - one.url.href.length);
  }

  /** The same, with more that count as the operator's own. */
  with(urls: readonly string[]): Registries {
    return urls.length === 0 ? this : new Registries([...this.listed, ...urls.map(parseRegistry)], this.resolve);
  }

  get listedOrigins(): string[] {
    return this.listed.map(({ url }) => url.origin);
  }

  hasOrigin(origin: string): boolean {
    return this.#all.some(({ url }) => url.origin === origin);
  }

  allows(url: URL): boolean {
    return this.#covering(url).length > 0;
  }

  /** Whether the operator lists a registry that covers this URL. */
  lists(url: URL): boolean {
    return this.#covering(url).some((registry) => this.listed.includes(registry));
  }

  authorizationFor(url: URL): string | undefined {
    return this.#covering(url).find(({ authorization }) => authorization)?.authorization;
  }

  /** Resolves the host. Returns `undefined` if any address is not public, unless it may be private. */
  async addressesOf(
    url: URL,
    mayBePrivate = this.listedOrigins.includes(url.origin),
  ): Promise<LookupAddress[] | undefined> {
    const addresses = await this.#addresses.forceFetch(hostOf(url));
    const isPublic = addresses.every(({ address }) => ipaddr.process(address).range() === 'unicast');
    return isPublic || mayBePrivate ? addresses : undefined;
  }

  /** The registries that cover a URL, most specific first. None covers `..%2f`, which a server may decode as `../`. */
  #covering({ origin, pathname }: URL): Registry[] {
    if (/(\.|%2e){2}(%2f|%5c|;)/i.test(pathname)) return [];
    return this.#all.filter(({ url }) => url.origin === origin && `${pathname}/`.startsWith(url.pathname));
  }
}

/** The host name or address, without the brackets of an IPv6 address. */
export function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, '');
}
