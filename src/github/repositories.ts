import type { BoardAddress, Repository } from '../core/facts.js';
import { type RepoName, repoNameSchema, splitRepo } from '../core/refs.js';
import type { GitHub } from './client.js';
import {
  type BoardPageFragment,
  LinkedBoardsDocument,
  OwnedSettingsDocument,
  RepositoryDocument,
  type SettingsFileFragment,
} from './graphql/operations.generated.js';
import { allNodes, allPages, lookUpEach } from './graphql/paging.js';
import { addressOf } from './shapes.js';
import type { Query } from './transport/graphql.js';

/** Keyed by the name that was asked for, which may be an old one. Repositories that the App cannot see are left out. */
export async function readRepositories(github: GitHub, names: RepoName[]): Promise<Map<RepoName, Repository>> {
  return lookUpEach(names, repositoryReader(github, github.batch()));
}

/** `query` is a batch of `github`. */
export function repositoryReader(github: GitHub, query: Query): (name: RepoName) => Promise<Repository | undefined> {
  const withBoards = github.forBoards === github;
  const boardQuery = withBoards ? query : github.forBoards.batch();
  return async (name) => {
    const { repository } = await query(RepositoryDocument, { ...splitRepo(name), withBoards }, 'repository');
    if (!repository) return undefined;
    const branch = repository.defaultBranchRef;
    return {
      name: repoNameSchema.parse(repository.nameWithOwner),
      url: repository.url,
      cloneUrl: `${repository.url}.git`,
      private: repository.visibility !== 'PUBLIC',
      archived: repository.isArchived,
      defaultBranch: branch?.target ? { name: branch.name, tip: branch.target.oid } : undefined,
      settingsText: settingsTextOf(repository),
      linkedBoards: await linkedBoardsOf(boardQuery, name, repository.projectsV2),
    };
  };
}

/** The `.armature.json` of each unarchived repository that an account owns, at a hundred to a request. */
export async function readOwnedSettings(
  github: GitHub,
  owner: string,
): Promise<Pick<Repository, 'name' | 'settingsText'>[]> {
  const owned = await allPages(
    async (after) => (await github.query(OwnedSettingsDocument, { owner, after })).repositoryOwner?.repositories,
  );
  return owned.map((node) => ({ name: repoNameSchema.parse(node.nameWithOwner), settingsText: settingsTextOf(node) }));
}

async function linkedBoardsOf(query: Query, name: RepoName, known?: BoardPageFragment): Promise<BoardAddress[]> {
  const read = async (after?: string): Promise<BoardPageFragment | undefined> =>
    (await query(LinkedBoardsDocument, { ...splitRepo(name), after }, 'repository')).repository?.projectsV2;
  const first = known ?? (await read());
  // A token for boards may be unable to see a repository that the App can.
  const boards = first ? await allNodes(first, read) : [];
  return boards.filter((board) => !board.closed).map(addressOf);
}

/** A file that is there but is not whole text reads as empty. That is not JSON, so it is refused and never ignored. */
function settingsTextOf({ settings }: SettingsFileFragment): string | undefined {
  if (!settings) return undefined;
  return settings.__typename === 'Blob' && !settings.isTruncated ? (settings.text ?? '') : '';
}
