// Builds the sandbox and the agent that the operator chose.
import type { Log, Sandbox } from '../core/ports.js';
import { DockerSandbox } from '../sandbox/docker-sandbox.js';
import { ProcessSandbox } from '../sandbox/process-sandbox.js';
import { openAgent, providersOf } from './agents.js';
import type { Config } from './config/config.js';
import type { WorkDeps } from './work/run.js';

export async function openWorkshop(config: Config, log: Log): Promise<Pick<WorkDeps, 'sandbox' | 'agent'>> {
  return { agent: await openAgent(config), sandbox: await prepareSandbox(config, log) };
}

async function prepareSandbox(config: Config, log: Log): Promise<Sandbox> {
  if (config.ARMATURE_SANDBOX === 'process') return new ProcessSandbox({ log });
  const sandbox = new DockerSandbox({
    log,
    ...providersOf(config),
    baseImage: config.ARMATURE_BASE_IMAGE,
    onBuildProgress: (line) => log.info({ line }, 'building the agent image'),
    // One box serves setup, the baseline and an agent, each of which may take a step's time.
    limits: { lifetimeMinutes: 3 * config.ARMATURE_MAX_STEP_MINUTES },
  });
  await sandbox.prepare();
  return sandbox;
}
