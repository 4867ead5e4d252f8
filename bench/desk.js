// What the measures of the command line and of MCP share: a board of some size, and a person at their own machine.
import { fileURLToPath } from 'node:url';
import { percentile, seconds, withRig } from './rig.js';

export const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
export const BOARDS = {
  small: { cards: 100, todo: 10 },
  large: { cards: 10_000, todo: 100 },
  backlog: { cards: 10_000, todo: 3000 },
};
const LOGIN = 'ada';

export const describe = ({ cards, todo }) =>
  `${cards.toLocaleString('en')} cards, ${todo.toLocaleString('en')} in Todo`;

/** Hands `use` the rig, how to start a process as the person, and `time`. No service runs. */
export function withDesk(options, { cards, todo }, use) {
  return withRig({ ...options, serve: false }, async (rig) => {
    const { github, ground } = rig;
    github.webhooks.drop();
    await rig.newRepository('web');
    github.seedCards(
      Array.from({ length: cards }, (_, at) => ({
        title: `Card ${at + 1}`,
        repository: 'web',
        status: at < cards - todo ? 'Done' : 'Todo',
        closed: at < cards - todo,
      })),
    );
    const env = {
      PATH: process.env.PATH,
      HOME: ground.directory,
      GITHUB_API_URL: github.api,
      GITHUB_TOKEN: github.addUser(LOGIN, { web: 'write' }),
      ARMATURE_BOARD: ground.env.ARMATURE_BOARD,
    };

    /** The median, and what one run asks of GitHub. `act` is told which run it is. */
    async function time(act, runs = 3) {
      const before = github.counts(LOGIN).requests;
      const times = [];
      for (let run = 0; run < runs; run++) {
        const startedAt = performance.now();
        await act(run);
        times.push(performance.now() - startedAt);
      }
      const requests = Math.round((github.counts(LOGIN).requests - before) / runs);
      return seconds(percentile(times, 50)) + (requests > 0 ? `, ${requests} requests` : '');
    }
    return use({ rig, launch: { env, cwd: ground.directory }, time });
  });
}
