import type { TypedQueryDocumentNode } from 'graphql';
import { print } from 'graphql/language/index.js';
import { z } from 'zod';
import { Refused, Rejected, retryRead, Unavailable, UnknownOutcome } from './failures.js';
import { mergeQueries, nameOf, type PendingQuery, prefixOf } from './merge-queries.js';
import { type Problem, problemSchema, reasonOf } from './reply.js';
import type { Transport } from './transport.js';

/** Twenty issues or branches cost a single point, and are answered well inside GitHub's ten seconds. */
const BATCH_SIZE = 20;

const STATUS_OF_TYPE = new Map([
  ['FORBIDDEN', 403],
  ['INSUFFICIENT_SCOPES', 403],
  ['NOT_FOUND', 404],
  ['UNPROCESSABLE', 422],
]);

/** Paths in a reply that may link to something that the token cannot see. Callers read a null there as hidden. */
const LINK =
  /\.((subIssues|blockedBy|projectItems|projectsV2|closedByPullRequestsReferences)\.nodes\.\d+|parent|subIssue|timelineItems\.nodes\.\d+\.project|content)$/;

const envelopeSchema = z.object({
  data: z.record(z.string(), z.unknown()).nullish(),
  errors: z.array(problemSchema).default([]),
});

/**
 * `sought` is the path of the very thing asked for, such as `repository.issue`. If GitHub cannot find that or what
 * holds it, it is null in the result, as is a link to something hidden. Any other error fails the read, however much
 * data came with it.
 */
export type Query = <Data, Variables extends object>(
  document: TypedQueryDocumentNode<Data, Variables>,
  variables: Variables,
  sought?: string,
) => Promise<Data>;

/** Returns a `Query` that merges the queries of one tick into one request. */
export function batchedQuery(transport: Transport): Query {
  let open: { queries: PendingQuery[]; results: Promise<unknown[]> } | undefined;

  return async <Data>(document: PendingQuery['document'], variables: object, sought?: string): Promise<Data> => {
    if (!open || open.queries.length === BATCH_SIZE) {
      const queries: PendingQuery[] = [];
      const results = Promise.resolve().then(() => {
        open = undefined;
        return retryRead(() => ask(transport, queries));
      });
      open = { queries, results };
    }
    const index = open.queries.push({ document, variables, sought }) - 1;
    return (await open.results)[index] as Data;
  };
}

async function ask(transport: Transport, queries: PendingQuery[]): Promise<unknown[]> {
  const name = [...new Set(queries.map(({ document }) => nameOf(document)))].join(' and ');
  const { query, variables } = mergeQueries(queries);
  const { data, errors } = envelopeSchema.parse((await transport.graphql(name, query, variables)).data);
  // GitHub does not say how much is too much, and would refuse the same query again.
  if (queries.length > 1 && errors.some(({ type }) => type === 'RESOURCE_LIMITS_EXCEEDED')) {
    const half = Math.ceil(queries.length / 2);
    return [...(await ask(transport, queries.slice(0, half))), ...(await ask(transport, queries.slice(half)))];
  }
  const sought = queries.flatMap((query, index) => (query.sought ? prefixOf(index) + query.sought : []));
  const problems = errors.filter((error) => !saysHidden(error) && !sought.some((path) => saysMissing(error, path)));
  if (problems.length > 0 || !data) {
    const message = `GitHub did not answer ${name} in full: ${reasonOf(problems)}`;
    const status = refusalIn(problems);
    if (status === undefined) throw new Unavailable(message);
    throw status === 403 ? new Refused(message, status) : new Rejected(message, status);
  }
  return queries.map((_, index) => {
    const prefix = prefixOf(index);
    const own = Object.entries(data).filter(([key]) => key.startsWith(prefix));
    return Object.fromEntries(own.map(([key, value]) => [key.slice(prefix.length), value]));
  });
}

export async function mutate<Data, Variables extends object>(
  transport: Transport,
  document: TypedQueryDocumentNode<Data, Variables>,
  variables: Variables,
): Promise<Data> {
  const name = nameOf(document);
  const { data, errors } = envelopeSchema.parse((await transport.graphql(name, print(document), variables)).data);
  if (data && errors.length === 0) return data as Data;
  const status = refusalIn(errors);
  if (status !== undefined) throw new Refused(`GitHub refused ${name}: ${reasonOf(errors)}`, status);
  throw new UnknownOutcome(`GitHub did not answer ${name} in full: ${reasonOf(errors)}`);
}

function saysMissing({ type, path }: Problem, sought: string): boolean {
  return type === 'NOT_FOUND' && !!path && `${sought}.`.startsWith(`${path.join('.')}.`);
}

function saysHidden({ type, path }: Problem): boolean {
  return type === 'FORBIDDEN' && LINK.test(path?.join('.') ?? '');
}

function refusalIn(problems: Problem[]): number | undefined {
  return problems.map(({ type = '' }) => STATUS_OF_TYPE.get(type)).find((status) => status !== undefined);
}
