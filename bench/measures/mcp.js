// Each MCP tool, as a client sees it once the server is running.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { BOARDS, describe, MAIN, withDesk } from '../desk.js';

const SIZES = [
  { board: BOARDS.small, children: 3, entries: 5 },
  { board: BOARDS.large, children: 100, entries: 200 },
  { board: BOARDS.backlog },
];

export default async function mcp(options) {
  const rows = [];
  for (const size of SIZES) {
    await withDesk(options, size.board, async ({ rig, launch, time }) => {
      const client = new Client({ name: 'bench', version: '1' });
      await client.connect(new StdioClientTransport({ command: process.execPath, args: [MAIN, 'mcp'], ...launch }));
      const timeTool = async (name, about, inputOf, { runs, target } = {}) => {
        const figure = await time(async (run) => {
          const { isError, content } = await client.callTool({ name, arguments: inputOf(run) });
          if (isError) throw new Error(`${name} failed: ${content[0].text}`);
        }, runs);
        rows.push({ name, measure: `MCP \`${name}\`, ${about}`, figure, target });
      };
      try {
        await timeTool('board_next', describe(size.board), () => ({}), {
          target: size.board.todo <= 100 ? '1 s' : undefined,
        });
        if (size.children) await timeTheRest(rig, timeTool, size);
      } finally {
        await client.close();
      }
    });
  }
  return rows.toSorted((one, other) => one.name.localeCompare(other.name));
}

async function timeTheRest({ maintainer }, timeTool, { board, children, entries }) {
  const cards = `${board.cards.toLocaleString('en')} cards`;
  const todo = (run) => `acme/web#${board.cards - run}`;
  await timeTool('board_survey', cards, () => ({}), { runs: 1 });
  await timeTool('item_claim', cards, (run) => ({ ref: todo(run) }));
  await timeTool('item_status', cards, (run) => ({ ref: todo(run), status: 'review' }));

  const texts = Array.from({ length: entries }, (_, at) => `The total is right in case ${at + 1}.`);
  const { ref } = await maintainer.fileIssue('web', 'Totals', texts.map((text) => `- [ ] ${text}`).join('\n'));
  await timeTool('item_get', `${entries} checkboxes`, () => ({ ref }));
  await timeTool('item_check', `${entries} checkboxes`, (run) => ({
    ref,
    entries: texts.map((text) => ({ text, checked: run % 2 === 0 })),
  }));

  const parent = await maintainer.fileIssue('web', 'Epic: totals', '');
  const chain = [];
  while (chain.length < children)
    chain.push(await maintainer.fileIssue('web', 'Child', '', { parent, blockedBy: chain.slice(-1) }));
  await timeTool('epic_survey', `${children} children`, () => ({ ref: parent.ref }));
  const blockedBy = chain.slice(0, Math.ceil(children / 5)).map(({ ref }) => ref);
  await timeTool('item_create', `${cards}, blocked by ${blockedBy.length}`, (run) => ({
    repo: 'acme/web',
    title: `New ${run}`,
    blockedBy,
  }));
}
