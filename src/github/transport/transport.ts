import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { messageOf } from '../../core/errors.js';
import type { Log } from '../../core/ports.js';
import { scrubbedJson } from '../../core/secrets.js';
import { Refused, Rejected, Unavailable, UnknownOutcome, Withheld } from './failures.js';
import { guardGraphql, guardRest } from './guard.js';
import { problemsOf, type Reply, readReply, reasonOf } from './reply.js';
import { type Allowance, allowanceIn, isRateLimit, rateLimited, type Throttle } from './throttle.js';

const API_VERSION = '2022-11-28';
/** GitHub itself gives up after ten seconds. */
const TIMEOUT_MS = 30_000;
/** GitHub allows 100, between all workers. */
const MAX_IN_FLIGHT = 10;
const MAX_PAUSES = 3;
const NEW_TOKEN_RETRY_MS = 1000;
const PERMANENT = [403, 404, 410, 422];
/** A signed commit must hold exactly what was verified. */
const GIT_OBJECT = /\/git\/(blobs|trees|commits)$/;

export interface Credentials {
  /** A token with minutes to live, and not `rejected` if another can be had. */
  token(rejected?: string): Promise<string>;
  /** GitHub can refuse a token for its first seconds, until all of its servers know of it. */
  isNew?(token: string): boolean;
}

export interface RestCall {
  method: string;
  url: string;
  body?: unknown;
  etag?: string;
  redirect?: 'manual';
}

export interface TransportOptions {
  /** No write is sent: each is logged, and fails with `Withheld`. */
  dryRun?: boolean | undefined;
  onAllowance?: ((allowance: Allowance) => void) | undefined;
}

interface Call extends RestCall {
  name: string;
  kind: 'read' | 'write';
}

/** The only way out to GitHub's API. A call is sent again only when GitHub said that it did not carry it out. */
export class Transport {
  readonly apiUrl: string;
  private readonly inFlight = pLimit(MAX_IN_FLIGHT);

  constructor(
    apiUrl: string,
    private readonly credentials: Credentials,
    private readonly throttle: Throttle,
    private readonly log: Log,
    private readonly options: TransportOptions = {},
  ) {
    this.apiUrl = new URL(apiUrl).href.replace(/\/+$/, '');
  }

  async rest(call: RestCall): Promise<Reply> {
    const url = new URL(call.url);
    const kind = guardRest(this.apiUrl, call.method, url);
    return this.send({ ...call, url: url.href, name: `${call.method} ${url.pathname}`, kind });
  }

  async graphql(name: string, query: string, variables: object): Promise<Reply> {
    // Enterprise Server has REST at /api/v3 and GraphQL at /api/graphql.
    const url = `${this.apiUrl.replace(/\/api\/v3$/, '/api')}/graphql`;
    return this.send({ method: 'POST', url, body: { query, variables }, name, kind: guardGraphql(query) });
  }

  private async send(call: Call): Promise<Reply> {
    if (this.options.dryRun && call.kind === 'write') {
      this.log.info({ call: call.name }, 'dry run: not sent');
      throw new Withheld(`This is a dry run, so ${call.name} was not sent.`);
    }
    let rejected: string | undefined;
    for (let pauses = 0; ; ) {
      await this.throttle.turn(call.kind);
      const token = await this.credentials.token(rejected);
      const { reply, pauseMs } = await this.inFlight(() => this.attempt(call, token));
      if (pauseMs !== undefined) {
        if (++pauses === MAX_PAUSES) throw rateLimited(pauseMs);
      } else if (reply.status === 401 && this.credentials.isNew?.(token)) {
        await sleep(NEW_TOKEN_RETRY_MS);
      } else if (reply.status === 401 && rejected === undefined) {
        rejected = token;
      } else {
        return accepted(call, reply);
      }
    }
  }

  /** A pause begins before this call gives up its place, so the calls in line behind it obey it. */
  private async attempt(call: Call, token: string): Promise<{ reply: Reply; pauseMs?: number }> {
    await this.throttle.unpaused(call.kind);
    const reply = await exchange(call, token);
    this.log.debug({ call: call.name, status: reply.status }, 'GitHub answered');
    const allowance = allowanceIn(reply);
    if (allowance) this.options.onAllowance?.(allowance);
    if (!isRateLimit(reply)) {
      this.throttle.succeeded();
      return { reply };
    }
    const pauseMs = await this.throttle.pause(reply);
    this.log.warn({ call: call.name, pauseMs }, 'GitHub rate limit reached');
    return { reply, pauseMs };
  }
}

async function exchange(call: Call, token: string): Promise<Reply> {
  try {
    const response = await fetch(call.url, {
      method: call.method,
      headers: {
        accept: 'application/vnd.github+json',
        authorization: `Bearer ${token}`,
        'user-agent': 'armature',
        'x-github-api-version': API_VERSION,
        ...(call.body !== undefined && { 'content-type': 'application/json' }),
        ...(call.etag !== undefined && { 'if-none-match': call.etag }),
      },
      body: call.kind === 'write' && !GIT_OBJECT.test(call.name) ? scrubbedJson(call.body) : JSON.stringify(call.body),
      redirect: call.redirect,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return await readReply(response);
  } catch (error) {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw unanswered(call, messageOf(cause));
  }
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
  if (status <= 201 && reply.json === undefined) throw unanswered(call, 'the reply was not whole JSON');
  return reply;
}

function unanswered({ kind, name }: Call, why: string): Error {
  const message = `GitHub did not answer ${name}: ${why}`;
  return kind === 'read' ? new Unavailable(message) : new UnknownOutcome(message);
}
