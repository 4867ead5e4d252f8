import { z } from 'zod';
import { jsonIn } from '../../core/json.js';
import type { Agent, AgentRequest, AgentResult, CommandResult, Sandbox } from '../../core/ports.js';
import { AgentHome } from '../agent-home.js';
import { type Attempt, checked, failed, failedByOutput, outage, outputTail, resumeOrStart } from '../attempts.js';
import { strictAnswerIn, strictSchemaOf } from '../report-schema.js';
import { codexConfig, findSkills } from './config.js';
import { CodexEvents } from './events.js';

// Codex gives no code for a failure, only a sentence. These are from codex-rs/protocol/src/error.rs.
const PASSING_ERROR =
  /^(unexpected status (408|5\d\d)|exceeded retry limit|rate limit exceeded|stream disconnected(?!.*Incomplete response)|request timed out|Connection failed|Error while reading the server response|We.re currently experiencing high demand|Selected model is at capacity)/;
/** Errors that a new conversation would hit too, so starting one is no use. */
const ACCOUNT_ERROR = /^(unexpected status 40[123]|Quota exceeded)|credit balance is too low|reached its spend limit/;

const UNLISTED_SKILLS =
  'Codex was not started: `.agents/skills` or `.codex/skills` has too many files, or a name that is not UTF-8.';

const firstRecord = z.object({ payload: z.object({ id: z.uuid() }) });

/** The Codex binary, headless. `docker/agents.json` pins its version. */
export const codexAgent: Agent = {
  run: (request, sandbox) =>
    resumeOrStart(request, (earlier) => attempt(request, sandbox, earlier)).catch(failedByOutput),
};

async function attempt<Report>(
  request: AgentRequest<Report>,
  sandbox: Sandbox,
  earlier?: Buffer,
): Promise<Attempt<Report>> {
  const earlierFile = earlier && rolloutFile(earlier);
  if (earlier && !earlierFile) return { result: failed('The session holds no conversation.'), falseStart: true };
  const skills = await findSkills(sandbox, request.signal);
  if (!skills) return { result: failed(UNLISTED_SKILLS), falseStart: false };
  const home = new AgentHome(sandbox, request.signal);
  const schema = JSON.stringify(strictSchemaOf(request.report));
  const [schemaFile] = await Promise.all([
    home.write('schema.json', schema),
    home.write('config.toml', codexConfig(request.role, sandbox, skills)),
    earlier && earlierFile && home.write(earlierFile, earlier),
  ]);

  async function turn(input: string, resume: boolean): Promise<{ events: CodexEvents; result: AgentResult<Report> }> {
    const command = [
      // Armature's sandbox already isolates it. Codex's own would make `.git` read-only.
      ['codex', 'exec', '--json', '--strict-config', '--dangerously-bypass-approvals-and-sandbox'],
      [`--model=${request.model}`, '--output-schema', schemaFile],
      resume ? ['resume', '--last', '--all', '-'] : '-',
    ].flat();
    const events = new CodexEvents(request.onActivity);
    const exit = await home.follow(command, { input, env: { CODEX_HOME: home.path } }, (line) => events.read(line));
    return { events, result: judge(events, exit, request.report) };
  }

  // A resumed conversation keeps its first instructions, so the present role goes with the prompt.
  let { events, result } = await turn(earlier ? `${request.role}\n\n${request.prompt}` : request.prompt, !!earlier);
  if (events.completed && result.outcome === 'failed') {
    // The work is done, and a provider that does not enforce the schema should not cost us all of it.
    ({ result } = await turn(`${result.detail}\n\nAnswer with only your report, as JSON that fits ${schema}`, true));
  }
  if (result.outcome === 'reported') result.session = await home.exportSession('rollout-*.jsonl');
  const falseStart = result.outcome === 'failed' && !events.modelAnswered && !ACCOUNT_ERROR.test(events.failure ?? '');
  return { result, falseStart };
}

/** Codex finds a conversation by the id in its file's name. The time there only orders them. */
function rolloutFile(conversation: Buffer): string | undefined {
  const [line = ''] = conversation.toString().split('\n', 1);
  const id = firstRecord.safeParse(jsonIn(line)).data?.payload.id;
  return id && `sessions/rollout-2000-01-01T00-00-00-${id}.jsonl`;
}

function judge<Report>(events: CodexEvents, exit: CommandResult, schema: z.ZodType<Report>): AgentResult<Report> {
  const { failure, completed, lastMessage } = events;
  if (failure !== undefined) return PASSING_ERROR.test(failure) ? outage(failure) : failed('Codex stopped.', failure);
  if (!completed) return failed(`Codex exited with code ${exit.exitCode} and no result.`, outputTail(exit));
  const answer = strictAnswerIn(lastMessage);
  if (answer === undefined) return failed('Codex finished without a report.', lastMessage);
  return checked('Codex', schema, answer);
}
