// The keys of `.armature.json` that say how work meets the repository's history.
import { z } from 'zod';
import { type GroupInput, words } from './values.js';

const flag = z.boolean('must be `true` or `false`, without quotes');

export const gitKeys = {
  base: words('the name of a branch, in quotes').describe(
    'The branch that work starts from and is merged into. Default: the default branch.',
  ),
  sign: flag.describe("Make commits through GitHub's API, which signs them. Default: where a ruleset requires it."),
  signOff: flag.describe("End each commit message with the App's Signed-off-by line, for the DCO. Default: false."),
};

export interface GitSettings {
  base?: string | undefined;
  sign?: boolean | undefined;
  signOff?: boolean | undefined;
}

export function gitSettings({ base, sign, signOff }: GroupInput<typeof gitKeys>): GitSettings {
  return { base, sign, signOff };
}
