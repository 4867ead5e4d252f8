import { Octokit } from '@octokit/core';
import type { Endpoints } from '@octokit/types';
import { LRUCache } from 'lru-cache';
import type { ZodType } from 'zod';
import { retryRead } from './failures.js';
import type { RestCall, Transport } from './transport.js';

const PAGE_SIZE = 100;
const MAX_CACHED_CHARACTERS = 32 * 1024 * 1024;

type Route = keyof Endpoints;
type ReadRoute = Extract<Route, `GET ${string}`>;
type ParametersOf<Name extends Route> = Endpoints[Name]['parameters'];

interface Page {
  text: string;
  etag?: string;
  next?: string;
}

// Only for spelling out routes. Octokit's own `request` reads a reply that was cut short as an empty one.
const { endpoint } = new Octokit().request;

export class Rest {
  private readonly pages = new LRUCache<string, Page>({
    maxSize: MAX_CACHED_CHARACTERS,
    sizeCalculation: (page, url) => page.text.length + url.length,
  });

  constructor(private readonly transport: Transport) {}

  async get<Name extends ReadRoute, Result>(
    route: Name,
    parameters: ParametersOf<Name>,
    schema: ZodType<Result>,
  ): Promise<Result> {
    const reply = await retryRead(() => this.transport.rest(this.callOf(route, parameters)));
    return schema.parse(reply.json);
  }

  /** Reads every page. Those that have not changed since the last time cost nothing against the rate limit. */
  async list<Name extends ReadRoute, Item>(
    route: Name,
    parameters: ParametersOf<Name>,
    pageSchema: ZodType<Item[]>,
  ): Promise<Item[]> {
    const items: Item[] = [];
    let url: string | undefined = this.callOf(route, { ...parameters, per_page: PAGE_SIZE }).url;
    while (url) {
      const page: Page = await this.page(url);
      const found = pageSchema.parse(JSON.parse(page.text));
      // A full last page can gain a successor and keep its ETag.
      if (page.etag && (page.next || found.length < PAGE_SIZE)) this.pages.set(url, page);
      else this.pages.delete(url);
      items.push(...found);
      url = page.next;
    }
    return items;
  }

  /** Where GitHub sends a download. The address needs no token, and must not be given ours. */
  async locate<Name extends ReadRoute>(route: Name, parameters: ParametersOf<Name>): Promise<URL> {
    const call = this.callOf(route, parameters);
    const reply = await retryRead(() => this.transport.rest({ ...call, redirect: 'manual' }));
    const location = reply.headers.get('location');
    if (!location) throw new Error(`GitHub gave no address to download from for ${route}.`);
    return new URL(location, call.url);
  }

  /** Sends once: see `retryWrite`. */
  async write<Name extends Exclude<Route, ReadRoute>>(route: Name, parameters: ParametersOf<Name>): Promise<unknown> {
    return (await this.transport.rest(this.callOf(route, parameters))).json;
  }

  private async page(url: string): Promise<Page> {
    const known = this.pages.get(url);
    const { status, headers, text } = await retryRead(() =>
      this.transport.rest({ method: 'GET', url, etag: known?.etag }),
    );
    if (known && status === 304) return known;
    const next = /<([^>]+)>;\s*rel="next"/.exec(headers.get('link') ?? '')?.[1];
    return { text, etag: headers.get('etag') ?? undefined, next };
  }

  private callOf(route: string, parameters: object): RestCall {
    const { method, url, body } = endpoint(route, { ...parameters, baseUrl: this.transport.apiUrl });
    return { method, url, body };
  }
}
