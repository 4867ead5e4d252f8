// Takes a package's test script apart, so that a red linter in it does not pass for red tests.
import posix from 'node:path/posix';
import { scriptsOf } from '../toolchains/node.js';
import { filesUnder, type ProjectFiles } from '../toolchains/project-files.js';
import type { ProjectCommand } from '../toolchains/recipe.js';
import { commandsReachedBy } from './package-scripts.js';
import { doubtOf, purposeOf } from './purposes.js';
import { commandsIn, inPlace, splitScript } from './shell.js';

const RUNS_SCRIPT = /^(?:npm|pnpm|yarn|bun(?= run)) (?:run )?([\w:-]+)$/;
const OWN_PROGRAMS = 'PATH="$PWD/node_modules/.bin:$PATH"';

/** Returns nothing unless `script` runs a package script that is a list of commands, with the tests among them. */
export async function partsOf(
  script: string,
  directory: string,
  env: Record<string, string>,
  root: ProjectFiles,
): Promise<ProjectCommand[] | undefined> {
  const files = filesUnder(root, directory);
  const name = RUNS_SCRIPT.exec(script)?.[1];
  const scripts = name ? await scriptsOf(files) : {};
  const pieces = [`pre${name}`, `${name}`, `post${name}`].flatMap((each) =>
    Object.hasOwn(scripts, each) ? splitScript(String(scripts[each]), '.') : [],
  );
  if (pieces.length < 2 || pieces.some((piece) => piece.directory !== '.')) return undefined;

  const parts = await Promise.all(
    pieces.map(async ({ text }): Promise<ProjectCommand> => {
      const own = commandsIn(text);
      const purpose = purposeOf(text, own, await commandsReachedBy(text, files));
      return {
        text: inPlace(RUNS_SCRIPT.test(text) ? text : `${OWN_PROGRAMS} ${text}`, directory, env),
        from: posix.join(directory, 'package.json'),
        shell: 'bash',
        optional: purpose !== 'test' || !Number.isFinite(doubtOf(own)),
        kind: purpose === 'test' || purpose === 'lint' ? purpose : undefined,
      };
    }),
  );
  return parts.some(({ optional }) => optional) && parts.some(({ optional }) => !optional) ? parts : undefined;
}
