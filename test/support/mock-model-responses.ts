// The mock model's side of OpenAI's Responses API.
import { randomUUID } from 'node:crypto';
import type { Dialect, ModelRequest, Script } from './mock-model.js';

/** What strict mode takes from every provider that has one. */
const STRICT_KEYWORDS = [
  'type',
  'description',
  'enum',
  'anyOf',
  'items',
  'properties',
  'required',
  'additionalProperties',
];

/** Throws where a provider would refuse the schema. */
export function requireStrict(schema: any): void {
  const unknown = Object.keys(schema).filter((key) => !STRICT_KEYWORDS.includes(key));
  if (unknown.length > 0) throw new Error(`Invalid schema: ${unknown} is not permitted.`);
  if (!schema.type && !schema.anyOf) throw new Error('Invalid schema: it must have a type.');
  if (schema.type === 'object') {
    if (schema.additionalProperties !== false) throw new Error('Invalid schema: additionalProperties must be false.');
    if (`${schema.required}` !== `${Object.keys(schema.properties)}`)
      throw new Error('Invalid schema: required must name every key in properties.');
  }
  for (const part of [schema.items ?? [], schema.anyOf ?? [], Object.values(schema.properties ?? {})].flat())
    requireStrict(part);
}

/** A model under a strict schema leaves no key out. */
function spelledOut(value: any, schema: any): any {
  if (schema.anyOf) return value === undefined ? null : spelledOut(value, schema.anyOf[0]);
  if (schema.type === 'array') return (value ?? []).map((each: any) => spelledOut(each, schema.items));
  if (schema.type !== 'object') return value;
  return Object.fromEntries(Object.entries(schema.properties).map(([key, of]) => [key, spelledOut(value?.[key], of)]));
}

const textOf = (content: any): string =>
  typeof content === 'string' ? content : (content ?? []).flatMap(({ text }: any) => text ?? []).join('\n');
const namesOf = (tools: any[] = []): string[] => tools.flatMap((tool) => namesOf(tool.tools).concat(tool.name ?? []));

function nextItem({ turn, tools, body }: ModelRequest, { run = [], report, say = 'That is all.' }: Script): object {
  const step = run[turn];
  const id = randomUUID();
  if (!step) {
    const text = report ? JSON.stringify(spelledOut(report, body.text.format.schema)) : say;
    return { type: 'message', id: `msg_${id}`, role: 'assistant', content: [{ type: 'output_text', text }] };
  }
  const { tool, input } = typeof step === 'string' ? { tool: 'exec_command', input: { cmd: step } } : step;
  const call = { call_id: `call_${id}` };
  // Codex gives its newer models one tool, which runs JavaScript that calls the others.
  return tools.includes('exec')
    ? { ...call, type: 'custom_tool_call', name: 'exec', input: `text(await tools.${tool}(${JSON.stringify(input)}))` }
    : { ...call, type: 'function_call', name: tool, arguments: JSON.stringify(input) };
}

export const responses: Dialect = {
  read(body) {
    if (body.text?.format?.strict) requireStrict(body.text.format.schema);
    const items: any[] = typeof body.input === 'string' ? [{ role: 'user', content: body.input }] : body.input;
    const lastReport = items.findLastIndex(({ role }) => role === 'assistant');
    const recent = items.slice(lastReport + 1);
    const saidBy = (role: string, among: any[]) =>
      among.flatMap((item) => (item.role === role ? textOf(item.content) : [])).join('\n');
    const results = recent.filter(({ type }) => type?.endsWith('_call_output')).map(({ output }) => textOf(output));
    return {
      system: saidBy('developer', items),
      tools: namesOf([body, ...items].flatMap(({ tools }) => tools ?? [])),
      prompt: saidBy('user', recent),
      resumed: lastReport >= 0,
      turn: results.length,
      results,
    };
  },

  reply(request, script) {
    const item = nextItem(request, script);
    const usage = { input_tokens: 100, output_tokens: 20, total_tokens: 120, ...script.usage };
    const begun = { id: `resp_${randomUUID()}`, object: 'response', status: 'in_progress', output: [], usage: null };
    const whole = { ...begun, status: 'completed', output: [item], usage };
    const failed = { ...begun, status: 'failed', error: { code: script.code ?? 'server_error', message: 'It broke.' } };
    const short = { ...whole, status: 'incomplete', output: [], incomplete_details: { reason: script.incomplete } };
    let rest: [string, object][] = [
      ['response.output_item.done', { output_index: 0, item }],
      ['response.completed', { response: whole }],
    ];
    if (script.interrupt === 'error') rest = [['response.failed', { response: failed }]];
    if (script.incomplete) rest = [['response.incomplete', { response: short }]];
    return { whole, events: [['response.created', { response: begun }], ...rest] };
  },

  error: (_status, message, code) => ({ error: { message, type: code ?? 'error', param: null, code: code ?? null } }),
};
