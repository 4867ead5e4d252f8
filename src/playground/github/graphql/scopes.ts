import { type DocumentNode, type GraphQLError, TypeInfo, visit, visitWithTypeInfo } from 'graphql';
import type { Caller } from '../model/access.js';
import { typedError } from './resolver.js';
import { githubSchema } from './schema.js';

const INCLUDED: Record<string, string> = { project: 'read:project', 'write:org': 'read:org', 'admin:org': 'read:org' };

function scopeFor(type: string, field: string): string | undefined {
  if (type === 'Mutation') return field.includes('ProjectV2') ? 'project' : undefined;
  if (type === 'Organization' && field === 'login') return 'read:org';
  return type.includes('ProjectV2') ? 'read:project' : undefined;
}

/** A classic token's scopes are checked against the whole query, before any of it runs. */
export function scopeErrors({ scopes }: Caller, document: DocumentNode): GraphQLError[] {
  if (!scopes) return [];
  const errors: GraphQLError[] = [];
  const types = new TypeInfo(githubSchema());
  const visitor = visitWithTypeInfo(types, {
    Field: ({ name: { value: field } }) => {
      const needed = scopeFor(types.getParentType()?.name ?? '', field);
      if (!needed || scopes.some((scope) => scope === needed || INCLUDED[scope] === needed)) return;
      const granted = scopes.map((scope) => `'${scope}'`).join(', ');
      const message = `Your token has not been granted the required scopes to execute this query. The '${field}' field requires one of the following scopes: ['${needed}'], but your token has only been granted the: [${granted}] scopes.`;
      errors.push(typedError('INSUFFICIENT_SCOPES', message));
    },
  });
  visit(document, visitor);
  return errors;
}
