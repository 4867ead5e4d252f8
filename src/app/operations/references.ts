// From what a person typed to the repository or the issue that they meant.
import { NeedsPerson } from '../../core/errors.js';
import { type Ref, type RepoName, repoNameSchema, splitRepo } from '../../core/refs.js';
import { type Aliases, parseRef, repositoryCalled, UnknownAlias } from '../../core/text/references.js';
import { readOwnedSettings } from '../../github/repositories.js';
import { aliasesOf, type Configured, configure, readConfigured, readInstalledRepositories } from '../repositories.js';
import type { OperationContext } from './context.js';

export async function resolveRef(context: OperationContext, typed: string): Promise<Ref> {
  try {
    return parseRef(typed);
  } catch (error) {
    if (!(error instanceof UnknownAlias)) throw error;
    return parseRef(typed, await readAliases(context));
  }
}

/** Takes `owner/repo`, an alias or a URL. */
export async function resolveRepository(context: OperationContext, typed: string): Promise<Configured> {
  const text = typed.trim().replace(/^https?:\/\/[^/]+\/|(\.git)?\/?$/g, '');
  const name = repoNameSchema.safeParse(text).data ?? repositoryCalled(text, await readAliases(context));
  const [configured] = await readConfigured(context.github, [name], context.ceiling);
  if (configured) return configured;
  throw new NeedsPerson(`\`${name}\` is not a repository that this token can see. Check the name, and your access.`);
}

/**
 * The App reads aliases from the repositories that it is installed on. A person cannot list those, so they get the
 * repositories of the board's owner, and of the owners of `atHand` and the checkout.
 */
export async function readAliases(context: OperationContext, atHand: RepoName[] = []): Promise<Aliases> {
  const { github, boards, ceiling, home } = context;
  if (context.actingAs === 'app') return aliasesOf(await readInstalledRepositories(github, ceiling));
  const repos = [...atHand, ...(home ? [home] : [])];
  const owners = [boards.choose({})?.address.owner ?? [], repos.map((repo) => splitRepo(repo).owner)].flat();
  const distinct = [...new Set(owners.map((owner) => owner.toLowerCase()))];
  const owned = await Promise.all(distinct.map((owner) => readOwnedSettings(github, owner)));
  return aliasesOf(owned.flat().map((repository) => configure(repository, ceiling)));
}
