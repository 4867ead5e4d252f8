import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { CommandResult, Sandbox } from '../core/ports.js';
import { lineReader, runAgent } from './output.js';

export const MAX_FILE_MIB = 16;
const MAX_FILE_BYTES = MAX_FILE_MIB * 1024 * 1024;

/** An agent's own directory in a sandbox. It is new, so that nothing setup left in HOME is read as configuration. */
export class AgentHome {
  readonly path: string;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly signal: AbortSignal,
  ) {
    this.path = `${sandbox.home}/.agent-${randomUUID()}`;
  }

  /** Returns the file's path. */
  write(name: string, content: string | Uint8Array): Promise<string> {
    return this.#put(name, 'mkdir -p "$(dirname "$1")" && cat > "$1"', content);
  }

  /** Unpacks a tar archive as a directory, and returns its path. */
  unpack(name: string, archive: Uint8Array): Promise<string> {
    return this.#put(name, 'mkdir -p "$1" && tar -xf - -C "$1"', archive);
  }

  /** The file whose name matches a shell pattern, at any depth, unless it is missing, empty or too long. */
  async read(pattern: string): Promise<Buffer | undefined> {
    const { exitCode, stdout, stdoutTruncated } = await this.sandbox.run(
      ['sh', '-c', 'file=$(find "$1" -type f -name "$2" | head -n 1) && cat "$file"', 'sh', this.path, pattern],
      { maxStdoutBytes: MAX_FILE_BYTES, signal: this.signal },
    );
    return exitCode === 0 && stdout.length > 0 && !stdoutTruncated ? stdout : undefined;
  }

  /** Reads and compresses the conversation's file. One that is too long to keep is dropped. */
  async exportSession(pattern: string): Promise<Buffer | undefined> {
    const conversation = await this.read(pattern);
    return conversation && promisify(gzip)(conversation);
  }

  /** Runs an agent that prints one event on each line of its standard output. */
  follow(
    command: string[],
    options: { input: string; env: Record<string, string> },
    onLine: (line: string | undefined) => void,
  ): Promise<CommandResult> {
    const feed = lineReader(onLine);
    return runAgent(this.sandbox, command, {
      ...options,
      onOutput: (chunk, stream) => {
        if (stream === 'stdout') feed(chunk);
      },
      signal: this.signal,
    });
  }

  async #put(name: string, script: string, input: string | Uint8Array): Promise<string> {
    const path = `${this.path}/${name}`;
    const { exitCode, tail } = await this.sandbox.run(['sh', '-c', script, 'sh', path], { input, signal: this.signal });
    if (exitCode !== 0) throw new Error(`Could not write ${path} in the box: ${tail}`);
    return path;
  }
}

/** Unpacks a session from `exportSession`. Returns `undefined` if it is damaged or too long. */
export function openSession(session: Uint8Array): Promise<Buffer | undefined> {
  return promisify(gunzip)(session, { maxOutputLength: MAX_FILE_BYTES }).catch(() => undefined);
}
