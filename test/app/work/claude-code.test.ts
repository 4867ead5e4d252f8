import { afterEach, expect, test } from '@jest/globals';
import { ClaudeCodeAgent } from '../../../src/agents/claude-code/agent.js';
import { baseImage, describeWithDocker } from '../../support/docker.js';
import { type MockModel, type ModelRequest, type Script, startMockModel } from '../../support/mock-model.js';
import { DockerSandboxProvider } from '../../support/sandboxes.js';
import { as, log, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
const SONNET = 'claude-sonnet-4-6';
const DONE = { status: 'DONE', note: 'Done.', title: 'feat: greet', summary: 'Greets.' };
const APPROVAL = { spec: 'pass', quality: 'pass', summary: 'Good.' };
const stepOf = ({ prompt }: ModelRequest) => prompt.slice(prompt.lastIndexOf('# Your step'));

describeWithDocker('the item loop with the Claude Code binary', () => {
  let model: MockModel;
  afterEach(() => model.close());

  async function runtimeWith(script: (request: ModelRequest) => Script) {
    model = await startMockModel(script);
    return newRuntime('Greet people.', {
      agent: new ClaudeCodeAgent(),
      sandbox: new DockerSandboxProvider({ log, baseImage, anthropic: { baseUrl: model.url, apiKey: 'dummy' } }),
      settings: { models: { implement: SONNET, review: SONNET, strong: SONNET } },
    });
  }

  test('a finding is fixed by the resumed implementer', async () => {
    const runtime = await runtimeWith((request) => {
      const step = stepOf(request);
      if (step.includes('Implement the item')) return { run: ['echo helo > hello.txt'], report: DONE };
      if (step.includes('fix round 1'))
        return { run: ['echo hello > hello.txt'], report: { status: 'DONE', note: 'Spelt it.' } };
      if (step.includes('Re-review'))
        return { report: { summary: 'Mended.', verdicts: { F1: { addressed: true, why: 'It is.' } } } };
      return {
        report: {
          ...APPROVAL,
          quality: 'fail',
          findings: [{ severity: 'Important', file: 'hello.txt', line: 1, text: 'A typo.' }],
        },
      };
    });

    const { receipt, patch } = as('ready', await runtime.run());

    expect(receipt).toMatchObject({ title: 'feat: greet', rounds: 1, rulings: [] });
    expect(patch.preview).toContain('+hello');
    const resumed = model.journal.filter((request) => request.resumed).map(stepOf);
    expect(resumed).toEqual([expect.stringContaining('A typo.'), expect.stringContaining('A typo.')]);
    expect((await runtime.deps.spend.spent([runtime.ref])).get(runtime.ref)).toBeGreaterThan(0);
  }, 180_000);

  test('a run that passes its budget is cut off with its edits, and stays stopped', async () => {
    const runtime = await runtimeWith(() => ({
      run: Array(50).fill('echo more >> hello.txt'),
      usage: { output_tokens: 30_000 },
    }));
    const accounts = { item: { ref: runtime.ref, capUsd: 2, spentUsd: 0 } };

    const stop = as('stopped', await runtime.run(runtime.assign({ accounts })));

    expect(stop.cause).toBe('item-budget');
    expect(await runtime.download(stop.keptWork)).toContain('+more');
    expect((await runtime.deps.spend.spent([runtime.ref])).get(runtime.ref)).toBeLessThanOrEqual(2);
    const requests = model.journal.length;
    expect(await runtime.retry(undefined, { accounts })).toMatchObject({ cause: 'item-budget' });
    expect(model.journal).toHaveLength(requests);
  }, 180_000);

  test('a provider outage waits, and then resumes (field case 14)', async () => {
    let down = true;
    const runtime = await runtimeWith((request) => {
      if (stepOf(request).includes('Implement the item')) return { run: ['echo hello > hello.txt'], report: DONE };
      return down ? { fail: 529 } : { report: APPROVAL };
    });
    const assignment = runtime.assign();

    as('wait', await runtime.run(assignment));
    down = false;

    expect(as('ready', await runtime.run(assignment)).receipt.rounds).toBe(0);
    expect(runtime.steps()).toEqual(['implement', 'review', 'review']);
  }, 180_000);
});
