// The mock model's side of Anthropic's Messages API.
import { randomUUID } from 'node:crypto';
import type { Dialect, ModelRequest, Script } from './mock-model.js';

const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

export const messages: Dialect = {
  read,
  reply,
  error: (status, message, code) => ({
    type: 'error',
    error: { type: ERROR_TYPES[status] ?? 'api_error', message, details: code && { error_code: code } },
  }),
};

function blocksOf(content: any): any[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
}

function textOf(content: any): string {
  return blocksOf(content)
    .flatMap((block) => block.text ?? [])
    .join('\n');
}

function read(body: any): ReturnType<Dialect['read']> {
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
    system: textOf(body.system),
    tools: (body.tools ?? []).map(({ name }: any) => name),
    prompt: textOf(blocksBy('user')),
    resumed: lastReport >= 0,
    turn: calls.length,
    results: calls.map(({ id }) => textOf(results.find((result) => result.tool_use_id === id)?.content)),
  };
}

function nextBlock({ turn }: ModelRequest, { run = [], report, say = 'That is all.' }: Script): any {
  const step = run[turn] ?? (report && { tool: 'StructuredOutput', input: report });
  if (!step) return { type: 'text', text: say };
  const { tool, input } = typeof step === 'string' ? { tool: 'Bash', input: { command: step } } : step;
  return { type: 'tool_use', id: `toolu_${randomUUID().replaceAll('-', '')}`, name: tool, input };
}

function reply(request: ModelRequest, script: Script): ReturnType<Dialect['reply']> {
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

  if (request.path.includes('count_tokens')) return { whole: { input_tokens: message.usage.input_tokens }, events: [] };
  return { whole: message, events: eventsOf(message, script) };
}

function eventsOf(message: any, { interrupt, found = [] }: Script): [string, object][] {
  const event = (type: string, data = {}): [string, object] => [type, data];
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
  const results = found.flatMap((length, index) => {
    const content = [{ type: 'web_search_result', encrypted_content: 'A'.repeat(length) }];
    return [
      event('content_block_start', { index, content_block: { type: 'web_search_tool_result', content } }),
      event('content_block_stop', { index }),
    ];
  });
  const index = found.length;
  return [
    start,
    ...results,
    event('content_block_start', { index, content_block: { ...block, ...empty } }),
    event('content_block_delta', { index, delta }),
    event('content_block_stop', { index }),
    event('message_delta', {
      delta: { stop_reason },
      usage: { input_tokens: null, output_tokens: usage.output_tokens },
    }),
    event('message_stop'),
  ];
}
