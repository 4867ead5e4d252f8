import { randomUUID } from 'node:crypto';
import type { TypedQueryDocumentNode } from 'graphql';
import { NeedsPerson } from '../core/errors.js';
import type { Log } from '../core/ports.js';
import { batchedQuery, mutate, type Query } from './transport/graphql.js';
import { Rest } from './transport/rest.js';
import { type Credentials, Transport, type TransportOptions } from './transport/transport.js';

/** GitHub credits a move to the token's owner, so Armature has to remember which were its own. */
export interface OwnMoves {
  note(cardId: string, to: string): Promise<void>;
  of(cardId: string): Promise<{ to: string; at: number }[]>;
}

export interface BoardToken {
  token: string;
  ownMoves?: OwnMoves;
}

export interface GitHubOptions extends TransportOptions {
  /** The login that counts as Armature's own, as REST spells it: `armature[bot]`. */
  self: () => Promise<string>;
  boardToken?: BoardToken | undefined;
}

/** GitHub as one token sees it. This is all that an operation needs. */
export class GitHub {
  /** Tells this client from others in a cache, since what one token may see another may not. */
  readonly id: string = randomUUID();
  readonly rest: Rest;
  readonly self: () => Promise<string>;
  readonly log: Log;
  /** The client for all that touches a board: this one, unless there is a token for boards. */
  readonly forBoards: GitHub;
  readonly ownMoves: OwnMoves | undefined;
  private readonly credentials: Credentials;
  private readonly transport: Transport;

  constructor({ boardToken, ...options }: GitHubOptions) {
    this.transport = new Transport(options);
    this.rest = new Rest(this.transport);
    this.credentials = options.credentials;
    this.self = options.self;
    this.log = options.log;
    this.ownMoves = boardToken?.ownMoves;
    this.forBoards = boardToken
      ? new GitHub({
          ...options,
          credentials: boardCredentials(boardToken.token),
          rateLimitKey: 'board-token',
          onAllowance: undefined,
        })
      : this;
  }

  readonly query: Query = (...parameters) => this.batch()(...parameters);

  /** Returns a `query` that sends all queries of one tick as one request. They succeed or fail together. */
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

  /** Returns a password for git that is valid for several minutes at least, and is not the `rejected` one. */
  gitToken(rejected?: string): Promise<string> {
    return this.credentials.token(rejected);
  }
}

function boardCredentials(token: string): Credentials {
  return {
    async token(rejected): Promise<string> {
      if (rejected)
        throw new NeedsPerson('GitHub refuses `ARMATURE_BOARD_TOKEN`. It may have expired: make a new one.');
      return token;
    },
  };
}
