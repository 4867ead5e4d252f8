// The keys of `.armature.json` that say how work meets the repository's history.
import { type Written, words } from './values.js';

export const gitKeys = {
  base: words('the name of a branch, in quotes').describe(
    'The branch that work starts from and is merged into. Default: the default branch.',
  ),
};

export interface GitSettings {
  base?: string | undefined;
}

export function gitSettings(file: Written<typeof gitKeys>): GitSettings {
  return { base: file.base };
}
