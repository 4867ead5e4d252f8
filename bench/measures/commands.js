// The command line, on a large board.
import { join } from 'node:path';
import { execa } from 'execa';
import { seconds, withRig } from '../rig.js';

const TARGETS = { '--help': '0.2 s', next: '1 s' };

export default (options) =>
  withRig(options, async (rig) => {
    const { ground, github } = rig;
    await rig.newRepository('board');
    await github.seedCards(
      Array.from({ length: 10_000 }, (_, index) => ({
        title: `Card ${index}`,
        repository: 'board',
        status: index % 100 ? 'Done' : 'Todo',
      })),
    );
    const env = { ...ground.env, GITHUB_TOKEN: github.tokens.maintainer, HOME: ground.directory };
    const rows = [];
    for (const [word, target] of Object.entries(TARGETS)) {
      const run = () =>
        execa(process.execPath, [join(import.meta.dirname, '../../dist/cli/main.js'), word], {
          env,
          extendEnv: false,
          cwd: ground.directory,
        });
      await run();
      rows.push({
        measure: `\`armature ${word}\`, with 10,000 cards`,
        figure: seconds((await run()).durationMs),
        target,
      });
    }
    return rows;
  });
