// Builds the sandbox provider and the agent that the operator chose, and limits what they leave on disk.
import { hostname } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { digestOf } from '../core/digest.js';
import type { Log, OpenGateway } from '../core/ports.js';
import { MAX_ROUNDS } from '../core/work/item-router.js';
import { Gateway } from '../gateway/gateway.js';
import { parseRegistry, Registries, type Registry } from '../gateway/packages/registries.js';
import { trimMirrors } from '../git/mirror-trim.js';
import { PublicMirrors } from '../git/submodules.js';
import { DockerSandboxProvider } from '../sandbox/docker/provider.js';
import { ProcessSandboxProvider } from '../sandbox/process.js';
import { openAgent, providersOf } from './agents.js';
import type { Config } from './config/config.js';
import type { WorkDeps } from './work/run.js';

const TIDY_EVERY_MS = 10 * 60_000;
const GB = 1e9;
/**
 * The implementer's sandbox stays open for a whole run. Each fix round takes up to three steps in a row, and the
 * baseline, the first implementation and the rulings fit in the time of three more rounds.
 */
const MAX_STEPS_PER_RUN = 3 * (MAX_ROUNDS + 3);

export async function openRuntime(
  config: Config,
  log: Log,
): Promise<Pick<WorkDeps, 'sandboxes' | 'agent' | 'submodules'>> {
  const agent = await openAgent(config);
  const containers = config.ARMATURE_SANDBOX === 'docker' ? await prepareContainers(config, log) : undefined;
  const mirrors = join(config.ARMATURE_DATA_DIR, 'mirrors');

  async function tidy(): Promise<void> {
    const limit = config.ARMATURE_MIRRORS_GB * GB;
    try {
      const [bytes] = await Promise.all([trimMirrors(mirrors, limit), containers?.tidy()]);
      if (bytes > limit) log.warn({ bytes, limit }, 'The mirrors in use take more than ARMATURE_MIRRORS_GB');
    } catch (err) {
      log.warn({ err }, 'Could not clean up');
    }
  }
  await tidy();
  setInterval(tidy, TIDY_EVERY_MS).unref();

  return {
    agent,
    sandboxes: containers ?? new ProcessSandboxProvider(gatewayOpener(config, log)),
    submodules: {
      publicMirrors: new PublicMirrors(join(mirrors, '.public')),
      allowed: config.ARMATURE_PRIVATE_SUBMODULES,
    },
  };
}

async function prepareContainers(config: Config, log: Log): Promise<DockerSandboxProvider> {
  const npm = await npmRegistry();
  const provider = new DockerSandboxProvider({
    log,
    openGateway: gatewayOpener(config, log, [...config.ARMATURE_PACKAGE_HOSTS, ...(npm ? [npm] : [])]),
    npmRegistry: npm?.url,
    baseImage: config.ARMATURE_BASE_IMAGE,
    onBuildProgress: (line) => log.info({ line }, 'building the agent image'),
    limits: {
      memoryMb: config.ARMATURE_BOX_MEMORY_MB,
      cpus: config.ARMATURE_BOX_CPUS,
      lifetimeMinutes: MAX_STEPS_PER_RUN * config.ARMATURE_MAX_STEP_MINUTES,
    },
    cache: { owner: digestOf(hostname(), config.ARMATURE_DATA_DIR), maxBytes: config.ARMATURE_IMAGE_CACHE_GB * GB },
  });
  await provider.prepare();
  return provider;
}

function gatewayOpener(config: Config, log: Log, listed: Registry[] = []): OpenGateway {
  const options = { log, ...providersOf(config), registries: new Registries(listed) };
  return (spec) => new Gateway(spec, options);
}

/** The registry that npm uses on this machine, if npm is here. None of npm's credentials are read. */
async function npmRegistry(): Promise<Registry | undefined> {
  const { failed, stdout } = await execa('npm', ['config', 'get', 'registry', '--global'], { reject: false });
  return failed ? undefined : parseRegistry(stdout);
}
