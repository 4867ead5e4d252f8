// The command line, from the start of its process to the end.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { BOARDS, describe, MAIN, withDesk } from '../desk.js';

const PLAN_SIZES = [3, 30];

export default async function commands(options) {
  const rows = [];
  for (const board of Object.values(BOARDS)) {
    await withDesk(options, board, async ({ launch, time }) => {
      const node = async (...words) => (await execa(process.execPath, words, { ...launch, extendEnv: false })).stdout;
      const desk = { node, time, directory: launch.cwd };
      if (board === BOARDS.small) rows.push(await help(desk));
      rows.push(await next(desk, board));
      if (board === BOARDS.small) for (const tasks of PLAN_SIZES) rows.push(await plan(desk, tasks));
    });
  }
  return rows;
}

async function help({ node, time }) {
  return {
    measure: '`armature --help`',
    figure: await time(() => node(MAIN, '--help'), 9),
    baseline: `${await time(() => node('--eval', ''), 9)} for Node alone`,
    target: '0.2 s',
  };
}

async function next({ node, time }, board) {
  const first = `acme/web#${board.cards - board.todo + 1}`;
  const figure = await time(async () => assert.equal(JSON.parse(await node(MAIN, 'next', '--json')).item.ref, first));
  return { measure: `\`armature next\`, ${describe(board)}`, figure, target: board.todo <= 100 ? '1 s' : undefined };
}

async function plan({ node, time, directory }, length) {
  const task = (_, at) => `### Task ${at + 1}: Part ${at + 1}\n\n${'- [ ] Write a test, then the code.\n'.repeat(50)}`;
  const file = join(directory, `plan-${length}.md`);
  await writeFile(file, [`# Plan of ${length}\n`, ...Array.from({ length }, task)].join('\n'));
  const fileIt = async () =>
    assert.equal(JSON.parse(await node(MAIN, 'plan', file, '--repo', 'acme/web', '--json')).tasks.length, length);
  return { measure: `\`armature plan\`, ${length} tasks in a chain`, figure: await time(fileIt, 1) };
}
