import {
  type DocumentNode,
  type ExecutionArgs,
  execute,
  GraphQLError,
  getOperationAST,
  getVariableValues,
  Kind,
  parse,
  validate,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { unauthorized } from '../http/credentials.js';
import {
  parseJson,
  type Request,
  type RequestIdentity,
  type RequestPlan,
  type SimulatedReply,
} from '../http/exchange.js';
import type { Services } from '../http/services.js';
import type { Caller } from '../model/access.js';
import { Refusal } from '../model/refusal.js';
import { measure } from './cost.js';
import { failingAt } from './partial.js';
import type { ResolverContext } from './resolver.js';
import { githubSchema, resolveField } from './schema.js';
import { scopeErrors } from './scopes.js';

const ERROR_TYPES: Record<number, string> = { 403: 'FORBIDDEN', 404: 'NOT_FOUND' };
const OUT_OF_RESOURCES = { type: 'RESOURCE_LIMITS_EXCEEDED', message: 'Resource limits for this query exceeded.' };

const envelope = z.object({
  query: z.string(),
  variables: z.record(z.string(), z.unknown()).nullish(),
  operationName: z.string().nullish(),
});

const validDocuments = new LRUCache<string, DocumentNode>({
  max: 500,
  memoMethod: (query) => {
    const document = parse(query);
    const [error] = validate(githubSchema(), document);
    if (error) throw error;
    return document;
  },
});

export function planGraphql(services: Services, request: Request): RequestPlan | undefined {
  if (request.method !== 'POST' || request.url.href !== services.world.site.graphql) return undefined;
  try {
    return planOperation(services, request);
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw error;
    const run = async (identity: RequestIdentity): Promise<SimulatedReply> => {
      callerOf(identity);
      return { status: 200, json: { errors: [formatError(error)] } };
    };
    return { route: '/graphql', charge: { resource: 'graphql', points: 1 }, writes: false, createsContent: false, run };
  }
}

function reject(message: string): never {
  throw new GraphQLError(message);
}

function planOperation(services: Services, request: Request): RequestPlan {
  const { query, variables, operationName } =
    envelope.safeParse(parseJson(request.body)).data ??
    reject('A query attribute must be specified and must be a string.');
  const schema = githubSchema();
  const document = validDocuments.memo(query);
  const operation = getOperationAST(document, operationName) ?? reject('An operation name is required');
  const values = getVariableValues(schema, operation.variableDefinitions ?? [], variables ?? {});
  if (values.errors) throw values.errors[0];
  const cost = measure(schema, document, operation, values.coerced);
  const writes = operation.operation === 'mutation';
  const adds = operation.selectionSet.selections.some(
    (each) => each.kind === Kind.FIELD && each.name.value.startsWith('add'),
  );
  const planWith = (fieldResolver: typeof resolveField): RequestPlan => ({
    route: '/graphql',
    operation: operation.name?.value,
    charge: { resource: 'graphql', points: cost.points },
    writes,
    createsContent: writes && adds,
    run: (identity) => {
      const context = { ...services, caller: callerOf(identity), cost };
      return answer(context, { schema, document, operationName, variableValues: variables, fieldResolver });
    },
    partly: writes ? undefined : (field) => planWith(failingAt(document, field)),
  });
  return planWith(resolveField);
}

async function answer(context: ResolverContext, execution: ExecutionArgs): Promise<SimulatedReply> {
  const unscoped = scopeErrors(context.caller, execution.document);
  if (unscoped.length > 0) return { status: 200, json: { errors: unscoped.map(formatError) } };
  if (context.cost.nodes > context.world.settings.maxQueryNodes) {
    return { status: 200, json: { data: null, errors: [OUT_OF_RESOURCES] } };
  }
  const { data, errors } = await execute({ ...execution, rootValue: {}, contextValue: context });
  const forbidden = errors?.find(({ originalError: cause }) => cause instanceof Refusal && cause.status === 403);
  if (forbidden && context.world.settings.graphqlUnauthorized) unauthorized(forbidden.message);
  return { status: 200, json: { data, ...(errors && { errors: errors.map(formatError) }) } };
}

function callerOf(identity: RequestIdentity): Caller {
  if (identity === 'app') unauthorized('Bad credentials');
  return identity ?? unauthorized('This endpoint requires you to be authenticated.');
}

function formatError({ message, path, locations, extensions, originalError: cause }: GraphQLError): object {
  if (!(cause instanceof Refusal)) return { type: extensions.type, path, locations, message };
  const type = ERROR_TYPES[cause.status] ?? 'UNPROCESSABLE';
  return { type, path, locations, message: cause.errors?.[0]?.message ?? message };
}
