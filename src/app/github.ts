// Connects to GitHub as the operator configured it.

import type { Redis } from 'ioredis';
import type { Log } from '../core/ports.js';
import { createGitHubApp } from '../github/app.js';
import { Allowances } from '../store/allowances.js';
import { StoredMoves } from '../store/own-moves.js';
import { RedisRateLimiter } from '../store/rate-limiter.js';
import { SweepSchedule } from '../store/sweep-schedule.js';
import { openBoards } from './boards.js';
import type { Config } from './config/config.js';
import type { Context } from './context.js';

/** While webhooks arrive, most of these sweeps are skipped. */
const QUICK_SWEEP_SECONDS = 20;

type GitHubSide = Pick<Context, 'app' | 'boards' | 'sweepSchedule'> & { sweepMs: number };

export async function openGitHub(config: Config, redis: Redis, log: Log): Promise<GitHubSide> {
  const { ARMATURE_BOARD_TOKEN: token, ARMATURE_SWEEP_SECONDS: seconds } = config;
  const allowances = new Allowances(redis);
  const app = createGitHubApp({
    appId: config.APP_ID,
    privateKey: config.PRIVATE_KEY,
    apiUrl: config.GITHUB_API_URL,
    rateLimiter: config.ARMATURE_PACING === 'on' ? new RedisRateLimiter(redis) : undefined,
    log,
    dryRun: config.ARMATURE_DRY_RUN,
    boardToken: token ? { token, ownMoves: new StoredMoves(redis) } : undefined,
    onAllowance: (allowance) => allowances.note(allowance),
  });
  return {
    app,
    boards: await openBoards(config),
    sweepSchedule: new SweepSchedule(redis, seconds !== undefined),
    sweepMs: (seconds ?? QUICK_SWEEP_SECONDS) * 1000,
  };
}
