import { devNull } from 'node:os';
import { execa } from 'execa';

const CONFIGURATION = {
  // Nothing is ever collected, so that a commit stays fetchable after its branch has moved on.
  'gc.auto': '0',
  'receive.autogc': 'false',
  'uploadpack.allowAnySHA1InWant': 'true',
  'uploadpack.allowFilter': 'true',
  'receive.hideRefs': 'refs/pull',
  'receive.fsckObjects': 'true',
  'core.quotePath': 'false',
};

/** The whole environment of a git process: nothing of the user's or the system's configuration reaches it. */
function gitEnvironment(extra: Record<string, string> = {}): Record<string, string | undefined> {
  const settings = Object.entries(CONFIGURATION);
  return {
    PATH: process.env.PATH,
    LC_ALL: 'C',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_GLOBAL: devNull,
    GIT_LITERAL_PATHSPECS: '1',
    GIT_CONFIG_COUNT: String(settings.length),
    ...Object.fromEntries(
      settings.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ]),
    ),
    ...extra,
  };
}

export interface RunGitOptions {
  input?: string | Buffer;
  env?: Record<string, string>;
  /** Exit codes besides 0 that are an answer, not a failure. */
  tolerate?: number[];
}

export async function runGit(
  directory: string,
  args: string[],
  { input = '', env, tolerate = [] }: RunGitOptions = {},
): Promise<{ ok: boolean; output: Buffer; errors: string }> {
  const result = await execa('git', args, {
    env: gitEnvironment({ GIT_DIR: directory, ...env }),
    extendEnv: false,
    input,
    encoding: 'buffer',
    stripFinalNewline: false,
    maxBuffer: 2 ** 30,
    reject: false,
  });
  if (result.failed && !tolerate.includes(result.exitCode ?? -1)) throw result;
  return { ok: !result.failed, output: Buffer.from(result.stdout), errors: Buffer.from(result.stderr).toString() };
}
