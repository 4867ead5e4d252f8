import { readFile } from 'node:fs/promises';
import { OFFICIAL_IMAGES } from '../core/onboarding/proposal.js';

/** A role's standing instructions. */
export function loadRole(name: string): Promise<string> {
  return readFile(new URL(`roles/${name}.md`, import.meta.url), 'utf8');
}

/** The contract that binds every role. */
export function loadProtocol(): Promise<string> {
  return loadRole('PROTOCOL');
}

/** What every role of an onboarding is told besides. */
export async function loadOnboarding(): Promise<string> {
  return (await loadRole('onboarding')).replace('{images}', OFFICIAL_IMAGES.join(', '));
}
