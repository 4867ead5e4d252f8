// How long the dashboard's first page takes in Chromium, for a signed-in person.
import assert from 'node:assert/strict';
import { Redis } from 'ioredis';
import { chromium } from 'playwright-core';
import which from 'which';
import { withLease } from '../../dist/store/lease.js';
import { Overview } from '../../dist/store/overview.js';
import { Threads } from '../../dist/store/threads.js';
import { percentile, seconds, withRig } from '../rig.js';

const SIZES = [
  { repositories: 2, runsEach: 10 },
  { repositories: 50, runsEach: 200 },
];
const LOADS = 10;
// Stopped and finished are the lanes that grow: the others hold only what is under way.
const STATES = ['done', 'done', 'done', 'unchanged', 'stopped'];

export default async function dashboard(options) {
  const executablePath = await which('chromium', { nothrow: true });
  if (!executablePath) return [{ measure: 'Dashboard', figure: 'not run: needs `chromium` on PATH' }];
  const args = ['--disable-background-networking', '--disable-component-update'];
  const browser = await chromium.launch({ executablePath, args });
  try {
    const rows = [];
    for (const size of SIZES) rows.push(await withRig({ ...options, serve: false }, (rig) => row(rig, browser, size)));
    return rows;
  } finally {
    await browser.close();
  }
}

async function row(rig, browser, { repositories, runsEach }) {
  const { github, ground } = rig;
  const redis = new Redis(ground.env.REDIS_URL);
  try {
    for (let at = 1; at <= repositories; at++) {
      await github.addRepository(`project-${at}`);
      await store(redis, `${github.org}/project-${at}`, runsEach);
    }
  } finally {
    redis.disconnect();
  }
  await rig.startService();
  const page = await browser.newPage();
  const first = await timeLoad(page, ground.dashboard);
  const counts = await page.locator('.tile b').allTextContents();
  const shown = counts.reduce((sum, count) => sum + Number(count.replace(',', '')), 0);
  assert.equal(shown, repositories * runsEach);

  const later = [];
  while (later.length < LOADS) later.push(await timeLoad(page, ground.env.ARMATURE_PUBLIC_URL));
  await page.close();
  return {
    measure: `Dashboard, ${shown.toLocaleString('en')} runs in ${repositories} repositories`,
    figure: `${seconds(percentile(later, 50))}; ${seconds(first)} with sign-in and nothing cached`,
  };
}

function summaryOf(repo, number) {
  const state = STATES[number % STATES.length];
  const url = `https://github.com/${repo}/issues/${number}`;
  return {
    ...{ ref: `${repo}#${number}`, url, state, attempt: 1, spentUsd: number / 20, capUsd: 20 },
    title: `Change number ${number} in ${repo}`,
    lane: state === 'stopped' ? state : 'finished',
    note: state === 'stopped' ? `Verify was still red after round ${number}.` : '',
    pullRequest: { ref: `${repo}#${number + 1000}`, url, state: 'merged', draft: false },
  };
}

async function store(redis, repo, length) {
  const summaries = Array.from({ length }, (_, at) => summaryOf(repo, at + 1));
  await withLease(redis, 'bench', new AbortController().signal, async (lease) => {
    await new Overview(redis).save(lease, repo, summaries, []);
    const page = { runId: 'run', entry: { kind: 'epic-order', steps: [] }, markdown: 'A step. '.repeat(500) };
    await Promise.all(summaries.map(({ ref }) => new Threads(redis).open(ref, 1, 'run', lease).append(page, {})));
  });
}

async function timeLoad(page, url) {
  const started = performance.now();
  await page.goto(url);
  return performance.now() - started;
}
