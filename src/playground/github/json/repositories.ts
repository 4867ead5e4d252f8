import type { ChangedFile, CommitDetails, Signature } from '../git/bare-repository.js';
import { hasRole } from '../model/access.js';
import { commitAt } from '../model/commits.js';
import type { Account, Repository, Role } from '../model/types.js';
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
  has_issues: true,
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

export function repositoryNameJson(repository: Repository): Json {
  const { name, nameWithOwner, isPrivate } = repository;
  return { ...ids(repository), name, full_name: nameWithOwner, private: isPrivate };
}

export function repositoryJson(world: World, repository: Repository): Json {
  const url = apiUrl(world, repository);
  const page = webUrl(world, repository);
  const open = repository.topics.reduce((count, topic) => count + Number(topic.state === 'OPEN'), 0);
  return {
    ...repositoryNameJson(repository),
    owner: userJson(world, repository.owner),
    description: repository.description,
    visibility: repository.isPrivate ? 'private' : 'public',
    archived: repository.isArchived,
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

export function permissionsJson(person: Account, repository: Repository): Json {
  const has = (role: Role): boolean => hasRole(person, repository, role);
  return {
    admin: has('admin'),
    maintain: has('maintain'),
    push: has('write'),
    triage: has('triage'),
    pull: has('read'),
  };
}

export function commitJson(world: World, repository: Repository, commit: CommitDetails): Json {
  const api = apiUrl(world, repository);
  const page = webUrl(world, repository);
  const signed = ({ date, ...who }: Signature): Json => ({ ...who, date: timestamp(Date.parse(date)) });
  return {
    sha: commit.oid,
    node_id: commitAt(repository, commit.oid).id,
    url: `${api}/commits/${commit.oid}`,
    html_url: `${page}/commit/${commit.oid}`,
    comments_url: `${api}/commits/${commit.oid}/comments`,
    commit: {
      url: `${api}/git/commits/${commit.oid}`,
      author: signed(commit.author),
      committer: signed(commit.committer),
      message: commit.message,
      comment_count: 0,
      tree: { sha: commit.tree, url: `${api}/git/trees/${commit.tree}` },
      verification: { verified: false, reason: 'unsigned', signature: null, payload: null, verified_at: null },
    },
    author: null,
    committer: null,
    parents: commit.parents.map((sha) => ({ sha, url: `${api}/commits/${sha}`, html_url: `${page}/commit/${sha}` })),
  };
}

export function fileJson(world: World, repository: Repository, head: string, file: ChangedFile): Json {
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
