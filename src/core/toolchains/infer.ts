// Puts a project's recipe together: from its settings first, then from its CI, and then from its manifests.
import { type CiChecks, checksOf } from '../ci/checks.js';
import type { Ci } from '../ci/job.js';
import { commandsIn, inPlace, programOf } from '../ci/shell.js';
import { partsOf } from '../ci/test-parts.js';
import { readTravis } from '../ci/travis.js';
import { readWorkflows } from '../ci/workflows.js';
import type { Settings } from '../settings/settings.js';
import { installOfManager } from './node.js';
import { contains, makeTests, type Package, packagesOf } from './packages.js';
import { filesUnder, type ProjectFiles, tidyFiles } from './project-files.js';
import type { ProjectCommand, Recipe } from './recipe.js';
import { toolRequestsOf } from './tool-requests.js';
import { TOOLS } from './tools.js';
import { pinnedVersion } from './version-files.js';

const CODE = /\.([cm]?[jt]sx?|vue|svelte|py|go|rs|java|kt|scala|rb|php|[cf]s|c|cc|cpp|swift|dart|exs?|hs|zig|lua)$/;

/** `branch` is the one that pull requests go into. */
export async function inferRecipe(settings: Settings, written: ProjectFiles, branch?: string): Promise<Recipe> {
  const files = tidyFiles(written);
  const [allPackages, { jobs, problems }] = await Promise.all([packagesOf(files), readCi(files, branch)]);
  const wholeCi = await checksOf(jobs, allPackages, files);
  // A project that lists its own checks gets nothing from its CI but the versions of its tools.
  const ci = settings.verify ? await checksOf([], [], files) : wholeCi;
  const packages = allPackages.filter((each) =>
    settings.verify ? isNamedIn(settings.verify, each) : isUsed(each, allPackages, ci),
  );

  const verify = settings.verify?.map((text) => ({ text })) ?? (await inferVerify(ci, packages, files));
  const setup = settings.setup?.map((text) => ({ text })) ?? (await inferSetup(ci, packages, verify, files));
  const versionJobs = settings.verify ? wholeCi.jobs.slice(0, 1) : ci.jobs;
  const evidence = { named: settings.tools ?? {}, commands: [...setup, ...verify], packages, jobs: versionJobs };
  const isRun = (command: string): boolean => verify.some(({ text }) => text === command);
  return {
    image: settings.image,
    tools: settings.image ? [] : await toolRequestsOf(evidence, files),
    env: { ...ci.env, ...settings.env },
    services: settings.services ?? ci.services,
    setup,
    verify,
    leftOut: distinct(ci.leftOut, ({ command }) => command).filter(({ command }) => !isRun(command)),
    problems: settings.verify ? [] : [...new Set(problems)],
    lacksVerify: !settings.verify && verify.length === 0 && files.paths.some((path) => CODE.test(path)),
  };
}

async function readCi(files: ProjectFiles, branch: string | undefined): Promise<Ci> {
  const versions = Object.entries(TOOLS).map(async ([tool, { usual }]) => [
    tool,
    (await pinnedVersion(tool, files, ['.']))?.range ?? usual,
  ]);
  const preferred = Object.fromEntries(await Promise.all(versions));
  const workflows = await readWorkflows(files, { branch, preferred });
  // A project that has moved to GitHub Actions often keeps an old `.travis.yml`.
  const hasWorkflows = files.paths.some((path) => path.startsWith('.github/workflows/'));
  return hasWorkflows ? workflows : readTravis(files, preferred);
}

function isNamedIn(commands: string[], { directory }: Package): boolean {
  return (
    directory === '.' ||
    commands
      .flatMap(commandsIn)
      .flat()
      .some((word) => contains(directory, word.replace(/^\.\//, '')))
  );
}

/** Where CI runs the tests, it shows which packages matter. Otherwise those at the root do, and those that have tests. */
function isUsed({ ecosystem, directory, verify }: Package, all: Package[], ci: CiChecks): boolean {
  const isInCi = [...ci.installs, ...ci.checks].some((command) =>
    command.ecosystem
      ? command.ecosystem === ecosystem && contains(directory, command.directory)
      : command.purpose === 'test' && contains(command.directory, directory),
  );
  if (isInCi || ci.hasTests) return isInCi;
  return (
    directory === '.' ||
    verify.length > 0 ||
    all.some((other) => other.verify.length > 0 && contains(directory, other.directory))
  );
}

async function inferVerify(ci: CiChecks, packages: Package[], files: ProjectFiles): Promise<ProjectCommand[]> {
  const isInstalled = ({ purpose, ecosystem, directory, script }: CiChecks['checks'][number]): boolean =>
    purpose === 'install' &&
    !ecosystem?.installsAddUp &&
    ecosystem?.install?.test(script) === true &&
    packages.some((each) => each.ecosystem === ecosystem && each.directory === directory);
  const checks = await Promise.all(ci.checks.filter((command) => !isInstalled(command)).map(ci.render));
  if (ci.hasTests) return checks;

  // Beside a project at the root, a folder's tests may belong to a tool or an experiment.
  const rootHasTests = packages.some(({ directory, verify }) => directory === '.' && verify.length > 0);
  const make = rootHasTests ? undefined : await makeTests(files);
  if (make) return [...checks, { ...make, kind: 'test' }];
  const tests = packages.flatMap(({ verify, directory, manifest }) =>
    verify.map(
      async (script): Promise<ProjectCommand> => ({
        text: inPlace(script, directory),
        from: manifest,
        optional: rootHasTests && directory !== '.',
        kind: 'test',
        parts: await partsOf(script, directory, {}, files),
      }),
    ),
  );
  return [...checks, ...(await Promise.all(tests))];
}

/** CI's own installs are used where it has any, since their flags may be what makes them work. */
async function inferSetup(
  ci: CiChecks,
  packages: Package[],
  verify: ProjectCommand[],
  files: ProjectFiles,
): Promise<ProjectCommand[]> {
  const isInstalledByCi = ({ ecosystem, directory }: Package): boolean =>
    ci.installs.some(
      (it) =>
        it.purpose === 'install' &&
        it.ecosystem === ecosystem &&
        it.directory === directory &&
        (ecosystem.installsAddUp || ecosystem.install?.test(it.script) !== false),
    );
  const installs: ProjectCommand[] = [
    ...packages
      .filter((each) => !isInstalledByCi(each))
      .flatMap(({ setup, directory, manifest }) =>
        setup.map((text) => ({ text: inPlace(text, directory), from: manifest, optional: true })),
      ),
    ...(await Promise.all(ci.installs.map(ci.render))),
  ];

  const managers: ProjectCommand[] = [];
  const inferred = [...installs, ...verify].filter(({ from }) => from);
  const uses = inferred.flatMap(({ text, from }) =>
    commandsIn(text).map((words) => ({ program: programOf(words), from })),
  );
  for (const { program, from } of distinct(uses, (use) => use.program)) {
    const home = packages.find(({ setup }) => setup[0]?.startsWith(`${program} `))?.directory ?? '.';
    const inCi = ci.jobs.find(({ versions }) => versions.pnpm)?.versions.pnpm?.range;
    const text = await installOfManager(program, filesUnder(files, home), inCi);
    if (text) managers.push({ text, from, optional: true });
  }
  return distinct([...managers, ...installs], ({ text }) => text);
}

function distinct<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return items.filter((item, at) => items.findIndex((other) => keyOf(other) === keyOf(item)) === at);
}
