// Connects the commands and the MCP tools to GitHub, with a credential that they borrow.
import { statSync } from 'node:fs';
import { NeedsPerson } from '../../core/errors.js';
import { loginHostOf } from '../../core/tools/hosts.js';
import { GitHub } from '../../github/client.js';
import { readOwnLogin } from '../../github/person.js';
import { readVariables, setIn, settingsPath, type Variables } from '../config/environment.js';
import type { GitHubConfig } from '../config/github.js';
import { type Connection, clientOptions, configFor, deskFor, outputOf } from './connection.js';
import type { Desk } from './desk.js';

const GITHUB_SECRETS = ['PRIVATE_KEY', 'PRIVATE_KEY_PATH', 'ARMATURE_BOARD_TOKEN'];
const SENT_TO = {
  GITHUB_API_URL: GITHUB_SECRETS,
  GHE_HOST: GITHUB_SECRETS,
  ANTHROPIC_BASE_URL: ['ANTHROPIC_API_KEY'],
  OPENAI_BASE_URL: ['OPENAI_API_KEY'],
};

/** With no token to borrow, the App's credentials will do. */
export async function connectAsUser(connection: Connection = {}): Promise<Desk> {
  // These commands run in any checkout, whose `.env` must not get to say where a person's token is sent.
  const { ARMATURE_BOARD, ARMATURE_DRY_RUN } = dotEnv();
  const variables = { ...savedAndGiven(), ...setIn({ ARMATURE_BOARD, ARMATURE_DRY_RUN }), ...setIn(process.env) };
  const config = configFor(variables, connection);
  const token = await borrowToken(config.GITHUB_API_URL, process.env);
  if (token) return deskFor('person', clientFor(token, config), config);
  if (variables.APP_ID) return (await import('./as-app.js')).connectAsApp(variables, connection);
  throw new NeedsPerson('Armature has no GitHub token. Run `gh auth login`, or set GITHUB_TOKEN.');
}

/** All of the service's variables, if this is a machine and a directory where `armature serve` would find its App. */
export function serviceVariables(): Variables | undefined {
  const [own, local, given] = [savedAndGiven(), dotEnv(), setIn(process.env)];
  if (!own.APP_ID && !local.APP_ID) return undefined;
  // This may be anybody's checkout. Its `.env` may direct only its own secrets, and reaches no program that is run.
  const isLocal = (key: string): boolean => key in local && !(key in given);
  for (const [address, secrets] of Object.entries(SENT_TO)) {
    const secret =
      isLocal(address) && local[address] !== own[address] && secrets.find((key) => key in own && !isLocal(key));
    if (secret) {
      throw new NeedsPerson(
        `The \`.env\` here sets ${address}, and your ${secret} would be sent there. If that is right, export ${address}. If not, run this in another directory.`,
      );
    }
  }
  for (const [key, value] of Object.entries(local)) if (key.startsWith('DOCKER_')) process.env[key] ??= value;
  return { ...readVariables(settingsPath({ ...local, ...given })), ...local, ...given };
}

export async function borrowToken(apiUrl: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const host = loginHostOf(apiUrl);
  const fromGh = host && (await outputOf('gh', ['auth', 'token', '--hostname', host], env));
  return fromGh || env.GITHUB_TOKEN?.trim() || env.GH_TOKEN?.trim() || undefined;
}

function clientFor(token: string, config: GitHubConfig): GitHub {
  let login: Promise<string> | undefined;
  const github: GitHub = new GitHub({
    ...clientOptions(config),
    credentials: { token: async () => token },
    self: () => (login ??= readOwnLogin(github)),
    paceKey: 'user',
  });
  return github;
}

function savedAndGiven(): Variables {
  const given = setIn(process.env);
  return { ...readVariables(settingsPath(given)), ...given };
}

/** In a Python project `.env` is often a directory. */
function dotEnv(): Variables {
  return statSync('.env', { throwIfNoEntry: false })?.isFile() ? readVariables('.env') : {};
}
