import { setTimeout as sleep } from 'node:timers/promises';
import { Octokit } from '@octokit/core';
import type { EndpointDefaults } from '@octokit/types';
import pLimit from 'p-limit';
import { messageOf } from '../../core/errors.js';
import type { Log, RateLimiter } from '../../core/ports.js';
import { scrubbedJson } from '../../core/secrets.js';
import { Refused, Rejected, Unavailable, UnknownOutcome, Withheld } from './failures.js';
import { guardGraphql, guardRest } from './guard.js';
import { isJson, problemsOf, type Reply, reasonOf, replyIn } from './reply.js';
import { type Allowance, allowanceIn, isRateLimit, rateLimited, Throttle } from './throttle.js';

const HEADERS = {
  accept: 'application/vnd.github+json',
  'user-agent': 'armature',
  'x-github-api-version': '2022-11-28',
};
/** GitHub itself gives up after ten seconds. */
const TIMEOUT_MS = 30_000;
/** GitHub allows 100 for all workers together. */
const MAX_IN_FLIGHT = 10;
const MAX_PAUSES = 3;
const NEW_TOKEN_RETRY_MS = 1000;
const PERMANENT = [403, 404, 410, 422];
/** These are not scrubbed, because a signed commit must hold exactly what was verified. */
const GIT_OBJECT = /\/git\/(blobs|trees|commits)$/;

export interface Credentials {
  /** Returns a token that is valid for some minutes yet. It differs from `rejected` if another can be had. */
  token(rejected?: string): Promise<string>;
  /** GitHub can refuse a token for its first seconds, until all of its servers know of it. */
  isNew?(token: string): boolean;
}

export interface TransportOptions {
  apiUrl: string;
  credentials: Credentials;
  /** Clients with the same key share one set of rate limits. */
  rateLimitKey: string;
  rateLimiter?: RateLimiter;
  log: Log;
  /** No write is sent: each is logged, and fails with `Withheld`. */
  dryRun?: boolean | undefined;
  onAllowance?: ((allowance: Allowance) => void) | undefined;
}

type Endpoint = Required<EndpointDefaults>;

interface Call {
  name: string;
  kind: 'read' | 'write';
  /** Makes one HTTP request. */
  send(token: string): Promise<Reply>;
}

/** The only way out to GitHub's API. A call is sent again only when GitHub said that it did not carry it out. */
export class Transport {
  readonly apiUrl: string;
  /** Octokit's `request`, which here is guarded, paced, authenticated and scrubbed. */
  readonly request: Octokit['request'];
  private readonly graphqlBaseUrl: string;
  private readonly throttle: Throttle;
  private readonly inFlight = pLimit(MAX_IN_FLIGHT);

  constructor(private readonly options: TransportOptions) {
    const { apiUrl, rateLimitKey, rateLimiter, log } = options;
    this.throttle = new Throttle(rateLimitKey, rateLimiter);
    this.apiUrl = new URL(apiUrl).href.replace(/\/+$/, '');
    // Enterprise Server has REST at /api/v3 and GraphQL at /api/graphql.
    this.graphqlBaseUrl = this.apiUrl.replace(/\/api\/v3$/, '/api');
    const octokit = new Octokit({
      baseUrl: this.apiUrl,
      request: { fetch: fetchWhole, log: { warn: (notice: string) => log.debug({ notice }, 'GitHub warned') } },
    });
    octokit.hook.wrap('request', (request, endpoint) => this.send(this.prepare(request, endpoint)));
    this.request = octokit.request;
  }

  graphql(operation: string, query: string, variables: object): Promise<Reply> {
    return this.request('POST /graphql', { baseUrl: this.graphqlBaseUrl, query, variables, request: { operation } });
  }

  /** Throws unless the guard allows the call. */
  private prepare(request: (endpoint: Endpoint) => Reply | Promise<Reply>, endpoint: Endpoint): Call {
    const { method, url, body } = this.request.endpoint.parse(endpoint);
    const operation: string | undefined =
      url === `${this.graphqlBaseUrl}/graphql` ? endpoint.request.operation : undefined;
    const kind = operation ? guardGraphql(body.query) : guardRest(this.apiUrl, method, new URL(url));
    const name = operation ?? `${method} ${new URL(url).pathname}`;
    const data = kind === 'write' && !GIT_OBJECT.test(name) ? scrubbedJson(body) : JSON.stringify(body);
    const send = async (token: string): Promise<Reply> => {
      const headers = { ...endpoint.headers, ...HEADERS, authorization: `Bearer ${token}` };
      return request({ ...endpoint, headers, ...(data && { data }) });
    };
    return { name, kind, send };
  }

  private async send(call: Call): Promise<Reply> {
    if (this.options.dryRun && call.kind === 'write') {
      this.options.log.info({ call: call.name }, 'dry run: not sent');
      throw new Withheld(`This is a dry run, so ${call.name} was not sent.`);
    }
    let rejected: string | undefined;
    for (let pauses = 0; ; ) {
      await this.throttle.turn(call.kind);
      const token = await this.options.credentials.token(rejected);
      const { reply, pauseMs } = await this.inFlight(() => this.attempt(call, token));
      if (pauseMs !== undefined) {
        if (++pauses === MAX_PAUSES) throw rateLimited(pauseMs);
      } else if (reply.status === 401 && this.options.credentials.isNew?.(token)) {
        await sleep(NEW_TOKEN_RETRY_MS);
      } else if (reply.status === 401 && rejected === undefined) {
        rejected = token;
      } else {
        return accepted(call, reply);
      }
    }
  }

  /** Starts a pause before the call frees its place in `inFlight`, so that the calls waiting there obey it. */
  private async attempt(call: Call, token: string): Promise<{ reply: Reply; pauseMs?: number }> {
    await this.throttle.unpaused();
    // Octokit throws for a 304 and for every status from 400 up, and those are replies too.
    const reply = await call.send(token).catch((error: unknown) => {
      const refusal = replyIn(error);
      if (!refusal) throw unanswered(call, messageOf(error));
      return refusal;
    });
    this.options.log.debug({ call: call.name, status: reply.status }, 'GitHub answered');
    const allowance = allowanceIn(reply);
    if (allowance) this.options.onAllowance?.(allowance);
    if (!isRateLimit(reply)) {
      this.throttle.succeeded();
      return { reply };
    }
    const pauseMs = await this.throttle.pause(reply);
    this.options.log.warn({ call: call.name, pauseMs }, 'GitHub rate limit reached');
    return { reply, pauseMs };
  }
}

/** Reads the whole body first, because Octokit would take a reply that was cut short for an empty one. */
export async function fetchWhole(url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
  await response.clone().arrayBuffer();
  return response;
}

function accepted(call: Call, reply: Reply): Reply {
  const { status } = reply;
  if (status >= 500) throw unanswered(call, `status ${status}`);
  if (status >= 400) {
    const message = `GitHub refused ${call.name} (${status}): ${reasonOf(problemsOf(reply))}`;
    throw call.kind === 'write' && PERMANENT.includes(status)
      ? new Refused(message, status)
      : new Rejected(message, status);
  }
  if (status <= 201 && !isJson(reply.data)) throw unanswered(call, 'the reply was not whole JSON');
  return reply;
}

function unanswered({ kind, name }: Call, why: string): Error {
  const message = `GitHub did not answer ${name}: ${why}`;
  return kind === 'read' ? new Unavailable(message) : new UnknownOutcome(message);
}
