// One item at a time, from its label to its pull request, with an agent and a verify that take no time.
import { setTimeout } from 'node:timers/promises';
import { PACING_WINDOW_MS, percentile, script, seconds, until, withRig } from '../rig.js';

const ROUNDS = 5;

export default (options) =>
  withRig(options, async (rig) => {
    const repo = await rig.newRepository('trigger');
    const rounds = [];
    for (let round = 0; round <= ROUNDS; round++) rounds.push(await timeItem(rig, repo, round));
    // The first one warms the mirror.
    const warm = rounds.slice(1);
    const p95 = (key) =>
      seconds(
        percentile(
          warm.map((round) => round[key]),
          95,
        ),
      );
    return [
      {
        measure: `Trigger to the agent's first instruction, p95 of ${ROUNDS}`,
        figure: p95('toAgent'),
        target: options.delay > 0 ? '2.5 s' : '1.5 s',
      },
      { measure: `Trigger to pull request, p95 of ${ROUNDS}`, figure: p95('toPull'), target: '3 s' },
      { measure: 'Requests per item (of which create content)', figure: warm.at(-1).requests, target: '25 (8)' },
    ];
  });

async function timeItem(rig, repo, round) {
  const { maintainer, github } = rig;
  const issue = await maintainer.fileIssue(repo, `Item ${round}`, script(`node -p 'Date.now()' > started-${round}`));
  await setTimeout(PACING_WINDOW_MS);
  const [before, orderedAt] = [github.counts(), Date.now()];
  await maintainer.api.request('POST /repos/{owner}/{repo}/issues/{issue_number}/labels', {
    ...issue.at,
    labels: ['agent-ready'],
  });
  const openedAt = await until(async () => (await rig.pullsOf(repo)).length > round);
  await rig.reaches(issue, 'review');
  const { data } = await maintainer.api.request('GET /repos/{owner}/{repo}/pulls/{pull_number}/files', {
    owner: 'acme',
    repo,
    pull_number: (await rig.pullsOf(repo)).at(-1).number,
  });
  const after = github.counts();
  return {
    toAgent: Number(/\+(\d{13})/.exec(data[0].patch)[1]) - orderedAt,
    toPull: openedAt - orderedAt,
    requests: `${after.counted - before.counted} (${after.createdContent - before.createdContent})`,
  };
}
