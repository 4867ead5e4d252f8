// A scripted stand-in for Anthropic's Messages API and OpenAI's Responses API. It keeps no state for a conversation: how
// far one has got is read from the request, so any number of agents can use it at once.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { messages } from './mock-model-messages.js';
import { responses } from './mock-model-responses.js';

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
  /** One step each: a shell command, or a call of another tool. */
  run?: (string | { tool: string; input: object | string })[];
  /** Given as structured output after `run`. Without it the model ends with plain text. */
  report?: object;
  /** That plain text. */
  say?: string;
  /** Answers this request with an HTTP error instead. */
  fail?: number | { status: number; message: string };
  /** The provider's code for the error that `fail` or `interrupt` asks for. */
  code?: string;
  /** What each reply says that it used, in the provider's own field names. */
  usage?: Record<string, unknown>;
  /** Why a reply of the Responses API ends before the model is done. */
  incomplete?: 'max_output_tokens' | 'content_filter';
  /** The length of each result of the provider's own web search, in a stream of the Messages API. */
  found?: number[];
  /** Sends the start of the reply, and then drops the connection, reports an overload, or waits for ever. */
  interrupt?: 'drop' | 'error' | 'hang';
}

export interface MockModel {
  url: string;
  journal: ModelRequest[];
  close(): Promise<void>;
}

export interface Dialect {
  read(body: any): Omit<ModelRequest, 'path' | 'headers' | 'body' | 'model'>;
  /** The reply as one document, and as a stream's events by type. */
  reply(request: ModelRequest, script: Script): { whole: object; events: [string, object][] };
  error(status: number, message: string, code?: string): object;
}

export async function startMockModel(script: (request: ModelRequest) => Script | Promise<Script>): Promise<MockModel> {
  const journal: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const { url: path = '', headers } = incoming;
    const dialect = path === '/v1/responses' ? responses : messages;
    try {
      const body: any = await json(incoming);
      const request = { path, headers, body, model: body.model, ...dialect.read(body) };
      journal.push(request);
      answer(dialect, request, await script(request), response);
    } catch (error) {
      sendJson(response, 400, dialect.error(400, `The mock model failed: ${error}`));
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

function answer(dialect: Dialect, request: ModelRequest, script: Script, response: ServerResponse): void {
  const { interrupt, code } = script;
  const fail = script.fail ?? (interrupt === 'error' && !request.body.stream ? 529 : undefined);
  if (fail) {
    const { status, message } = typeof fail === 'number' ? { status: fail, message: 'A scripted failure.' } : fail;
    sendJson(response, status, dialect.error(status, message, code));
    return;
  }
  const { whole, events } = dialect.reply(request, script);
  const stream = events.map(([type, data]) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  if (request.body.stream && stream.length > 0) sendParts(response, 'text/event-stream', stream, interrupt);
  else sendParts(response, 'application/json', ['{', JSON.stringify(whole).slice(1)], interrupt);
}

function sendParts(response: ServerResponse, type: string, parts: string[], interrupt: Script['interrupt']): void {
  response.writeHead(200, { 'content-type': type }).write(parts[0], () => {
    if (interrupt === 'drop') response.socket?.end();
    else if (interrupt !== 'hang') response.end(parts.slice(1).join(''));
  });
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
