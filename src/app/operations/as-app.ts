// The commands, with the App's own credentials.
import { NeedsPerson } from '../../core/errors.js';
import { createGitHubApp, type GitHubApp } from '../../github/app.js';
import { readAppIdentity } from '../config/config.js';
import type { Variables } from '../config/environment.js';
import { type ConnectionOptions, clientOptions, configFor, contextFor } from './connection.js';
import type { OperationContext } from './context.js';

export interface AppConnection {
  app: GitHubApp;
  /** One for each installation, that of the board's owner first. */
  contexts(): Promise<OperationContext[]>;
}

export function openApp(variables: Variables, connection: ConnectionOptions): AppConnection {
  const config = configFor(variables, connection);
  const app = createGitHubApp({ ...readAppIdentity(variables), ...clientOptions(config) });
  const ownsBoard = ({ owner }: { owner: string }): number =>
    Number(owner.toLowerCase() === config.ARMATURE_BOARD?.owner.toLowerCase());
  return {
    app,
    async contexts(): Promise<OperationContext[]> {
      await app.login();
      const installations = (await app.installations()).sort((one, other) => ownsBoard(other) - ownsBoard(one));
      return Promise.all(installations.map(({ id }) => contextFor('app', app.client(id), config)));
    },
  };
}

export async function connectAsApp(
  variables: Variables,
  connection: ConnectionOptions = {},
): Promise<OperationContext> {
  const [context] = await openApp(variables, connection).contexts();
  if (!context) throw new NeedsPerson('The App is not installed anywhere. Install it on your account or organization.');
  return context;
}
