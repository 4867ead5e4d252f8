// One repository as a run works on it: its mirror, what its default branch says, and sandboxes with a checkout.
import { branchFor } from '../../core/branches.js';
import type { Sandbox } from '../../core/ports.js';
import type { RepositoryAtCommit } from '../../core/run.js';
import type { Settings } from '../../core/settings/settings.js';
import { inferRecipe } from '../../core/toolchains/infer.js';
import { installsOf } from '../../core/toolchains/installs.js';
import type { ProjectFiles } from '../../core/toolchains/project-files.js';
import type { Recipe } from '../../core/toolchains/recipe.js';
import { renderBrief } from '../../core/work/render-brief.js';
import { readThroughLinks } from '../../git/contents.js';
import type { Mirror } from '../../git/mirror.js';
import { readGuides } from './guides.js';
import { packageSourcesOf } from './package-sources.js';
import type { Run } from './run.js';
import { sharedWorkflowsOf } from './shared-workflows.js';
import { gitUrlIn, Workspaces } from './workspaces.js';

export interface Project {
  run: Run;
  settings: Settings;
  mirror: Mirror;
  workspaces: Workspaces;
  recipe: Recipe;
  template: string | undefined;
  briefIn(sandbox: Sandbox): string;
}

const TEMPLATE = /^(\.github\/|docs\/)?pull_request_template(\.md|\.txt)?$/i;

export async function loadProject(
  run: Run,
  repository: RepositoryAtCommit,
  settings: Settings,
  commits: string[],
  adjust: (recipe: Recipe) => Recipe = (recipe) => recipe,
): Promise<Project> {
  const { assignment, deps } = run;
  const neighbours = assignment.neighbours.filter(({ name }) => name !== repository.name);
  const [mirror, directories] = await Promise.all([
    deps.commits.mirrorWith(repository, [repository.commit, ...commits]),
    Promise.all(
      neighbours.map(async (other) => [other.name, (await deps.commits.mirrorWith(other, [other.commit])).directory]),
    ),
  ]);
  const repositories = Object.fromEntries([...directories, [repository.name, mirror.directory]]);
  // Only the default branch is read, so that an agent cannot rewrite the rules that it is held to.
  const files = await filesAt(mirror, repository.commit);
  const readElsewhere = sharedWorkflowsOf(repository, deps.submodules.publicMirrors);
  const templatePath = files.paths.find((path) => TEMPLATE.test(path));
  const [recipe, template, guides, identity] = await Promise.all([
    inferRecipe(settings, { ...files, readElsewhere }, repository.branch).then(adjust),
    templatePath && files.read(templatePath),
    readGuides({ ...files, read: (path) => readThroughLinks(mirror.git, repository.commit, path) }),
    mirror.identity(),
  ]);
  const branch = branchFor(assignment.item, assignment.brief.item.title, assignment.attempt);
  const installs = await installsOf(
    recipe.setup.map(({ text }) => text),
    settings,
    files,
  );
  const options = { repository, recipe, mirror, repositories, branch, identity, installs };
  const sources = await packageSourcesOf(run, files, repository);
  const workspaces = new Workspaces(run, { ...options, sources, fileCount: files.paths.length });

  return {
    run,
    settings,
    mirror,
    recipe,
    template,
    workspaces,
    briefIn: (sandbox) =>
      renderBrief(assignment.brief, {
        recipe,
        template,
        guides,
        neighbours: neighbours.map(({ name, commit }) => ({ name, commit, url: gitUrlIn(sandbox, name) })),
      }),
  };
}

async function filesAt(mirror: Mirror, commit: string): Promise<ProjectFiles> {
  const paths = await mirror.listFiles(commit);
  return { paths, read: async (path) => (paths.includes(path) ? mirror.readFile(commit, path) : undefined) };
}
