// What connecting as a person and as the App have in common.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { repositoryInRemote } from '../../core/operations/hosts.js';
import type { Log } from '../../core/ports.js';
import { type RepoName, repoNameSchema } from '../../core/refs.js';
import { DEFAULT_CEILING } from '../../core/settings/parse.js';
import type { GitHub, GitHubOptions } from '../../github/client.js';
import { type CheckoutSettings, openBoards } from '../boards.js';
import type { Variables } from '../config/environment.js';
import { type GitHubConfig, readGitHubConfig } from '../config/github.js';
import { configure } from '../repositories.js';
import type { OperationContext } from './context.js';

/** Commands log nothing: standard output is for their result, and failures are thrown. */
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
  const remote = await outputOf('git', ['remote', 'get-url', 'origin'], process.env);
  const home = repoNameSchema.safeParse(repositoryInRemote(remote, config.GITHUB_API_URL)).data;
  // With the App's credentials, `doctor` must see what the service sees.
  const boards = await openBoards(config, actingAs === 'person' ? await readCheckoutSettings(home) : undefined);
  return { github, actingAs, boards, ceiling: DEFAULT_CEILING, home, dryRun: config.ARMATURE_DRY_RUN };
}

async function readCheckoutSettings(repo: RepoName | undefined): Promise<CheckoutSettings | undefined> {
  const path = join(await outputOf('git', ['rev-parse', '--show-toplevel'], process.env), '.armature.json');
  if (!existsSync(path)) return undefined;
  const { settings, problem } = configure({ settingsText: await readFile(path, 'utf8') }, DEFAULT_CEILING);
  return { repo, settings, problem: problem && `This checkout's settings cannot be used. ${problem}` };
}

/** Returns an empty string when the program is missing, or fails. */
export function outputOf(program: string, words: string[], env: NodeJS.ProcessEnv): Promise<string> {
  return new Promise((resolve) => {
    execFile(program, words, { env }, (failure, stdout) => resolve(failure ? '' : stdout.trim())).stdin?.end();
  });
}
