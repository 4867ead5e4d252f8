import { NeedsPerson } from '../core/errors.js';
import type { Repository } from '../core/facts.js';
import type { RepoName } from '../core/refs.js';
import { parseSettings } from '../core/settings/parse.js';
import type { Limits, Settings } from '../core/settings/settings.js';
import { listRepositories } from '../github/changes.js';
import type { GitHub } from '../github/client.js';
import { readRepositories } from '../github/repositories.js';

export interface Configured {
  repository: Repository;
  settings: Settings;
  problem?: string;
}

/** Broken settings give way to the defaults, so that an order is still seen and its stop can say what is wrong. */
export function configure(repository: Repository, ceiling: Limits): Configured {
  try {
    return { repository, settings: parseSettings(repository.settingsText, ceiling) };
  } catch (error) {
    if (!(error instanceof NeedsPerson)) throw error;
    return { repository, settings: parseSettings(undefined, ceiling), problem: error.message };
  }
}

export async function readInstalledRepositories(github: GitHub, ceiling: Limits): Promise<Configured[]> {
  const repositories = await readRepositories(github, await listRepositories(github));
  return [...repositories.values()].map((repository) => configure(repository, ceiling));
}

/** An alias that two repositories claim names neither. */
export function aliasesOf(repositories: readonly Configured[]): Map<string, RepoName> {
  const claims = repositories.flatMap(({ repository, settings: { alias } }) =>
    alias ? [[alias.toLowerCase(), repository.name] as const] : [],
  );
  return new Map(claims.filter(([alias]) => claims.filter(([other]) => other === alias).length === 1));
}
