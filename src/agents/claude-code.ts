import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { z } from 'zod';
import type { Agent, AgentRequest, AgentResult, Box, CommandResult } from '../core/ports.js';
import { ClaudeCodeEvents } from './claude-code-events.js';

const READING_TOOLS = ['Bash', 'Read', 'Glob', 'Grep'];
const EDITING_TOOLS = ['Edit', 'Write'];
const MAX_SESSION_BYTES = 16 * 1024 * 1024;
const MAX_DETAIL_CHARACTERS = 2000;
const PASSING_ERRORS = ['rate_limit', 'overloaded', 'server_error'];
/** A fresh conversation would meet these too. */
const ACCOUNT_ERRORS = ['billing_error', 'authentication_failed'];

const ENVIRONMENT = {
  // The gateway puts the real key in its place.
  ANTHROPIC_API_KEY: 'added-by-the-gateway',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
  // Enough for a hiccup. Armature waits out anything longer without holding a container.
  CLAUDE_CODE_MAX_RETRIES: '3',
  // The gateway sets the cost of the longest reply aside for every request.
  CLAUDE_CODE_MAX_OUTPUT_TOKENS: '32000',
};

interface Attempt<Report> {
  result: AgentResult<Report>;
  /** It failed before the model answered, for a reason that may lie in the earlier conversation. */
  falseStart: boolean;
}

/** The Claude Code binary, headless. `docker/agent.Dockerfile` pins its version. */
export class ClaudeCodeAgent implements Agent {
  async run<Report>(request: AgentRequest<Report>, box: Box): Promise<AgentResult<Report>> {
    if (request.session) {
      const transcript = await unpack(request.session);
      const resumed = transcript && (await attempt(request, box, transcript));
      if (resumed && !resumed.falseStart) return resumed.result;
      // Nothing essential is lost: the prompt holds the whole thread.
      request.onActivity('The earlier conversation could not be resumed. Starting a new one.');
    }
    return (await attempt(request, box)).result;
  }
}

async function attempt<Report>(request: AgentRequest<Report>, box: Box, transcript?: Buffer): Promise<Attempt<Report>> {
  const { signal } = request;
  const id = randomUUID();
  // A new directory, so that nothing which the repository's setup left in HOME is taken for configuration.
  const directory = `${box.home}/.claude-${id}`;
  const roleFile = `${directory}/role.md`;
  const earlierFile = `${directory}/earlier.jsonl`;
  await writeFile(box, roleFile, request.role, signal);
  if (transcript) await writeFile(box, earlierFile, transcript, signal);

  const command = [
    ['claude', '--print', '--output-format', 'stream-json', '--verbose', '--dangerously-skip-permissions'],
    // A repository's settings can run hooks and MCP servers, and can redirect the model's address.
    ['--setting-sources', 'user', '--strict-mcp-config'],
    ['--tools', [...READING_TOOLS, ...(request.readOnly ? [] : EDITING_TOOLS)].join(',')],
    [`--model=${request.model}`],
    // With a snapshot, a resumed conversation would keep its earlier role.
    ['--append-system-prompt-file', roleFile, '--system-prompt-snapshot', 'off'],
    ['--json-schema', JSON.stringify(z.toJSONSchema(request.report, { io: 'input', target: 'draft-7' }))],
    ['--session-id', id],
    transcript ? ['--resume', earlierFile, '--fork-session'] : [],
  ].flat();
  const events = new ClaudeCodeEvents(request.onActivity);
  const exit = await box.run(command, {
    input: request.prompt,
    env: { ...ENVIRONMENT, ANTHROPIC_BASE_URL: `${box.gatewayUrl}/anthropic`, CLAUDE_CONFIG_DIR: directory },
    maxStdoutBytes: 0,
    onOutput: (chunk, stream) => {
      if (stream === 'stdout') events.feed(chunk);
    },
    signal,
  });

  const result = judge(events, exit, request.report);
  if (result.outcome === 'reported') result.session = await exportSession(box, directory, id, signal);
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
      exit.tail.slice(-MAX_DETAIL_CHARACTERS),
    );
  }
  const said = (result.errors?.join('\n') || result.result || '').slice(0, MAX_DETAIL_CHARACTERS);
  if (result.is_error || exit.exitCode !== 0) {
    const status = result.api_error_status ?? 0;
    const passing = status === 408 || status === 429 || status >= 500 || PASSING_ERRORS.includes(providerError ?? '');
    if (passing) return { outcome: 'outage', detail: said };
    return failed(`Claude Code stopped (${providerError ?? result.terminal_reason ?? result.subtype}).`, said);
  }
  if (result.structured_output === undefined) return failed('Claude Code finished without a report.', said);
  const report = schema.safeParse(result.structured_output);
  if (!report.success) return failed("Claude Code's report is not valid.", z.prettifyError(report.error));
  return { outcome: 'reported', report: report.data };
}

function failed(what: string, evidence: string): AgentResult<never> {
  return { outcome: 'failed', detail: `${what}\n${evidence}`.trim() };
}

async function writeFile(box: Box, path: string, input: string | Buffer, signal: AbortSignal): Promise<void> {
  const written = await box.run(['sh', '-c', 'mkdir -p "$(dirname "$1")" && cat > "$1"', 'sh', path], {
    input,
    signal,
  });
  if (written.exitCode !== 0) throw new Error(`Could not write ${path} in the box: ${written.tail}`);
}

/** A conversation too long to keep is dropped. */
async function exportSession(
  box: Box,
  directory: string,
  id: string,
  signal: AbortSignal,
): Promise<Buffer | undefined> {
  const { exitCode, stdout, stdoutTruncated } = await box.run(
    ['sh', '-c', 'cat "$1"/projects/*/"$2".jsonl', 'sh', directory, id],
    { maxStdoutBytes: MAX_SESSION_BYTES, signal },
  );
  return exitCode === 0 && !stdoutTruncated ? promisify(gzip)(stdout) : undefined;
}

function unpack(session: Uint8Array): Promise<Buffer | undefined> {
  return promisify(gunzip)(session, { maxOutputLength: MAX_SESSION_BYTES }).catch(() => undefined);
}
