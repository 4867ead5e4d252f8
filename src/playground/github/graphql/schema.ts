import { readFileSync } from 'node:fs';
import { buildSchema, type GraphQLFieldResolver, type GraphQLSchema } from 'graphql';
import { commitFields } from './commits.js';
import { issueFields } from './issues.js';
import { mutationFields } from './mutations.js';
import { projectFields } from './projects.js';
import { pullFields } from './pulls.js';
import { repositoryFields } from './repositories.js';
import { type Fields, notSimulated, type ResolverContext } from './resolver.js';
import { rootFields } from './root.js';

const RESOLVERS: Record<string, Fields<never>> = {
  ...rootFields,
  ...repositoryFields,
  ...commitFields,
  ...issueFields,
  ...pullFields,
  ...projectFields,
  Mutation: mutationFields,
};

let schema: GraphQLSchema | undefined;

/** GitHub's published schema. The package's own entry point is passed over: it builds a second copy as it loads. */
export function githubSchema(): GraphQLSchema {
  const file = new URL('schema.graphql', import.meta.resolve('@octokit/graphql-schema'));
  schema ??= buildSchema(readFileSync(file, 'utf8'), { assumeValid: true, noLocation: true });
  return schema;
}

/** A field or an argument that the simulator would ignore is an error, so that no test passes on a silent null. */
export const resolveField: GraphQLFieldResolver<Record<string, unknown>, ResolverContext> = (
  source,
  args,
  context,
  info,
) => {
  const { parentType, fieldName, fieldNodes } = info;
  const name = `${parentType.name}.${fieldName}`;
  const unread = new Set(fieldNodes[0]?.arguments?.map((argument) => argument.name.value));
  const watched = new Proxy(args, {
    get: (target, key: string) => {
      unread.delete(key);
      return target[key];
    },
  });
  const resolve = RESOLVERS[parentType.name]?.[fieldName];
  const stored = fieldName === 'fullDatabaseId' ? source.databaseId?.toString() : source[fieldName];
  const value = resolve ? resolve(source as never, watched as never, context) : stored;
  if (value === undefined) notSimulated(name);
  for (const argument of unread) if ((args[argument] ?? null) !== null) notSimulated(`${name}(${argument}:)`);
  return value;
};
