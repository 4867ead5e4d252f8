// Where each tool comes from, and the variables that make it work outside an activated conda environment.

export interface ToolPackage {
  /** Its packages on conda-forge. The first is the one whose version is chosen. Default: the tool's own name. */
  conda?: string[];
  /** For a tool whose makers publish every version on npm, where conda-forge has only a few. */
  npm?: string;
  /** Its dependency is a tool of its own, which must be at the project's version. */
  withoutDependencies?: boolean;
  /** For a tool that conda-forge lacks. Debian has one version of each. */
  debian?: string[];
  /** Programs that its packages do not put on the PATH, each with the shell command that stands for it. */
  launchers?: Record<string, string>;
  env?(prefix: string): Record<string, string>;
}

const LAUNCHERS = '/opt/armature/tools/bin';
/** Ruby builds a native gem with the programs that conda-forge built Ruby with. Debian's serve as well. */
const CONDA_COMPILERS = ['x86_64', 'aarch64'].flatMap((machine) =>
  ['ar', 'as', 'c++', 'cc', 'cpp', 'g++', 'gcc', 'ld', 'nm', 'objcopy', 'objdump', 'pkg-config', 'ranlib', 'strip'].map(
    (program) => [`${machine}-conda-linux-gnu-${program}`, program],
  ),
);

const TOOL_PACKAGES: Record<string, ToolPackage> = {
  node: { conda: ['nodejs'] },
  bun: { npm: 'bun' },
  python: { conda: ['python', 'pip'] },
  go: {
    conda: ['go-nocgo'],
    env: () => ({ CC: 'gcc', CXX: 'g++', CGO_ENABLED: '1', GOTOOLCHAIN: 'local', GOBIN: '/home/agent/.local/bin' }),
  },
  rust: { env: () => ({ CARGO_INSTALL_ROOT: '/home/agent/.local' }) },
  java: { conda: ['openjdk'], env: (prefix) => ({ JAVA_HOME: `${prefix}/lib/jvm` }) },
  maven: { withoutDependencies: true },
  gradle: { withoutDependencies: true },
  ruby: { launchers: Object.fromEntries(CONDA_COMPILERS) },
  // Debian's would run on Debian's PHP, and choose packages for that version and its extensions.
  composer: { debian: ['composer'], launchers: { composer: 'php /usr/bin/composer' } },
  dotnet: {
    conda: ['dotnet'],
    // A program that it builds would not find ICU. A library path would replace Debian's libraries for git as well.
    launchers: {
      dotnet: 'env LD_PRELOAD=$DOTNET_ROOT/../libstdc++.so.6:$DOTNET_ROOT/../libicui18n.so $DOTNET_ROOT/dotnet',
    },
    env: (prefix) => ({ DOTNET_ROOT: `${prefix}/lib/dotnet`, DOTNET_CLI_TELEMETRY_OPTOUT: '1', DOTNET_NOLOGO: '1' }),
  },
  chromium: {
    debian: ['chromium', 'chromium-driver', 'fonts-liberation', 'libgtk-3-0', 'xauth', 'xvfb'],
    env: () => ({
      CHROME_BIN: '/usr/bin/chromium',
      CHROME_PATH: '/usr/bin/chromium',
      PUPPETEER_EXECUTABLE_PATH: '/usr/bin/chromium',
      PUPPETEER_SKIP_DOWNLOAD: 'true',
    }),
  },
};

export function packageOf(tool: string): ToolPackage & { conda: string[] } {
  return { conda: [tool], ...(Object.hasOwn(TOOL_PACKAGES, tool) && TOOL_PACKAGES[tool]) };
}

/** The lines of a Dockerfile that put these tools' launchers on the PATH. */
export function launcherSteps(tools: string[]): string[] {
  const launchers = tools.flatMap((tool) => Object.entries(packageOf(tool).launchers ?? {}));
  if (launchers.length === 0) return [];
  const writes = launchers.map(([program, command]) => `printf '#!/bin/sh\\nexec %s "$@"\\n' '${command}' >${program}`);
  return [
    `RUN mkdir ${LAUNCHERS} && cd ${LAUNCHERS} && ${writes.join(' && ')} && chmod +x *`,
    `ENV PATH=${LAUNCHERS}:$PATH`,
  ];
}
