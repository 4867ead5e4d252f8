// Connects to GitHub as the operator configured it.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Redis } from 'ioredis';
import type { BoardAddress } from '../core/facts.js';
import type { Log } from '../core/ports.js';
import { parseUserConfig } from '../core/settings/parse.js';
import { createGitHubApp, type GitHubApp } from '../github/app.js';
import { RedisPacer } from '../store/pacer.js';
import { Boards } from './boards.js';
import type { Config } from './config/config.js';

export interface GitHubSide {
  app: GitHubApp;
  boards: Boards;
  sweepMs: number;
}

export async function openGitHub(config: Config, redis: Redis, log: Log): Promise<GitHubSide> {
  const pacer = config.ARMATURE_PACING === 'on' ? new RedisPacer(redis) : undefined;
  const identity = { appId: config.APP_ID, privateKey: config.PRIVATE_KEY };
  return {
    app: createGitHubApp({ ...identity, apiUrl: config.GITHUB_API_URL, pacer, log }),
    boards: new Boards({ operator: config.ARMATURE_BOARD, user: await readUserBoard() }),
    sweepMs: config.ARMATURE_SWEEP_SECONDS * 1000,
  };
}

async function readUserBoard(): Promise<BoardAddress | undefined> {
  const path = join(homedir(), '.config', 'armature', 'config.json');
  return existsSync(path) ? parseUserConfig(await readFile(path, 'utf8')).board : undefined;
}
