// Which part of setup a snapshot can stand in for. Verify must never run on what was built from another commit's
// sources, so only commands that depend on lock files alone are skipped.
import posix from 'node:path/posix';
import type { Settings } from '../settings/settings.js';
import { ECOSYSTEMS } from './ecosystems.js';
import { parseManifest } from './node.js';
import type { ProjectFiles } from './project-files.js';

/** An inferred command starts by going to its folder and setting its variables. */
const PREAMBLE = /^((cd|export) [^&;|`(]+ && )+/;
const INSTALLS_TOOL =
  /^(npm install --global --prefix ~\/\.local @?\w[\w./@-]*|(npx|pnpm( exec)?|yarn) playwright install( [\w-]+)*)$/;
const RUNS_NO_SCRIPTS = /(^|&& )npm .* --ignore-scripts( |$)/;
const INSTALL_SCRIPT = /^((pre|post)?(install|prepare)|prepublish)$/;
const ONLY_GIT_HOOKS = /^(husky( install)?|simple-git-hooks|lefthook install)( \|\| true)?$/;
const COMPILED_ON_INSTALL = /(^|\/)(binding\.gyp|setup\.py)$/;
const COMPILING_BACKEND = /maturin|scikit[-_]build|mesonpy|setuptools[-_]rust|cython|build-hook|\.build\.hooks/i;

export interface Installs {
  /** The commands at the start of setup that a snapshot holds. */
  commands: string[];
  /** They also build from the project's sources, so the snapshot saves only the clone and the downloads. */
  readSources: boolean;
  dependOn(path: string): boolean;
}

export async function installsOf(setup: string[], { lockFiles }: Settings, files: ProjectFiles): Promise<Installs> {
  const other = setup.findIndex((command) => !isInstall(command.replace(PREAMBLE, '')));
  const commands = lockFiles || other < 0 ? setup : setup.slice(0, other);
  const named = [...(lockFiles ?? []), ...commands.flatMap((command) => command.split(/\s+/))]
    .map((path) => path.replace(/^\.?\/|\/$/g, ''))
    .filter((path) => path !== '');
  return {
    commands,
    readSources:
      !lockFiles && !commands.every((command) => RUNS_NO_SCRIPTS.test(command)) && (await buildsOnInstall(files)),
    dependOn: (path) =>
      isLockFile(path) ||
      named.includes(path) ||
      named.some((each) => lockFiles !== undefined && path.startsWith(`${each}/`)),
  };
}

function isInstall(command: string): boolean {
  return INSTALLS_TOOL.test(command) || ECOSYSTEMS.some(({ install }) => install?.test(command));
}

function isLockFile(path: string): boolean {
  const name = posix.basename(path);
  return (
    name === '.gitmodules' || ECOSYSTEMS.some(({ manifest, lockFiles }) => manifest.test(name) || lockFiles?.test(path))
  );
}

async function buildsOnInstall({ paths, read }: ProjectFiles): Promise<boolean> {
  if (paths.some((path) => COMPILED_ON_INSTALL.test(path))) return true;
  for (const path of paths.filter((each) => /(^|\/)(package\.json|pyproject\.toml)$/.test(each))) {
    const text = (await read(path)) ?? '';
    if (path.endsWith('.toml') ? COMPILING_BACKEND.test(text) : runsOwnCode(text)) return true;
  }
  return false;
}

/** Some managers copy a `file:` dependency instead of linking it. */
function runsOwnCode(manifest: string): boolean {
  const scripts = Object.entries(parseManifest(manifest)?.scripts ?? {});
  return (
    manifest.includes('"file:') ||
    scripts.some(([name, script]) => INSTALL_SCRIPT.test(name) && !ONLY_GIT_HOOKS.test(String(script)))
  );
}
