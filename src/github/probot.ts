import { pino } from 'pino';
import { Probot, ProbotOctokit } from 'probot';

export interface AppIdentity {
  appId: number | string;
  privateKey: string;
}

/**
 * Probot signs the App's JWTs, and verifies its webhooks. It sends nothing: its own token request ignores
 * the base URL, and its retries can post a comment four times.
 */
export function createProbot({ appId, privateKey }: AppIdentity, secret?: string): Probot {
  return new Probot({
    appId,
    privateKey,
    secret,
    // Its errors reach us as rejections, and its log lines would hold whole payloads.
    log: pino({ enabled: false }),
    Octokit: ProbotOctokit.defaults({ retry: { enabled: false }, throttle: { enabled: false } }),
  });
}
