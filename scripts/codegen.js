// Types src/github/graphql/*.graphql from GitHub's published schema. With --check it only says whether that is due.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { codegen } from '@graphql-codegen/core';
import * as documentNodes from '@graphql-codegen/typed-document-node';
import * as operations from '@graphql-codegen/typescript-operations';
import {
  buildASTSchema,
  getNamedType,
  isEnumType,
  isInputObjectType,
  isNonNullType,
  isScalarType,
  parse,
  validate,
} from 'graphql';

const folder = new URL('../src/github/graphql/', import.meta.url);
const output = new URL('operations.generated.ts', folder);
const read = (url) => readFileSync(url, 'utf8').replaceAll('\r\n', '\n');

const sdl = parse(read(new URL('schema.graphql', import.meta.resolve('@octokit/graphql-schema'))));
const schema = buildASTSchema(sdl);
const sources = readdirSync(folder).filter((name) => name.endsWith('.graphql'));
const document = parse(
  sources
    .sort()
    .map((name) => read(new URL(name, folder)))
    .join('\n'),
);
const problems = validate(schema, document);
if (problems.length > 0) throw new Error(problems.join('\n\n'));

const types = await codegen({
  filename: output.pathname,
  schema: sdl,
  schemaAst: schema,
  documents: [{ document }],
  plugins: [{ operations: {} }, { documentNodes: {} }],
  pluginMap: { operations, documentNodes },
  config: {
    defaultScalarType: 'string',
    avoidOptionals: { field: true },
    skipTypename: true,
    useTypeImports: true,
    inlineFragmentTypes: 'combine',
    documentNodeImport: 'graphql#TypedQueryDocumentNode',
  },
});

// The stock plugin for these would write out the whole schema, which is tens of thousands of lines.
const usedIn = (source) => (type) => new RegExp(`[:|] ${type.name}\\b`).test(source);
const fieldOf = ({ name, type }) => {
  const named = getNamedType(type);
  return `${name}${isNonNullType(type) ? '' : '?'}: ${isScalarType(named) ? `Scalars['${named}']['input']` : named}`;
};
const inputs = Object.values(schema.getTypeMap())
  .filter(isInputObjectType)
  .filter(usedIn(types))
  .map((type) => `type ${type.name} = { ${Object.values(type.getFields()).map(fieldOf).join('; ')} };`);
const enums = Object.values(schema.getTypeMap())
  .filter(isEnumType)
  .filter(usedIn([types, ...inputs].join('\n')))
  .map(
    (type) =>
      `type ${type.name} = ${type
        .getValues()
        .map(({ name }) => `'${name}'`)
        .join(' | ')};`,
  );
const text = `// Written by scripts/codegen.js. Edit the .graphql files beside this one, then run that.
${types}

type Exact<T> = T;
type InputMaybe<T> = T | null;
type Scalars = { ID: { input: string }; String: { input: string }; Int: { input: number }; Boolean: { input: boolean } };
${[...inputs, ...enums].join('\n')}
`;

if (!process.argv.includes('--check')) writeFileSync(output, text);
else if (read(output) !== text) throw new Error('operations.generated.ts is stale: run `node scripts/codegen.js`.');
