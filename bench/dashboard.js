// How long the dashboard's first page takes in Chromium, for a signed-in person, with 10,000 runs stored.
import { cpus } from 'node:os';
import { Redis } from 'ioredis';
import { chromium } from 'playwright-core';
import which from 'which';
import { startPlayground } from '../dist/playground/playground.js';
import { withLease } from '../dist/store/lease.js';
import { Overview } from '../dist/store/overview.js';
import { Threads } from '../dist/store/threads.js';

const [REPOSITORIES, RUNS_EACH, LOADS, LIMIT_MS] = [50, 200, 20, 1000];
// Stopped and finished are the lanes that grow: the others hold only what is under way.
const STATES = ['done', 'done', 'done', 'unchanged', 'stopped'];

function summaryOf(repo, number) {
  const state = STATES[number % STATES.length];
  const url = `https://github.com/${repo}/issues/${number}`;
  return {
    ...{ ref: `${repo}#${number}`, url, state, attempt: 1, spentUsd: number / 20, capUsd: 20 },
    title: `Change number ${number} in ${repo}`,
    lane: state === 'stopped' ? state : 'finished',
    note: state === 'stopped' ? `Verify was still red after round ${number}.` : '',
    pullRequest: { ref: `${repo}#${number + RUNS_EACH}`, url, state: 'merged', draft: false },
  };
}

async function store(redis, repo) {
  const summaries = Array.from({ length: RUNS_EACH }, (_, at) => summaryOf(repo, at + 1));
  await withLease(redis, 'bench', new AbortController().signal, async (lease) => {
    await new Overview(redis).save(lease, repo, summaries, []);
    const page = { runId: 'run', entry: { kind: 'epic-order', steps: [] }, markdown: 'A step. '.repeat(500) };
    await Promise.all(summaries.map(({ ref }) => new Threads(redis).open(ref, 1, 'run', lease).append(page, {})));
  });
}

async function timeLoad(page, url) {
  const started = performance.now();
  await page.goto(url);
  return Math.round(performance.now() - started);
}

const ground = await startPlayground({ sandbox: 'process' });
const redis = new Redis(ground.env.REDIS_URL);
const browser = await chromium.launch({
  executablePath: await which('chromium'),
  args: ['--disable-background-networking', '--disable-component-update'],
});
try {
  for (let at = 1; at <= REPOSITORIES; at++) {
    await ground.github.addRepository(`project-${at}`);
    await store(redis, `${ground.github.org}/project-${at}`);
  }
  await ground.startService(process.stderr.fd, { LOG_LEVEL: 'error' });
  const page = await browser.newPage();
  const first = await timeLoad(page, ground.dashboard);
  const counts = await page.locator('.tile b').allTextContents();
  const shown = counts.reduce((sum, count) => sum + Number(count.replace(',', '')), 0);
  if (shown !== REPOSITORIES * RUNS_EACH) throw new Error(`The page counts ${shown} runs`);

  const later = [];
  while (later.length < LOADS) later.push(await timeLoad(page, ground.env.ARMATURE_PUBLIC_URL));
  later.sort((one, other) => one - other);
  console.log(`${shown} runs in ${REPOSITORIES} repositories, on ${cpus().length} cores of ${cpus()[0].model}`);
  console.log(`First load, with sign-in and nothing cached: ${first} ms`);
  console.log(`${LOADS} more loads: median ${later[LOADS / 2]} ms, slowest ${later.at(-1)} ms`);
  if (Math.max(first, ...later) >= LIMIT_MS) process.exitCode = 1;
} finally {
  redis.disconnect();
  await Promise.all([browser.close(), ground.close()]);
}
