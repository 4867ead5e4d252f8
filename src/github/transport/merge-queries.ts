import {
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  Kind,
  type OperationDefinitionNode,
  print,
  visit,
} from 'graphql/language/index.js';

export interface PendingQuery {
  document: DocumentNode;
  variables: object;
  sought?: string;
}

/** The prefix that merging gives to the fields and variables of the query at `index`. */
export function prefixOf(index: number): string {
  return `q${index}_`;
}

export function nameOf(document: DocumentNode): string {
  return operationOf(document).name?.value ?? 'a GraphQL operation';
}

/** Makes one query out of many by giving each its own prefix. Fragments are shared unless they hold a variable. */
export function mergeQueries(queries: PendingQuery[]): { query: string; variables: object } {
  const documents = queries.map(({ document }, index) => prefixed(document, prefixOf(index)));
  const operations = documents.map(operationOf);
  const fragments = new Map(documents.flatMap(fragmentsOf).map((fragment) => [fragment.name.value, fragment]));
  const [first] = operations;
  if (!first) throw new Error('There is nothing to ask.');
  const merged: OperationDefinitionNode = {
    ...first,
    variableDefinitions: operations.flatMap((operation) => operation.variableDefinitions ?? []),
    selectionSet: { kind: Kind.SELECTION_SET, selections: operations.flatMap((one) => one.selectionSet.selections) },
  };
  const variables = queries.flatMap((query, index) =>
    Object.entries(query.variables).map(([name, value]) => [prefixOf(index) + name, value]),
  );
  return {
    query: print({ kind: Kind.DOCUMENT, definitions: [merged, ...fragments.values()] }),
    variables: Object.fromEntries(variables),
  };
}

function prefixed(document: DocumentNode, prefix: string): DocumentNode {
  const roots = new Set(operationOf(document).selectionSet.selections);
  const own = new Set(
    fragmentsOf(document).flatMap((fragment) => (holdsVariable(fragment) ? fragment.name.value : [])),
  );
  const rename = <Node extends { name: FieldNode['name'] }>(node: Node): Node => ({
    ...node,
    name: { ...node.name, value: prefix + node.name.value },
  });
  return visit(document, {
    Field: (field) =>
      roots.has(field) ? { ...field, alias: rename({ name: field.alias ?? field.name }).name } : undefined,
    Variable: { leave: rename },
    FragmentSpread: { leave: (spread) => (own.has(spread.name.value) ? rename(spread) : undefined) },
    FragmentDefinition: { leave: (fragment) => (own.has(fragment.name.value) ? rename(fragment) : undefined) },
  });
}

function holdsVariable(fragment: FragmentDefinitionNode): boolean {
  return print(fragment).includes('$');
}

function operationOf({ definitions }: DocumentNode): OperationDefinitionNode {
  const operation = definitions.find((definition) => definition.kind === Kind.OPERATION_DEFINITION);
  if (!operation) throw new Error('The document holds no operation.');
  return operation;
}

function fragmentsOf({ definitions }: DocumentNode): FragmentDefinitionNode[] {
  return definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);
}
