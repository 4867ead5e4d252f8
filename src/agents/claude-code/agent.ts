import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import type { Agent, AgentRequest, AgentResult, CommandResult, Sandbox } from '../../core/ports.js';
import { AgentHome } from '../agent-home.js';
import { type Attempt, checked, failed, failedByOutput, outage, outputTail, resumeOrStart } from '../attempts.js';
import { anthropicVariables } from '../model-variables.js';
import { LINE_TOO_LONG } from '../output.js';
import type { Plugin } from '../plugins.js';
import { jsonSchemaOf } from '../report-schema.js';
import { roleWithSkills } from '../skills.js';
import { ClaudeCodeEvents } from './events.js';

const READING_TOOLS = ['Bash', 'Read', 'Glob', 'Grep'];
const EDITING_TOOLS = ['Edit', 'Write'];
const TRANSIENT_ERRORS = ['rate_limit', 'overloaded', 'server_error'];
/** Errors that a new conversation would hit too, so starting one is no use. */
const ACCOUNT_ERRORS = ['billing_error', 'authentication_failed', 'account_on_hold', 'verification_required'];

const ENVIRONMENT = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
  // Enough for a hiccup. Armature waits out anything longer without holding a container.
  CLAUDE_CODE_MAX_RETRIES: '3',
  // The gateway sets the cost of the longest reply aside for every request.
  CLAUDE_CODE_MAX_OUTPUT_TOKENS: '32000',
  // Otherwise each `@path` in the prompt, such as a guide's import, would load that file as an earlier role left it.
  CLAUDE_CODE_DISABLE_FILE_MENTIONS: '1',
  // Otherwise an earlier role's commit subjects and file names would be set among the instructions.
  CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: '1',
};

/** The Claude Code binary, headless. `docker/agents.json` pins its version. */
export class ClaudeCodeAgent implements Agent {
  constructor(
    private readonly plugins: Plugin[] = [],
    private readonly allowsWebSearch = false,
  ) {}

  run<Report>(request: AgentRequest<Report>, sandbox: Sandbox): Promise<AgentResult<Report>> {
    const allowed = { ...request, webSearch: request.webSearch && this.allowsWebSearch };
    return resumeOrStart(request, (earlier) => attempt(allowed, sandbox, this.plugins, earlier)).catch(failedByOutput);
  }
}

async function attempt<Report>(
  request: AgentRequest<Report>,
  sandbox: Sandbox,
  plugins: Plugin[],
  earlier?: Buffer,
): Promise<Attempt<Report>> {
  const id = randomUUID();
  const home = new AgentHome(sandbox, request.signal);
  const [roleFile, earlierFile, pluginDirectories] = await Promise.all([
    home.write('role.md', roleWithSkills(request, plugins)),
    earlier && home.write('earlier.jsonl', earlier),
    Promise.all(plugins.map(({ name, archive }) => home.unpack(`operator-plugins/${name}`, archive))),
  ]);
  const tools = [
    READING_TOOLS,
    request.readOnly ? [] : EDITING_TOOLS,
    plugins.length > 0 ? 'Skill' : [],
    request.webSearch ? 'WebSearch' : [],
  ].flat();

  const command = [
    ['claude', '--print', '--output-format', 'stream-json', '--verbose', '--dangerously-skip-permissions'],
    // A repository's settings can run hooks and MCP servers, and can redirect the model's address.
    ['--setting-sources', 'user', '--strict-mcp-config'],
    ['--tools', tools.join(',')],
    pluginDirectories.flatMap((directory) => ['--plugin-dir', directory]),
    [`--model=${request.model}`],
    // With a snapshot, a resumed conversation would keep its earlier role.
    ['--append-system-prompt-file', roleFile, '--system-prompt-snapshot', 'off'],
    ['--json-schema', JSON.stringify(jsonSchemaOf(request.report))],
    ['--session-id', id],
    earlierFile ? ['--resume', earlierFile, '--fork-session'] : [],
  ].flat();
  const env = { ...ENVIRONMENT, ...anthropicVariables(sandbox), CLAUDE_CONFIG_DIR: home.path };
  const events = new ClaudeCodeEvents(request.onActivity);
  const exit = await home.follow(command, { input: request.prompt, env }, (line) => events.read(line));

  const result = judge(events, exit, request.report);
  if (result.outcome === 'reported') result.session = await home.exportSession(`${id}.jsonl`);
  const falseStart =
    result.outcome === 'failed' && !events.modelAnswered && !ACCOUNT_ERRORS.includes(events.providerError ?? '');
  return { result, falseStart };
}

/** Neither the exit code nor `subtype` can be believed alone: both can say success when there was none. */
function judge<Report>(events: ClaudeCodeEvents, exit: CommandResult, schema: z.ZodType<Report>): AgentResult<Report> {
  const { result, providerError } = events;
  if (!result) {
    return failed(
      `Claude Code exited with code ${exit.exitCode} and no result.`,
      events.tooLong ? LINE_TOO_LONG : outputTail(exit),
    );
  }
  const said = result.errors?.join('\n') || result.result || '';
  if (result.is_error || exit.exitCode !== 0) {
    const status = result.api_error_status ?? 0;
    const passing = [408, 409, 429].includes(status) || status >= 500 || TRANSIENT_ERRORS.includes(providerError ?? '');
    if (passing) return outage(said);
    return failed(`Claude Code stopped (${providerError ?? result.terminal_reason ?? result.subtype}).`, said);
  }
  if (result.structured_output === undefined) return failed('Claude Code finished without a report.', said);
  return checked('Claude Code', schema, result.structured_output);
}
