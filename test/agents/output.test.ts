import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { ClaudeCodeAgent } from '../../src/agents/claude-code/agent.js';
import { codexAgent } from '../../src/agents/codex/agent.js';
import { CommandAgent } from '../../src/agents/command.js';
import type { Agent, Sandbox } from '../../src/core/ports.js';
import { chunksOf, cuts, junk } from '../support/streams.js';
import { DONE, requestWith } from './helpers.js';

const RUNS = { seed: 9, numRuns: 100 };
const MIB = 2 ** 20;
const BLOCKED = { status: 'BLOCKED: café 👩‍💻' };
const REPORTED = { outcome: 'reported', report: BLOCKED };

/** Runs an adapter in a box where the agent prints `chunks`, and then exits with 0 or goes on for ever. */
async function hear(agent: Agent, chunks: Buffer[], { exits = true } = {}) {
  const transcript: string[] = [];
  const run: Sandbox['run'] = async (_command, { onOutput } = {}) => {
    if (onOutput) for (const chunk of chunks) onOutput(chunk, 'stdout');
    if (onOutput && !exits) await new Promise(() => {});
    return { exitCode: 0, stdout: Buffer.alloc(0), stdoutTruncated: false, tail: '', refusals: [] };
  };
  const box = { warm: false, workspace: '/workspace', home: '/home', gatewayUrl: '', run, close: async () => {} };
  return { result: await agent.run(requestWith({ onActivity: (line) => transcript.push(line) }), box), transcript };
}

const linesOf = (events: object[], end = '\n') =>
  Buffer.from(events.map((event) => JSON.stringify(event) + end).join(''));

// In each, the agent first says that it is done, then runs a command, and then reports otherwise.
const claudeEvents = (report: object, output = 'ok') => [
  { type: 'system', subtype: 'init' },
  { type: 'assistant', message: { content: [{ type: 'tool_use', name: 'StructuredOutput', input: DONE }] } },
  { type: 'user', message: { content: [{ type: 'tool_result', content: output }] } },
  { type: 'result', subtype: 'success', is_error: false, structured_output: report },
];
const codexEvents = (report: object, output = 'ok') => [
  { type: 'turn.started' },
  { type: 'item.completed', item: { type: 'agent_message', text: JSON.stringify(DONE) } },
  { type: 'item.completed', item: { type: 'command_execution', command: 'make', aggregated_output: output } },
  { type: 'item.completed', item: { type: 'agent_message', text: JSON.stringify(report) } },
  { type: 'item.completed', item: { type: 'todo_list', items: [] } },
  { type: 'turn.completed' },
];

describe.each([
  ['Claude Code', new ClaudeCodeAgent(), claudeEvents],
  ['Codex', codexAgent, codexEvents],
])('what %s prints', (_name, agent, eventsOf) => {
  const whole = linesOf(eventsOf(BLOCKED));

  test('gives the same report and transcript in any chunks and with either line ending', async () => {
    const expected = await hear(agent, [whole]);
    expect(expected.result).toEqual(REPORTED);
    await fc.assert(
      fc.asyncProperty(cuts, fc.constantFrom('\n', '\r\n'), async (at, end) => {
        expect(await hear(agent, chunksOf(linesOf(eventsOf(BLOCKED), end), at))).toEqual(expected);
      }),
      RUNS,
    );
  });

  test('is a failure when it is cut short anywhere', async () => {
    for (let length = 0; length < whole.length; length++) {
      const { result } = await hear(agent, [whole.subarray(0, length)]);
      expect(result).toEqual({ outcome: 'failed', detail: expect.stringContaining('no result') });
    }
  });

  test('gives its last report or a failure, whatever junk is put in', async () => {
    await fc.assert(
      fc.asyncProperty(cuts, junk, async ([at = 0], noise) => {
        const [before, after] = chunksOf(whole, [at]) as [Buffer, Buffer];
        const { result } = await hear(agent, [before, noise, after]);
        // Junk inside the report's own text is part of the report.
        if (result.outcome === 'reported') expect(JSON.stringify(result.report)).not.toContain('DONE');
        else expect(result).toEqual({ outcome: 'failed', detail: expect.stringMatching(/no result|report|stopped/) });
      }),
      RUNS,
    );
  });

  test('may have a line that is too long to read, unless that is the report', async () => {
    const long = 'x'.repeat(8 * MIB);
    const { result, transcript } = await hear(agent, chunksOf(linesOf(eventsOf(BLOCKED, long)), [300, 600]));
    expect(result).toEqual(REPORTED);
    expect(transcript).toContain('A line of more than 8 MiB was not read.');

    const lost = await hear(agent, [linesOf(eventsOf({ status: long }))]);
    expect(lost.result).toEqual({ outcome: 'failed', detail: expect.stringContaining('more than 8 MiB') });
  });
});

test("Claude Code's heartbeat during a long command is a sign of life, and no line of the transcript", async () => {
  const heartbeat = { type: 'tool_progress', tool_name: 'Bash', elapsed_time_seconds: 30, heartbeat: true };
  expect((await hear(new ClaudeCodeAgent(), [linesOf([heartbeat, heartbeat])])).transcript).toEqual(['', '']);
});

test('a remark that Codex made before its last command is no report', async () => {
  const [started, remark, , , , completed] = codexEvents(BLOCKED);
  const command = { type: 'item.started', item: { type: 'command_execution', command: 'make', aggregated_output: '' } };
  const { result } = await hear(codexAgent, [linesOf([started!, remark!, command, completed!])]);
  expect(result).toEqual({ outcome: 'failed', detail: 'Codex finished without a report.' });
});

test.each([
  ['256 MiB', new CommandAgent('yes'), [Buffer.allocUnsafe(257 * MIB)]],
  ['256 MiB', codexAgent, Array(257).fill(Buffer.alloc(MIB, 'y'))],
  ['100,000 lines', new ClaudeCodeAgent(), [Buffer.from('\n'.repeat(100_001))]],
])('an agent that prints more than %s fails without waiting for its end', async (limit, agent, chunks) => {
  const { result } = await hear(agent, chunks, { exits: false });
  expect(result).toEqual({ outcome: 'failed', detail: expect.stringContaining(`limit of ${limit}`) });
});
