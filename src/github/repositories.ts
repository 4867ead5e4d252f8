import type { Repository } from '../core/facts.js';
import { type RepoName, repoNameSchema, splitRepo } from '../core/refs.js';
import type { GitHub } from './client.js';
import { RepositoryDocument, type RepositoryQuery } from './graphql/operations.generated.js';
import { allNodes, lookUpEach } from './graphql/paging.js';
import { addressOf } from './shapes.js';
import type { Query } from './transport/graphql.js';

type RepositoryNode = NonNullable<RepositoryQuery['repository']>;

/** By the name as it was asked, which may be an old one. Those that the App cannot see are left out. */
export async function readRepositories(github: GitHub, names: RepoName[]): Promise<Map<RepoName, Repository>> {
  const query = github.batch();
  return lookUpEach(names, (name) => readRepository(query, name));
}

export async function readRepository(query: Query, name: RepoName): Promise<Repository | undefined> {
  const { repository } = await query(RepositoryDocument, splitRepo(name), 'repository');
  if (!repository) return undefined;
  const boards = await allNodes(
    repository.projectsV2,
    async (after) => (await query(RepositoryDocument, { ...splitRepo(name), after })).repository?.projectsV2,
  );
  const branch = repository.defaultBranchRef;
  return {
    name: repoNameSchema.parse(repository.nameWithOwner),
    url: repository.url,
    cloneUrl: `${repository.url}.git`,
    private: repository.visibility !== 'PUBLIC',
    archived: repository.isArchived,
    defaultBranch: branch?.target ? { name: branch.name, tip: branch.target.oid } : undefined,
    settingsText: settingsTextOf(repository),
    pullRequestTemplate: templateOf(repository),
    linkedBoards: boards.filter((board) => !board.closed).map(addressOf),
  };
}

/** A file that is there but is not whole text reads as empty. That is not JSON, so it is refused and never ignored. */
function settingsTextOf({ settings }: RepositoryNode): string | undefined {
  if (!settings) return undefined;
  return settings.__typename === 'Blob' && !settings.isTruncated ? (settings.text ?? '') : '';
}

/** GitHub fills in only the template with the standard name; the others have to be chosen. */
function templateOf({ pullRequestTemplates }: RepositoryNode): string | undefined {
  const standard = pullRequestTemplates?.find(({ filename }) =>
    /(^|\/)pull_request_template(\.\w+)?$/i.test(filename ?? ''),
  );
  return standard?.body ?? undefined;
}
