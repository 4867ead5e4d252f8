import { z } from 'zod';
import { jsonIn } from '../../core/json.js';
import { LINE_TOO_LONG, transcriptLine } from '../output.js';

const block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('thinking') }),
  z.object({ type: z.literal('tool_use'), name: z.string(), input: z.record(z.string(), z.unknown()) }),
  z.object({
    type: z.literal('tool_result'),
    is_error: z.boolean().optional(),
    content: z.union([z.string(), z.array(z.object({ text: z.string().default('[not text]') }))]).default(''),
  }),
]);
const message = z.object({ content: z.array(block.optional().catch(undefined)) });
const result = z.object({
  type: z.literal('result'),
  subtype: z.string(),
  is_error: z.boolean(),
  terminal_reason: z.string().nullish(),
  api_error_status: z.number().nullish(),
  result: z.string().optional(),
  errors: z.array(z.string()).optional(),
  structured_output: z.unknown().optional(),
});
const event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('assistant'), message, error: z.string().nullish() }),
  z.object({ type: z.literal('user'), message }),
  z.object({ type: z.literal('system'), subtype: z.literal('api_retry'), error: z.string() }),
  // Printed every 30 seconds while a command runs.
  z.object({ type: z.literal('tool_progress') }),
  result,
]);

/** Follows the JSON lines that Claude Code prints, and describes each for the transcript. */
export class ClaudeCodeEvents {
  result: z.infer<typeof result> | undefined;
  /** Claude Code's name for the provider error that ended the run, such as `billing_error`. */
  providerError: string | undefined;
  modelAnswered = false;
  /** The last line was too long to read. */
  tooLong = false;

  constructor(private readonly onActivity: (line: string) => void) {}

  read(line: string | undefined): void {
    this.tooLong = line === undefined;
    if (line === undefined) {
      // The unread line may have been a later result, so the earlier one cannot be trusted.
      this.result = undefined;
      this.#report(LINE_TOO_LONG);
      return;
    }
    const found = event.safeParse(jsonIn(line)).data;
    if (!found) return;
    if (found.type === 'result') {
      this.result = found;
    } else if (found.type === 'tool_progress') {
      this.#report('');
    } else if (found.type === 'system') {
      this.#report(`Retrying after a provider error: ${found.error}`);
    } else {
      if (found.type === 'assistant') {
        // The model went on after that result, so it was not the final one.
        this.result = undefined;
        this.providerError = found.error ?? undefined;
        this.modelAnswered ||= !found.error;
      }
      for (const part of found.message.content) if (part) this.#report(describe(part));
    }
  }

  #report(words: string): void {
    this.onActivity(transcriptLine(words));
  }
}

function describe(part: z.infer<typeof block>): string {
  switch (part.type) {
    case 'text':
      return part.text;
    case 'thinking':
      return 'Thinking';
    case 'tool_use': {
      const subject = part.input.command ?? part.input.file_path ?? part.input.pattern ?? part.input.skill;
      return `${part.name}: ${typeof subject === 'string' ? subject : JSON.stringify(part.input)}`;
    }
    case 'tool_result': {
      const output = typeof part.content === 'string' ? part.content : part.content.map(({ text }) => text).join('\n');
      return `${part.is_error ? '✗' : '→'} ${output}`;
    }
  }
}
