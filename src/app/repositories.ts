import { NeedsPerson } from '../core/errors.js';
import type { Repository } from '../core/facts.js';
import type { RepoName } from '../core/refs.js';
import { parseSettings } from '../core/settings/parse.js';
import type { Limits, Settings } from '../core/settings/settings.js';
import type { Aliases } from '../core/text/references.js';
import { listRepositories } from '../github/changes.js';
import type { GitHub } from '../github/client.js';
import { readRepositories } from '../github/repositories.js';

type Named = Pick<Repository, 'name' | 'settingsText'>;

export interface Configured<Known = Repository> {
  repository: Known;
  settings: Settings;
  problem?: string;
}

/** Broken settings give way to the defaults, so that a command is still seen and its stop can say what is wrong. */
export function configure<Known extends Pick<Repository, 'settingsText'>>(
  repository: Known,
  ceiling: Limits,
): Configured<Known> {
  try {
    return { repository, settings: parseSettings(repository.settingsText, ceiling) };
  } catch (error) {
    if (!(error instanceof NeedsPerson)) throw error;
    return { repository, settings: parseSettings(undefined, ceiling), problem: error.message };
  }
}

/** Leaves out those that the client cannot see. */
export async function readConfigured(github: GitHub, names: RepoName[], ceiling: Limits): Promise<Configured[]> {
  return [...(await readRepositories(github, names)).values()].map((repository) => configure(repository, ceiling));
}

export async function readInstalledRepositories(github: GitHub, ceiling: Limits): Promise<Configured[]> {
  return readConfigured(github, await listRepositories(github), ceiling);
}

export function aliasesOf(repositories: readonly Configured<Named>[]): Aliases {
  const aliases = new Map<string, RepoName[]>();
  for (const { repository, settings } of repositories) {
    const alias = settings.alias?.toLowerCase();
    if (alias) aliases.set(alias, [...(aliases.get(alias) ?? []), repository.name].sort());
  }
  return aliases;
}
