import { expect, test } from '@jest/globals';
import { CommandAgent } from '../../src/agents/command.js';
import type { AgentRequest } from '../../src/core/ports.js';
import { openBox, recordingLog } from '../sandbox/helpers.js';
import { ProcessSandboxProvider } from '../support/sandboxes.js';
import { DONE, requestWith, sessionOf } from './helpers.js';

const reporting = (text: string) => `printf '${text}' > "$AGENT_REPORT_FILE"`;
const REPORT_DONE = reporting(JSON.stringify(DONE));

async function run(command: string, changes: Partial<AgentRequest<unknown>> = {}) {
  const box = await openBox(new ProcessSandboxProvider({ log: recordingLog() }));
  const transcript: string[] = [];
  const request = requestWith({ onActivity: (line) => transcript.push(line), ...changes });
  return { result: await new CommandAgent(command).run(request, box), box, transcript };
}

test('the command gets its role, prompt, step, model and schema, and what it prints is the transcript', async () => {
  const command = `{ cat; echo $AGENT_STEP $AGENT_MODEL $AGENT_READ_ONLY; cat "$AGENT_SCHEMA_FILE"; } > seen
    echo Working >&2; ${REPORT_DONE}`;
  const { result, box, transcript } = await run(command, { step: 'review', readOnly: true, prompt: '$(touch ran)' });

  expect([result, transcript]).toEqual([{ outcome: 'reported', report: DONE }, ['Working']]);
  expect(await box.sh('cat *')).toMatch(
    /^You are the implementer.\n\n\$\(touch ran\)\nreview sonnet true\n{.*"required":\["status"\]}$/,
  );
});

test('what it leaves in its session file is there again in the next box', async () => {
  const command = `printf x >> "$AGENT_SESSION_FILE"; cat "$AGENT_SESSION_FILE"; ${REPORT_DONE}`;
  const session = sessionOf((await run(command)).result);
  expect((await run(command, { session })).transcript).toEqual(['xx']);
});

test('a report with a byte order mark and CRLF is the same report', async () => {
  const { result } = await run(reporting('\\357\\273\\277{"status":\\r\\n"DONE"}\\r\\n'));
  expect(result).toMatchObject({ report: DONE });
});

test.each([
  ['echo Overloaded; exit 75', 'outage', /^Overloaded/],
  [`${REPORT_DONE}; echo Broken; exit 3`, 'failed', /exited with code 3.\nBroken/],
  ['no-such-agent', 'failed', /code 127.*no-such-agent/s],
  ['echo Finished', 'failed', /no report in \$AGENT_REPORT_FILE.*\nFinished/],
  [reporting('All done!'), 'failed', /not JSON.\nAll done!/],
  [reporting('{"status": 1}'), 'failed', /not valid.*at status/s],
])('%s ends as: %s', async (command, outcome, detail) => {
  expect((await run(command)).result).toEqual({ outcome, detail: expect.stringMatching(detail) });
});
