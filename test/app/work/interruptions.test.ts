import { describe, expect, test } from '@jest/globals';
import { LeaseLost } from '../../../src/store/lease.js';
import { as, block, scriptedBut, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
const GREET = block('implement', 'echo hello > hello.txt');
const limits = { concurrency: 1, itemBudgetUsd: 1, epicBudgetUsd: 1, stepMinutes: 5, stallMinutes: 5 };

describe('a run that is interrupted', () => {
  test('another worker resumes after the last finished step', async () => {
    let crashes = 1;
    const agent = scriptedBut(({ step }) => {
      if (step === 'review' && crashes-- > 0) throw new Error('The engine went away');
    });
    const runtime = newRuntime(GREET, { agent });
    const assignment = runtime.assign();
    await expect(runtime.run(assignment)).rejects.toThrow('The engine went away');

    runtime.deps.commits = runtime.newDisk();
    as('ready', await runtime.run(assignment));

    expect(runtime.steps()).toEqual(['implement', 'review', 'review']);
    expect(runtime.sandboxes.filter(({ step }) => step === 'verify')).toHaveLength(1);
  });

  test('three crashes on one step stop the item', async () => {
    const runtime = newRuntime(GREET, { agent: { run: () => Promise.reject(new Error('Out of memory')) } });
    const assignment = runtime.assign();
    for (let crash = 0; crash < 3; crash++) await expect(runtime.run(assignment)).rejects.toThrow('Out of memory');
    expect(await runtime.run(assignment)).toMatchObject({ kind: 'stopped', cause: 'crashes', detail: 'Out of memory' });
    expect(runtime.calls).toHaveLength(3);
  });

  test('a step that keeps crashing stops with its own error, not with that of a step beside it', async () => {
    let reviewFailed = () => {};
    const agent = scriptedBut(({ step }) => {
      if (step !== 'review') return;
      setTimeout(reviewFailed, 100);
      throw new Error('Out of memory');
    });
    const runtime = newRuntime(GREET, { agent });
    const { open } = runtime.deps.sandboxes;
    const assignment = runtime.assign();
    for (let crash = 0; crash < 3; crash++) {
      const afterReview = new Promise<void>((resolve) => (reviewFailed = resolve));
      runtime.deps.sandboxes.open = (spec) =>
        spec.labels.step === 'verify' ? afterReview.then(() => Promise.reject(new Error('No space left'))) : open(spec);
      await expect(runtime.run(assignment)).rejects.toThrow('Out of memory');
    }
    expect(await runtime.run(assignment)).toMatchObject({
      headline: 'The step "Review" was interrupted 3 times.',
      detail: 'Out of memory',
    });
  });

  test('an error that was stored for the whole run still explains the step that had crashed', async () => {
    const runtime = newRuntime(GREET);
    const assignment = runtime.assign();
    await runtime.redis.hset(`armature:v1:thread:${runtime.ref}:1:state`, {
      [`${assignment.runId}:crashes:baseline`]: 3,
      [`${assignment.runId}:error`]: 'Out of memory',
    });
    expect(await runtime.run(assignment)).toMatchObject({ cause: 'crashes', detail: 'Out of memory' });
  });

  test('an abort closes the sandboxes and rejects, and is no crash however often it happens', async () => {
    let shutdown: AbortController | undefined;
    const agent = scriptedBut(async (_, sandbox) => {
      if (shutdown)
        await sandbox.run(['sh', '-c', 'echo up; sleep 600'], {
          onOutput: () => shutdown?.abort(new Error('Shutting down')),
        });
    });
    const runtime = newRuntime(GREET, { agent });
    const assignment = runtime.assign();
    for (let time = 0; time < 3; time++) {
      shutdown = new AbortController();
      await expect(runtime.run(assignment, shutdown.signal)).rejects.toThrow('Shutting down');
      expect(runtime.sandboxes.every(({ closed }) => closed)).toBe(true);
    }
    shutdown = undefined;
    as('ready', await runtime.run(assignment));
  });

  test('a worker that lost its lease has its results discarded', async () => {
    let frozen = true;
    const agent = scriptedBut(async (_, sandbox) => {
      if (!frozen) return;
      frozen = false;
      await sandbox.run(['touch', 'stale.txt']);
      await runtime.redis.set(`lease:${runtime.ref}`, 'another worker');
    });
    const runtime = newRuntime(GREET, { agent });
    const assignment = runtime.assign();
    await expect(runtime.run(assignment)).rejects.toThrow(LeaseLost);
    expect(as('ready', await runtime.run(assignment)).patch.preview).not.toContain('stale.txt');
  });

  test.each([
    ['stall', { stallMinutes: 0.04 }, 'sleep 600', /no sign of life/],
    ['time', { stepMinutes: 0.06 }, 'while true; do echo busy; sleep 0.1; done', /took longer/],
  ])('the %s limit stops the step and keeps its edits', async (_, limit, dawdle, headline) => {
    const runtime = newRuntime(block('implement', `echo 1 > half.txt; ${dawdle}`), {
      settings: { limits: { ...limits, ...limit } },
    });
    const stop = as('stopped', await runtime.run());
    expect(stop).toMatchObject({ cause: 'time', headline: expect.stringMatching(headline) });
    expect(await runtime.download(stop.keptWork)).toContain('half.txt');
  });

  test('an outage waits longer each time, keeps edits, and uses no round', async () => {
    let outages = 4;
    const agent = scriptedBut(async ({ step }, sandbox) => {
      if (step !== 'implement' || outages-- <= 0) return undefined;
      await sandbox.run(['touch', 'half.txt']);
      return { outcome: 'outage', detail: 'Overloaded' };
    });
    const runtime = newRuntime(GREET, { agent });
    const assignment = runtime.assign();
    for (const waitMs of [5000, 10_000, 20_000, 40_000])
      expect(await runtime.run(assignment)).toMatchObject({ kind: 'wait', waitMs });

    const { receipt, patch } = as('ready', await runtime.run(assignment));

    expect(patch.preview).toContain('half.txt');
    expect(receipt.rounds).toBe(0);
    expect(receipt.ledger.filter(({ step }) => step === 'Interruption')).toHaveLength(1);
  });

  test("the day's cap waits, while an item's or an epic's stops", async () => {
    const runtime = newRuntime(GREET);
    const spent = { ref: runtime.ref, capUsd: 2, spentUsd: 2 };
    runtime.deps.dailyBudgetUsd = 0;
    expect(as('wait', await runtime.run()).reason).toMatch(/daily budget/);
    expect(await runtime.run(runtime.assign({ accounts: { item: spent } }))).toMatchObject({ cause: 'item-budget' });
    expect(await runtime.run(runtime.assign({ accounts: { epic: spent } }))).toMatchObject({ cause: 'epic-budget' });
    expect(runtime.calls).toEqual([]);
  });

  test('the transcript keeps only its last lines', async () => {
    const agent = scriptedBut(({ onActivity }) => {
      for (let line = 1; line <= 2010; line++) onActivity(`line ${line}`);
    });
    const runtime = newRuntime('', { agent });
    await runtime.run();
    const transcript = await runtime.deps.threads.transcript(runtime.ref, 1);
    expect([transcript.length, transcript.at(-1)]).toEqual([2000, '[implement] line 2010']);
  });
});
