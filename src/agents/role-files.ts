import { readFile } from 'node:fs/promises';

/** A role's standing instructions. */
export function loadRole(name: string): Promise<string> {
  return readFile(new URL(`roles/${name}.md`, import.meta.url), 'utf8');
}

/** The contract that binds every role. */
export function loadProtocol(): Promise<string> {
  return loadRole('PROTOCOL');
}
