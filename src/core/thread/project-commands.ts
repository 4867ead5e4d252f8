// How a project is set up and verified: as its settings say, or else as its files suggest.
import { z } from 'zod';
import type { Settings } from '../settings/settings.js';

export interface ProjectCommands {
  setup: string[];
  verify: string[];
}

/** The files at the root of the default branch. */
export interface ProjectFiles {
  read(path: string): Promise<string | undefined>;
}

const packages = z.record(z.string(), z.unknown()).default({});
const manifestSchema = z.object({
  scripts: z.object({ test: z.string().optional() }).default({}),
  dependencies: packages,
  devDependencies: packages,
  optionalDependencies: packages,
  workspaces: z.unknown().optional(),
});

export async function commandsFor(settings: Settings, files: ProjectFiles): Promise<ProjectCommands> {
  const inferred = await npmCommands(files);
  return { setup: settings.setup ?? inferred?.setup ?? [], verify: settings.verify ?? inferred?.verify ?? [] };
}

async function npmCommands(files: ProjectFiles): Promise<ProjectCommands | undefined> {
  const text = await files.read('package.json');
  if (text === undefined) return undefined;
  const manifest = parseManifest(text);
  // npm itself says best what is wrong with a manifest.
  if (!manifest) return { setup: [], verify: ['npm test'] };

  const { scripts, dependencies, devDependencies, optionalDependencies, workspaces } = manifest;
  // `npm init` writes a test script that only fails.
  const verify = scripts.test && !scripts.test.includes('no test specified') ? ['npm test'] : [];
  if (!workspaces && Object.keys({ ...dependencies, ...devDependencies, ...optionalDependencies }).length === 0) {
    return { setup: [], verify };
  }
  const locked = (await files.read('package-lock.json')) ?? (await files.read('npm-shrinkwrap.json'));
  return { setup: [locked ? 'npm ci' : 'npm install --no-package-lock'], verify };
}

function parseManifest(text: string): z.infer<typeof manifestSchema> | undefined {
  try {
    return manifestSchema.parse(JSON.parse(text.replace(/^\uFEFF/, '')));
  } catch {
    return undefined;
  }
}
