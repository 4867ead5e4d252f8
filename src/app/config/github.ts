// The variables that say which GitHub to use, and how.
import { parseBoardAddress } from '../../core/settings/parse.js';
import { httpUrl, oneOf, parsedBy, whole } from './values.js';

export const githubVariables = {
  GITHUB_API_URL: httpUrl
    .default('https://api.github.com')
    .describe("GitHub's REST API, such as https://github.example.com/api/v3"),
  ARMATURE_BOARD: parsedBy(parseBoardAddress).optional().describe('a board such as github:acme/1'),
  ARMATURE_SWEEP_SECONDS: whole.max(86_400).default(300).describe('the seconds between two looks for missed events'),
  ARMATURE_PACING: oneOf('on', 'off').default('on').describe('on or off'),
};
