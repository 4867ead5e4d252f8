// Tells what a command of a CI step is for, from its words and those of the package scripts that it runs.
import { ECOSYSTEMS } from '../toolchains/ecosystems.js';
import { programOf, type Words } from './shell.js';

export type Purpose =
  /** Releases or deploys, and is never run. */
  | 'release'
  /** Does that and checks something too, so the receipt has to name it. */
  | 'check-and-release'
  /** Prints, uploads a report, or installs a tool that the sandbox already has. */
  | 'aside'
  | 'root'
  | 'docker'
  | 'benchmark'
  /** Checks only what differs from another branch, which a sandbox does not have. */
  | 'comparison'
  | 'install'
  /** Swaps dependencies or edits sources, to try the project in another setting. */
  | 'variant'
  | 'test'
  | 'lint'
  /** Builds, or checks types. */
  | 'build'
  | 'other';

const word = (alternatives: string): RegExp => new RegExp(`(?<![a-z])(${alternatives})(?![a-z])`, 'i');

export const RELEASE = word('releases?|publish|deploy(ment)?|goreleaser');
const SENDS = word('(?<!pre-?)push|upload|jib');
/** Such as `check-release-notes`. */
const ONLY_LOOKS = word('check|verify|validate|tests?|lint');
const RELEASE_COMMAND =
  /^(git push|(gh|aws|gcloud|az|kubectl|vercel|netlify|fly|flyctl|firebase|heroku|surge|gh-pages|scp|ssh|chromatic|pulumi)(-cli|-tools)?(@\S+)?( |$)|terraform apply|helm (install|upgrade))/;
/** These run the program that follows them. */
const LAUNCHER = /^(npx|bunx|pnpx|uvx|(npm|pnpm|yarn)( dlx| exec)?|(uv|poetry|pipx) run|bundle exec)( -\S+)* /;
const PRINTS =
  /^(echo|printf|ls|pwd|cat|find|tree|du|df|env|printenv|which|date|uname|true|:|git (status|log|fetch))( |$)|^\S+( \S+)? (-V|--?version|version|env|ls|list|--info|--help)$|^(node|npm|pnpm|yarn|bun|ruby|php|mvn) -v$/;
const UPLOADS = word('codecov|nx-cloud|coveralls|codeclimate|codacy|sonar(qube)?');
const INSTALLS_TOOL =
  /^(corepack (enable|prepare|install|use)|rustup|nvm|npm (config set (loglevel|progress|fund)|(i|install) (-g |--global |--force )+(npm|pnpm|yarn|corepack)(@\S+)?( --force)?$|(i|install) (npm|pnpm|yarn|corepack)(@\S+)? (-g|--global)$))/;
const INSTALLS_SYSTEM_PACKAGE = /^(sudo (-\w+ )*)?(apt|apt-get|apk|yum|dnf|brew) /;
const NEEDS_ROOT = /^(sudo|systemctl) /;
const NEEDS_DOCKER = /^(docker|docker-compose|podman|kind|minikube) /;
const COMPARES = /\bnx affected\b| --(affected|changed|since|onlyChanged|changedSince)\b|\borigin\//;
const BENCHMARK = word('bench(marks?)?|perf|fuzz(ing)?|codspeed|stryker');
const OTHER_INSTALL =
  /^(pip3?|python3? -m pip|uv (pip|tool)|pipx|gem|go|cargo|composer) install|^uv sync|^poetry install|^composer update|^npm (i|install) .*(-g|--global)|playwright install|cypress install/;
const VARIANT =
  /^(sed -i|npm (pkg|update|prune|uninstall|rm)|(pnpm|yarn|bun) (.* )?(add|up|update|upgrade|remove)( |$)|(npm|pnpm|bun) (i|install) (.* )?[^- ]|\S+ (ci|i|install) .*--(prod|omit[= ]dev|only[= ]prod)|cargo update|go get -u|composer (require|update .*lowest)|rm .*(node_modules|lock)|git checkout)/;
const TEST = word(
  'tests?|specs?|unit|unittest|jest|vitest|mocha|ava|tap|tape|uvu|borp|jasmine|karma|cover(age)?|nyc|c8|pytest|tox|nox|nextest|ctest|rspec|phpunit|pest|e2e',
);
const LINT = word(
  '\\w*lint\\w*|format|\\w*fmt|prettier|style|biome|xo|standard|clippy|vet|ruff|flake8|black|isort|rubocop|phpcs|knip|audit|spell|cspell',
);
const BUILD = word('build|compile|bundle|make|tsc|types?|typecheck|check|mypy|pyright|phpstan|psalm');
/** Tests that need more than the unit tests do, or that check something else. */
const FURTHER = word(
  'e2e|integration|browsers?|playwright|cypress|smoke|visual|types?|typescript|ts|tsd|mypy|bun|deno|examples?|docs?|build|size|\\w*lint\\w*|format',
);

