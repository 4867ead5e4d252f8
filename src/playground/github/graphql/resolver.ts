import { GraphQLError } from 'graphql';
import type { Services } from '../http/services.js';
import { type Caller, canSeeNode } from '../model/access.js';
import { notFound } from '../model/refusal.js';
import type { Node } from '../model/types.js';

export interface ResolverContext extends Services {
  caller: Caller;
  cost: { points: number; nodes: number };
}

/**
 * A type's computed fields. Each resolver declares the arguments that it honours; the schema has checked their types.
 * A field with no resolver is read from the model.
 */
export type Fields<Source> = Record<string, (source: Source, args: never, context: ResolverContext) => unknown>;

/** An error with GitHub's `type`. */
export function typedError(type: string, message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { type } });
}

export function notSimulated(what: string): never {
  throw typedError('NOT_SIMULATED', `${what} is not simulated`);
}

/** The node with this id, if it has one of these types and the caller can see it. */
export function lookUp<Name extends Node['__typename']>(
  { world, caller }: ResolverContext,
  id: string,
  ...types: Name[]
): Extract<Node, { __typename: Name }> {
  const node = world.find(id, ...types);
  return node && canSeeNode(caller, node) ? node : unknownNode(id);
}

export function unknownNode(id: string): never {
  notFound(`Could not resolve to a node with the global id of '${id}'`);
}
