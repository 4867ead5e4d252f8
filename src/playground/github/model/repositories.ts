import { join } from 'node:path';
import { BareRepository } from '../git/bare-repository.js';
import { type Caller, canWrite, forbid } from './access.js';
import { invalid, Refusal } from './refusal.js';
import type { Repository } from './types.js';
import type { World } from './world.js';

export interface RepositoryChanges {
  description?: string | null;
  private?: boolean;
  archived?: boolean;
  delete_branch_on_merge?: boolean;
  default_branch?: string;
}

export async function createRepository(
  world: World,
  caller: Caller,
  input: RepositoryChanges & { name: string; installed?: boolean },
): Promise<Repository> {
  const owner = world.organization;
  if (caller.grant || caller.actor.membership !== 'owner') {
    forbid(caller, 'You need admin access to the organization before adding a repository to it.');
  }
  const name = input.name.replace(/[^\w.-]+/g, '-').replace(/\.git$/, '');
  if (/^\.{0,2}$/.test(name)) refuseName('name is reserved');
  if (name.length > 100) refuseName('name is too long (maximum is 100 characters)');
  const entity = world.entity('Repository');
  const git = new BareRepository(join(world.directory, `${entity.databaseId}.git`));
  await git.init();
  if (world.repository(owner.login, name)) refuseName('name already exists on this account');

  const repository = world.register<Repository>({
    ...entity,
    owner,
    name,
    nameWithOwner: `${owner.login}/${name}`,
    git,
    description: input.description ?? null,
    isPrivate: input.private ?? false,
    isArchived: false,
    deleteBranchOnMerge: input.delete_branch_on_merge ?? world.settings.deleteBranchOnMerge,
    defaultBranch: 'main',
    pushedAt: entity.createdAt,
    installed: false,
    branches: new Map(),
    topics: [],
    pulls: [],
    comments: new Set(),
    labels: new Map(),
    roles: new Map(),
    checks: new Map(),
    rules: new Map(),
  });
  world.repositories.set(repository.nameWithOwner.toLowerCase(), repository);
  setInstalled(world, caller, repository, input.installed ?? true);
  world.announce({ event: 'repository', action: 'created', sender: caller.actor, repository });
  return repository;
}

function refuseName(message: string): never {
  const error = { resource: 'Repository', code: 'custom', field: 'name', message };
  throw new Refusal(422, 'Repository creation failed.', [error]);
}

export function setInstalled(world: World, { actor }: Caller, repository: Repository, installed: boolean): void {
  if (repository.installed === installed) return;
  repository.installed = installed;
  const action = installed ? 'added' : 'removed';
  world.announce({ event: 'installation_repositories', action, sender: actor, repository });
}

export async function updateRepository(
  world: World,
  caller: Caller,
  repository: Repository,
  changes: RepositoryChanges,
): Promise<void> {
  if (!canWrite(caller, repository, 'administration', 'admin')) forbid(caller);
  const branch = changes.default_branch;
  if (branch !== undefined) {
    if (!repository.branches.has(branch)) {
      const message = `The branch ${branch} was not found. Please push that ref first or create it via the Git Data API.`;
      invalid({ resource: 'Repository', code: 'invalid', field: 'default_branch', message });
    }
    await setDefaultBranch(repository, branch);
  }
  if (changes.description !== undefined) repository.description = changes.description;
  repository.isPrivate = changes.private ?? repository.isPrivate;
  repository.isArchived = changes.archived ?? repository.isArchived;
  repository.deleteBranchOnMerge = changes.delete_branch_on_merge ?? repository.deleteBranchOnMerge;
  repository.updatedAt = world.now();
}

export async function setDefaultBranch(repository: Repository, branch: string): Promise<void> {
  await repository.git.setHead(branch);
  repository.defaultBranch = branch;
}

/** The commit that a branch, tag or id names. */
export async function resolveCommit(repository: Repository, ref: string): Promise<string | undefined> {
  const branch = ref === 'HEAD' ? repository.defaultBranch : ref.replace(/^(refs\/)?heads\//, '');
  return repository.branches.get(branch) ?? (await repository.git.object(`${ref}^{commit}`))?.oid;
}
