// How Armature would set up and verify a repository, and which file told it each thing.
import type { Repository } from '../facts.js';
import { SETTINGS_FILE } from '../onboarding/proposal.js';
import type { Settings } from '../settings/settings.js';
import { shorten } from '../text/characters.js';
import { codeSpan, inertLine } from '../text/inert.js';
import type { ProjectCommand, Recipe } from '../toolchains/recipe.js';
import { listOf } from '../views/format.js';
import { type Diagnostic, ok, warning } from './findings.js';

export const BUILD = 'Build';

const MAX_LENGTH = 200;
const CI_FILE = /^\.github\/|^\.travis\.yml$/;
const ONBOARD = 'Comment `/armature onboard` on any of its issues, or set `verify` in `.armature.json`.';

export function buildFindings(repository: Repository, settings: Settings, recipe: Recipe): Diagnostic[] {
  const { name: repo } = repository;
  const more = { private: repository.private };
  const items = [
    ...environmentLines(settings, recipe),
    ...recipe.setup.map((command) => commandLine('Setup', command)),
    ...recipe.verify.map((command) => commandLine('Verify', command)),
    ...recipe.leftOut.map(
      ({ command, from, why }) => `${line('Left out', code(command), from)} It ${inertLine(why, MAX_LENGTH)}.`,
    ),
  ];
  return [
    items.length > 0
      ? ok(BUILD, `${repo} is worked with:`, { ...more, items })
      : ok(BUILD, `${repo} has no setup and no verify.`, more),
    ...recipe.problems.map((problem) => warning(BUILD, `${repo}: ${inertLine(problem)}`, 'Mend that file.', more)),
    ...(recipe.lacksVerify ? [warning(BUILD, `${repo} has code, but nothing to verify it with.`, ONBOARD, more)] : []),
  ];
}

function environmentLines(
  settings: Settings,
  { image, tools, services = {}, env = {}, setup, verify }: Recipe,
): string[] {
  const written = Object.keys(settings.env ?? {});
  const inferred = Object.keys(env).filter((name) => !written.includes(name));
  // The variables are those of the CI jobs that the commands came from.
  const ciFiles = new Set([...setup, ...verify].flatMap(({ from }) => (from && CI_FILE.test(from) ? from : [])));
  const variables = (names: string[], from: string[]): string[] =>
    names.length > 0 ? [line('Variables', names.map(code).join(', '), ...from)] : [];
  return [
    ...(image ? [line('Image', code(image), SETTINGS_FILE)] : []),
    ...tools.map(({ name, version, requires, from }) =>
      line('Tool', `${code(name)} ${code(version ?? requires ?? '*')}`, from),
    ),
    ...Object.entries(services).map(([name, { image, port, publishedPort = port, from }]) =>
      line('Service', `${code(name)} is ${code(image)} on port ${publishedPort}`, from),
    ),
    ...variables(inferred, [...ciFiles]),
    ...variables(written, [SETTINGS_FILE]),
  ];
}

function commandLine(kind: string, { text, from }: ProjectCommand): string {
  return line(kind, code(text), from);
}

/** What no file is named for comes from the settings. */
function line(kind: string, what: string, ...files: (string | undefined)[]): string {
  return `${kind}: ${what}, from ${listOf(files.map((file = SETTINGS_FILE) => codeSpan(file)))}.`;
}

function code(text: string): string {
  return codeSpan(shorten(text, MAX_LENGTH));
}
