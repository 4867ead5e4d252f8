import type { SimulatedRepository } from './types.js';

/** The id that stands for the missing end of a branch's creation or deletion. */
export const NO_COMMIT = '0'.repeat(40);

/** A commit as GraphQL sees it. Its details stay in git until they are asked for. */
export interface SimulatedCommit {
  readonly __typename: 'Commit';
  readonly id: string;
  readonly repository: SimulatedRepository;
  readonly oid: string;
}

export function commitAt(repository: SimulatedRepository, oid: string): SimulatedCommit {
  return { __typename: 'Commit', id: `C_${repository.databaseId}_${oid}`, repository, oid };
}

export function headline(message: string): string {
  return message.split('\n', 1)[0] ?? '';
}

export function refId(repository: SimulatedRepository, ref: string): string {
  return `REF_${repository.databaseId}_${Buffer.from(ref).toString('base64url')}`;
}
