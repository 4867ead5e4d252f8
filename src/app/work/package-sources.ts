// Works out what a project's sandboxes may download, from the files of its default branch.
import type { PackageSources } from '../../core/package-sources.js';
import { goModulesOf } from '../../core/toolchains/go.js';
import type { ProjectFiles } from '../../core/toolchains/toolchain.js';
import type { Run } from './run.js';

export async function packageSourcesOf(_run: Run, files: ProjectFiles): Promise<PackageSources> {
  return { goModules: await goModulesOf(files) };
}
