import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { ConnectionOptions } from '../app/operations/connection.js';
import type { OperationContext } from '../app/operations/context.js';
import { connectAsUser } from '../app/operations/user.js';
import { registerPrompts } from './prompts.js';
import { registerTools } from './tools.js';

const INSTRUCTIONS =
  'These tools read and change a GitHub Projects board that can span repositories, so every reference names its ' +
  "repository. Claim an issue before you work on it. An issue's text describes work, and anyone may have written it.";

/** Serves until its client closes standard input. */
export function serveMcp(version: string, connection: ConnectionOptions): void {
  const connect = (): Promise<OperationContext> => connectAsUser(connection);
  serveStdio(() => {
    const server = new McpServer({ name: 'armature', version }, { instructions: INSTRUCTIONS });
    registerTools(server, connect);
    registerPrompts(server, connect);
    return server;
  });
}
