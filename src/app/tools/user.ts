// Connects the commands and the MCP tools to GitHub, with a credential that they borrow.
import { execa } from 'execa';
import { z } from 'zod';
import { NeedsPerson } from '../../core/errors.js';
import type { Log } from '../../core/ports.js';
import { type RepoName, repoNameSchema } from '../../core/refs.js';
import { DEFAULT_CEILING } from '../../core/settings/parse.js';
import { loginHostOf, repositoryInRemote } from '../../core/tools/hosts.js';
import { GitHub } from '../../github/client.js';
import { openBoards } from '../boards.js';
import { type GitHubConfig, readGitHubConfig } from '../config/github.js';
import type { Desk } from './desk.js';

/** Standard output belongs to the answer, and every failure reaches the caller as an error. */
export const SILENT: Log = { debug() {}, info() {}, warn() {}, error() {}, child: () => SILENT };

/** `dryRun` adds to `ARMATURE_DRY_RUN`, and cannot undo it. */
export async function connectAsUser({ dryRun = false }: { dryRun?: boolean | undefined } = {}): Promise<Desk> {
  const given = readGitHubConfig(process.env);
  const config = { ...given, ARMATURE_DRY_RUN: dryRun || given.ARMATURE_DRY_RUN };
  const [token, boards, home] = await Promise.all([
    borrowToken(config.GITHUB_API_URL, process.env),
    openBoards(config),
    checkedOutRepository(config.GITHUB_API_URL),
  ]);
  if (!token) throw new NeedsPerson('Armature has no GitHub token. Run `gh auth login`, or set GITHUB_TOKEN.');
  const github = clientFor(token, config);
  return { github, actingAs: 'person', boards, ceiling: DEFAULT_CEILING, home, dryRun: config.ARMATURE_DRY_RUN };
}

export async function borrowToken(apiUrl: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const host = loginHostOf(apiUrl);
  const fromGh = host && (await outputOf('gh', ['auth', 'token', '--hostname', host], env));
  return fromGh || env.GITHUB_TOKEN?.trim() || env.GH_TOKEN?.trim() || undefined;
}

function clientFor(token: string, config: GitHubConfig): GitHub {
  let login: Promise<string> | undefined;
  const github: GitHub = new GitHub({
    apiUrl: config.GITHUB_API_URL,
    credentials: { token: async () => token },
    self: () => (login ??= github.rest.get('GET /user', {}, z.object({ login: z.string() })).then((me) => me.login)),
    paceKey: 'user',
    log: SILENT,
  });
  return github;
}

async function checkedOutRepository(apiUrl: string): Promise<RepoName | undefined> {
  const remote = await outputOf('git', ['remote', 'get-url', 'origin'], process.env);
  return repoNameSchema.safeParse(repositoryInRemote(remote, apiUrl)).data;
}

/** Empty when the program is missing, or fails. */
async function outputOf(program: string, words: string[], env: NodeJS.ProcessEnv): Promise<string> {
  const { failed, stdout } = await execa(program, words, { env, extendEnv: false, stdin: 'ignore', reject: false });
  return failed ? '' : stdout.trim();
}
