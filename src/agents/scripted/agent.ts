// The playground's agent. It needs no model: it runs the item's own fenced shell blocks, and reports what they did.
import { type ZodType, z } from 'zod';
import type { Agent, AgentRequest, AgentResult, Sandbox } from '../../core/ports.js';
import { tailOf } from '../../core/text/characters.js';
import { codeBlock } from '../../core/text/inert.js';
import { titleInBrief } from '../../core/work/render-brief.js';
import { type BlockResult, MAX_OUTPUT_LENGTH, runBlock, START } from './block.js';
import { design, plan, takeRole } from './planning.js';
import { describeWork, listChanges } from './report.js';

type Request = AgentRequest<unknown>;

export const scriptedAgent: Agent = {
  async run<Report>(request: AgentRequest<Report>, sandbox: Sandbox): Promise<AgentResult<Report>> {
    return { outcome: 'reported', report: request.report.parse(await reportOn(request, sandbox)) };
  },
};

async function reportOn(request: Request, sandbox: Sandbox): Promise<object> {
  switch (request.step) {
    case 'implement':
      return implement(request, sandbox);
    case 'fix':
      return fix(request, sandbox);
    case 'resolve': {
      const { failure } = await runBlock('resolve', request, sandbox);
      return { resolved: failure === undefined, note: failure ?? 'The files are as the script left them.' };
    }
    case 'review':
    case 're-review':
    case 'final-review':
      return review(request, (await runBlock('review', request, sandbox)).failure);
    case 'rulings': {
      const ruling = {
        decision: 'park the finding',
        why: 'five fix rounds did not settle it',
        costIfWrong: 'it needs a follow-up change',
      };
      return { rulings: forEachAsked(request.report, 'rulings', ruling) };
    }
    case 'design':
      return design(request, sandbox);
    case 'plan':
      return plan(request, sandbox);
    case 'role':
      return takeRole(request, sandbox);
    default:
      return {};
  }
}

async function implement(request: Request, sandbox: Sandbox): Promise<object> {
  const { failure } = await runBlock('implement', request, sandbox);
  const title = titleInBrief(request.prompt) ?? '';
  if (failure !== undefined) return { status: 'BLOCKED', note: failure, title, summary: title };
  const changes = await listChanges(sandbox, START);
  return {
    status: 'DONE',
    note: 'Followed the script in the item.',
    title,
    ...describeWork(title, request.script, changes),
  };
}

async function fix(request: Request, sandbox: Sandbox): Promise<object> {
  const { failure } = await runBlock('fix', request, sandbox);
  const { paths } = await listChanges(sandbox, START);
  const done = paths.length > 0 ? `The fix script changed ${paths.join(', ')}.` : 'The fix script changed nothing.';
  const note = tailOf(failure === undefined ? done : `${done} It failed: ${failure}`, MAX_OUTPUT_LENGTH);
  const status = failure === undefined ? 'DONE' : 'DONE_WITH_CONCERNS';
  return { status, note, replies: forEachAsked(request.report, 'replies', note) };
}

/** There is one finding however often the block fails: a re-review leaves it open and adds no other. */
function review(request: Request, failure: BlockResult['failure']): object {
  const approved = failure === undefined;
  const summary = approved ? 'The review script had no objection.' : 'The review script failed.';
  const why = approved ? summary : codeBlock(failure);
  const verdicts = forEachAsked(request.report, 'verdicts', { addressed: approved, why });
  const findings = approved || Object.keys(verdicts).length > 0 ? [] : [{ severity: 'Important', text: failure }];
  return { spec: 'pass', quality: approved ? 'pass' : 'fail', summary, verdicts, findings };
}

/** The same answer for each key that the report's schema asks for under `field`. */
function forEachAsked<Answer>(report: ZodType, field: string, answer: Answer): Record<string, Answer> {
  const asked = report instanceof z.ZodObject ? report.shape[field] : undefined;
  return Object.fromEntries(Object.keys(asked instanceof z.ZodObject ? asked.shape : {}).map((key) => [key, answer]));
}
