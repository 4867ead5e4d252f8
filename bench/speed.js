// What Armature adds to an agent's own time, measured on the built service with `--limits`.
//   node bench/speed.js [--sandbox docker|process] [--delay <ms added to each GitHub call>] [measure…]
import { openSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { startPlayground } from '../dist/playground/playground.js';
import { connectToEngine } from '../dist/sandbox/engine.js';

const { values: options, positionals: asked } = parseArgs({
  options: { sandbox: { type: 'string', default: 'docker' }, delay: { type: 'string', default: '0' } },
  allowPositionals: true,
});
const CHILD_SECONDS = 20;
/** Armature lets ten writes go in ten seconds, so a measure that is not about pacing first lets that pass. */
const PACING_WINDOW_MS = 10_000;

const ground = await startPlayground({ sandbox: options.sandbox, limits: true });
const { github } = ground;
const maintainer = ground.person('maintainer', github.tokens.maintainer);
github.intercept(async ({ actor }) => void (actor === 'maintainer' || (await setTimeout(Number(options.delay)))));

const figures = {};
const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
const script = (lines) => `\`\`\`sh implement\n${lines}\n\`\`\``;
const pullsOf = (repo) =>
  maintainer.api.paginate('GET /repos/{owner}/{repo}/pulls', { owner: 'acme', repo, direction: 'asc' });

async function until(isSo) {
  while (!(await isSo())) await setTimeout(25);
  return Date.now();
}

function reaches(issue, state) {
  return until(async () => (await maintainer.status(issue))?.state === state);
}

async function newRepository(name) {
  await maintainer.createRepository(name, { '.armature.json': '{"verify":["true"]}' });
  return name;
}

/** `blockers[i]` lists the positions of child i's blockers. Answers when the last child was handed back. */
async function runEpic(repo, blockers, work) {
  const epic = await maintainer.fileIssue(await newRepository(repo), 'Epic: timed', '');
  const children = [];
  for (const [index, before] of blockers.entries()) {
    const links = { parent: epic, blockedBy: before.map((at) => children[at]) };
    children.push(await maintainer.fileIssue(repo, `Child ${index}`, script(`${work}; touch file-${index}`), links));
  }
  await setTimeout(PACING_WINDOW_MS);
  const orderedAt = Date.now();
  await maintainer.comment(epic, '/armature epic');
  return (await reaches(epic, 'review')) - orderedAt;
}

const measures = {
  async trigger() {
    const repo = await newRepository('trigger');
    const [toAgent, toPull, requests] = [[], [], []];
    // The first one warms the mirror.
    for (let round = 0; round <= 5; round++) {
      const issue = await maintainer.fileIssue(
        repo,
        `Item ${round}`,
        script(`node -p 'Date.now()' > started-${round}`),
      );
      await setTimeout(PACING_WINDOW_MS);
      const [before, orderedAt] = [github.counts(), Date.now()];
      await maintainer.api.request('POST /repos/{owner}/{repo}/issues/{issue_number}/labels', {
        ...issue.at,
        labels: ['agent-ready'],
      });
      const openedAt = await until(async () => (await pullsOf(repo)).length > round);
      await reaches(issue, 'review');
      const pull_number = (await pullsOf(repo)).at(-1).number;
      const { data } = await maintainer.api.request('GET /repos/{owner}/{repo}/pulls/{pull_number}/files', {
        owner: 'acme',
        repo,
        pull_number,
      });
      if (round === 0) continue;
      toAgent.push(Number(/\+(\d{13})/.exec(data[0].patch)[1]) - orderedAt);
      toPull.push(openedAt - orderedAt);
      requests.push(
        `${github.counts().counted - before.counted} (${github.counts().createdContent - before.createdContent})`,
      );
    }
    figures["Trigger to the agent's first instruction, worst of 5"] = seconds(Math.max(...toAgent));
    figures['Trigger to pull request, worst of 5'] = seconds(Math.max(...toPull));
    figures['Requests per item (of which create content)'] = requests.at(-1);
  },

  async epics() {
    const shapes = {
      chain: [[[], [0], [1]], 3],
      fan: [[[], [], [], [], [], []], 1],
      diamond: [[[], [0], [0], [1, 2]], 3],
    };
    for (const [name, [blockers, longestChain]] of Object.entries(shapes)) {
      const ms = await runEpic(name, blockers, `sleep ${CHILD_SECONDS}`);
      figures[`Epic over its longest chain: ${name} of ${blockers.length}`] = (
        ms /
        1000 /
        CHILD_SECONDS /
        longestChain
      ).toFixed(2);
    }
  },

  async repair() {
    await runEpic(
      'repair',
      Array.from({ length: 10 }, (_, index) => (index > 0 ? [index - 1] : [])),
      'true',
    );
    await setTimeout(PACING_WINDOW_MS);
    const [bottom, ...above] = await pullsOf('repair');
    const mergedAt = Date.now();
    await maintainer.api.request('PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge', {
      owner: 'acme',
      repo: 'repair',
      pull_number: bottom.number,
      merge_method: 'squash',
    });
    const isRepaired = async () => {
      const pulls = await pullsOf('repair');
      return pulls.every(({ head }, at) => head.sha !== above[at].head.sha) && !pulls[0].draft;
    };
    figures['Squash merge to a repaired stack of ten'] = seconds((await until(isRepaired)) - mergedAt);
  },

  async stop() {
    if (options.sandbox !== 'docker') return;
    const issue = await maintainer.fileIssue(await newRepository('stop'), 'Endless', script('sleep 600'));
    const docker = await connectToEngine();
    const containers = async () =>
      (await docker.listContainers({ all: true, filters: { label: [`item=${issue.ref}`] } })).length;
    await maintainer.comment(issue, '/armature work');
    await until(containers);
    await setTimeout(3000);
    const orderedAt = Date.now();
    await maintainer.comment(issue, '/armature stop');
    figures['/armature stop to no container'] = seconds(
      (await until(async () => (await containers()) === 0)) - orderedAt,
    );
  },

  async commands() {
    await newRepository('board');
    await github.seedCards(
      Array.from({ length: 10_000 }, (_, index) => ({
        title: `Card ${index}`,
        repository: 'board',
        status: index % 100 ? 'Done' : 'Todo',
      })),
    );
    const env = { ...ground.env, GITHUB_TOKEN: github.tokens.maintainer, HOME: ground.directory };
    for (const words of [['--help'], ['next']]) {
      const run = () =>
        execa(process.execPath, [join(import.meta.dirname, '../dist/cli/main.js'), ...words], {
          env,
          extendEnv: false,
          cwd: ground.directory,
        });
      await run();
      figures[`armature ${words}, with 10,000 cards`] = seconds((await run()).durationMs);
    }
  },
};

try {
  await ground.startService(openSync(join(ground.directory, 'service.log'), 'a'), { ARMATURE_SWEEP_SECONDS: '300' });
  for (const name of asked.length > 0 ? asked : Object.keys(measures)) await measures[name]();
  console.log(
    `${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}, Node ${process.version}, ${options.sandbox} sandbox, ${options.delay} ms added`,
  );
  console.table(figures);
} finally {
  await ground.close();
}
