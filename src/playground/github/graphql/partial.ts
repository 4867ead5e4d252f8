import { type DocumentNode, visit } from 'graphql';
import { resolveField } from './schema.js';

const MESSAGE = 'Something went wrong while executing your query. This may be the result of a timeout.';

/** A resolver that fails one field: by its name, or by its place, from 0 up to 1, among those that have selections. */
export function failingAt(document: DocumentNode, which: string | number): typeof resolveField {
  const names = new Set<string>();
  visit(document, {
    Field: ({ name, selectionSet }) => {
      if (selectionSet) names.add(name.value);
    },
  });
  const failing = typeof which === 'string' ? which : [...names][Math.floor(which * names.size)];
  return (source, args, context, info) => {
    if (info.fieldName === failing) throw new Error(MESSAGE);
    return resolveField(source, args, context, info);
  };
}
