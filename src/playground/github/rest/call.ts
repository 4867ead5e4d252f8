import { z } from 'zod';
import { unauthorized } from '../http/credentials.js';
import { parseJson, type Request, type RequestIdentity, type SimulatedReply } from '../http/exchange.js';
import type { Services } from '../http/services.js';
import { type Caller, canSee, requireIssues, requireRead, scopeOf, type Visitor } from '../model/access.js';
import { notFound, Refusal, unprocessable } from '../model/refusal.js';
import type {
  Entity,
  SimulatedAccount,
  SimulatedIssue,
  SimulatedPullRequest,
  SimulatedRepository,
  Topic,
} from '../model/types.js';
import type { World } from '../model/world.js';

/** Handlers by `METHOD /route`, with routes as the OpenAPI description writes them. */
export type Routes = Record<string, (call: Call) => SimulatedReply | Promise<SimulatedReply>>;

export const ok = (json: unknown): SimulatedReply => ({ status: 200, json });
export const created = (json: unknown): SimulatedReply => ({ status: 201, json });
export const NO_CONTENT: SimulatedReply = { status: 204 };

const paging = z.object({
  page: z.coerce.number().int().min(1).catch(1),
  per_page: z.coerce
    .number()
    .int()
    .min(1)
    .catch(30)
    .transform((size) => Math.min(size, 100)),
});

export function parse<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  return result.success ? result.data : unprocessable(`Invalid request.\n\n${z.prettifyError(result.error)}`);
}

/** One REST request: who sent it, what it says, and the things that its path names. */
export class Call {
  readonly world: World;

  constructor(
    readonly services: Services,
    readonly request: Request,
    private readonly identity: RequestIdentity,
    private readonly parameters: Record<string, string>,
  ) {
    this.world = services.world;
  }

  get visitor(): Visitor {
    return this.identity === 'app' ? unauthorized('Bad credentials') : this.identity;
  }

  get caller(): Caller {
    return this.visitor ?? unauthorized('Requires authentication');
  }

  requireApp(): void {
    if (this.identity !== 'app') unauthorized('A JSON web token could not be decoded');
  }

  parameter(name: string): string {
    return decode(this.parameters[name] ?? '');
  }

  number(name: string): number {
    return Number(this.parameter(name));
  }

  body<T>(schema: z.ZodType<T>): T {
    const json = this.request.body.length === 0 ? {} : parseJson(this.request.body);
    if (json === undefined) throw new Refusal(400, 'Problems parsing JSON');
    return parse(schema, json ?? {});
  }

  form<T>(schema: z.ZodType<T>): T {
    return parse(schema, Object.fromEntries(new URLSearchParams(this.request.body.toString())));
  }

  query<T>(schema: z.ZodType<T>): T {
    return parse(schema, Object.fromEntries(this.request.url.searchParams));
  }

  /** Whether a media type such as `application/vnd.github.diff` was asked for. */
  accepts(format: string): boolean {
    return this.request.headers.accept?.includes(`.${format}`) ?? false;
  }

  organization(): SimulatedAccount {
    const { organization } = this.world;
    return this.world.account(this.parameter('org')) === organization ? organization : notFound();
  }

  /** The repository in the path, which the caller must be able to read in `scope`. */
  repository(scope = 'metadata'): SimulatedRepository {
    const repository = this.world.repository(this.parameter('owner'), this.parameter('repo'));
    if (!repository || !canSee(this.visitor, repository)) notFound();
    requireRead(this.visitor, repository, scope);
    return repository;
  }

  topic(parameter = 'issue_number'): Topic {
    const repository = this.repository();
    const topic = repository.topics[this.number(parameter) - 1];
    if (parameter === 'issue_number' && topic?.__typename !== 'PullRequest') requireIssues(repository);
    if (!topic) notFound();
    requireRead(this.visitor, topic.repository, scopeOf(topic));
    return topic;
  }

  issue(): SimulatedIssue {
    const topic = this.topic();
    return topic.__typename === 'Issue' ? topic : notFound();
  }

  pull(): SimulatedPullRequest {
    const topic = this.topic('pull_number');
    return topic.__typename === 'PullRequest' ? topic : notFound();
  }

  /** One page of a list, with its Link header. With `key`, the page is wrapped beside a `total_count`. */
  page<T>(
    all: Iterable<T>,
    render: (world: World, item: T) => unknown,
    key?: string,
    beside: object = {},
  ): SimulatedReply {
    const items = [...all];
    const { page, per_page: size } = this.query(paging);
    const last = Math.max(1, Math.ceil(items.length / size));
    const neighbours = { ...(page < last && { next: page + 1, last }), ...(page > 1 && { prev: page - 1, first: 1 }) };
    const link = Object.entries(neighbours).map(([relation, number]) => this.#link(relation, 'page', String(number)));
    const shown = items.slice((page - 1) * size, page * size).map((item) => render(this.world, item));
    const json = key ? { ...beside, total_count: items.length, [key]: shown } : shown;
    return { status: 200, headers: link.length > 0 ? { link: link.join(', ') } : {}, json };
  }

  /** One page of a list that has no page numbers. `parameter` is the route's name for its cursor. */
  pageByCursor<T extends Pick<Entity<string>, 'databaseId'>>(
    items: T[],
    parameter: string,
    render: (world: World, item: T) => unknown,
  ): SimulatedReply {
    const cursorOf = ({ databaseId }: T): string => Buffer.from(`cursor:${databaseId}`).toString('base64url');
    const cursor = this.request.url.searchParams.get(parameter);
    const start = cursor ? items.findIndex((item) => cursorOf(item) === cursor) + 1 : 0;
    if (cursor && start === 0) throw new Refusal(400, 'Invalid cursor');
    const shown = items.slice(start, start + this.query(paging).per_page);
    const last = shown.at(-1);
    const headers = last && last !== items.at(-1) ? { link: this.#link('next', parameter, cursorOf(last)) } : undefined;
    return { status: 200, headers, json: shown.map((item) => render(this.world, item)) };
  }

  #link(relation: string, parameter: string, value: string): string {
    const url = new URL(this.request.url);
    url.searchParams.set(parameter, value);
    return `<${url}>; rel="${relation}"`;
  }
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return notFound();
  }
}
