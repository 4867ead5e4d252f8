import type { Agent, AgentRequest, AgentResult, Sandbox } from '../core/ports.js';
import { type AgentName, readChoice } from '../core/settings/agents.js';
import { failed } from './attempts.js';

/** An agent, or the variable that the operator has to set before it can run. */
export type RegisteredAgent = Agent | { needs: string };

/** Hands each request to the agent that its model names. */
export class AgentRegistry implements Agent {
  constructor(
    private readonly agents: Record<AgentName, RegisteredAgent>,
    private readonly byDefault: AgentName,
  ) {}

  async run<Report>(request: AgentRequest<Report>, sandbox: Sandbox): Promise<AgentResult<Report>> {
    const { agent, model } = readChoice(request.model, this.byDefault);
    const entry = this.agents[agent];
    if ('needs' in entry) {
      return failed(
        `This step is for the agent "${agent}", which needs ${entry.needs}. ` +
          'Set that variable where Armature runs, or choose another agent in .armature.json.',
      );
    }
    request.onActivity(`Agent ${agent}, model ${model}`);
    // A session starts with the name of the agent that made it, and no other agent gets it.
    const mark = Buffer.from(`${agent}\n`);
    const isOwn = request.session && mark.equals(request.session.subarray(0, mark.length));
    const session = isOwn ? request.session?.subarray(mark.length) : undefined;
    const result = await entry.run({ ...request, model, session }, sandbox);
    if (result.outcome === 'reported' && result.session) result.session = Buffer.concat([mark, result.session]);
    return result;
  }
}
