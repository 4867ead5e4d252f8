// A project's services: containers that share its sandbox's loopback, and end when the sandbox does.
import { type ServiceContainer, UnfitEnvironment } from '../../core/environment.js';
import { messageOf } from '../../core/errors.js';
import { codeSpan } from '../../core/text/inert.js';
import { type ContainerLimits, confined, deadlines } from './confinement.js';
import { type ContainerHost, NODE } from './container.js';
import { attach, sink, variables } from './engine.js';
import { ensurePulled } from './image.js';

const READY_WITHIN_SECONDS = 120;
const MAX_OUTPUT_LENGTH = 4000;
/** Official database images start as root, take over their directories and then change user. */
const CAPABILITIES = ['CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'SETGID', 'SETUID'];
const AWAIT_PORT = `
  setTimeout(() => process.exit(1), ${READY_WITHIN_SECONDS * 1000});
  const knock = () => net.connect(process.argv[1], '127.0.0.1', process.exit).on('error', () => setTimeout(knock, 100));
  knock();`;

/** Resolves once the service takes connections. */
export async function startService(
  host: ContainerHost,
  [name, service]: [string, ServiceContainer],
  labels: Record<string, string>,
  limits: ContainerLimits,
): Promise<void> {
  const { docker } = host;
  const origin = `the service \`${name}\` in ${codeSpan(service.from ?? '.armature.json')}`;
  const advice = service.from
    ? ' `services` in `.armature.json` replaces the services that CI names.'
    : ' Mend `services` there.';
  const image = await ensurePulled(docker, service.image, origin, advice);
  const failed = (how: string, detail: string): UnfitEnvironment =>
    new UnfitEnvironment(`The container of ${origin} ${how}.${advice}`, detail);
  const refused = (error: unknown): never => {
    throw failed('could not be started', messageOf(error));
  };
  const sandbox = `container:${host.container.id}`;
  const container = await docker
    .createContainer({
      Image: image.Id,
      Cmd: service.command,
      Env: variables(service.env ?? {}),
      Labels: { ...labels, ...deadlines(limits, Date.now()), armature: 'service' },
      // The kernel ends every process of a namespace with its first, so a service dies with the sandbox and the worker.
      HostConfig: { ...confined(limits), CapAdd: CAPABILITIES, NetworkMode: sandbox, PidMode: sandbox },
    })
    .catch(refused);
  host.services.push(container);

  let output = '';
  const keepOutput = sink((chunk) => {
    output = `${output}${chunk}`.slice(-MAX_OUTPUT_LENGTH);
  });
  const attached = await attach(docker, container);
  docker.modem.demuxStream(attached, keepOutput, keepOutput);
  const ended = new Promise<'ended'>((resolve) => {
    for (const event of ['end', 'error']) attached.on(event, () => resolve('ended'));
  }).finally(() => attached.destroy());
  await container.start().catch(refused);

  const command = [NODE, '-e', AWAIT_PORT, String(service.port)];
  const outcome = await Promise.race([ended, host.execute({ command, env: {}, input: '', onOutput: () => {} })]);
  if (outcome === 'ended') throw failed('ended as it started', output);
  if (outcome !== 0) throw failed(`did not open port ${service.port} in ${READY_WITHIN_SECONDS} seconds`, output);
}
