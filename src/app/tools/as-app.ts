// The commands, with the App's own credentials.
import { NeedsPerson } from '../../core/errors.js';
import { createGitHubApp, type GitHubApp } from '../../github/app.js';
import { readAppIdentity } from '../config/config.js';
import type { Variables } from '../config/environment.js';
import { type Connection, clientOptions, configFor, deskFor } from './connection.js';
import type { Desk } from './desk.js';

export interface AppConnection {
  app: GitHubApp;
  /** One for each installation, that of the board's owner first. */
  desks(): Promise<Desk[]>;
}

export function openApp(variables: Variables, connection: Connection): AppConnection {
  const config = configFor(variables, connection);
  const app = createGitHubApp({ ...readAppIdentity(variables), ...clientOptions(config) });
  const ownsBoard = ({ owner }: { owner: string }): number =>
    Number(owner.toLowerCase() === config.ARMATURE_BOARD?.owner.toLowerCase());
  return {
    app,
    async desks(): Promise<Desk[]> {
      await app.login();
      const installations = (await app.installations()).sort((one, other) => ownsBoard(other) - ownsBoard(one));
      return Promise.all(installations.map(({ id }) => deskFor('app', app.client(id), config)));
    },
  };
}

export async function connectAsApp(variables: Variables, connection: Connection = {}): Promise<Desk> {
  const [desk] = await openApp(variables, connection).desks();
  if (!desk) throw new NeedsPerson('The App is not installed anywhere. Install it on your account or organization.');
  return desk;
}
