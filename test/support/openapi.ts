// Checks requests, replies and webhooks against GitHub's published OpenAPI descriptions.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv, type ValidateFunction } from 'ajv';
import addFormats from 'ajv-formats';
import type { Simulator } from '../../src/playground/github/simulator.js';

/** Statuses that any route can give, which the description lists for only some. */
const GENERAL_ERRORS = [301, 307, 400, 401, 403, 404, 409, 422, 429];

/** Ajv reads JSON Schema, in which OpenAPI 3.0's `nullable` is a choice and examples are not schemas. */
function toJsonSchema(schema: any): any {
  if (typeof schema !== 'object' || schema === null) return schema;
  const { nullable, example, examples, discriminator, ...rest } = schema;
  for (const key of ['items', 'additionalProperties', 'not']) if (key in rest) rest[key] = toJsonSchema(rest[key]);
  for (const key of ['allOf', 'anyOf', 'oneOf']) if (key in rest) rest[key] = rest[key].map(toJsonSchema);
  if (rest.properties) {
    rest.properties = Object.fromEntries(
      Object.entries(rest.properties).map(([name, each]) => [name, toJsonSchema(each)]),
    );
  }
  // An installation's account is described as both a user and an enterprise. GitHub's own example is just a user.
  if (rest.allOf?.[1]?.$ref === 'enterprise') [rest.anyOf, rest.allOf] = [rest.allOf, undefined];
  if (rest.$ref) rest.$ref = rest.$ref.split('/').pop();
  // The webhooks' description sometimes allows null in `type` but leaves it out of the `oneOf` beside it.
  const allowsNull = nullable || (rest.oneOf && Array.isArray(rest.type) && rest.type.includes('null'));
  return allowsNull ? { if: { type: 'null' }, else: rest } : rest;
}

/** One description. It is read when first needed, and only the schemas that are used get compiled. */
class Description {
  #document: any;
  readonly #ajv = addFormats.default(
    new Ajv({ strict: false, logger: false, validateSchema: false, inlineRefs: false, code: { optimize: false } }),
  );
  readonly #added = new Set<string>();
  readonly #compiled = new Map<object, ValidateFunction>();

  constructor(private readonly name: string) {
    // GitHub's addresses for bots have brackets, which the standard format forbids.
    this.#ajv.addFormat('email', /^[^@\s]+@[^@\s]+$/);
  }

  get document(): any {
    const file = `${this.name}/generated/api.github.com.json`;
    this.#document ??= JSON.parse(readFileSync(createRequire(import.meta.url).resolve(file), 'utf8'));
    return this.#document;
  }

  follow(node: any): any {
    const path: string[] | undefined = node?.$ref?.split('/').slice(1);
    return path ? path.reduce((parent, key) => parent[key], this.document) : node;
  }

  problems(schema: object, value: unknown, label: string): string[] {
    const validate = this.#compiled.get(schema) ?? this.#ajv.compile(this.#prepare(schema));
    this.#compiled.set(schema, validate);
    return validate(value) ? [] : [this.#ajv.errorsText(validate.errors, { dataVar: label })];
  }

  #prepare(schema: object): object {
    const converted = toJsonSchema(schema);
    for (const [, name] of JSON.stringify(converted).matchAll(/"\$ref":"([^"]+)"/g)) {
      if (this.#added.has(name!)) continue;
      this.#added.add(name!);
      this.#ajv.addSchema(this.#prepare(this.document.components.schemas[name!]), name);
    }
    return converted;
  }
}

const rest = new Description('@octokit/openapi');
const hooks = new Description('@octokit/openapi-webhooks');

function operationOf(method: string, route: string): any {
  return rest.document.paths[route]?.[method.toLowerCase()];
}

function fromText(text: string, schema: any): unknown {
  const { type } = rest.follow(schema);
  if (type === 'integer') return Number(text);
  return type === 'boolean' && /^(true|false)$/.test(text) ? text === 'true' : text;
}

