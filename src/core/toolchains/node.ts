import { z } from 'zod';
import { jsonIn } from '../json.js';
import type { ProjectFiles } from './project-files.js';

const packages = z.record(z.string(), z.unknown()).default({});
const manifestSchema = z.object({
  scripts: z.record(z.string(), z.unknown()).default({}),
  dependencies: packages,
  devDependencies: packages,
  optionalDependencies: packages,
  workspaces: z.unknown().optional(),
  packageManager: z.string().default(''),
});
type Manifest = z.infer<typeof manifestSchema>;

const PINNED_MANAGER = /^(npm|pnpm|yarn|bun)@(\d+\.\d+\.\d+(?:-[\w.]+)?)/;
/** Keyed by the major version of the lock file. */
const PNPM_FOR: Record<string, string> = { 5: '7', 6: '8' };
const INSTALL_MANAGER = 'npm install --global --prefix ~/.local';
const LOCK_FILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };

export async function node(files: ProjectFiles): Promise<{ setup: string[]; verify: string[] }> {
  const manifest = await readManifest(files);
  // A broken manifest is left for npm to report, since its message is the clearest.
  if (!manifest) return { setup: [], verify: ['npm test'] };

  const has = (path: string): boolean => files.paths.includes(path);
  const manager = await managerOf(files);
  const isLocked = lockedManagers(files).includes(manager);
  const { test } = manifest.scripts;
  // `npm init` writes a test script that only fails.
  const verify = test && !String(test).includes('no test specified') ? [`${manager} test`] : [];
  switch (manager) {
    case 'pnpm':
      return { setup: [`pnpm install ${isLocked ? '--frozen-lockfile' : '--no-lockfile'}`], verify };
    case 'yarn': {
      const isClassic = (await yarnPackage(files)).startsWith('yarn@');
      const flags = isClassic ? ['--frozen-lockfile', '--no-lockfile'] : ['--immutable', '--no-immutable'];
      return { setup: [`yarn install ${flags[isLocked ? 0 : 1]}`], verify };
    }
    case 'bun': {
      // `bun test` is Bun's own runner, and not the script of that name.
      const own = files.paths.some((path) => /[._](test|spec)\.[jt]sx?$/.test(path)) ? ['bun test'] : [];
      return {
        setup: [`bun install ${isLocked ? '--frozen-lockfile' : '--no-save'}`],
        verify: verify.length > 0 ? ['bun run test'] : own,
      };
    }
    default:
      return { setup: npm(manifest, has('package-lock.json') || has('npm-shrinkwrap.json')), verify };
  }
}

export async function managerOf(files: ProjectFiles): Promise<string> {
  return (await pinnedManager(files))?.name ?? lockedManagers(files)[0] ?? 'npm';
}

function lockedManagers({ paths }: ProjectFiles): string[] {
  return Object.entries(LOCK_FILES).flatMap(([path, manager]) => (paths.includes(path) ? manager : []));
}

/** The command that installs pnpm or Yarn, if `program` is one of them. `inCi` is the version that CI asks for. */
export async function installOfManager(
  program: string,
  files: ProjectFiles,
  inCi?: string,
): Promise<string | undefined> {
  if (program === 'yarn') return `${INSTALL_MANAGER} ${await yarnPackage(files)}`;
  if (program !== 'pnpm') return undefined;
  const format = /^lockfileVersion: ['"]?(\d+)/m.exec((await files.read('pnpm-lock.yaml')) ?? '')?.[1] ?? '';
  const version = (await pinnedVersionOf('pnpm', files)) ?? /^\d+(\.\d+)*/.exec(inCi ?? '')?.[0];
  return `${INSTALL_MANAGER} pnpm@${version ?? PNPM_FOR[format] ?? '10'}`;
}

async function yarnPackage(files: ProjectFiles): Promise<string> {
  const pinned = await pinnedVersionOf('yarn', files);
  const isClassic = pinned ? pinned.startsWith('1.') : !/^__metadata:/m.test((await files.read('yarn.lock')) ?? '');
  if (isClassic) return `yarn@${pinned ?? '1'}`;
  // Not every release of Yarn is on npm, and those of one minor version read the same lock files.
  return `@yarnpkg/cli-dist@${pinned?.replace(/\.\d+$/, '') ?? '4'}`;
}

async function pinnedVersionOf(manager: string, files: ProjectFiles): Promise<string | undefined> {
  const pinned = await pinnedManager(files);
  return pinned?.name === manager ? pinned.version : undefined;
}

async function pinnedManager(files: ProjectFiles): Promise<{ name: string; version: string } | undefined> {
  const [, name, version] = PINNED_MANAGER.exec((await readManifest(files))?.packageManager ?? '') ?? [];
  return name && version ? { name, version } : undefined;
}

function npm({ dependencies, devDependencies, optionalDependencies, workspaces }: Manifest, locked: boolean): string[] {
  if (!workspaces && Object.keys({ ...dependencies, ...devDependencies, ...optionalDependencies }).length === 0) {
    return [];
  }
  return [locked ? 'npm ci' : 'npm install --no-package-lock'];
}

/** The scripts of `package.json` by name. A missing or broken one has none. */
export async function scriptsOf(files: ProjectFiles): Promise<Manifest['scripts']> {
  return (await readManifest(files))?.scripts ?? {};
}

async function readManifest({ read }: ProjectFiles): Promise<Manifest | undefined> {
  return parseManifest((await read('package.json')) ?? '');
}

export function parseManifest(text: string): Manifest | undefined {
  return manifestSchema.safeParse(jsonIn(text.replace(/^\uFEFF/, ''))).data;
}
