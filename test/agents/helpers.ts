import { z } from 'zod';
import type { Agent, AgentRequest, AgentResult } from '../../src/core/ports.js';
import { mockModel, openBox, recordingLog, recordingMeter } from '../sandbox/helpers.js';
import { baseImage } from '../support/docker.js';
import type { ModelRequest, Script } from '../support/mock-model.js';
import { DockerSandboxProvider } from '../support/sandboxes.js';

export const DONE = { status: 'DONE' };

export function requestWith(changes: Partial<AgentRequest<unknown>>): AgentRequest<unknown> {
  return {
    step: 'implement',
    role: 'You are the implementer.',
    prompt: 'Add a greeting.',
    script: '',
    model: 'sonnet',
    readOnly: false,
    report: z.object({ status: z.string() }),
    onActivity() {},
    signal: new AbortController().signal,
    ...changes,
  };
}

export const sessionOf = (result: AgentResult<unknown>) => (result.outcome === 'reported' ? result.session : undefined);

/** A container with an empty repository, whose gateway leads to a mock of both providers. */
export async function startAgent(
  agent: Agent,
  modelName: string,
  script: (request: ModelRequest) => Script,
  budget?: number,
) {
  const model = await mockModel(script);
  const meter = recordingMeter(budget);
  const log = recordingLog();
  const providers = { anthropic: model.provider, openai: { ...model.provider, baseUrl: `${model.url}/v1` } };
  const box = await openBox(new DockerSandboxProvider({ log, baseImage, ...providers }), { meter });
  await box.sh('git init -q; git config user.name Ada; git config user.email ada@example.com');
  const transcript: string[] = [];
  const run = (changes: Partial<AgentRequest<unknown>> = {}) =>
    agent.run(requestWith({ model: modelName, onActivity: (line) => transcript.push(line), ...changes }), box);
  return { journal: model.journal, model, meter, log, box, transcript, run };
}
