// What the adapters ask of each other. They never import one another; `app` hands each what it needs.
import type { ZodType } from 'zod';
import type { Environment, ToolRequest } from './environment.js';
import type { PackageSources } from './package-sources.js';

export interface Log {
  debug(fields: object, message: string): void;
  info(fields: object, message: string): void;
  warn(fields: object, message: string): void;
  error(fields: object, message: string): void;
  child(fields: Record<string, unknown>): Log;
}

export interface CommandOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  /** Standard output past this is not kept, and the result says so. Defaults to 1 MiB. */
  maxStdoutBytes?: number;
  /** Sees all output as it arrives, however long. */
  onOutput?: (chunk: Buffer, stream: 'stdout' | 'stderr') => void;
  /** Aborting closes the whole sandbox, and `run` rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface CommandResult {
  exitCode: number;
  stdout: Buffer;
  stdoutTruncated: boolean;
  /** The last 16 KiB of both streams as they interleaved: what a person would read after a failure. */
  tail: string;
  /** Why the gateway did not serve packages meanwhile, each as a sentence that names the host. */
  refusals: string[];
}

/** One isolated place to run commands. Whatever comes out of it is untrusted. */
export interface Sandbox {
  /** Whether it started from the snapshot that `warmStart` names. Otherwise its workspace is empty, and HOME has no settings. */
  readonly warm: boolean;
  /** The tools that it was given, each with its version, such as `Node 22.1.0`. */
  readonly tools?: string[];
  /** A directory to hold the checkout. */
  readonly workspace: string;
  /** HOME, outside the workspace. */
  readonly home: string;
  /** The gateway as seen from inside: `/anthropic` is the model API, and `/git/<name>` each repository. */
  readonly gatewayUrl: string;
  /** In the workspace. Resolves whatever the exit code; rejects only when the sandbox itself fails. */
  run(command: readonly string[], options?: CommandOptions): Promise<CommandResult>;
  /** Safe to repeat. Ends every process in the sandbox and deletes its files. */
  close(): Promise<void>;
}

/** Holds model spend against budgets. Amounts are US dollars. */
export interface Meter {
  /**
   * Sets the most that a request can cost aside; `undefined` when a budget has no room for it. Rejects with `TryLater`
   * when there may be room once other requests have settled.
   */
  reserve(usd: number): Promise<Reservation | undefined>;
  /** Whether this meter also pays for the provider's web search, where the operator allows that. */
  readonly webSearch?: boolean;
}

export interface Reservation {
  /** Replaces the amount set aside with what the request really cost. */
  settle(usd: number): Promise<void>;
}

/** Lets sandboxes start with the work of `prepare` already done. A sandbox may ignore it. */
export interface WarmStart {
  /** A digest of everything that `prepare` depends on, besides the image. */
  key: string;
  /** The repositories that `prepare` may read: a snapshot outlives the run, so it must not hold another repository. */
  repositories: Record<string, string>;
  /** Runs in a sandbox of its own when there is no snapshot yet, and returns whether to keep that sandbox as one. */
  prepare(sandbox: Sandbox): Promise<boolean>;
}

export interface SandboxSpec extends Environment {
  /** For people who look at the engine: which item and step this is. */
  labels: Record<string, string>;
  /** Bare repositories on this machine by the name to serve them under, read-only. Any commit can be fetched by id. */
  repositories: Record<string, string>;
  /** The name of the checkout's directory. Some tests expect the repository's name there, as it is in CI. */
  checkoutName?: string | undefined;
  /** A sandbox that is no container has the worker's own tools instead. */
  tools?: ToolRequest[] | undefined;
  sources?: PackageSources | undefined;
  /** Without a meter the sandbox cannot reach a model. */
  meter?: Meter;
  warmStart?: WarmStart;
}

export interface SandboxProvider {
  open(spec: SandboxSpec): Promise<Sandbox>;
}

/** A sandbox's only way out: to the model APIs, to its repositories and to package registries. */
export interface SandboxGateway {
  /** The ports of registries on the worker's loopback. Programs bypass a proxy for these, so they are forwarded too. */
  readonly loopbackPorts: number[];
  /** The certificate, in PEM, that programs must trust to reach registries over HTTPS. */
  certificate(): Promise<string>;
  /** Serves a connection that came through a tunnel. */
  accept(connection: NodeJS.ReadWriteStream): void;
  /** Listens on a free loopback port, and returns its URL. */
  listen(): Promise<string>;
  /** Why packages were refused since the last call. Installers seldom show the reason that they were given. */
  takeRefusals(): string[];
  /** Aborts the requests in progress, and resolves once their cost has been settled. */
  close(): Promise<void>;
}

export type OpenGateway = (spec: SandboxSpec) => SandboxGateway;

export interface AgentRequest<Report> {
  /** Names the step: `implement`, `review`, `fix`… */
  step: string;
  /** The role's standing instructions. */
  role: string;
  /** What to do now. */
  prompt: string;
  /** The item's body as it was approved. Only the scripted agent reads it; a model gets the brief instead. */
  script: string;
  model: string;
  readOnly: boolean;
  /** Offer the provider's web search, where the operator allows that. The sandbox's meter has to agree. */
  webSearch?: boolean | undefined;
  report: ZodType<Report>;
  /** What an earlier result gave as `session`, to carry on that conversation in this sandbox. */
  session?: Uint8Array;
  /** Called for each sign of life, with a line for the transcript. */
  onActivity: (line: string) => void;
  signal: AbortSignal;
}

export type AgentResult<Report> =
  | { outcome: 'reported'; report: Report; session?: Uint8Array }
  /** The provider is overloaded, rate limited or unreachable: the same request may work later. */
  | { outcome: 'outage'; detail: string }
  /** A bad key, no credit, a budget's refusal, a crash, or no report that could be read. */
  | { outcome: 'failed'; detail: string };

export interface Agent {
  run<Report>(request: AgentRequest<Report>, sandbox: Sandbox): Promise<AgentResult<Report>>;
}

/** At most `limit` requests in any `windowMs`. */
export interface RateLimit {
  limit: number;
  windowMs: number;
}

/** Shares GitHub's limits between all workers. */
export interface RateLimiter {
  /** Takes a slot and returns 0, or takes none and returns how many milliseconds to wait before asking again. */
  take(key: string, rules: readonly RateLimit[]): Promise<number>;
  /** Gives no slot for `key` during the next `ms`. */
  pause(key: string, ms: number): Promise<void>;
}
