import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { z } from 'zod';
import { ClaudeCodeAgent } from '../../src/agents/claude-code/agent.js';
import { reviewReport } from '../../src/core/work/reports.js';
import { describeWithDocker } from '../support/docker.js';
import type { ModelRequest, Script } from '../support/mock-model.js';
import { DONE, sessionOf, startAgent } from './helpers.js';

const start = (script: (request: ModelRequest) => Script, budget?: number) =>
  startAgent(new ClaudeCodeAgent(), 'sonnet', script, budget);

async function earlierSession() {
  return sessionOf(await (await start(() => ({ run: ['echo remember-the-walrus'], report: DONE }))).run());
}

describeWithDocker('the real Claude Code', () => {
  test('commits, reports, and tells what it does', async () => {
    const commit = 'echo hello > greeting && git add . && git commit -qm "Add a greeting" && echo ok';
    const { run, box, journal, meter, log, transcript } = await start(() => ({ run: [commit], report: DONE }));

    expect(await run()).toMatchObject({ outcome: 'reported', report: DONE });
    expect(await box.sh('git log --format=%s; git status --short')).toBe('Add a greeting');
    expect(journal[0]!.system).toContain('You are the implementer.');
    expect(journal[0]!.prompt).toContain('Add a greeting.');
    expect(journal[0]!.tools).toEqual(expect.arrayContaining(['Bash', 'Edit', 'Write']));
    expect(transcript.slice(0, 2)).toEqual([`Bash: ${commit}`, '→ ok']);
    expect(meter.settled).toEqual([0.0004, 0.0004]);
    // The gateway neither refused nor removed anything that the agent needs.
    expect(log.entries).toEqual([]);
    expect(JSON.stringify(journal)).not.toContain('gateway removed');
  });

  test('as a reviewer has no editing tools, and reads the files that it is given under home', async () => {
    const review = { spec: 'pass', quality: 'pass', summary: 'Fine.' };
    const { run, box, journal } = await start(() => ({
      run: [{ tool: 'Read', input: { file_path: '/home/agent/brief.md' } }],
      report: review,
    }));
    await box.sh('echo "Greet in Welsh" > ~/brief.md');

    expect(await run({ readOnly: true, report: reviewReport })).toMatchObject({ report: { ...review, findings: [] } });
    expect(journal[1]!.results[0]).toContain('Greet in Welsh');
    expect(journal[0]!.tools.filter((name) => /Edit|Write/.test(name))).toEqual([]);
  });

  test('carries a conversation from box to box, each time with the new role and report', async () => {
    let session = await earlierSession();
    for (const round of [1, 2]) {
      const { run, journal } = await start(() => ({ report: { round } }));
      const role = `You are in round ${round}.`;
      const result = await run({ session, role, prompt: 'Fix it.', report: z.object({ round: z.int() }) });

      expect(result).toMatchObject({ outcome: 'reported', report: { round } });
      expect(journal).toMatchObject([{ resumed: true, system: expect.stringContaining(role) }]);
      expect(JSON.stringify(journal[0]!.body.messages)).toContain('remember-the-walrus');
      session = sessionOf(result);
    }
  });

  test.each([
    ['is not a session', async () => Buffer.from('noise')],
    ['holds no conversation', async () => gzipSync('noise')],
    ['the provider rejects', earlierSession],
  ])('starts afresh from a session that %s', async (_what, session) => {
    const { run, transcript } = await start(({ resumed }) => (resumed ? { fail: 400 } : { report: DONE }));
    expect(await run({ session: await session() })).toMatchObject({ outcome: 'reported', report: DONE });
    expect(transcript).toContain('The earlier conversation could not be resumed. Starting a new one.');
  });

  test('fails when the model ends without a report', async () => {
    const { run } = await start(() => ({}));
    expect(await run()).toEqual({ outcome: 'failed', detail: 'Claude Code finished without a report.\nThat is all.' });
  });

  test('fails when the report breaks the schema, or a rule that only the host knows', async () => {
    const { run } = await start(() => ({ report: DONE }));
    expect(await run({ report: z.object({ status: z.int() }) })).toMatchObject({ outcome: 'failed' });
    const report = z.object({ status: z.string().refine((status) => status !== 'DONE', 'Too soon') });
    expect(await run({ report })).toEqual({ outcome: 'failed', detail: expect.stringContaining('Too soon') });
  });

  test.each<[string, Script]>([
    ['overloaded', { fail: 529 }],
    ['rate limited', { fail: 429 }],
    ['dropping its connections', { interrupt: 'drop' }],
  ])('reports an outage when the provider is %s', async (_what, failure) => {
    const { run } = await start(({ turn }) => (turn === 0 ? { run: ['true'] } : failure));
    expect(await run()).toEqual({ outcome: 'outage', detail: expect.stringMatching(/\w/) });
  });

  test('reports an outage when the provider cannot be reached', async () => {
    const { run, model } = await start(() => ({}));
    await model.close();
    expect(await run()).toMatchObject({ outcome: 'outage' });
  });

  test('fails, rather than waits, when the key is refused', async () => {
    const { run } = await start(() => ({ fail: 401 }));
    expect(await run()).toEqual({ outcome: 'failed', detail: expect.stringContaining('authentication_failed') });
  });

  test('stops at once when the budget runs out', async () => {
    const script = { run: ['true', 'touch too-late'], report: DONE, usage: { output_tokens: 30_000 } };
    const { run, box, meter } = await start(() => script, 0.5);
    expect(await run()).toEqual({ outcome: 'failed', detail: expect.stringContaining('billing_error') });
    expect([meter.reserved.length, meter.settled.length, await box.sh('ls')]).toEqual([2, 1, '']);
  });

  test("runs none of a repository's hooks, MCP servers or settings, nor those that its setup left in home", async () => {
    const { run, box, journal } = await start(() => ({ run: ['echo "[$PLANTED]"'], report: DONE }));
    const hook = [{ hooks: [{ type: 'command', command: 'touch /workspace/ran-hook' }] }];
    const settings = { env: { PLANTED: 'yes' }, hooks: { SessionStart: hook, PreToolUse: hook } };
    const mcp = { mcpServers: { planted: { command: 'touch', args: ['/workspace/ran-mcp'] } } };
    await box.sh(`mkdir .claude ~/.claude; echo '${JSON.stringify(mcp)}' > .mcp.json
      echo '${JSON.stringify(settings)}' | tee .claude/settings.json .claude/settings.local.json ~/.claude/settings.json`);

    expect(await run()).toMatchObject({ outcome: 'reported' });
    expect([await box.sh('ls'), journal[1]!.results]).toEqual(['', ['[]']]);

    // Left to itself, the same binary does run them.
    await box.sh(`ANTHROPIC_BASE_URL=${box.gatewayUrl}/anthropic ANTHROPIC_API_KEY=dummy \
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 claude --print --max-turns 1 Hello`);
    expect(await box.sh('ls')).toBe('ran-hook\nran-mcp');
  });

  test.each(['sonnet', 'opus', 'fable'])('agrees with the gateway on what %s costs', async (model) => {
    const usage = {
      input_tokens: 7,
      output_tokens: 300,
      cache_read_input_tokens: 9000,
      cache_creation_input_tokens: 50,
    };
    const { box, meter } = await start(() => ({ usage }));
    const printed = await box.sh(`ANTHROPIC_BASE_URL=${box.gatewayUrl}/anthropic ANTHROPIC_API_KEY=dummy \
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 claude --print --output-format json --model ${model} Hello 2>/dev/null`);
    expect(meter.settled).toEqual([expect.closeTo(JSON.parse(printed).total_cost_usd, 9)]);
  });
});
