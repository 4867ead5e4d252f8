import type { CommandOptions, CommandResult, Sandbox, SandboxGateway } from '../core/ports.js';

const DEFAULT_MAX_STDOUT_BYTES = 1024 * 1024;
const TAIL_BYTES = 16 * 1024;
// Commands run through a shell, so that a missing program gives the same exit code and message in every sandbox.
// Setup is not root, so the tools that it installs go to ~/.local/bin.
const LAUNCH = ['sh', '-c', 'PATH=$HOME/.local/bin:$PATH; exec "$@"', 'sh'];

type OutputListener = NonNullable<CommandOptions['onOutput']>;

export interface Execution {
  command: string[];
  env: Record<string, string>;
  input: string | Uint8Array;
  onOutput: OutputListener;
}

/** The part of a sandbox that differs between a container and a temporary directory. */
export interface SandboxHost extends Pick<Sandbox, 'workspace' | 'home' | 'gatewayUrl'> {
  gateway: SandboxGateway;
  /** Runs a command in the workspace and returns its exit code. */
  execute(execution: Execution): Promise<number>;
  destroy(): Promise<void>;
}

/** `common` is in the environment of every command. */
export function sandboxOn(host: SandboxHost, common: Record<string, string> = {}, warm = false): Sandbox {
  const { workspace, home, gatewayUrl } = host;
  let closing: Promise<void> | undefined;

  function close(): Promise<void> {
    closing ??= host.destroy();
    return closing;
  }

  function throwIfClosed(): void {
    if (closing) throw new Error('The box is closed.');
  }

  async function run(command: readonly string[], options: CommandOptions = {}): Promise<CommandResult> {
    const { signal, input = '' } = options;
    const env = { ...common, ...options.env };
    const output = new Output(options.maxStdoutBytes ?? DEFAULT_MAX_STDOUT_BYTES);
    let interrupt: (reason: unknown) => void = () => {};
    const interrupted = new Promise<never>((_resolve, reject) => {
      interrupt = reject;
    });
    const onAbort = (): void => interrupt(signal?.reason);
    const onOutput: OutputListener = (chunk, stream) => {
      output.add(chunk, stream);
      try {
        options.onOutput?.(chunk, stream);
      } catch (error) {
        // An error thrown from a stream's listener would end the whole worker.
        interrupt(error);
      }
    };

    signal?.addEventListener('abort', onAbort);
    try {
      signal?.throwIfAborted();
      throwIfClosed();
      const execution = host.execute({ command: [...LAUNCH, ...command], env, input, onOutput });
      const exitCode = await Promise.race([execution, interrupted]);
      throwIfClosed();
      return { exitCode, ...output.result(), refusals: host.gateway.takeRefusals() };
    } catch (error) {
      // A failure to close is for the caller's own `close` to report.
      await close().catch(() => {});
      throw signal?.aborted ? signal.reason : error;
    } finally {
      signal?.removeEventListener('abort', onAbort);
    }
  }

  return { workspace, home, gatewayUrl, warm, run, close };
}

/** Keeps a bounded part of what a command prints. */
class Output {
  readonly #stdout: Buffer[] = [];
  #room: number;
  #tail = Buffer.alloc(0);

  constructor(maxStdoutBytes: number) {
    this.#room = maxStdoutBytes;
  }

  add(chunk: Buffer, stream: 'stdout' | 'stderr'): void {
    this.#tail = Buffer.concat([this.#tail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
    if (stream === 'stderr') return;
    if (this.#room > 0) this.#stdout.push(chunk.subarray(0, this.#room));
    this.#room -= chunk.length;
  }

  result(): Omit<CommandResult, 'exitCode' | 'refusals'> {
    return { stdout: Buffer.concat(this.#stdout), stdoutTruncated: this.#room < 0, tail: this.#tail.toString() };
  }
}
