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
  env?(prefix: string): Record<string, string>;
}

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
  composer: { debian: ['composer'] },
  dotnet: {
    conda: ['dotnet'],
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
