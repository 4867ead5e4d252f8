import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { surveyBoard } from '../app/operations/board.js';
import { checkBoxes, claimItem, setStatus } from '../app/operations/changes.js';
import type { OperationContext } from '../app/operations/context.js';
import { createItem } from '../app/operations/create.js';
import { adviceOn } from '../app/operations/failures.js';
import { describeEpic, getItem } from '../app/operations/items.js';
import { pickNext } from '../app/operations/next.js';
import { messageOf } from '../core/errors.js';
import { DEFAULT_SURVEY_LIMIT } from '../core/operations/survey.js';
import * as shapes from './shapes.js';

const words = z.string().trim().min(1);
const REF_FORMS = "owner/repo#12, alias#12 or the issue's URL; never a bare number";
// A model that sends the number 12 should hear why that will not do, and not merely that it is no string.
const ref = z.preprocess((typed) => (typeof typed === 'number' ? String(typed) : typed), words).describe(REF_FORMS);
const repo = words.describe('owner/repo, or its alias');
const status = words.describe("One of the board's statuses, or a meaning: todo, claimed, review, done or blocked");

interface Tool<Input extends z.ZodRawShape, Output extends z.ZodObject> {
  description: string;
  writes?: boolean;
  input: Input;
  output: Output;
  run(context: OperationContext, input: z.output<z.ZodObject<Input>>): Promise<z.input<Output>>;
}

/** `connect` is called for each use, so that a new login, alias or status needs no restart. */
export function registerTools(server: McpServer, connect: () => Promise<OperationContext>): void {
  function tool<Input extends z.ZodRawShape, Output extends z.ZodObject>(
    name: string,
    spec: Tool<Input, Output>,
  ): void {
    const inputSchema: z.ZodType<z.output<z.ZodObject<Input>>> = z.strictObject(spec.input);
    const outputSchema: z.ZodObject = spec.output;
    const annotations = { readOnlyHint: !spec.writes, destructiveHint: false };
    server.registerTool(
      name,
      { description: spec.description, inputSchema, outputSchema, annotations },
      async (input): Promise<CallToolResult> => {
        try {
          const answer = await spec.run(await connect(), input);
          return { content: [{ type: 'text', text: JSON.stringify(answer) }], structuredContent: answer };
        } catch (error) {
          return { content: [{ type: 'text', text: adviceOn(error) ?? messageOf(error) }], isError: true };
        }
      },
    );
  }

  tool('board_next', {
    description: 'The next issue on the board that can be started, and why it won; or else what blocks everything.',
    input: { repo: repo.optional(), epic: ref.optional().describe(`Only this epic's children: ${REF_FORMS}`) },
    output: shapes.next,
    run: pickNext,
  });
  tool('board_survey', {
    description:
      "The board's issues, repositories, statuses with their meanings, and the issue numbers that collide across repositories.",
    input: {
      repo: repo.optional(),
      status: status.optional(),
      limit: z.int().positive().optional().describe(`The most items to list. Default: ${DEFAULT_SURVEY_LIMIT}`),
    },
    output: shapes.boardSurvey,
    run: surveyBoard,
  });
  tool('item_get', {
    description: "An issue's body, status, checklist and epic. The epic may be in another repository.",
    input: { ref },
    output: shapes.itemDetails,
    run: (context, input) => getItem(context, input.ref),
  });
  tool('item_claim', {
    description:
      'Claims an issue by moving it to the status for work in progress. Refuses, and says why, if someone moved it first or Armature would not start it.',
    writes: true,
    input: { ref },
    output: shapes.moved,
    run: (context, input) => claimItem(context, input.ref),
  });
  tool('item_status', {
    description: 'Moves an issue to any status, checked before and after. The trigger column sets the service to work.',
    writes: true,
    input: { ref, status },
    output: shapes.moved,
    run: (context, input) => setStatus(context, input.ref, input.status),
  });
  tool('item_check', {
    description: 'Ticks or unticks checklist entries. Each text must match exactly one entry, or nothing is written.',
    writes: true,
    input: {
      ref,
      entries: z
        .array(z.strictObject({ text: words.describe('As item_get gives it'), checked: z.boolean().default(true) }))
        .min(1)
        .max(200),
    },
    output: shapes.checked,
    run: (context, input) => checkBoxes(context, input.ref, input.entries),
  });
  tool('item_create', {
    description:
      'Creates an issue, adds it to the board, and links its parent and blockers. After a failure, the same call finishes the rest.',
    writes: true,
    input: {
      repo,
      title: words.max(256),
      body: z.string().max(60_000).optional(),
      status: status.optional().describe(`${status.description}. Default: todo`),
      parent: ref.optional(),
      blockedBy: z.array(ref).max(50).optional(),
    },
    output: shapes.created,
    run: createItem,
  });
  tool('epic_survey', {
    description:
      "An epic's children in working order, with status, labels, blockers, pull requests and branches; the next one; and those off the board.",
    input: { ref },
    output: shapes.epicReport,
    run: (context, input) => describeEpic(context, input.ref),
  });
}
