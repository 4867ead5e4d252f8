// Runs git in one bare repository, cut off from this machine's configuration, hooks and terminal.
import { devNull } from 'node:os';
import { execa } from 'execa';
import { LRUCache } from 'lru-cache';
import { SharedWork } from '../core/shared-work.js';

export interface GitOptions {
  input?: string | Uint8Array;
  /** Given through the environment, so it shows neither in argv nor on disk. */
  config?: Record<string, string>;
  env?: Record<string, string>;
  /** Exit codes besides 0 that are not failures. */
  okExits?: readonly number[];
  /** Git is stopped once it has written this much, and the result says so. Without it, truncated output is an error. */
  maxBytes?: number;
}

export interface GitResult {
  exitCode: number;
  stdout: Buffer;
  stderr: string;
  truncated: boolean;
}

const TIMEOUT_MS = 30 * 60_000;
/** Cached output may name an object that no ref keeps, so it must expire long before that object is pruned. */
const CACHE_TTL_MS = 24 * 3_600_000;
const MAX_OUTPUT_BYTES = 1024 ** 3;
/** What git needs to find its helpers, a proxy and a private certificate authority. */
const INHERITED = /^(PATH|TMPDIR|(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|GIT_SSL_CA(INFO|PATH))$/i;

export class Git {
  /** Commits recently seen in the repository. Starting git to check again would cost more than most work on them. */
  readonly knownCommits = new LRUCache<string, true>({ max: 2000, ttl: CACHE_TTL_MS });
  readonly #inFlight = new SharedWork<string>();
  readonly #cache = new LRUCache<string, string>({
    maxSize: 32 * 1024 ** 2,
    sizeCalculation: (output: string, key: string): number => output.length + key.length,
    ttl: CACHE_TTL_MS,
  });

  constructor(readonly directory: string) {}

  async run(args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
    const maxBytes = options.maxBytes ?? MAX_OUTPUT_BYTES;
    const git = execa('git', args, {
      cwd: this.directory,
      env: environment(this.directory, options),
      extendEnv: false,
      ...(options.input === undefined ? { stdin: 'ignore' } : { input: options.input }),
      // execa would copy the output several times over, and spell it out in the error of a git that is stopped.
      buffer: { stdout: false },
      stripFinalNewline: false,
      timeout: TIMEOUT_MS,
      reject: false,
    });
    const chunks: Buffer[] = [];
    let size = 0;
    git.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) git.stdout.destroy();
    });

    const { exitCode = -1, stderr = '', failed, shortMessage } = await git;
    const truncated = size > maxBytes;
    if (truncated && options.maxBytes === undefined) throw new Error(`git ${args[0]} printed over ${maxBytes} bytes.`);
    if (failed && !truncated && !options.okExits?.includes(exitCode)) {
      throw new Error(`git ${args[0]} failed: ${stderr.trim() || shortMessage}`);
    }
    return { exitCode, stdout: Buffer.concat(chunks, Math.min(size, maxBytes)), stderr, truncated };
  }

  /** Standard output without its last line end. */
  async text(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await this.run(args, options)).stdout.toString().replace(/\n$/, '');
  }

  /** Like `text`, but cached. Use it only with object ids as inputs, since their output never changes. */
  async cached(args: readonly string[], options?: GitOptions): Promise<string> {
    const key = JSON.stringify([args, options?.input]);
    const known = this.#cache.get(key);
    if (known !== undefined) return known;
    const output = await this.#inFlight.run(key, () => this.text(args, options));
    this.#cache.set(key, output);
    return output;
  }
}

/** Ids come from markers and containers too, so none reaches git as an option or a revision expression. */
export function objectId(id: string): string {
  if (!/^[0-9a-f]{40}$/.test(id)) throw new Error(`${JSON.stringify(id)} is not a full commit id.`);
  return id;
}

export function asLines(values: readonly string[]): string {
  return values.map((value) => `${value}\n`).join('');
}

export function fieldsOf(output: string, separator: '\0' | '\n' | ' '): string[] {
  return output.split(separator).filter((field) => field !== '');
}

function environment(directory: string, options: GitOptions): NodeJS.ProcessEnv {
  const config = Object.entries({ 'core.hooksPath': devNull, 'core.quotePath': 'false', ...options.config });
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    LC_ALL: 'C',
    GIT_DIR: directory,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_GLOBAL: devNull,
    GIT_ATTR_NOSYSTEM: '1',
    GIT_TERMINAL_PROMPT: '0',
    GIT_LITERAL_PATHSPECS: '1',
    GIT_ALLOW_PROTOCOL: 'https:http:file',
    GIT_CONFIG_COUNT: String(config.length),
    ...Object.fromEntries(
      config.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ]),
    ),
    ...options.env,
  };
}
