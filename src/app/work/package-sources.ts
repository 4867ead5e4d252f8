// Works out what a project's sandboxes may download, from the files of its default branch.
import { goModulesOf } from '../../core/go-modules.js';
import { namedSourcesOf } from '../../core/named-sources.js';
import {
  type DirectSources,
  isCommitId,
  loopbackPortOf,
  type NamedSources,
  namesOrigin,
  type PackageSources,
} from '../../core/package-sources.js';
import type { ProjectFiles } from '../../core/toolchains/project-files.js';
import { mirrorDependency, viewOf } from '../../git/dependencies.js';
import { type Source, sourceOf } from '../../git/submodules.js';
import type { Run, WorkDeps } from './run.js';
import { mayReadPrivate } from './submodules.js';

/** `project` is the repository that the files are from. */
export async function packageSourcesOf(
  run: Run,
  files: ProjectFiles,
  project: Source = run.assignment.repository,
): Promise<PackageSources> {
  return {
    goModules: await goModulesOf(files),
    usesComposer: files.paths.some((path) => /(^|\/)composer\.json$/.test(path)),
    direct: { ...directSourcesOf(run.deps, files, project), github: await githubOf(project, files) },
  };
}

function directSourcesOf(deps: WorkDeps, files: ProjectFiles, project: Source): Omit<DirectSources, 'github'> {
  let named: Promise<NamedSources> | undefined;
  return {
    named: () => {
      named ??= namedSourcesOf(files).catch((error: unknown) => {
        named = undefined;
        throw error;
      });
      return named;
    },
    mirror: (repository, remote) => mirrorDependency(deps.submodules.publicMirrors, repository, remote),
    mirrorPrivate: async ({ url, revisions }) => {
      const source = sourceOf(url, project);
      const commits = revisions.filter(isCommitId);
      if (!source || commits.length === 0 || !mayReadPrivate(deps, project, source)) return undefined;
      return viewOf((await deps.commits.mirrorWith(source, commits)).git, commits);
    },
  };
}

/**
 * A GitHub on loopback takes a port in the sandbox, which cannot be opened later, and which only a project that depends
 * on it should get. To keep the start quick, only the files at the root can ask for that.
 */
async function githubOf({ cloneUrl }: Source, files: ProjectFiles): Promise<string | undefined> {
  const origin = URL.parse(cloneUrl)?.origin;
  if (!origin || !loopbackPortOf(origin)) return origin;
  const paths = files.paths.filter((path) => !path.includes('/'));
  return namesOrigin(await namedSourcesOf({ ...files, paths }), origin) ? origin : undefined;
}
