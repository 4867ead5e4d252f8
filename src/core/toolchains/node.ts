import { z } from 'zod';
import { jsonIn } from '../json.js';
import type { ProjectCommands, ProjectFiles } from './toolchain.js';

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

const PINNED_MANAGER = /^(npm|pnpm|yarn)@(\d+\.\d+\.\d+(?:-[\w.]+)?)/;
/** Keyed by the major version of the lock file. */
const PNPM_FOR: Record<string, string> = { 5: '7', 6: '8' };
const INSTALL_TOOL = 'npm install --global --prefix ~/.local';

export async function node(files: ProjectFiles): Promise<ProjectCommands | undefined> {
  const text = await files.read('package.json');
  if (text === undefined) return undefined;
  const manifest = parseManifest(text);
  // A broken manifest is left for npm to report, since its message is the clearest.
  if (!manifest) return { setup: [], verify: ['npm test'] };

  const [, pinned, version] = PINNED_MANAGER.exec(manifest.packageManager) ?? [];
  const has = (path: string): boolean => files.paths.includes(path);
  const manager = pinned ?? (has('pnpm-lock.yaml') ? 'pnpm' : has('yarn.lock') ? 'yarn' : 'npm');
  const { test } = manifest.scripts;
  // `npm init` writes a test script that only fails.
  const verify = test && !String(test).includes('no test specified') ? [`${manager} test`] : [];
  if (manager === 'pnpm') return { setup: pnpm(version, await files.read('pnpm-lock.yaml')), verify };
  if (manager === 'yarn') return { setup: yarn(version, await files.read('yarn.lock')), verify };
  return { setup: npm(manifest, has('package-lock.json') || has('npm-shrinkwrap.json')), verify };
}

function npm({ dependencies, devDependencies, optionalDependencies, workspaces }: Manifest, locked: boolean): string[] {
  if (!workspaces && Object.keys({ ...dependencies, ...devDependencies, ...optionalDependencies }).length === 0) {
    return [];
  }
  return [locked ? 'npm ci' : 'npm install --no-package-lock'];
}

function pnpm(pinned: string | undefined, lock: string | undefined): string[] {
  const format = /^lockfileVersion: ['"]?(\d+)/m.exec(lock ?? '')?.[1] ?? '';
  return [
    `${INSTALL_TOOL} pnpm@${pinned ?? PNPM_FOR[format] ?? '10'}`,
    lock ? 'pnpm install --frozen-lockfile' : 'pnpm install --no-lockfile',
  ];
}

function yarn(pinned: string | undefined, lock: string | undefined): string[] {
  const isClassic = pinned ? pinned.startsWith('1.') : !/^__metadata:/m.test(lock ?? '');
  const flags = isClassic ? ['--frozen-lockfile', '--no-lockfile'] : ['--immutable', '--no-immutable'];
  return [
    `${INSTALL_TOOL} ${isClassic ? `yarn@${pinned ?? '1'}` : `@yarnpkg/cli-dist@${pinned ?? '4'}`}`,
    `yarn install ${flags[lock ? 0 : 1]}`,
  ];
}

export function parseManifest(text: string): Manifest | undefined {
  return manifestSchema.safeParse(jsonIn(text.replace(/^\uFEFF/, ''))).data;
}
