import { join } from 'node:path';
import { BareRepository } from '../git/bare-repository.js';
import { type Caller, canWrite, forbid } from './access.js';
import { relink } from './closing.js';
import { openPulls } from './pulls.js';
import { invalid, Refusal } from './refusal.js';
import type { SimulatedRepository } from './types.js';
import type { World } from './world.js';

const TAKEN = 'name already exists on this account';

export interface RepositoryChanges {
  name?: string;
  description?: string | null;
  private?: boolean;
  archived?: boolean;
  has_issues?: boolean;
  delete_branch_on_merge?: boolean;
  default_branch?: string;
}

export async function createRepository(
  world: World,
  caller: Caller,
  input: RepositoryChanges & { name: string; installed?: boolean },
): Promise<SimulatedRepository> {
  const owner = world.organization;
  if (caller.grant || caller.actor.membership !== 'owner') {
    forbid(caller, 'You need admin access to the organization before adding a repository to it.');
  }
  const name = validName(input.name);
  const entity = world.entity('Repository');
  const git = new BareRepository(join(world.directory, `${entity.databaseId}.git`));
  await git.init();
  if (world.repository(owner.login, name, false)) refuseName(TAKEN);

  const repository = world.register<SimulatedRepository>({
    ...entity,
    owner,
    name,
    nameWithOwner: `${owner.login}/${name}`,
    git,
    description: input.description ?? null,
    isPrivate: input.private ?? false,
    isArchived: false,
    hasIssuesEnabled: input.has_issues ?? true,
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

function validName(asked: string): string {
  const name = asked.replace(/[^\w.-]+/g, '-').replace(/\.git$/, '');
  if (/^\.{0,2}$/.test(name)) refuseName('name is reserved');
  if (name.length > 100) refuseName('name is too long (maximum is 100 characters)');
  return name;
}

function rename(world: World, { actor }: Caller, repository: SimulatedRepository, name: string): void {
  const { owner, name: from } = repository;
  if (name === from) return;
  if ((world.repository(owner.login, name, false) ?? repository) !== repository) refuseName(TAKEN);
  world.repositories.delete(repository.nameWithOwner.toLowerCase());
  world.formerNames.set(repository.nameWithOwner.toLowerCase(), repository);
  Object.assign(repository, { name, nameWithOwner: `${owner.login}/${name}` });
  world.repositories.set(repository.nameWithOwner.toLowerCase(), repository);
  const extra = { changes: { repository: { name: { from } } } };
  world.announce({ event: 'repository', action: 'renamed', sender: actor, repository, extra });
}

function refuseName(message: string): never {
  const error = { resource: 'Repository', code: 'custom', field: 'name', message };
  throw new Refusal(422, 'Repository creation failed.', [error]);
}

export function setInstalled(
  world: World,
  { actor }: Caller,
  repository: SimulatedRepository,
  installed: boolean,
): void {
  if (repository.installed === installed) return;
  repository.installed = installed;
  world.installationUpdatedAt = world.now();
  const action = installed ? 'added' : 'removed';
  world.announce({ event: 'installation_repositories', action, sender: actor, repository });
}

export async function updateRepository(
  world: World,
  caller: Caller,
  repository: SimulatedRepository,
  changes: RepositoryChanges,
): Promise<void> {
  if (!canWrite(caller, repository, 'administration', 'admin')) forbid(caller);
  const branch = changes.default_branch;
  if (branch !== undefined && branch !== repository.defaultBranch) {
    if (!repository.branches.has(branch)) {
      const message = `The branch ${branch} was not found. Please push that ref first or create it via the Git Data API.`;
      invalid({ resource: 'Repository', code: 'invalid', field: 'default_branch', message });
    }
    const extra = { changes: { default_branch: { from: repository.defaultBranch } } };
    await setDefaultBranch(repository, branch);
    for (const pull of openPulls(repository)) relink(world, pull);
    world.announce({ event: 'repository', action: 'edited', sender: caller.actor, repository, extra });
  }
  if (changes.name !== undefined) rename(world, caller, repository, validName(changes.name));
  if (changes.description !== undefined) repository.description = changes.description;
  repository.isPrivate = changes.private ?? repository.isPrivate;
  repository.isArchived = changes.archived ?? repository.isArchived;
  repository.hasIssuesEnabled = changes.has_issues ?? repository.hasIssuesEnabled;
  repository.deleteBranchOnMerge = changes.delete_branch_on_merge ?? repository.deleteBranchOnMerge;
  repository.updatedAt = world.now();
}

export async function setDefaultBranch(repository: SimulatedRepository, branch: string): Promise<void> {
  await repository.git.setHead(branch);
  repository.defaultBranch = branch;
}

/** The commit that a branch, tag or id names. */
export async function resolveCommit(repository: SimulatedRepository, ref: string): Promise<string | undefined> {
  const branch = ref === 'HEAD' ? repository.defaultBranch : ref.replace(/^(refs\/)?heads\//, '');
  return repository.branches.get(branch) ?? (await repository.git.object(`${ref}^{commit}`))?.oid;
}
