import { expect, test } from '@jest/globals';
import { ClaudeCodeAgent } from '../../../src/agents/claude-code/agent.js';
import { baseImage, describeWithDocker } from '../../support/docker.js';
import { startMockModel } from '../../support/mock-model.js';
import { DockerSandboxProvider } from '../../support/sandboxes.js';
import { as, log, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
const SONNET = 'claude-sonnet-4-6';

describeWithDocker('with the Claude Code binary, where the operator allows web search', () => {
  test('the researcher searches through the gateway, and no other role is offered it', async () => {
    const model = await startMockModel(({ tools, prompt }) => {
      if (tools.includes('web_search')) return { say: 'BullMQ uses Redis.' };
      const [to, run] = prompt.includes('You are @researcher')
        ? ['done', [{ tool: 'WebSearch', input: { query: 'bullmq storage' } }]]
        : ['researcher', []];
      return { run, report: { title: 'Queues', body: 'Redis.', next: [{ what: 'Next', to }] } };
    });
    const runtime = newRuntime('', {
      agent: new ClaudeCodeAgent([], true),
      sandbox: new DockerSandboxProvider({
        log,
        baseImage,
        anthropic: { baseUrl: model.url, apiKey: 'dummy', webSearch: true },
      }),
      settings: { models: { implement: SONNET, review: SONNET, strong: SONNET } },
    });

    const task = { kind: 'workstream', flavour: 'free', words: 'What does BullMQ use?', base: runtime.base } as const;
    as('workstream', await runtime.run(runtime.assign({ task })).finally(model.close));

    expect(model.journal.map(({ tools }) => tools.filter((name) => /search/i.test(name)))).toEqual([
      [],
      ['WebSearch'],
      ['web_search'],
      ['WebSearch'],
    ]);
    expect(model.journal.at(-1)!.results[0]).toContain('BullMQ uses Redis.');
  }, 180_000);
});
