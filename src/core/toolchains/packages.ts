// Finds the packages of a repository: the folders whose manifests say how they are installed and tested.
import posix from 'node:path/posix';
import { ECOSYSTEMS, type Ecosystem, type ManifestCommands } from './ecosystems.js';
import { filesUnder, type ProjectFiles } from './project-files.js';

const MAX_DEPTH = 2;
const MAX_IN_SUBFOLDERS = 12;
/** A manifest in one of these folders is not part of the product. */
const ASIDE =
  /(^|\/)(\.[^/]+|_*(docs?|examples?|samples?|demos?|fixtures?|testdata|templates?|bench(marks?)?|playground|website|vendor|third[-_]party|node_modules)_*)\//i;
const WORKSPACE_FILE = /^(pnpm-workspace\.yaml|lerna\.json)$/;

export interface Package extends ManifestCommands {
  ecosystem: Ecosystem;
  /** The root is `.`. */
  directory: string;
  manifest: string;
}

/** A package that has tests speaks for the manifests of its ecosystem below it. */
export async function packagesOf(files: ProjectFiles): Promise<Package[]> {
  const depth = (path: string): number => path.split('/').length - 1;
  const candidates = files.paths
    // Python's requirements may be a folder.
    .map((path) => path.replace(/^requirements\/.*\.txt$/, 'requirements'))
    .filter((path) => depth(path) <= MAX_DEPTH && !ASIDE.test(path))
    .sort((one, other) => depth(one) - depth(other));

  const packages: Package[] = [];
  for (const ecosystem of ECOSYSTEMS) {
    for (const manifest of candidates.filter((path) => ecosystem.manifest.test(posix.basename(path)))) {
      const directory = posix.dirname(manifest);
      const above = packages.filter((other) => other.ecosystem === ecosystem && contains(other.directory, directory));
      if (above.some((other) => other.directory === directory || other.verify.length > 0)) continue;
      if (directory !== '.' && packages.length >= MAX_IN_SUBFOLDERS) break;
      const commands = await ecosystem.commands(filesUnder(files, directory));
      if (!commands) continue;
      const workspace = above[0] && (await isWorkspace(filesUnder(files, above[0].directory))) ? above[0] : undefined;
      packages.push({ ...(workspace ? asMember(commands, workspace) : commands), ecosystem, directory, manifest });
    }
  }
  return packages;
}

export function contains(directory: string, inner: string): boolean {
  return directory === '.' || `${inner}/`.startsWith(`${directory}/`);
}

async function isWorkspace({ paths, read }: ProjectFiles): Promise<boolean> {
  return paths.some((path) => WORKSPACE_FILE.test(path)) || /"workspaces"\s*:/.test((await read('package.json')) ?? '');
}

/** A member of a workspace is installed by the workspace's root, and tested with the root's package manager. */
function asMember({ verify }: ManifestCommands, root: Package): ManifestCommands {
  const manager = root.setup[0]?.split(' ')[0];
  return { setup: [], verify: verify.map((command) => command.replace(/^npm test$/, `${manager ?? 'npm'} run test`)) };
}

/** For a project whose packages have no tests. */
export async function makeTests({ paths, read }: ProjectFiles): Promise<{ text: string; from: string } | undefined> {
  const from = ['GNUmakefile', 'makefile', 'Makefile'].find((path) => paths.includes(path));
  const rules = [...((from && (await read(from))) ?? '').matchAll(/^([\w][\w ./-]*)::?(?![:=])/gm)];
  const targets = rules.flatMap(([, names = '']) => names.split(' '));
  const target = ['test', 'check'].find((each) => targets.includes(each));
  return from && target ? { text: `make ${target}`, from } : undefined;
}
