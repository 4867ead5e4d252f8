import type { TypedQueryDocumentNode } from 'graphql';
import type { Log, Pacer } from '../core/ports.js';
import { batchedQuery, mutate, type Query } from './transport/graphql.js';
import { Rest } from './transport/rest.js';
import { Throttle } from './transport/throttle.js';
import { type Credentials, Transport } from './transport/transport.js';

export interface GitHubOptions {
  apiUrl: string;
  credentials: Credentials;
  /** The login that counts as Armature's own, as REST spells it: `armature[bot]`. */
  self: () => Promise<string>;
  /** Clients with the same key share one allowance. */
  paceKey: string;
  pacer?: Pacer;
  log: Log;
}

/** GitHub as one token sees it. This is all that an operation needs. */
export class GitHub {
  readonly rest: Rest;
  readonly self: () => Promise<string>;
  readonly log: Log;
  private readonly credentials: Credentials;
  private readonly transport: Transport;

  constructor({ apiUrl, credentials, self, paceKey, pacer, log }: GitHubOptions) {
    this.transport = new Transport(apiUrl, credentials, new Throttle(paceKey, pacer), log);
    this.rest = new Rest(this.transport);
    this.credentials = credentials;
    this.self = self;
    this.log = log;
  }

  readonly query: Query = (...question) => this.batch()(...question);

  /** A `query` that sends questions asked in the same tick as one request. They succeed or fail together. */
  batch(): Query {
    return batchedQuery(this.transport);
  }

  /** Sends once: see `retryWrite`. */
  mutate<Data, Variables extends object>(
    document: TypedQueryDocumentNode<Data, Variables>,
    variables: Variables,
  ): Promise<Data> {
    return mutate(this.transport, document, variables);
  }

  /** The password for git, good for several minutes at least. */
  gitToken(): Promise<string> {
    return this.credentials.token();
  }
}
