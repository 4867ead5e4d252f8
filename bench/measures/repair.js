// From a squash merge at the foot of a stack until every pull request above it has been restacked.
// Pacing is off: ten children that take no time would use up the minute's writes before the merge.
import { seconds, until, withRig } from '../rig.js';

const STACK = Array.from({ length: 10 }, (_, index) => (index > 0 ? [index - 1] : []));

export default (options) =>
  withRig({ ...options, env: { ARMATURE_PACING: 'off' } }, async (rig) => {
    const repo = await rig.newRepository('repair');
    await rig.runEpic(await rig.fileEpic(repo, STACK, 'true'));
    const [bottom, ...above] = await rig.pullsOf(repo);
    const mergedAt = Date.now();
    await rig.maintainer.api.request('PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge', {
      owner: 'acme',
      repo,
      pull_number: bottom.number,
      merge_method: 'squash',
    });
    const repairedAt = await until(async () => {
      const pulls = await rig.pullsOf(repo);
      return pulls.every(({ head }, at) => head.sha !== above[at].head.sha) && !pulls[0].draft;
    });
    return [
      { measure: 'Squash merge to a repaired stack of ten', figure: seconds(repairedAt - mergedAt), target: '3 s' },
    ];
  });
