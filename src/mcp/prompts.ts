// Ways of using the tools, which a client offers as commands.
import type { GetPromptResult, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { OperationContext } from '../app/operations/context.js';
import { diagnose } from '../app/operations/doctor.js';
import { adviceOn } from '../app/operations/failures.js';
import { messageOf } from '../core/errors.js';

/** A bare number counts, so that item_get can explain why it is refused. */
const NAMES_ISSUE = /#|\/issues\/\d|^(gh-)?\d+$/i;

const WORK_ONE = `1. Read it with item_get, then its epic and the spec above that. The spec outranks the plan.
2. Claim it with item_claim before you change anything. If the claim is refused, tell me why, and leave the issue alone.
3. Work on a new branch, test first, and run the project's own checks.
4. Tick with item_check only the criteria that you have seen to hold.
5. Open a pull request that says \`Closes owner/repo#n\`, and move the issue to review with item_status.
Never merge, and never close a \`Spec:\` or \`Epic:\` issue: people do both.`;

const FILE_PLAN = `File them with item_create, in place of a docs folder, in this order:
1. \`Spec: <summary>\`, with the spec as its body and the status \`claimed\`. Skip this if the spec is an issue already.
2. \`Epic: <summary>\`, with the spec as its parent. Its body is the plan's header and global constraints.
3. One issue for each task, blockers first, with the epic as its parent and the task's whole text as its body. Name in
   \`blockedBy\` the tasks whose work it needs.
A plan of one task gets no epic: file that task under the spec. If a call fails, do what its message says. End with
epic_survey, and show me the result. Start no work.`;

export function registerPrompts(server: McpServer, connect: () => Promise<OperationContext>): void {
  server.registerPrompt(
    'next',
    {
      description: 'Work an issue, or else the next item on the board',
      // Clients fill in arguments by position, and a repository may be given in the first place too.
      argsSchema: z.object({
        ref: z.string().optional().describe('The issue to work. Default: the next on the board'),
        repo: z.string().optional().describe('Pick only from this repository'),
      }),
    },
    ({ ref, repo }) => {
      const typed = ref?.trim();
      if (typed && NAMES_ISSUE.test(typed)) return asUser(`Work the issue ${JSON.stringify(typed)}:`, WORK_ONE);
      const from = typed || repo;
      return asUser(
        `Call board_next${from ? ` with the repo ${JSON.stringify(from)}` : ''}, and tell me which item won and why.`,
        'If none can start, tell me what blocks them, and stop. Otherwise work it:',
        WORK_ONE,
      );
    },
  );
  server.registerPrompt(
    'epic',
    { description: "Work an epic's children in order", argsSchema: z.object({ ref: z.string().describe('The epic') }) },
    ({ ref }) =>
      asUser(
        `Call epic_survey on ${JSON.stringify(ref)}, and show me what will run and what waits. Work its next child:`,
        WORK_ONE,
        'Survey it again after each child. One that waits only for open pull requests in its own repository can be',
        'worked too, on a branch from theirs: item_claim refuses it as blocked, so move it with item_status instead.',
        'When none is left, list the pull requests in the order to merge them, and what is left for people.',
      ),
  );
  server.registerPrompt('doctor', { description: 'Check that the board is ready for Armature' }, async () =>
    asUser(
      'Armature has just checked my board. Tell me what needs mending and how, the worst first. Change nothing.',
      await connect()
        .then(async (context) => JSON.stringify(await diagnose(context), null, 2))
        .catch((error) => adviceOn(error) ?? messageOf(error)),
    ),
  );
  server.registerPrompt(
    'plan',
    {
      description: 'File a spec and its plan on the board',
      argsSchema: z.object({ file: z.string().optional().describe('The plan. Default: the one that we just made') }),
    },
    ({ file }) =>
      asUser(
        `Take ${file ? `the plan in ${JSON.stringify(file)}` : 'the plan that we made'}, and its spec.`,
        FILE_PLAN,
      ),
  );
}

function asUser(...lines: string[]): GetPromptResult {
  return { messages: [{ role: 'user', content: { type: 'text', text: lines.join('\n') } }] };
}
