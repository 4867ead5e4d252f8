// Connects to GitHub as the operator configured it.
import type { Redis } from 'ioredis';
import type { Log } from '../core/ports.js';
import { createGitHubApp, type GitHubApp } from '../github/app.js';
import { RedisPacer } from '../store/pacer.js';
import { type Boards, openBoards } from './boards.js';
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
    boards: await openBoards(config),
    sweepMs: config.ARMATURE_SWEEP_SECONDS * 1000,
  };
}
