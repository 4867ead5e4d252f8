// What connecting as a person and as the App have in common.
import { execFile } from 'node:child_process';
import { repositoryInRemote } from '../../core/operations/hosts.js';
import type { Log } from '../../core/ports.js';
import { repoNameSchema } from '../../core/refs.js';
import { DEFAULT_CEILING } from '../../core/settings/parse.js';
import type { GitHub, GitHubOptions } from '../../github/client.js';
import { openBoards } from '../boards.js';
import type { Variables } from '../config/environment.js';
import { type GitHubConfig, readGitHubConfig } from '../config/github.js';
import type { OperationContext } from './context.js';

/** Standard output belongs to the answer, and every failure reaches the caller as an error. */
export const SILENT: Log = { debug() {}, info() {}, warn() {}, error() {}, child: () => SILENT };

export interface ConnectionOptions {
  /** Adds to `ARMATURE_DRY_RUN`, and cannot undo it. */
  dryRun?: boolean | undefined;
}

export function configFor(variables: Variables, { dryRun }: ConnectionOptions): GitHubConfig {
  return readGitHubConfig(dryRun ? { ...variables, ARMATURE_DRY_RUN: '1' } : variables);
}

export function clientOptions(config: GitHubConfig): Pick<GitHubOptions, 'apiUrl' | 'log' | 'boardToken' | 'dryRun'> {
  const { GITHUB_API_URL: apiUrl, ARMATURE_DRY_RUN: dryRun, ARMATURE_BOARD_TOKEN: token } = config;
  return { apiUrl, dryRun, boardToken: token ? { token } : undefined, log: SILENT };
}

export async function contextFor(
  actingAs: OperationContext['actingAs'],
  github: GitHub,
  config: GitHubConfig,
): Promise<OperationContext> {
  const [boards, remote] = await Promise.all([
    openBoards(config),
    outputOf('git', ['remote', 'get-url', 'origin'], process.env),
  ]);
  const home = repoNameSchema.safeParse(repositoryInRemote(remote, config.GITHUB_API_URL)).data;
  return { github, actingAs, boards, ceiling: DEFAULT_CEILING, home, dryRun: config.ARMATURE_DRY_RUN };
}

/** Empty when the program is missing, or fails. Loading execa for this would make each command a tenth slower. */
export function outputOf(program: string, words: string[], env: NodeJS.ProcessEnv): Promise<string> {
  return new Promise((resolve) => {
    execFile(program, words, { env }, (failure, stdout) => resolve(failure ? '' : stdout.trim())).stdin?.end();
  });
}
