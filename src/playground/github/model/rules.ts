// Rulesets. Of their rules, only `required_signatures` is enforced.
import type { SimulatedRepository } from './types.js';

export const UNSIGNED = 'Commits must have verified signatures.';

const WILDCARDS: Record<string, string> = { '**/': '(?:.*/)?', '**': '[^/]*', '*': '[^/]*', '?': '[^/]' };

/** Patterns are Ruby's `fnmatch` for paths, in which only a double star with a slash after it crosses a slash. */
function covers(pattern: string, branch: string, { defaultBranch }: SimulatedRepository): boolean {
  if (pattern === '~ALL') return true;
  if (pattern === '~DEFAULT_BRANCH') return branch === defaultBranch;
  const source = pattern.replace(/\*\*\/?|[^\w/]/g, (token) => WILDCARDS[token] ?? `\\${token}`);
  return new RegExp(`^${source}$`).test(branch);
}

export function rulesFor(repository: SimulatedRepository, branch: string): string[] {
  return [...repository.rules].flatMap(([pattern, types]) => (covers(pattern, branch, repository) ? types : []));
}

export function requiresSignatures(repository: SimulatedRepository, branch: string): boolean {
  return rulesFor(repository, branch).includes('required_signatures');
}

/** How the API words a broken rule. */
export function violation(rule: string): string {
  return `Repository rule violations found\n\n${rule}\n\n`;
}
