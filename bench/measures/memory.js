// The resident memory of the service's own process. Redis, git and the containers are not part of it.
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { connectToEngine } from '../../dist/sandbox/docker/engine.js';
import { until, withRig } from '../rig.js';

const ITEMS = 25;
const [IDLE_MS, RUNNING_MS] = [30_000, 5000];
const WAIT = 'sleep 600';
const env = {
  ARMATURE_SWEEP_SECONDS: '',
  ARMATURE_WORKER_CONCURRENCY: String(ITEMS),
  ARMATURE_MAX_CONCURRENCY: String(ITEMS),
  // Paced, the claims alone would take over a minute.
  ARMATURE_PACING: 'off',
};

export default (options) =>
  withRig({ ...options, serve: false }, async (rig) => {
    const repo = await rig.newRepository('memory', { concurrency: ITEMS });
    const service = await rig.startService(env);
    const sample = async () => Number((await execa`ps -o rss= -p ${service.child.pid}`).stdout) * 1024;
    const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;

    await setTimeout(IDLE_MS);
    const rows = [
      { measure: 'Memory of the service, idle for 30 s', figure: megabytes(await sample()), target: '200 MB' },
    ];
    if (options.sandbox !== 'docker') return rows;
    const figure = megabytes(await peakWhileRunning(rig, repo, sample));
    return [
      ...rows,
      { measure: `Memory of the service, at its peak with ${ITEMS} items running`, figure, target: '300 MB' },
    ];
  });

/** From the order until every agent has been at work for a while. */
async function peakWhileRunning(rig, repo, sample) {
  const docker = await connectToEngine();
  const epic = await rig.fileEpic(repo, Array(ITEMS).fill([]), `seq 20000; ${WAIT}`);
  const atWork = new Set();
  let peak = 0;
  const watch = (isOver) =>
    until(
      async () => {
        peak = Math.max(peak, await sample());
        return isOver();
      },
      { everyMs: 250 },
    );
  async function areAllAtWork() {
    const containers = await docker.listContainers({ filters: { label: ['item'] } });
    const next = containers.filter(({ Labels }) => Labels.item.startsWith(`acme/${repo}#`) && !atWork.has(Labels.item));
    for (const { Id, Labels } of next) {
      const top = await docker
        .getContainer(Id)
        .top()
        .catch(() => undefined);
      if (top?.Processes?.some((columns) => columns.at(-1) === WAIT)) atWork.add(Labels.item);
    }
    return atWork.size === ITEMS;
  }

  await rig.maintainer.comment(epic, '/armature epic');
  const startedAt = await watch(areAllAtWork);
  await watch(() => Date.now() > startedAt + RUNNING_MS);
  return peak;
}
