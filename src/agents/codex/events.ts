import { z } from 'zod';
import { jsonIn } from '../../core/json.js';
import { LINE_TOO_LONG, transcriptLine } from '../output.js';

const item = z.discriminatedUnion('type', [
  z.object({ type: z.literal('agent_message'), text: z.string() }),
  z.object({ type: z.literal('reasoning') }),
  z.object({
    type: z.literal('command_execution'),
    command: z.string(),
    aggregated_output: z.string(),
    exit_code: z.number().nullish(),
  }),
  z.object({ type: z.literal('file_change'), changes: z.array(z.object({ path: z.string() })) }),
  // A warning: the turn goes on.
  z.object({ type: z.literal('error'), message: z.string() }),
]);
const event = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['item.started', 'item.completed']), item }),
  z.object({ type: z.literal('error'), message: z.string() }),
  z.object({ type: z.literal('turn.completed') }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
]);
/** The other events in codex-rs/exec/src/exec_events.rs. */
const unshown = z.union([
  z.object({ type: z.enum(['thread.started', 'turn.started', 'item.updated']) }),
  z.object({
    item: z.object({ type: z.enum(['todo_list', 'plan', 'mcp_tool_call', 'collab_tool_call', 'web_search']) }),
  }),
]);

/** Follows the JSON lines that Codex prints, and describes each for the transcript. */
export class CodexEvents {
  completed = false;
  /** Why the turn failed, in Codex's words. */
  failure: string | undefined;
  lastMessage = '';
  modelAnswered = false;

  constructor(private readonly onActivity: (line: string) => void) {}

  read(line: string | undefined): void {
    if (line === undefined) this.onActivity(LINE_TOO_LONG);
    const json = jsonIn(line ?? '');
    const found = event.safeParse(json).data;
    if (!found) {
      // Earlier messages fit the report's schema too, so none may be taken for a final message that was lost.
      const mayBeMessage = !this.completed && !unshown.safeParse(json).success;
      if (mayBeMessage) this.lastMessage = line === undefined ? LINE_TOO_LONG : '';
      return;
    }
    if (found.type === 'turn.completed') {
      this.completed = true;
    } else if (found.type === 'turn.failed') {
      this.failure = found.error.message;
    } else if (found.type === 'error') {
      this.onActivity(transcriptLine(found.message));
    } else {
      if (found.item.type === 'agent_message') this.lastMessage = found.item.text;
      else if (found.type === 'item.started') this.lastMessage = '';
      this.modelAnswered ||= found.item.type !== 'error';
      this.onActivity(transcriptLine(describe(found.item, found.type === 'item.completed')));
    }
  }
}

function describe(part: z.infer<typeof item>, completed: boolean): string {
  switch (part.type) {
    case 'agent_message':
      return part.text;
    case 'reasoning':
      return 'Thinking';
    case 'command_execution':
      return completed ? `${part.exit_code === 0 ? '→' : '✗'} ${part.aggregated_output}` : `Shell: ${part.command}`;
    case 'file_change':
      return completed ? `Edit: ${part.changes.map(({ path }) => path).join(', ')}` : '';
    case 'error':
      return part.message;
  }
}
