import { expect, test } from '@jest/globals';
import { ClaudeCodeAgent } from '../../src/agents/claude-code/agent.js';
import { DONE, requestWith } from '../agents/helpers.js';
import { openBox, recordingLog } from '../sandbox/helpers.js';
import { ProcessSandboxProvider } from '../support/sandboxes.js';

// A script stands in for the binary, which cannot be made to say this at will.
test.each([
  [529, 'outage'],
  [400, 'failed'],
])('an agent that exits 0 and reports DONE after a %d is not believed (field case 14)', async (status, outcome) => {
  const box = await openBox(new ProcessSandboxProvider({ log: recordingLog() }));
  const result = { type: 'result', subtype: 'success', is_error: true, api_error_status: status };
  const input = `#!/bin/sh\necho '${JSON.stringify({ ...result, result: 'API Error', structured_output: DONE })}'\n`;
  const install = 'mkdir -p ~/.local/bin; cd ~/.local/bin; cat >claude; chmod +x claude';
  await box.run(['sh', '-ec', install], { input });
  expect(await box.sh('command -v claude')).toBe(`${box.home}/.local/bin/claude`);

  expect(await new ClaudeCodeAgent().run(requestWith({}), box)).toEqual({
    outcome,
    detail: expect.stringContaining('API Error'),
  });
});
