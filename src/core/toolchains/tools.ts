// The tools that a sandbox can be given, and the places where a repository says which version it needs.

/** A file, and where in it a version stands. Without a pattern, it is the first line that is no comment. */
export type VersionFile = [name: string, pattern?: RegExp];

export interface Tool {
  title: string;
  /** A command that starts with one of these needs the tool. */
  programs: RegExp;
  /** What `.tool-versions`, mise, a matrix and an official image call it. */
  aliases?: string[];
  /** Most actions take its version as the input `<tool>-version`. These take it as another. */
  actions?: Record<string, string>;
  /** These name the version to use. */
  pins?: VersionFile[];
  /** These give the range of versions that the project can work with. */
  requires?: VersionFile[];
  /** The version for a project that names none. Default: the latest. */
  usual?: string;
  needs?: string[];
}

export const TOOLS: Record<string, Tool> = {
  node: {
    title: 'Node',
    programs: /^(node|npm|npx|pnpm|pnpx|yarn|corepack)$/,
    aliases: ['nodejs'],
    pins: [['.nvmrc'], ['.node-version'], ['package.json', /"volta"\s*:\s*\{[^}]*?"node"\s*:\s*"([^"]+)"/]],
    requires: [['package.json', /"engines"\s*:\s*\{[^}]*?"node"\s*:\s*"([^"]+)"/]],
    usual: '24',
  },
  bun: {
    title: 'Bun',
    programs: /^bunx?$/,
    pins: [
      ['.bun-version'],
      ['package.json', /"packageManager"\s*:\s*"bun@([\d.]+)/],
      ['bun.lock', /"bun-types@(\d+\.\d+)/],
    ],
  },
  deno: { title: 'Deno', programs: /^deno$/, pins: [['.dvmrc']] },
  python: {
    title: 'Python',
    programs: /^(python3?|pip3?|pytest|tox|nox)$/,
    pins: [['.python-version'], ['runtime.txt', /^python-(\S+)/], ['Pipfile', /^python_version\s*=\s*"([^"]+)"/m]],
    requires: [
      ['pyproject.toml', /^(?:requires-)?python\s*=\s*["']([^"']+)/m],
      ['setup.cfg', /^python_requires\s*=(.+)/m],
      ['setup.py', /python_requires\s*=\s*["']([^"']+)/],
    ],
    usual: '3.12',
  },
  uv: { title: 'uv', programs: /^uvx?$/, actions: { 'astral-sh/setup-uv': 'version' }, needs: ['python'] },
  poetry: { title: 'Poetry', programs: /^poetry$/, actions: { 'snok/install-poetry': 'version' }, needs: ['python'] },
  go: {
    title: 'Go',
    programs: /^(go|gofmt)$/,
    aliases: ['golang'],
    pins: [['.go-version'], ['go.mod', /^toolchain go(\S+)/m], ['go.mod', /^go (\d+\.\d+)/m]],
    requires: [['go.mod', /^go (?<atLeast>\S+)/m]],
  },
  rust: {
    title: 'Rust',
    programs: /^(cargo|rustc|rustfmt)$/,
    actions: {
      'dtolnay/rust-toolchain': 'toolchain',
      'actions-rust-lang/setup-rust-toolchain': 'toolchain',
      'actions-rs/toolchain': 'toolchain',
    },
    pins: [['rust-toolchain.toml', /^channel\s*=\s*["']([^"']+)/m], ['rust-toolchain']],
    requires: [['Cargo.toml', /^rust-version\s*=\s*["'](?<atLeast>[^"']+)/m]],
  },
  java: {
    title: 'Java',
    programs: /^(javac?|mvnw|gradlew)$/,
    aliases: ['jdk', 'openjdk', 'eclipse-temurin'],
    pins: [
      ['.java-version'],
      ['.sdkmanrc', /^java=(\S+)/m],
      ['pom.xml', /<(?:java\.version|maven\.compiler\.(?:release|source))>([\d.]+)</],
      ['build.gradle', /(?:JavaLanguageVersion\.of|jvmToolchain)\((\d+)/],
      ['build.gradle.kts', /(?:JavaLanguageVersion\.of|jvmToolchain)\((\d+)/],
    ],
    usual: '21',
  },
  maven: { title: 'Maven', programs: /^mvn$/, usual: '3', needs: ['java'] },
  gradle: {
    title: 'Gradle',
    programs: /^gradle$/,
    needs: ['java'],
  },
  ruby: {
    title: 'Ruby',
    programs: /^(ruby|gem|bundle|rake|rspec|rails)$/,
    pins: [['.ruby-version'], ['Gemfile', /^ruby\s+["']([^"']+)/m]],
    usual: '3.4',
  },
  php: {
    title: 'PHP',
    programs: /^(php|phpunit|pest)$/,
    pins: [['.php-version']],
    requires: [['composer.json', /"require"\s*:\s*\{[^}]*?"php"\s*:\s*"([^"]+)"/]],
  },
  composer: { title: 'Composer', programs: /^composer$/, needs: ['php'] },
  dotnet: {
    title: '.NET',
    programs: /^dotnet$/,
    pins: [
      ['global.json', /"sdk"\s*:\s*\{[^}]*?"version"\s*:\s*"([^"]+)"/],
      ['*proj', /<TargetFrameworks?>(?:[^<]*;)?net(\d+\.\d+)/],
    ],
  },
  cmake: { title: 'CMake', programs: /^(cmake|ctest)$/ },
  chromium: {
    title: 'Chromium',
    programs: /^(chromium(-browser)?|google-chrome|chromedriver|xvfb-run)$/,
  },
};

/** A dependency by one of these names drives a browser. */
export const BROWSER_DRIVERS =
  /\b(playwright|puppeteer|cypress|selenium|webdriverio|karma-chrome-launcher|capybara|testem|testcafe|nightwatch)\b|@web\/test-runner|@vitest\/browser/i;

/** Returns the tool's key in `TOOLS`. */
export function toolCalled(name: string): string | undefined {
  return Object.entries(TOOLS).find(([key, { aliases = [] }]) => key === name || aliases.includes(name))?.[0];
}

export function toolWith(program: string): string | undefined {
  return Object.entries(TOOLS).find(([, { programs }]) => programs.test(program))?.[0];
}

export function titleOf(tool: string): string {
  return Object.hasOwn(TOOLS, tool) ? (TOOLS[tool]?.title ?? tool) : tool;
}
