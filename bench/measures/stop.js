// From `/armature stop` until the item has no container.
import { setTimeout } from 'node:timers/promises';
import { connectToEngine } from '../../dist/sandbox/docker/engine.js';
import { script, seconds, until, withRig } from '../rig.js';

export default async function stop(options) {
  if (options.sandbox !== 'docker') return [];
  return withRig(options, async (rig) => {
    const issue = await rig.maintainer.fileIssue(await rig.newRepository('stop'), 'Endless', script('sleep 600'));
    const docker = await connectToEngine();
    const containers = async () =>
      (await docker.listContainers({ all: true, filters: { label: [`item=${issue.ref}`] } })).length;
    await rig.maintainer.comment(issue, '/armature work');
    await until(containers);
    await setTimeout(3000);
    const orderedAt = Date.now();
    await rig.maintainer.comment(issue, '/armature stop');
    const goneAt = await until(async () => (await containers()) === 0);
    return [{ measure: '`/armature stop` to no container', figure: seconds(goneAt - orderedAt) }];
  });
}
