// What an agent's commits may not do.
import { SETTINGS_FILE } from '../onboarding/proposal.js';
import type { Stop } from './entries.js';

export const MAX_PATCH_MIB = 20;
const MAX_FILES = 3000;

/** `paths` are those that the agent changed. */
export function breachOf(paths: string[], patchTooLarge: boolean): Stop | undefined {
  const workflows = paths.filter((path) => path.startsWith('.github/workflows/'));
  if (workflows.length > 0) {
    const headline = 'The change edits GitHub Actions workflows, which Armature is not permitted to push.';
    return { cause: 'workflows', headline, detail: workflows.join('\n') };
  }
  if (patchTooLarge) return tooLarge(`The patch is larger than ${MAX_PATCH_MIB} MiB.`);
  return paths.length > MAX_FILES ? tooLarge(`It changes ${paths.length} files.`) : undefined;
}

/** The rule for an onboarding. */
export function beyondSettings(paths: string[]): Stop | undefined {
  const others = paths.filter((path) => path !== SETTINGS_FILE);
  const headline = `An onboarding may change only \`${SETTINGS_FILE}\`.`;
  return others.length > 0 ? { cause: 'blocked', headline, detail: others.join('\n') } : undefined;
}

export function tooLarge(detail: string): Stop {
  const headline = `The change is over the limit of ${MAX_PATCH_MIB} MiB or ${MAX_FILES} files.`;
  return { cause: 'size', headline, detail };
}
