// Connects the commands and the MCP tools to GitHub, with a credential that they borrow.

import { NeedsPerson } from '../../core/errors.js';
import { loginHostOf } from '../../core/operations/hosts.js';
import { secrets } from '../../core/secrets.js';
import { clientForPerson } from '../../github/person.js';
import { personalVariables } from '../config/checkout.js';
import { type ConnectionOptions, clientOptions, configFor, contextFor, outputOf } from './connection.js';
import type { OperationContext } from './context.js';

/** With no token to borrow, the App's credentials will do. */
export async function connectAsUser(connection: ConnectionOptions = {}): Promise<OperationContext> {
  const variables = personalVariables();
  const config = configFor(variables, connection);
  const token = await borrowToken(config.GITHUB_API_URL, process.env);
  if (token) return contextFor('person', clientForPerson(token, clientOptions(config)), config);
  if (variables.APP_ID) return (await import('./as-app.js')).connectAsApp(variables, connection);
  throw new NeedsPerson('Armature has no GitHub token. Run `gh auth login`, or set GITHUB_TOKEN.');
}

export async function borrowToken(apiUrl: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const host = loginHostOf(apiUrl);
  const fromGh = host && (await outputOf('gh', ['auth', 'token', '--hostname', host], env));
  if (fromGh) secrets.add(fromGh);
  return fromGh || env.GITHUB_TOKEN?.trim() || env.GH_TOKEN?.trim() || undefined;
}
