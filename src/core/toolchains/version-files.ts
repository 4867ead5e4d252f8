// Reads the version of a tool from a repository's version files and manifests.
import posix from 'node:path/posix';
import type { ProjectFiles } from './project-files.js';
import { TOOLS, type VersionFile } from './tools.js';
import { rangeOf } from './versions.js';

const FIRST_LINE = /^[ \t]*([^#\s][^#\n]*)/m;
const MISE_FILES = ['mise.toml', '.mise.toml', 'mise/config.toml', '.config/mise.toml'];

export interface NamedVersion {
  range: string;
  from: string;
}

/** The version that the project names. The first of `directories` that names one decides. */
export function pinnedVersion(
  tool: string,
  files: ProjectFiles,
  directories: string[],
): Promise<NamedVersion | undefined> {
  return firstVersion(tool, pinsOf(tool), files, directories);
}

/** The range of versions that the project's manifest allows. */
export function requiredVersion(
  tool: string,
  files: ProjectFiles,
  directories: string[],
): Promise<NamedVersion | undefined> {
  return firstVersion(tool, TOOLS[tool]?.requires ?? [], files, directories);
}

/** For a workflow that points a `setup-*` action at a file. */
export function versionInFile(tool: string, files: ProjectFiles, path: string): Promise<NamedVersion | undefined> {
  const { dir, base } = posix.parse(posix.normalize(path));
  const known = [...pinsOf(tool), ...(TOOLS[tool]?.requires ?? [])].some(([name]) => name === base);
  return firstVersion(tool, known ? pinsOf(tool).filter(([name]) => name === base) : [[base]], files, [dir]);
}

function pinsOf(tool: string): VersionFile[] {
  const { pins = [], aliases = [] } = TOOLS[tool] ?? {};
  const name = `(?:${[tool, ...aliases].join('|')})`;
  return [
    ...MISE_FILES.map((file): VersionFile => [file, new RegExp(`^${name}\\s*=[^"'\\n]*["']([^"']+)`, 'm')]),
    ['.tool-versions', new RegExp(`^${name}[ \\t]+(\\S+)`, 'm')],
    ...pins,
  ];
}

async function firstVersion(
  tool: string,
  places: VersionFile[],
  { paths, read }: ProjectFiles,
  directories: string[],
): Promise<NamedVersion | undefined> {
  for (const directory of new Set(directories)) {
    for (const [name, pattern = FIRST_LINE] of places) {
      const from = name.startsWith('*')
        ? paths.find((path) => path.endsWith(name.slice(1)))
        : posix.join(directory, name);
      const found = from && pattern.exec((await read(from)) ?? '');
      const range = found && rangeOf(tool, `${found.groups?.atLeast ? '>=' : ''}${found[1]}`);
      if (from && range) return { range, from };
    }
  }
  return undefined;
}
