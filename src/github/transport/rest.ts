import { deserialize, serialize } from 'node:v8';
import { Octokit } from '@octokit/core';
import { paginateRest } from '@octokit/plugin-paginate-rest';
import type { Endpoints } from '@octokit/types';
import { LRUCache } from 'lru-cache';
import type { ZodType } from 'zod';
import { hasStatus, retryRead, Unavailable } from './failures.js';
import type { Reply } from './reply.js';
import type { Transport } from './transport.js';

const PAGE_SIZE = 100;
const MAX_CACHED_BYTES = 32 * 1024 * 1024;

type Route = keyof Endpoints;
type ReadRoute = Extract<Route, `GET ${string}`>;
type ParametersOf<Name extends Route> = Endpoints[Name]['parameters'];

const PagingOctokit = Octokit.plugin(paginateRest);

export class Rest {
  /** Follows the links from page to page, and reads each with `readPage`. */
  private readonly pager: InstanceType<typeof PagingOctokit>;
  /** Serialized, because the pager changes the replies that it is given. */
  private readonly pages = new LRUCache<string, Buffer>({
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: (page) => page.length,
  });

  constructor(private readonly transport: Transport) {
    this.pager = new PagingOctokit({ baseUrl: transport.apiUrl });
    this.pager.hook.wrap('request', (_request, { url }) => this.readPage(url));
  }

  async get<Name extends ReadRoute, Result>(
    route: Name,
    parameters: ParametersOf<Name>,
    schema: ZodType<Result>,
  ): Promise<Result> {
    return schema.parse((await this.read(route, parameters)).data);
  }

  /**
   * Reads every page. Those that have not changed since the last time cost nothing against the rate limit. Where GitHub
   * wraps a list in an object with its count, Octokit unwraps it before `pageSchema` sees it.
   */
  list<Name extends ReadRoute, Item>(
    route: Name,
    parameters: ParametersOf<Name>,
    pageSchema: ZodType<Item[]>,
  ): Promise<Item[]> {
    const { url } = this.pager.request.endpoint(route as string, { ...parameters, per_page: PAGE_SIZE });
    return this.pager.paginate({ method: 'GET', url }, ({ data }) => pageSchema.parse(data));
  }

  /** Returns where GitHub redirects a download. That address needs no token, and must not be given ours. */
  async locate<Name extends ReadRoute>(route: Name, parameters: ParametersOf<Name>): Promise<URL> {
    const { headers, url } = await this.read(route, { ...parameters, request: { redirect: 'manual' } });
    if (!headers.location) throw new Error(`GitHub gave no address to download from for ${route}.`);
    return new URL(headers.location, url);
  }

  /** Sends once: see `retryWrite`. */
  async write<Name extends Exclude<Route, ReadRoute>>(route: Name, parameters: ParametersOf<Name>): Promise<unknown> {
    return (await this.transport.request(route as string, { ...parameters })).data;
  }

  private read(route: string, parameters: object): Promise<Reply> {
    return retryRead(() => this.transport.request(route, { ...parameters }));
  }

  private async readPage(url: string): Promise<Reply> {
    const cached = this.pages.get(url);
    const known: Reply | undefined = cached && deserialize(cached);
    const reply = await this.read(`GET ${url}`, { headers: { 'if-none-match': known?.headers.etag } }).catch(
      (error: unknown) => {
        // The pager would take a 409 for an empty list.
        throw hasStatus(error, 409) ? new Unavailable(error.message) : error;
      },
    );
    if (known && reply.status === 304) return known;
    if (reply.headers.etag && !isFullLastPage(reply)) this.pages.set(url, serialize(reply));
    else this.pages.delete(url);
    return reply;
  }
}

/** Such a page can gain a successor and keep its ETag, so it is not cached. */
function isFullLastPage({ headers, data }: Reply): boolean {
  const items = [data, ...Object.values(data ?? {})].find(Array.isArray) ?? [];
  return items.length >= PAGE_SIZE && !headers.link?.includes('rel="next"');
}
