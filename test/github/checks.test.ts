import { expect, test } from '@jest/globals';
import { readChecks, readJobFailure } from '../../src/github/checks.js';
import { startAcme } from './support/acme.js';
import { startScriptedApi } from './support/scripted-api.js';

const { simulator, github, repo, push } = await startAcme();
const steps = [
  { name: 'npm ci', conclusion: 'success' },
  { name: 'npm test', conclusion: 'failure' },
] as const;
const failedJob = (log: string) =>
  simulator.addCheckRun('web', 'main', { name: 'test', conclusion: 'failure', steps: [...steps], log });

test('check runs and statuses are read as one list', async () => {
  const commit = await push('topic');
  const jobId = await simulator.addCheckRun('web', commit, {
    name: 'test',
    conclusion: 'failure',
    summary: '1 failed',
  });
  await simulator.addCheckRun('web', commit, { name: 'lint', conclusion: 'skipped' });
  await simulator.addCheckRun('web', commit, { name: 'build', conclusion: null });
  await simulator.addCheckRun('web', commit, { name: 'deploy', conclusion: 'cancelled' });
  await simulator.addCommitStatus('web', commit, { context: 'jenkins', state: 'ERROR', description: 'No agent' });

  const checks = await readChecks(github, repo, commit);

  expect(Object.fromEntries(checks.map(({ name, result }) => [name, result]))).toEqual({
    test: 'failed',
    lint: 'passed',
    build: 'pending',
    deploy: 'pending',
    jenkins: 'failed',
  });
  expect(checks).toContainEqual({ name: 'test', result: 'failed', jobId, summary: '1 failed' });
  expect(checks).toContainEqual({ name: 'jenkins', result: 'failed', summary: 'No agent' });
});

test('a failure is over once its own workflow has run again, and not for a namesake in another', async () => {
  const commit = await push('again');
  const run = (name: string, conclusion: 'success' | 'failure', id: number, event = 'pull_request') =>
    simulator.addCheckRun('web', commit, { name, conclusion, workflow: { id, event } });
  await run('title', 'failure', 1);
  await run('title', 'success', 1);
  await run('build', 'failure', 2);
  await run('build', 'success', 3);
  await run('test', 'failure', 4);
  await run('test', 'success', 4, 'push');

  const failed = (await readChecks(github, repo, commit)).filter(({ result }) => result === 'failed');
  expect(failed.map(({ name }) => name)).toEqual(['build', 'test']);
});

test("another app's repeated check needs nothing of Actions, which a server may not have", async () => {
  const api = await startScriptedApi();
  const run = (id: number, conclusion: string) => ({
    ...{ id, conclusion, name: 'build', app: { slug: 'jenkins' }, check_suite: { id } },
    output: { title: null, summary: null },
  });
  const runs = { total_count: 2, check_runs: [run(1, 'failure'), run(2, 'success')] };
  api.answer({ body: runs }, { body: { total_count: 0, statuses: [], url: api.url } }, { status: 404 });

  const checks = await readChecks(api.client(), repo, 'a'.repeat(40)).finally(api.close);
  expect(checks.map(({ result }) => result)).toEqual(['failed', 'passed']);
});

test('a failed job gives its step and the last whole lines of its log, fetched with no token (field case 25)', async () => {
  const jobId = await failedJob(`${'Größe ✓\n'.repeat(100_000)}\u001b[31mExpected 2, got 3\u001b[0m\n`);
  const { step, logTail } = await readJobFailure(github, repo, jobId);

  expect(step).toBe('npm test');
  expect(logTail).toMatch(/^(Größe ✓\n){100,1000}Expected 2, got 3\n$/);
  expect(simulator.requests.at(-1)).toMatchObject({ route: '/_logs/{job}', actor: null, status: 200 });
});

test('a log that has expired is said to be gone', async () => {
  simulator.fail({ route: '/repos/{owner}/{repo}/actions/jobs/{job_id}/logs' }, { status: 410 });
  expect(await readJobFailure(github, repo, await failedJob(''))).toEqual({
    step: 'npm test',
    logTail: '(GitHub has no log of this job.)',
  });
});
