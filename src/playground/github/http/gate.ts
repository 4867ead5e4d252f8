// Every request passes here: it is identified, perhaps failed on purpose, metered, run and written in the journal.
import { createHash } from 'node:crypto';
import { STATUS_CODES } from 'node:http';
import { DOCUMENTATION, Refusal } from '../model/refusal.js';
import { restLogin, timestamp, type World } from '../model/world.js';
import type { IssuedCredentials } from './credentials.js';
import {
  parseJson,
  type Request,
  type RequestIdentity,
  type RequestPlan,
  type SeenRequest,
  type SimulatedReply,
} from './exchange.js';
import type { Journal } from './journal.js';
import type { RateLimits } from './rate-limits.js';

export interface Fault {
  /** 502 unless given. */
  status?: number;
  headers?: Record<string, string>;
  json?: unknown;
  /** With `after`, the request takes effect and only its reply is lost. */
  when?: 'before' | 'after';
  /** Instead, fails one field of a GraphQL query: by its name, or by its place among them, from 0 up to 1. */
  partial?: string | number;
}

/** Sees each request before it runs. It may take its time, and may fail the request. */
export type Interceptor = (request: SeenRequest) => Fault | undefined | Promise<Fault | undefined>;

export class Gate {
  readonly interceptors = new Set<Interceptor>();

  constructor(
    private readonly world: World,
    private readonly credentials: IssuedCredentials,
    private readonly limits: RateLimits,
    readonly journal: Journal,
  ) {}

  async pass(request: Request, plan: RequestPlan): Promise<SimulatedReply> {
    const identity = await this.credentials.identify(request.headers.authorization).catch((error: Error) => error);
    const seen: SeenRequest = {
      method: request.method,
      route: plan.route,
      path: request.url.pathname + request.url.search,
      operation: plan.operation,
      actor: nameOf(identity),
      body: parseJson(request.body),
    };
    const asked = await this.#intercept(seen);
    const [fault, spoilt] = asked?.partial === undefined ? [asked] : [undefined, plan.partly?.(asked.partial)];
    const own = fault && fault.when !== 'after' ? undefined : await this.#run(request, spoilt ?? plan, identity);
    const reply = own && !fault ? own.reply : faultReply(fault);
    const succeeded = own !== undefined && isSuccess(own.reply);
    this.journal.write({
      ...seen,
      at: timestamp(this.world.clock.now()),
      status: reply.status,
      wrote: plan.writes && succeeded,
      createdContent: plan.createsContent && succeeded,
      counted: own?.counted ?? false,
      faulted: (fault ?? spoilt) !== undefined,
      reply: reply.json,
    });
    return reply;
  }

  async #intercept(seen: SeenRequest): Promise<Fault | undefined> {
    for (const interceptor of this.interceptors) {
      const fault = await interceptor(seen);
      if (fault) return fault;
    }
    return undefined;
  }

  async #run(
    request: Request,
    plan: RequestPlan,
    identity: RequestIdentity | Error,
  ): Promise<{ reply: SimulatedReply; counted: boolean }> {
    const refuse = (error: Error): SimulatedReply => errorReply(this.world, error);
    if (identity instanceof Error) return { reply: refuse(identity), counted: false };
    const run = async (): Promise<SimulatedReply> => conditional(request, await plan.run(identity).catch(refuse));
    if (identity === 'app') return { reply: await run(), counted: false };
    const { reply, counted } = await this.limits.meter(identity, plan, run);
    const scopes = identity?.scopes && { 'x-oauth-scopes': identity.scopes.join(', ') };
    const headers = { ...this.limits.headers(identity, plan.charge?.resource ?? 'core'), ...scopes, ...reply.headers };
    return { reply: { ...reply, headers }, counted };
  }
}

function nameOf(identity: RequestIdentity | Error): string | null {
  if (identity === null || identity instanceof Error) return null;
  return identity === 'app' ? identity : restLogin(identity.actor);
}

function isSuccess({ status, json }: SimulatedReply): boolean {
  return status < 300 && !(typeof json === 'object' && json !== null && 'errors' in json);
}

function faultReply({ status = 502, headers, json }: Fault = {}): SimulatedReply {
  return { status, headers, json: json ?? { message: STATUS_CODES[status] } };
}

function errorReply({ settings }: World, error: Error): SimulatedReply {
  if (!(error instanceof Refusal)) return { status: 500, json: { message: `The simulator failed: ${error.stack}` } };
  const { status, message } = error;
  const errors = error.errors?.map((each) => (settings.explainValidation ? each : { ...each, message: undefined }));
  return {
    status,
    json: { message, errors, documentation_url: DOCUMENTATION, status: String(status) },
  };
}

function conditional({ method, headers }: Request, reply: SimulatedReply): SimulatedReply {
  if (method !== 'GET' || reply.status !== 200 || reply.json === undefined) return reply;
  const tag = `"${createHash('sha256').update(JSON.stringify(reply.json)).digest('hex')}"`;
  const tagged = { ...reply.headers, etag: `W/${tag}` };
  return headers['if-none-match']?.includes(tag) ? { status: 304, headers: tagged } : { ...reply, headers: tagged };
}
