// GitHub's checks on a query's shape, and its price, both worked out before it runs.
import {
  type DocumentNode,
  type FieldNode,
  type GraphQLNamedType,
  type GraphQLSchema,
  getArgumentValues,
  getNamedType,
  isInterfaceType,
  isObjectType,
  Kind,
  type OperationDefinitionNode,
  type SelectionSetNode,
} from 'graphql';
import type { ConnectionPage } from './connection.js';
import { typedError } from './resolver.js';

const MAX_PAGE = 100;
const MAX_NODES = 500_000;

export function measure(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Record<string, unknown>,
): { points: number; nodes: number } {
  const fragments = document.definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);
  let requests = 0;
  let nodes = 0;

  function visit(
    selections: SelectionSetNode | undefined,
    type: GraphQLNamedType | null | undefined,
    times: number,
  ): void {
    for (const selection of selections?.selections ?? []) {
      if (selection.kind === Kind.FIELD) {
        visitField(selection, type, times);
        continue;
      }
      const fragment =
        selection.kind === Kind.INLINE_FRAGMENT
          ? selection
          : fragments.find(({ name }) => name.value === selection.name.value);
      const narrowed = fragment?.typeCondition ? schema.getType(fragment.typeCondition.name.value) : type;
      visit(fragment?.selectionSet, narrowed, times);
    }
  }

  function visitField(node: FieldNode, parent: GraphQLNamedType | null | undefined, times: number): void {
    const field = isObjectType(parent) || isInterfaceType(parent) ? parent.getFields()[node.name.value] : undefined;
    if (!field || !node.selectionSet) return;
    const type = getNamedType(field.type);
    const args = getArgumentValues(field, node, variables);
    let size = 1;
    if (type.name.endsWith('Connection')) {
      size = pageSize(node, args);
      requests += times;
      nodes += times * size;
    } else if (Array.isArray(args.ids)) {
      size = args.ids.length;
      if (size > MAX_PAGE)
        throw typedError('ARGUMENT_LIMIT', `You may not provide more than 100 node ids; you provided ${size}.`);
    }
    visit(node.selectionSet, type, times * size);
  }

  visit(operation.selectionSet, schema.getRootType(operation.operation), 1);
  if (nodes > MAX_NODES) {
    const message = `This query requests up to ${nodes.toLocaleString('en-US')} possible nodes which exceeds the maximum limit of 500,000.`;
    throw typedError('MAX_NODE_LIMIT_EXCEEDED', message);
  }
  return { points: Math.max(1, Math.round(requests / 100)), nodes };
}

function pageSize({ name, selectionSet }: FieldNode, { first, last }: ConnectionPage): number {
  const which = `the \`${name.value}\` connection`;
  const size = first ?? last ?? undefined;
  if (size === undefined) {
    const onlyCounts = selectionSet?.selections.every(
      (each) => each.kind === Kind.FIELD && each.name.value === 'totalCount',
    );
    if (onlyCounts) return 0;
    throw typedError(
      'MISSING_PAGINATION_BOUNDARIES',
      `You must provide a \`first\` or \`last\` value to properly paginate ${which}.`,
    );
  }
  if (first && last)
    throw typedError(
      'INVALID_PAGINATION',
      `Passing both \`first\` and \`last\` to paginate ${which} is not supported.`,
    );
  if (size < 1) throw typedError('INVALID_PAGINATION', `A page of ${which} cannot be smaller than 1.`);
  if (size > MAX_PAGE) {
    const limit = `the \`${first ? 'first' : 'last'}\` limit of ${MAX_PAGE} records`;
    throw typedError('EXCESSIVE_PAGINATION', `Requesting ${size} records on ${which} exceeds ${limit}.`);
  }
  return size;
}
