// One item at a time, from its label to its pull request, with an agent and a verify that take no time.
import { setTimeout } from 'node:timers/promises';
import { percentile, script, seconds, withRig } from '../rig.js';

/** One installation may write for ten items in a minute, so the rounds are shared between several. */
const RIGS = 3;
const ROUNDS_EACH = 7;
/** For the last round's containers to be removed. */
const REST_MS = 300;

export default async function trigger(options) {
  const rounds = [];
  for (let count = 0; count < RIGS; count++) rounds.push(...(await withRig(options, warmRounds)));
  const spread = (key) => {
    const times = rounds.map((round) => round[key]);
    return `${seconds(percentile(times, 95))} (median ${seconds(percentile(times, 50))})`;
  };
  const most = (key) => Math.max(...rounds.map((round) => round[key]));
  return [
    {
      measure: `Trigger to the agent's first instruction, p95 of ${rounds.length}`,
      figure: spread('toAgent'),
      target: options.delay > 0 ? '2.5 s' : '1.5 s',
    },
    { measure: `Trigger to pull request, p95 of ${rounds.length}`, figure: spread('toPull'), target: '3 s' },
    {
      measure: 'Requests per item, at most (of which create content)',
      figure: `${most('counted')} (${most('createdContent')})`,
      target: '25 (8)',
    },
  ];
}

async function warmRounds(rig) {
  const repo = await rig.newRepository('trigger');
  const rounds = [];
  for (let round = 0; round <= ROUNDS_EACH; round++) rounds.push(await timeItem(rig, repo, round));
  // The first one warms the mirror.
  return rounds.slice(1);
}

async function timeItem(rig, repo, round) {
  const { maintainer, github } = rig;
  const issue = await maintainer.fileIssue(repo, `Item ${round}`, script(`node -p 'Date.now()' > started-${round}`));
  await setTimeout(REST_MS);
  const [before, orderedAt] = [github.counts(), Date.now()];
  await rig.label(issue);
  const openedAt = await rig.afterWrites(async () => (await rig.pullsOf(repo)).length > round);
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
    counted: after.counted - before.counted,
    createdContent: after.createdContent - before.createdContent,
  };
}
