import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { realpath } from 'node:fs/promises';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { UnfitEnvironment } from '../core/environment.js';
import type { OpenGateway, Sandbox, SandboxProvider, SandboxSpec } from '../core/ports.js';
import { type Execution, type SandboxHost, sandboxOn } from './sandbox.js';

// Both scripts wait for the end of a pipe that only this process holds, so they also act when it is killed.
const IN_WATCHED_GROUP = '( (trap "" HUP TERM; read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec "$@" 3<&-';
const MAKE_THEN_REMOVE =
  'mkdir -p -m 700 "$@" 2>&1 || exit; exec >&-; read _; chmod -R u+rwx "$1"; rm -rf "$1" || { sleep 1; rm -rf "$1"; }';
/** How long output may go on after a command exits: what it left in the background can hold the pipes open. */
const LINGER_MS = 2000;

/** Runs commands as this user in a temporary directory. It isolates nothing, so it is only for the scripted agent. */
export class ProcessSandboxProvider implements SandboxProvider {
  constructor(private readonly openGateway: OpenGateway) {}

  async open(spec: SandboxSpec): Promise<Sandbox> {
    if (spec.image || Object.values(spec.services ?? {}).some(({ from }) => !from)) {
      throw new UnfitEnvironment('`image` and `services` need containers, and this sandbox runs plain processes.');
    }
    const root = join(await realpath(tmpdir()), `armature-box-${randomUUID()}`);
    const [workspace, home] = [join(root, 'workspace', spec.checkoutName ?? ''), join(root, 'home')];
    const janitor = spawn('sh', ['-c', MAKE_THEN_REMOVE, 'sh', root, workspace, home], {
      detached: true,
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    const removed = once(janitor, 'exit');
    const [problem] = await Promise.all([text(janitor.stdout), once(janitor, 'spawn')]);
    if (problem) throw new Error(problem);

    const gateway = this.openGateway(spec);
    const lifelines = new Set<Duplex>();
    const host: SandboxHost = {
      gateway,
      workspace,
      home,
      gatewayUrl: await gateway.listen(),
      execute: (execution) => executeInGroup(execution, host, lifelines),
      destroy: async () => {
        // A lifeline closes when its watcher has died, along with the group.
        await Promise.all([...lifelines].map((lifeline) => once(lifeline.end(), 'close')));
        janitor.stdin.end();
        await Promise.all([removed, gateway.close()]);
      },
    };
    return sandboxOn(host, spec.env);
  }
}

/** Gives the command a process group, with a watcher in it that kills the group when its lifeline ends. */
async function executeInGroup(execution: Execution, host: SandboxHost, lifelines: Set<Duplex>): Promise<number> {
  const { command, env, input, onOutput } = execution;
  const child = spawn('sh', ['-c', IN_WATCHED_GROUP, 'sh', ...command], {
    cwd: host.workspace,
    env: { PATH: process.env.PATH, HOME: host.home, ...env },
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const lifeline = child.stdio[3] as Duplex;
  lifelines.add(lifeline.on('close', () => lifelines.delete(lifeline)).resume());

  const drained = (['stdout', 'stderr'] as const).map(
    (name) => new Promise((resolve) => child[name].on('data', (chunk) => onOutput(chunk, name)).on('close', resolve)),
  );
  // A command need not read its input.
  child.stdin.on('error', () => {}).end(input);

  const exitCode = await new Promise<number>((resolve, reject) => {
    child
      .on('error', reject)
      .on('exit', (code, signal) => resolve(signal ? 128 + constants.signals[signal] : (code ?? 1)));
  });
  await Promise.race([Promise.all(drained), setTimeout(LINGER_MS, undefined, { ref: false })]);
  child.stdout.removeAllListeners('data');
  child.stderr.removeAllListeners('data');
  return exitCode;
}
