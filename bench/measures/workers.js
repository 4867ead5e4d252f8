// Items per minute with two worker processes against one, each with more work waiting than it has slots.
import { join } from 'node:path';
import getPort from 'get-port';
import { script, withRig } from '../rig.js';

const ITEMS = 8;
const SLOTS_EACH = 2;
const ITEM_SECONDS = 10;

export default async function workers(options) {
  const rateWith = (count) => withRig({ ...options, serve: false }, (rig) => itemsPerMinute(rig, count));
  const [one, two] = [await rateWith(1), await rateWith(2)];
  return [
    {
      measure: `Items per minute with two workers against one, at ${SLOTS_EACH} slots each and ${ITEM_SECONDS} s an item`,
      figure: `${(two / one).toFixed(2)} times (${two.toFixed(1)})`,
      baseline: one.toFixed(1),
      target: '1.8 times',
    },
  ];
}

async function itemsPerMinute(rig, workerCount) {
  const startWorker = async (_, index) => {
    const env = {
      PORT: String(await getPort({ host: '127.0.0.1' })),
      ARMATURE_DATA_DIR: join(rig.ground.directory, `worker-${index}`),
      ARMATURE_WORKER_CONCURRENCY: String(SLOTS_EACH),
    };
    return rig.startService(env, 'worker');
  };
  await Promise.all([rig.startService({}, 'web'), ...Array.from({ length: workerCount }, startWorker)]);
  const repo = await rig.newRepository('workers');
  const issues = [];
  for (let index = 0; index < ITEMS; index++)
    issues.push(
      await rig.maintainer.fileIssue(repo, `Item ${index}`, script(`sleep ${ITEM_SECONDS}; touch file-${index}`)),
    );

  const orderedAt = Date.now();
  for (const issue of issues) await rig.label(issue);
  for (const issue of issues) await rig.reaches(issue, 'review');
  return ITEMS / ((Date.now() - orderedAt) / 60_000);
}