/** `own` are the commands that the step itself holds, and `reached` include those of the package scripts. */
export function purposeOf(script: string, own: Words[], reached: Words[]): Purpose {
  const lines = own.map(lineOf);
  const some = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line));
  const writesFile = />(?!&)|-(delete|exec)\b|\|/.test(script.replace(/>> *"?\$\{?GITHUB_\w+/g, ''));
  const isAside = (line: string): boolean =>
    (PRINTS.test(line) && !writesFile) || INSTALLS_TOOL.test(line) || INSTALLS_SYSTEM_PACKAGE.test(line);
  // What an install names is not run, so `pip install flake8` is no lint.
  const acts = (words: Words): boolean => !PRINTS.test(lineOf(words)) && !isInstall(lineOf(words));
  const acting = reached.filter(acts);
  const names = acting.map(namesOf).join(' ');
  const ownNames = own.filter(acts).map(namesOf).join(' ');

  if (acting.some(releases))
    return reached.some((words) => isCheck(words) && !releases(words)) ? 'check-and-release' : 'release';
  if (lines.every(isAside)) return 'aside';
  if (some(NEEDS_ROOT) || some(INSTALLS_SYSTEM_PACKAGE)) return 'root';
  if (some(NEEDS_DOCKER)) return 'docker';
  if (lines.some((line) => VARIANT.test(line) && !/ (-g|--global)\b/.test(line))) return 'variant';
  if (lines.some(isInstall) && ownNames.trim() === '') return 'install';
  if (UPLOADS.test(ownNames) || UPLOADS.test(script.replace(/^[^$]*/, ''))) return 'aside';
  if (acting.some((words) => COMPARES.test(lineOf(words)))) return 'comparison';
  if (BENCHMARK.test(ownNames)) return 'benchmark';
  if (
    LINT.test(ownNames) &&
    !TEST.test(
      acting
        .map(programOf)
        .filter((it) => !/^(tox|nox|test)$/.test(it))
        .join(' '),
    )
  )
    return 'lint';
  if (TEST.test(names) || ECOSYSTEMS.some(({ tests }) => tests && some(tests))) return 'test';
  return BUILD.test(names) ? 'build' : 'other';
}

/** Whether a name, such as a value in a matrix, is that of a check. */
export function namesCheck(name: string): boolean {
  return [TEST, LINT, BUILD].some((pattern) => pattern.test(name));
}

function isCheck(words: Words): boolean {
  return TEST.test(namesOf(words)) || LINT.test(namesOf(words));
}

function isInstall(line: string): boolean {
  return OTHER_INSTALL.test(line) || ECOSYSTEMS.some(({ install }) => install?.test(line));
}

function releases(words: Words): boolean {
  // Gradle's tasks are in camel case, and `assembleRelease` only builds.
  const names = namesOf(words)
    .split(' ')
    .map((name) => name.replace(/(?<=[a-z])(?!Release)(?=[A-Z])/g, '-'));
  return (
    names.some((name) => (RELEASE.test(name) || SENDS.test(name)) && !ONLY_LOOKS.test(name)) ||
    RELEASE_COMMAND.test(lineOf(words).replace(LAUNCHER, ''))
  );
}

/** How sure it is that a test command runs the project's main tests: 0 for `npm test`, and more for less sure. */
export function doubtOf(own: Words[]): number {
  const names = own.map((words) => namesOf(words).replace(/^\S+ ?/, '')).join(' ');
  if (FURTHER.test(names)) return Number.POSITIVE_INFINITY;
  if (/^(run )?test$/.test(names)) return 0;
  return word('unit|ci|cov(er(age)?)?').test(names) ? 1 : 2;
}

function lineOf(words: Words): string {
  return [programOf(words), ...words.slice(1)].join(' ');
}

/** The words that name what is run. Flags, their values and the paths of files say little: `--release`, `src/deploy.ts`. */
function namesOf(words: Words): string {
  // The shell's own `test` compares things.
  if (/^(test|\[|rm|cp|mv|mkdir|chmod|git|grep|diff|rimraf)$/.test(words[0] ?? '')) return '';
  const isName = (each: string, at: number): boolean => {
    if (each === '--test' || /\.sh$/.test(each)) return true;
    const isScriptFile = at === 1 && /^(node|python3?|ruby|tsx)$/.test(words[0] ?? '');
    return (
      isScriptFile ||
      (/^(?!db:)[a-z][\w:@-]*$/.test(each) &&
        !/^(-c|--(mode|profile|configuration|env|filter))$/.test(words[at - 1] ?? ''))
    );
  };
  return words.flatMap((each, at) => (at === 0 ? programOf(words) : isName(each, at) ? each : [])).join(' ');
}
