// The limits on every container that Armature starts, and the removal of containers that outlive their worker.
import type Docker from 'dockerode';
import { tolerate } from './engine.js';

const CPU_PERIOD_MICROSECONDS = 100_000;
const START_WITHIN_MS = 2 * 60_000;
const START_BY = 'armature.start-by';
const END_BY = 'armature.end-by';
export const WORKER = 'armature.worker';

export interface Worker {
  /** Stays the same when the worker restarts. */
  name: string;
  startedAt: number;
}

export interface ContainerLimits {
  memoryMb: number;
  cpus: number;
  /** Threads count too. */
  processes: number;
  lifetimeMinutes: number;
}

export const DEFAULT_CONTAINER_LIMITS: ContainerLimits = {
  memoryMb: 4096,
  cpus: 2,
  processes: 2048,
  lifetimeMinutes: 180,
};

export function confined(limits: ContainerLimits): Docker.HostConfig {
  const memory = limits.memoryMb * 1024 * 1024;
  return {
    AutoRemove: true,
    CapDrop: ['ALL'],
    SecurityOpt: ['no-new-privileges'],
    Memory: memory,
    MemorySwap: memory,
    // Unlike NanoCpus, a quota may be more than the machine has.
    CpuPeriod: CPU_PERIOD_MICROSECONDS,
    CpuQuota: Math.round(limits.cpus * CPU_PERIOD_MICROSECONDS),
    PidsLimit: limits.processes,
    // Otherwise the engine would write all of the tunnel's traffic to its disk.
    LogConfig: { Type: 'none', Config: {} },
  };
}

/** Docker starts a container without a limit that its kernel lacks the cgroup for. */
export async function unenforcedLimits(docker: Docker): Promise<string[]> {
  const info = await docker.info();
  const support = { memory: info.MemoryLimit, processes: info.PidsLimit, cpus: info.CpuCfsQuota };
  return Object.entries(support).flatMap(([limit, isSupported]) => (isSupported === false ? limit : []));
}

/** Labels by which any worker can tell that a container is left over. */
export function deadlines({ lifetimeMinutes }: ContainerLimits, createdAt: number): Record<string, string> {
  const startBy = createdAt + START_WITHIN_MS;
  return { [START_BY]: String(startBy), [END_BY]: String(startBy + lifetimeMinutes * 60_000) };
}

/** The engine removes a container when it ends, so one that a killed worker never started would stay for good. */
export async function removeLeftovers(docker: Docker, worker: Worker): Promise<void> {
  const containers = await docker.listContainers({ all: true, filters: { label: [START_BY] } });
  for (const { Id, State, Labels } of containers) {
    const isRunning = State === 'running' || State === 'paused';
    const isOverdue = Number(Labels[isRunning ? END_BY : START_BY]) < Date.now();
    const isFromBeforeRestart =
      Labels[WORKER] === worker.name && Number(Labels[START_BY]) - START_WITHIN_MS < worker.startedAt;
    if (isOverdue || (isFromBeforeRestart && !isRunning)) await remove(docker.getContainer(Id));
  }
}

export async function remove(container: Docker.Container): Promise<void> {
  // 409 means that the engine is already removing it.
  await container.remove({ force: true, v: true }).catch(tolerate(404, 409));
}
