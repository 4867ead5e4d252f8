// What Armature knows about each ecosystem: its manifests, its installs, and how it is tested when CI does not say.
import { node } from './node.js';
import type { ProjectFiles } from './project-files.js';
import { python } from './python.js';

export interface ManifestCommands {
  setup: string[];
  verify: string[];
}

export interface Ecosystem {
  /** The name of a file that makes its folder a project. */
  manifest: RegExp;
  programs: RegExp;
  /** A command that installs dependencies, and that reads nothing but the manifests and `lockFiles`. */
  install?: RegExp;
  /** Each install adds to what is there, so a second job's install is not a repeat of the first's. */
  installsAddUp?: boolean;
  lockFiles?: RegExp;
  /** A command that runs the tests without saying "test". */
  tests?: RegExp;
  /** `files` are those of the manifest's folder. Returns nothing where the manifest makes no project. */
  commands(files: ProjectFiles): Promise<ManifestCommands | undefined>;
}

const FLAGS = String.raw`( -[\w=.:-]+)*`;
const exactly = (...commands: string[]): RegExp => new RegExp(`^(?!.*--no-editable)(${commands.join('|')})$`);
const always = (setup: string[], verify: string[]) => async (): Promise<ManifestCommands> => ({ setup, verify });

export const ECOSYSTEMS: Ecosystem[] = [
  {
    manifest: /^package\.json$/,
    programs: /^(node|npm|npx|pnpm|pnpx|yarn|bunx?)$/,
    install: exactly(
      `(npm (ci|clean-install|install|i)|pnpm (install|i|ci)|yarn( install)?|bun (install|i|ci))${FLAGS}`,
    ),
    lockFiles:
      /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|bunfig\.toml|\.pnpmfile\.cjs|\.npmrc|\.yarnrc(\.yml)?)$|(^|\/)\.yarn\/(releases|plugins)\/|\.(patch|tgz)$/,
    commands: node,
  },
  {
    manifest: /^(pyproject\.toml|setup\.py|uv\.lock|poetry\.lock|(\w+[-_])?requirements([-_]\w+)?(\.txt)?)$/,
    programs: /^(python3?|pip3?|uvx?|poetry|pytest|tox|nox)$/,
    install: exactly(
      String.raw`python3? -m venv [\w~./-]+`,
      // Without -e, a path would install a copy of the sources.
      String.raw`(\S*/)?(uv |python3? -m )?pip3? install( (-r [\w./-]+|-e ['"]?\.(\[[\w,-]+\])?['"]?|--?\w[\w-]*|\w[\w.=-]*))+`,
      String.raw`(\S*/)?(uv sync|poetry install)${FLAGS}`,
    ),
    installsAddUp: true,
    lockFiles: /(^|\/)(setup\.cfg|\.python-version)$|(requirements|constraints).*\.txt$|\.whl$/,
    commands: python,
  },
  {
    manifest: /^go\.mod$/,
    programs: /^go$/,
    install: exactly(`go mod download${FLAGS}`),
    lockFiles: /(^|\/)go\.(sum|work)$/,
    commands: always(['go mod download'], ['go test ./...']),
  },
  {
    manifest: /^Cargo\.toml$/,
    programs: /^cargo$/,
    install: exactly(`cargo fetch${FLAGS}`),
    lockFiles: /(^|\/)(Cargo\.lock|rust-toolchain(\.toml)?)$/,
    commands: always(['cargo fetch'], ['cargo test --workspace']),
  },
  {
    manifest: /^pom\.xml$/,
    programs: /^mvnw?$/,
    tests: /^(?!.*-DskipTests)\S*mvnw? (.* )?(verify|package|install)( |$)/,
    commands: async ({ paths }) => ({ setup: [], verify: [`${paths.includes('mvnw') ? 'sh mvnw' : 'mvn'} -B test`] }),
  },
  {
    manifest: /^(build|settings)\.gradle(\.kts)?$/,
    programs: /^gradlew?$/,
    tests: /^(?!.*-x test)\S*gradlew? (.* )?(build|check)( |$)/,
    commands: async ({ paths }) => ({
      setup: [],
      verify: [`${paths.includes('gradlew') ? 'sh gradlew' : 'gradle'} --no-daemon test`],
    }),
  },
  {
    manifest: /^Gemfile$/,
    programs: /^(ruby|bundle|rake|rspec|rails)$/,
    install: exactly(String.raw`bundle( install)?( -[\w=-]+( \d+)?)*`),
    lockFiles: /(^|\/)Gemfile\.lock$|\.gemspec$/,
    tests: /^(bundle exec )?rake$/,
    commands: ruby,
  },
  {
    manifest: /^composer\.json$/,
    programs: /^(php|composer|phpunit|pest)$/,
    // A snapshot cannot stand in for `composer install`, which writes a map of the project's own classes.
    commands: php,
  },
  {
    manifest: /\.(slnx?|[cf]sproj)$/,
    programs: /^dotnet$/,
    install: exactly(`dotnet restore${FLAGS}`),
    lockFiles: /(^|\/)(packages\.lock\.json|global\.json|nuget\.config)$|\.(props|targets)$/i,
    commands: always(['dotnet restore'], ['dotnet test']),
  },
];

export function ecosystemWith(program: string): Ecosystem | undefined {
  return ECOSYSTEMS.find(({ programs }) => programs.test(program));
}

/** A Gemfile with no tests beside it is mostly there for a documentation site or for CocoaPods. */
async function ruby({ paths }: ProjectFiles): Promise<ManifestCommands | undefined> {
  const has = (pattern: RegExp): boolean => paths.some((path) => pattern.test(path));
  const setup = ['bundle install'];
  if (has(/^spec\/.*_spec\.rb$/)) return { setup, verify: ['bundle exec rspec'] };
  if (has(/^test\/.*\.rb$/) && has(/^Rakefile$/)) return { setup, verify: ['bundle exec rake test'] };
  return has(/\.rb$/) ? { setup, verify: [] } : undefined;
}

async function php({ paths, read }: ProjectFiles): Promise<ManifestCommands> {
  const setup = ['composer install --no-interaction'];
  if (/"scripts"\s*:\s*\{[^}]*"test"\s*:/.test((await read('composer.json')) ?? '')) {
    return { setup, verify: ['composer test'] };
  }
  return { setup, verify: paths.some((path) => /^phpunit(\.dist)?\.xml/.test(path)) ? ['vendor/bin/phpunit'] : [] };
}
