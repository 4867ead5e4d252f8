// A scripted stand-in for the Anthropic Messages API. It keeps no state for a conversation: how far one has got is
// read from the request, so any number of agents can use it at once.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export interface ModelRequest {
  path: string;
  headers: IncomingHttpHeaders;
  body: any;
  model: string;
  system: string;
  /** The names of the tools on offer. */
  tools: string[];
  /** All that the user has said since the last report: the prompt, with what the agent adds to it. */
  prompt: string;
  /** Whether an earlier report is part of this conversation. */
  resumed: boolean;
  /** How many times the model has answered since the last report. */
  turn: number;
  /** What its tool calls have returned since the last report. */
  results: string[];
}

/** What the model does about a prompt. It is asked again for each request, and takes the next step each time. */
export interface Script {
  /** One step each: a Bash command, or a call of another tool. */
  run?: (string | { tool: string; input: object })[];
  /** Given as structured output after `run`. Without it the model ends with plain text. */
  report?: object;
  /** Answers this request with an HTTP error instead. */
  fail?: number | { status: number; message: string };
  /** What each reply says that it used, in the provider's own field names. */
  usage?: Record<string, unknown>;
  /** Sends the start of the reply, and then drops the connection, reports an overload, or waits for ever. */
  interrupt?: 'drop' | 'error' | 'hang';
}

export interface MockModel {
  url: string;
  journal: ModelRequest[];
  close(): Promise<void>;
}

const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

export async function startMockModel(script: (request: ModelRequest) => Script | Promise<Script>): Promise<MockModel> {
  const journal: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    try {
      const request = read(incoming.url!, incoming.headers, await json(incoming));
      journal.push(request);
      answer(request, await script(request), response);
    } catch (error) {
      sendError(response, 400, `The mock model's script failed: ${error}`);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    journal,
    async close() {
      server.close().closeAllConnections();
    },
  };
}

function blocksOf(content: any): any[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
}

function textOf(content: any): string {
  return blocksOf(content)
    .flatMap((block) => block.text ?? [])
    .join('\n');
}

function read(path: string, headers: IncomingHttpHeaders, body: any): ModelRequest {
  const messages: any[] = body.messages;
  const results = messages.flatMap(({ content }) => blocksOf(content)).filter(({ type }) => type === 'tool_result');
  const accepted = (id: string) => results.some((result) => result.tool_use_id === id && !result.is_error);
  const lastReport = messages.findLastIndex(({ content }) =>
    blocksOf(content).some(({ name, id }) => name === 'StructuredOutput' && accepted(id)),
  );
  const recent = messages.slice(lastReport + 1);
  const blocksBy = (role: string) =>
    recent.filter((each) => each.role === role).flatMap((each) => blocksOf(each.content));
  const calls = blocksBy('assistant').filter(({ type }) => type === 'tool_use');
  return {
    path,
    headers,
    body,
    model: body.model,
    system: textOf(body.system),
    tools: (body.tools ?? []).map(({ name }: any) => name),
    prompt: textOf(blocksBy('user')),
    resumed: lastReport >= 0,
    turn: calls.length,
    results: calls.map(({ id }) => textOf(results.find((result) => result.tool_use_id === id)?.content)),
  };
}

function nextBlock({ turn }: ModelRequest, { run = [], report }: Script): any {
  const step = run[turn] ?? (report && { tool: 'StructuredOutput', input: report });
  if (!step) return { type: 'text', text: 'That is all.' };
  const { tool, input } = typeof step === 'string' ? { tool: 'Bash', input: { command: step } } : step;
  return { type: 'tool_use', id: `toolu_${randomUUID().replaceAll('-', '')}`, name: tool, input };
}

function answer(request: ModelRequest, script: Script, response: ServerResponse): void {
  const { fail, interrupt } = script;
  const block = nextBlock(request, script);
  const message = {
    id: `msg_${randomUUID()}`,
    type: 'message',
    role: 'assistant',
    model: request.model,
    content: [block],
    stop_reason: block.type === 'text' ? 'end_turn' : 'tool_use',
    usage: { input_tokens: 100, output_tokens: 20, ...script.usage },
  };

  if (typeof fail === 'number') sendError(response, fail, 'A scripted failure.');
  else if (fail) sendError(response, fail.status, fail.message);
  else if (request.path.includes('count_tokens')) sendJson(response, 200, { input_tokens: message.usage.input_tokens });
  else if (request.body.stream) sendParts(response, 'text/event-stream', eventsOf(message, interrupt), interrupt);
  else if (interrupt === 'error') sendError(response, 529, 'Overloaded');
  else sendParts(response, 'application/json', ['{', JSON.stringify(message).slice(1)], interrupt);
}

function eventsOf(message: any, interrupt: Script['interrupt']): string[] {
  const event = (type: string, data = {}) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`;
  const { content, stop_reason, usage } = message;
  const start = event('message_start', {
    message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
  });
  if (interrupt === 'error')
    return [start, event('error', { error: { type: 'overloaded_error', message: 'Overloaded' } })];

  const [block] = content;
  const [empty, delta] =
    block.type === 'text'
      ? [{ text: '' }, { type: 'text_delta', text: block.text }]
      : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
  return [
    start,
    event('content_block_start', { index: 0, content_block: { ...block, ...empty } }),
    event('content_block_delta', { index: 0, delta }),
    event('content_block_stop', { index: 0 }),
    event('message_delta', {
      delta: { stop_reason },
      usage: { input_tokens: null, output_tokens: usage.output_tokens },
    }),
    event('message_stop'),
  ];
}

function sendParts(response: ServerResponse, type: string, parts: string[], interrupt: Script['interrupt']): void {
  response.writeHead(200, { 'content-type': type }).write(parts[0], () => {
    if (interrupt === 'drop') response.socket?.end();
    else if (interrupt !== 'hang') response.end(parts.slice(1).join(''));
  });
}

function sendError(response: ServerResponse, status: number, message: string): void {
  sendJson(response, status, { type: 'error', error: { type: ERROR_TYPES[status] ?? 'api_error', message } });
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
