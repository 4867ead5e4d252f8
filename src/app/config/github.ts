// The variables that say which GitHub to use, and how.
import { z } from 'zod';
import { NeedsPerson } from '../../core/errors.js';
import { parseBoardAddress } from '../../core/settings/parse.js';
import type { Variables } from './environment.js';
import { httpUrl, oneOf, parsedBy, whole } from './values.js';

export const githubVariables = {
  GITHUB_API_URL: httpUrl
    .default('https://api.github.com')
    .describe("GitHub's REST API, such as https://github.example.com/api/v3"),
  ARMATURE_BOARD: parsedBy(parseBoardAddress).optional().describe('a board such as github:acme/1'),
  ARMATURE_BOARD_TOKEN: z.string().optional().describe('a classic token with the scopes repo and project'),
  ARMATURE_DRY_RUN: z.stringbool().default(false).describe('1, to report every write and send none'),
  ARMATURE_SWEEP_SECONDS: whole.max(86_400).optional().describe('the seconds between two looks for missed events'),
  ARMATURE_PACING: oneOf('on', 'off').default('on').describe('on or off'),
};

const schema = z.object(githubVariables);
export type GitHubConfig = z.infer<typeof schema>;

/** Probot's way of naming an Enterprise Server works too. */
export function withProbotHost(given: Variables): Variables {
  const { GHE_HOST: host, GHE_PROTOCOL: protocol = 'https' } = given;
  return host ? { GITHUB_API_URL: `${protocol}://${host}/api/v3`, ...given } : given;
}

/** For the commands that need no App. */
export function readGitHubConfig(given: Variables): GitHubConfig {
  const { data, error } = schema.safeParse(withProbotHost(given));
  if (data) return data;
  const problems = Object.entries(githubVariables).flatMap(([key, { description }]) =>
    error.issues.some(({ path }) => path[0] === key) ? `${key} is not valid. Set it to ${description}.` : [],
  );
  throw new NeedsPerson(problems.join('\n'));
}
