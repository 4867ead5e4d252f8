// Reads and writes the shell scripts of CI steps.
import posix from 'node:path/posix';
import { type Command, parse } from 'unbash';

/** One command of a script, as its program and its arguments without their quotes. */
export type Words = string[];

/** After one of these, the rest of a script cannot be run apart from it. */
const CHANGES_THE_SHELL =
  /^(cd|pushd|popd|export|unset|source|\.|set|shopt|trap|alias|eval|exit|read|declare|umask|ulimit|wait)$/;
/** These run the command that follows them. */
const WRAPPERS = /^(env|time|command|exec|nice|cross-env|sh|bash)$/;
const SAFE_WORD = /^[\w@%+=:,./-]+$/;

/** Every command in a script, however deeply it is nested. */
export function commandsIn(script: string): Words[] {
  return commandsUnder(parse(script).commands)
    .map(wordsOf)
    .filter((words) => words.length > 0);
}

function commandsUnder(node: unknown): Command[] {
  if (typeof node !== 'object' || node === null) return [];
  return 'type' in node && node.type === 'Command' ? [node as Command] : Object.values(node).flatMap(commandsUnder);
}

export function programOf([program = '']: Words): string {
  return posix.basename(program);
}

/**
 * Splits a script into its statements, so that each can be judged by itself: an install is told from a test, and a
 * test from an upload. A script whose statements depend on each other's variables or options stays whole.
 */
export function splitScript(script: string, start: string): { text: string; directory: string }[] {
  const { commands: statements, errors = [] } = parse(script);
  const whole = [{ text: script, directory: start }];
  if (errors.length > 0 || script.includes('<<') || statements.some(({ background }) => background)) return whole;

  const pieces = [];
  let directory = start;
  for (const { command: statement } of statements) {
    const isChain = statement.type === 'AndOr' && statement.operators.every((operator) => operator === '&&');
    for (const node of isChain ? statement.commands : [statement]) {
      const [program, argument = ''] = node.type === 'Command' ? wordsOf(node) : [];
      if (program === 'cd' && SAFE_WORD.test(argument) && !/^[/-]/.test(argument)) {
        directory = posix.join(directory, argument, '.');
      } else if (node.type === 'Function' || commandsUnder(node).some(changesTheShell)) return whole;
      else pieces.push({ text: script.slice(node.pos, node.end).replace(/[ \t]*\\\n\s*/g, ' '), directory });
    }
  }
  return pieces;
}

/** A command without a name sets a variable. */
function changesTheShell(command: Command): boolean {
  return !command.name || CHANGES_THE_SHELL.test(command.name.value);
}

/** The variables that a line such as `A=1 B="two words"` sets. */
export function assignmentsIn(line: string): [string, string][] {
  return parse(line).commands.flatMap(({ command }) =>
    (command.type === 'Command' ? command.prefix : []).flatMap((part): [string, string][] =>
      part.type === 'Assignment' && part.value.type === 'Word' ? [[part.name, part.value.value]] : [],
    ),
  );
}

/** One command that an agent can copy: it goes to the folder and sets the variables first. */
export function inPlace(
  script: string,
  directory: string,
  env: Record<string, string> = {},
  path: string[] = [],
): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${quoted(value)}`);
  const preamble = [
    ...(path.length > 0 ? [`export PATH="${path.join(':')}:$PATH"`] : []),
    ...(directory === '.' ? [] : [`cd ${quoted(directory.replace(/^-/, './-'))}`]),
    ...(variables.length > 0 ? [`export ${variables.join(' ')}`] : []),
  ];
  // After `&&`, a failed `cd` would not stop the script's later lines.
  return [...preamble, script].join(/[\n;&|]/.test(script) ? '\n' : ' && ');
}

/** Only the checkout's path is left for the shell to expand. */
function quoted(value: string): string {
  return SAFE_WORD.test(value) ? value : `"${value.replace(/["\\`]|\$(?!\{GITHUB_WORKSPACE\})/g, '\\$&')}"`;
}

function wordsOf({ name, args }: Command): Words {
  const words = [name, ...args].flatMap((word) => (word?.type === 'Word' ? word.value : (word?.text ?? [])));
  const program = words.findIndex((word, at) => !WRAPPERS.test(word) && (at === 0 || !/^(-|\w+=)/.test(word)));
  return words.slice(Math.max(0, program));
}
