// The results of running an agent, shared by all agents.
import { z } from 'zod';
import type { AgentRequest, AgentResult, CommandResult } from '../core/ports.js';
import { openSession } from './agent-home.js';
import { TooMuchOutput } from './output.js';

const MAX_DETAIL_CHARACTERS = 2000;

export interface Attempt<Report> {
  result: AgentResult<Report>;
  /** It failed before the model answered, for a reason that may lie in the earlier conversation. */
  falseStart: boolean;
}

/** Resumes the request's conversation where that works, and otherwise starts a new one. */
export async function resumeOrStart<Report>(
  request: AgentRequest<Report>,
  attempt: (earlier?: Buffer) => Promise<Attempt<Report>>,
): Promise<AgentResult<Report>> {
  if (request.session) {
    const earlier = await openSession(request.session);
    const resumed = earlier && (await attempt(earlier));
    if (resumed && !resumed.falseStart) return resumed.result;
    // Nothing essential is lost: the prompt holds the whole thread.
    request.onActivity('The earlier conversation could not be resumed. Starting a new one.');
  }
  return (await attempt()).result;
}

/** Whatever an agent or a provider says that it checked, the host checks again. */
export function checked<Report>(agent: string, schema: z.ZodType<Report>, value: unknown): AgentResult<Report> {
  const report = schema.safeParse(value);
  if (!report.success) return failed(`${agent}'s report is not valid.`, z.prettifyError(report.error));
  return { outcome: 'reported', report: report.data };
}

export function failed(what: string, evidence = ''): AgentResult<never> {
  return { outcome: 'failed', detail: `${what}\n${evidence.slice(0, MAX_DETAIL_CHARACTERS)}`.trim() };
}

/** A rejection handler that turns `TooMuchOutput` into a failed result, and rethrows anything else. */
export function failedByOutput(error: unknown): AgentResult<never> {
  if (error instanceof TooMuchOutput) return failed(error.message);
  throw error;
}

export function outage(evidence: string): AgentResult<never> {
  return { outcome: 'outage', detail: evidence.slice(0, MAX_DETAIL_CHARACTERS) };
}

export function outputTail({ tail }: CommandResult): string {
  return tail.slice(-MAX_DETAIL_CHARACTERS);
}
