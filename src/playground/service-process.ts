import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import pRetry from 'p-retry';

export interface ServiceOptions {
  /** The built `armature` command. */
  command: URL;
  /** Not the user's own directory, where a `.env` may hold real credentials. */
  directory: string;
  env: Record<string, string>;
  /** A file descriptor for its log. */
  log: number;
  role?: string;
}

/** `armature serve` as a process of its own, which knows the playground only by its environment. */
export class ServiceProcess {
  private constructor(
    private readonly child: ChildProcess,
    readonly exited: Promise<unknown>,
  ) {}

  static async start({ command, directory, env, log, role = 'all' }: ServiceOptions): Promise<ServiceProcess> {
    // Detached, so that Ctrl-C ends it through us, in order. It still ends with us: it watches the channel.
    const child = fork(command, ['serve', '--role', role], {
      cwd: directory,
      env,
      execArgv: [],
      detached: true,
      stdio: ['ignore', log, log, 'ipc'],
    });
    const service = new ServiceProcess(child, once(child, 'exit'));
    const isHealthy = async (): Promise<void> => {
      const response = await fetch(`http://127.0.0.1:${env.PORT}/healthz`).catch(() => undefined);
      if (!response?.ok) throw new Error('The service did not start. Its log says why.');
    };
    await pRetry(isHealthy, {
      retries: Number.POSITIVE_INFINITY,
      minTimeout: 50,
      factor: 1,
      shouldRetry: () => service.isAlive,
    });
    return service;
  }

  get isAlive(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  signal(signal: NodeJS.Signals): void {
    this.child.kill(signal);
  }

  /** Answers its exit code. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.signal(signal);
    await this.exited;
    return this.child.exitCode;
  }
}