/** `route` is the path as the description writes it; `path` is what was sent, with its query. */
export function requestProblems(request: { method: string; route: string; path: string; body?: unknown }): string[] {
  const { method, route, path, body } = request;
  const operation = operationOf(method, route);
  if (!operation) return ['no such route'];
  const url = new URL(path, 'http://127.0.0.1');
  // Enterprise Server has a prefix, and the redirect from an old name leads to a repository's id.
  const usual = url.pathname.replace(/^\/api\/v3/, '').replace(/^\/repositories\//, '/repos/by-id/');
  const inPath = new RegExp(`^${route.replace(/\{(\w+)\}/g, '(?<$1>.*)')}$`).exec(usual);
  if (!inPath) return ['the path does not fit the route'];

  const declared: any[] = (operation.parameters ?? []).map((parameter: any) => rest.follow(parameter));
  const given = [
    ...Object.entries(inPath.groups ?? {}).map(([name, text]) => ['path', name, decodeURIComponent(text)]),
    ...[...url.searchParams].map(([name, text]) => ['query', name, text]),
  ];
  const problems = given.flatMap(([place, name, text]) => {
    const parameter = declared.find((each) => each.in === place && each.name === name);
    if (!parameter) return [`unknown parameter ${name}`];
    return rest.problems(parameter.schema, fromText(text!, parameter.schema), name!);
  });
  for (const { name, required } of declared) {
    if (required && !given.some((each) => each[1] === name)) problems.push(`missing parameter ${name}`);
  }

  const schema = operation.requestBody?.content['application/json']?.schema;
  if (body === undefined) return operation.requestBody?.required ? [...problems, 'missing body'] : problems;
  if (!schema) return [...problems, 'the route takes no body'];
  // The description leaves bodies open, but GitHub ignores a misspelt key, and so hides the mistake.
  const known = rest.follow(schema).properties;
  const unknown = known ? Object.keys(body ?? {}).filter((key) => !(key in known)) : [];
  return [...problems, ...unknown.map((key) => `unknown key ${key}`), ...rest.problems(schema, body, 'body')];
}

export function replyProblems(exchange: { method: string; route: string; status: number; reply?: unknown }): string[] {
  const { method, route, status, reply } = exchange;
  if (status === 304) return [];
  const response = rest.follow(operationOf(method, route)?.responses[status]);
  if (!response && !GENERAL_ERRORS.includes(status)) return [`undocumented status ${status}`];
  const schema = response
    ? response.content?.['application/json']?.schema
    : rest.document.components.schemas['basic-error'];
  return schema && reply !== undefined ? rest.problems(schema, reply, 'reply') : [];
}

export function webhookProblems({ event, payload }: { event: string; payload: Record<string, unknown> }): string[] {
  const name = [event, payload.action].filter(Boolean).join('-').replaceAll('_', '-');
  const schema = hooks.document.webhooks[name]?.post.requestBody.content['application/json'].schema;
  return schema ? hooks.problems(schema, JSON.parse(JSON.stringify(payload)), 'payload') : ['no such webhook'];
}

/**
 * Throws unless everything in a simulator's journals conforms, and nothing asked for what is not simulated. The
 * simulator needs `keepBodies`. A person's request that was refused is passed over, since tests send bad ones on purpose.
 */
export function assertConforms({ requests, webhooks }: Pick<Simulator, 'requests' | 'webhooks'>): void {
  const problems = new Set<string>();
  for (const entry of requests) {
    const { method, route, status, reply, actor, faulted } = entry;
    const note = (problem: string) => problems.add(`${method} ${entry.operation ?? route}: ${problem}`);
    if (route === '/graphql') {
      if (status === 200 && reply === undefined) throw new Error('Start the simulator with keepBodies: true');
      const errors: any[] = faulted ? [] : ((reply as any)?.errors ?? []);
      for (const { type, message } of errors) if (!type || type === 'NOT_SIMULATED') note(message);
    } else if (route.startsWith('/') && !route.startsWith('/_logs/')) {
      if (status === 201 && reply === undefined) throw new Error('Start the simulator with keepBodies: true');
      const byApp = actor === 'app' || actor === 'armature[bot]';
      if (byApp || status < 400) requestProblems(entry).forEach(note);
      if (!faulted) replyProblems(entry).forEach(note);
    }
  }
  for (const webhook of webhooks.journal) {
    for (const problem of webhookProblems(webhook))
      problems.add(`webhook ${webhook.event}.${webhook.action}: ${problem}`);
  }
  if (problems.size > 0) throw new Error(`Not as GitHub describes it:\n${[...problems].join('\n')}`);
}
