// The built command and its MCP server, run as a person would run them.
import { resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execa } from 'execa';
import type { Playground } from '../../src/playground/playground.js';

type Env = Record<string, string>;

export const MAIN = resolve('dist/cli/main.js');

/** Only a token and where GitHub is: no App, no Redis. Its GitHub is on loopback, so `gh` is never asked. */
export function personEnv({ env, directory, github }: Playground, more: Env = {}): Env {
  return {
    PATH: process.env.PATH!,
    HOME: directory,
    NODE_OPTIONS: `--import=${new URL('./loopback-only.js', import.meta.url)}`,
    GITHUB_API_URL: env.GITHUB_API_URL!,
    ARMATURE_BOARD: env.ARMATURE_BOARD!,
    GITHUB_TOKEN: github.tokens.maintainer,
    ...more,
  };
}

export function armature(ground: Playground, words: string[], env: Env = {}, cwd = ground.directory) {
  return execa(process.execPath, [MAIN, ...words], {
    cwd,
    env: personEnv(ground, env),
    extendEnv: false,
    reject: false,
  });
}

export async function connectMcp(ground: Playground, env: Env = {}) {
  const client = new Client({ name: 'test', version: '1' });
  const server = { command: process.execPath, args: [MAIN, 'mcp'], cwd: ground.directory, env: personEnv(ground, env) };
  await client.connect(new StdioClientTransport(server));
  // From now on the client checks each answer against its tool's output schema.
  const { tools } = await client.listTools();
  const attempt = (name: string, input: Record<string, unknown>) => client.callTool({ name, arguments: input }) as any;
  return {
    client,
    tools,
    async call(name: string, input: Record<string, unknown> = {}) {
      const { isError, content, structuredContent } = await attempt(name, input);
      if (isError) throw new Error(content[0].text);
      return structuredContent;
    },
    async refusal(name: string, input: Record<string, unknown> = {}): Promise<string> {
      const { isError, content } = await attempt(name, input);
      if (!isError) throw new Error(`${name} was not refused: ${content[0].text}`);
      return content[0].text;
    },
  };
}
