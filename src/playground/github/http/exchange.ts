import type { IncomingHttpHeaders } from 'node:http';
import type { Visitor } from '../model/access.js';

/** `'app'` is the App itself, by its JWT. */
export type RequestIdentity = Visitor | 'app';

export interface Request {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface SeenRequest {
  method: string;
  /** As in a `Plan`. */
  route: string;
  /** The path and query as sent. */
  path: string;
  /** The name of a GraphQL operation. */
  operation?: string;
  /** A login such as `maintainer` or `armature[bot]`, `app` for the App's JWT, or null. */
  actor: string | null;
  body?: unknown;
}

export interface SimulatedReply {
  status: number;
  headers?: Record<string, string>;
  json?: unknown;
  /** A body that is not JSON. */
  raw?: string | Buffer;
}

export type Resource = 'core' | 'graphql';

/** What a request would do, known before it is done, so that limits and faults can step in. */
export interface RequestPlan {
  /** The path as OpenAPI writes it, `/graphql`, `git-upload-pack`, `git-receive-pack`, or `web:` and a page's path. */
  route: string;
  operation?: string;
  /** The primary limit that it draws on, if any. */
  charge?: { resource: Resource; points: number };
  writes: boolean;
  createsContent: boolean;
  run(identity: RequestIdentity): Promise<SimulatedReply>;
  /** The same request with one field that fails. Only a GraphQL query has it. */
  partly?(field: string | number): RequestPlan;
}

/** Undefined for a body that is empty or is not JSON. */
export function parseJson(body: Buffer | string): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}
