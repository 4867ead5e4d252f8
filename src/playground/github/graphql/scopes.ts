import { type DocumentNode, type GraphQLError, TypeInfo, visit, visitWithTypeInfo } from 'graphql';
import type { Caller } from '../model/access.js';
import { typedError } from './resolver.js';
import { githubSchema } from './schema.js';

/** A classic token's scopes are checked against the whole query, before any of it runs. */
export function scopeErrors({ scopes }: Caller, document: DocumentNode): GraphQLError[] {
  if (!scopes || scopes.includes('project')) return [];
  const errors: GraphQLError[] = [];
  const types = new TypeInfo(githubSchema());
  const visitor = visitWithTypeInfo(types, {
    Field: ({ name: { value: field } }) => {
      const parent = types.getParentType()?.name ?? '';
      const writes = parent === 'Mutation';
      const needed = writes ? 'project' : 'read:project';
      if (!(writes ? field : parent).includes('ProjectV2') || scopes.includes(needed)) return;
      const granted = scopes.map((scope) => `'${scope}'`).join(', ');
      const message = `Your token has not been granted the required scopes to execute this query. The '${field}' field requires one of the following scopes: ['${needed}'], but your token has only been granted the: [${granted}] scopes.`;
      errors.push(typedError('INSUFFICIENT_SCOPES', message));
    },
  });
  visit(document, visitor);
  return errors;
}
