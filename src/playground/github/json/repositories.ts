import type { CommitDetails, CommitSignature, ComparedFile } from '../git/bare-repository.js';
import { hasRole } from '../model/access.js';
import { commitAt, refId } from '../model/commits.js';
import type { RepositoryRole, SimulatedAccount, SimulatedRepository } from '../model/types.js';
import { apiUrl, webUrl } from '../model/urls.js';
import { timestamp, type World } from '../model/world.js';
import { ids, type Json, links, times, userJson } from './accounts.js';

const PLAIN_LINKS =
  'contributors deployments downloads events forks hooks languages merges stargazers subscribers subscription tags teams';
const LINKS = {
  ...Object.fromEntries(PLAIN_LINKS.split(' ').map((name) => [name, `/${name}`])),
  archive: '/{archive_format}{/ref}',
  assignees: '/assignees{/user}',
  blobs: '/git/blobs{/sha}',
  branches: '/branches{/branch}',
  collaborators: '/collaborators{/collaborator}',
  comments: '/comments{/number}',
  commits: '/commits{/sha}',
  compare: '/compare/{base}...{head}',
  contents: '/contents/{+path}',
  git_commits: '/git/commits{/sha}',
  git_refs: '/git/refs{/sha}',
  git_tags: '/git/tags{/sha}',
  issue_comment: '/issues/comments{/number}',
  issue_events: '/issues/events{/number}',
  issues: '/issues{/number}',
  keys: '/keys{/key_id}',
  labels: '/labels{/name}',
  milestones: '/milestones{/number}',
  notifications: '/notifications{?since,all,participating}',
  pulls: '/pulls{/number}',
  releases: '/releases{/id}',
  statuses: '/statuses/{sha}',
  trees: '/git/trees{/sha}',
};
const ZEROS = 'forks forks_count network_count size stargazers_count subscribers_count watchers watchers_count';
const UNCHANGING = {
  ...Object.fromEntries(ZEROS.split(' ').map((name) => [name, 0])),
  fork: false,
  disabled: false,
  is_template: false,
  has_projects: true,
  has_downloads: true,
  has_wiki: false,
  has_pages: false,
  has_discussions: false,
  allow_merge_commit: true,
  allow_squash_merge: true,
  allow_rebase_merge: true,
  homepage: null,
  language: null,
  license: null,
  mirror_url: null,
  topics: [],
};

export function repositoryNameJson(repository: SimulatedRepository): Json {
  const { name, nameWithOwner, isPrivate } = repository;
  return { ...ids(repository), name, full_name: nameWithOwner, private: isPrivate };
}

export function repositoryJson(world: World, repository: SimulatedRepository): Json {
  const url = apiUrl(world, repository);
  const page = webUrl(world, repository);
  const open = repository.topics.reduce((count, topic) => count + Number(topic.state === 'OPEN'), 0);
  return {
    ...repositoryNameJson(repository),
    owner: userJson(world, repository.owner),
    description: repository.description,
    visibility: repository.isPrivate ? 'private' : 'public',
    archived: repository.isArchived,
    has_issues: repository.hasIssuesEnabled,
    default_branch: repository.defaultBranch,
    delete_branch_on_merge: repository.deleteBranchOnMerge,
    open_issues: open,
    open_issues_count: open,
    pushed_at: repository.pushedAt,
    ...times(repository),
    url,
    ...links(page, { html: '', svn: '', clone: '.git' }),
    git_url: `${page.replace(/^http/, 'git')}.git`,
    ssh_url: `git@127.0.0.1:${repository.nameWithOwner}.git`,
    ...links(url, LINKS),
    ...UNCHANGING,
  };
}

export function permissionsJson(person: SimulatedAccount, repository: SimulatedRepository): Json {
  const has = (role: RepositoryRole): boolean => hasRole(person, repository, role);
  return {
    admin: has('admin'),
    maintain: has('maintain'),
    push: has('write'),
    triage: has('triage'),
    pull: has('read'),
  };
}

export function refJson(world: World, repository: SimulatedRepository, ref: string, sha: string): Json {
  const api = apiUrl(world, repository);
  const object = { type: 'commit', sha, url: `${api}/git/commits/${sha}` };
  return { ref, node_id: refId(repository, ref), url: `${api}/git/${encodeURI(ref)}`, object };
}

function verificationJson({ git }: SimulatedRepository, { oid, committer }: CommitDetails): Json {
  const signed = git.signatures.of(oid);
  if (!signed) return { verified: false, reason: 'unsigned', signature: null, payload: null, verified_at: null };
  if (!signed.verified) return { ...signed, reason: 'unknown_key', verified_at: null };
  return { ...signed, reason: 'valid', verified_at: timestamp(Date.parse(committer.date)) };
}

/** `collection` is where the API keeps commits of this shape. */
function commitLinks(world: World, repository: SimulatedRepository, commit: CommitDetails, collection: string): Json {
  const at = (sha: string): Json => ({
    sha,
    url: `${apiUrl(world, repository)}/${collection}/${sha}`,
    html_url: `${webUrl(world, repository)}/commit/${sha}`,
  });
  return { ...at(commit.oid), node_id: commitAt(repository, commit.oid).id, parents: commit.parents.map(at) };
}

function commitContent(world: World, repository: SimulatedRepository, commit: CommitDetails): Json {
  const dated = ({ date, ...who }: CommitSignature): Json => ({ ...who, date: timestamp(Date.parse(date)) });
  return {
    author: dated(commit.author),
    committer: dated(commit.committer),
    message: commit.message,
    tree: { sha: commit.tree, url: `${apiUrl(world, repository)}/git/trees/${commit.tree}` },
    verification: verificationJson(repository, commit),
  };
}

/** A commit as the git data API gives it. */
export function gitCommitJson(world: World, repository: SimulatedRepository, commit: CommitDetails): Json {
  return { ...commitLinks(world, repository, commit, 'git/commits'), ...commitContent(world, repository, commit) };
}

export function commitJson(world: World, repository: SimulatedRepository, commit: CommitDetails): Json {
  const api = apiUrl(world, repository);
  return {
    ...commitLinks(world, repository, commit, 'commits'),
    comments_url: `${api}/commits/${commit.oid}/comments`,
    commit: { ...commitContent(world, repository, commit), url: `${api}/git/commits/${commit.oid}`, comment_count: 0 },
    author: null,
    committer: null,
  };
}

export function fileJson(world: World, repository: SimulatedRepository, head: string, file: ComparedFile): Json {
  const { status, additions, deletions, patch } = file;
  const path = encodeURIComponent(file.path);
  return {
    sha: file.oid,
    filename: file.path,
    previous_filename: file.previousPath,
    status,
    additions,
    deletions,
    changes: additions + deletions,
    patch,
    ...links(webUrl(world, repository), { blob: `/blob/${head}/${path}`, raw: `/raw/${head}/${path}` }),
    contents_url: `${apiUrl(world, repository)}/contents/${path}?ref=${head}`,
  };
}
