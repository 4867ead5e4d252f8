// Follows `npm run` and its like into `package.json`, since a script's name need not say what it does.
import { scriptsOf } from '../toolchains/node.js';
import type { ProjectFiles } from '../toolchains/project-files.js';
import { commandsIn, programOf, type Words } from './shell.js';

const RUNNERS = /^(npm|pnpm|yarn|bun|run-[sp]|npm-run-all2?)$/;

/** The commands of a script, and those of every package script that it runs. `files` are those of its folder. */
export async function commandsReachedBy(script: string, files: ProjectFiles): Promise<Words[]> {
  const commands = commandsIn(script);
  if (!commands.some((words) => RUNNERS.test(programOf(words)))) return commands;
  const unseen = new Map(Object.entries(await scriptsOf(files)));
  // The list grows as it is walked.
  for (const words of commands) {
    for (const name of scriptsNamedBy(words).flatMap((main) => [`pre${main}`, main, `post${main}`])) {
      if (unseen.has(name)) commands.push(...commandsIn(String(unseen.get(name))));
      unseen.delete(name);
    }
  }
  return commands;
}

function scriptsNamedBy(words: Words): string[] {
  const program = programOf(words);
  if (!RUNNERS.test(program)) return [];
  const names = words.slice(1).filter((word) => !/^(-|run(-script)?$)/.test(word));
  return program.includes('run') ? names : names.slice(0, 1);
}
