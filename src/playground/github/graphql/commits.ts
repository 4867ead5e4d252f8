// Git objects, and the checks on commits.
import type { CommitDetails } from '../git/bare-repository.js';
import { requireRead } from '../model/access.js';
import { rollUp } from '../model/checks.js';
import { commitAt, headline, refId, type SimulatedCommit } from '../model/commits.js';
import type { CheckRun, SimulatedCheck, SimulatedRepository } from '../model/types.js';
import { webUrl } from '../model/urls.js';
import { timestamp } from '../model/world.js';
import { type ConnectionPage, connection } from './connection.js';
import { type Fields, notSimulated, type ResolverContext } from './resolver.js';

const MAX_BLOB_TEXT = 512_000;

export function refAt({ caller }: ResolverContext, repository: SimulatedRepository, name: string): object | null {
  requireRead(caller, repository, 'contents');
  const oid = repository.branches.get(name);
  const prefix = 'refs/heads/';
  return oid
    ? { id: refId(repository, prefix + name), name, prefix, repository, target: commitAt(repository, oid) }
    : null;
}

export async function gitObject(repository: SimulatedRepository, expression: string): Promise<object | null> {
  const object = await repository.git.object(expression);
  if (!object) return null;
  const { oid, type, content } = object;
  if (type === 'commit') return commitAt(repository, oid);
  if (type === 'tree') return { __typename: 'Tree', repository, oid };
  if (type !== 'blob') notSimulated('An annotated tag');
  const isBinary = content.subarray(0, 8000).includes(0);
  const text = isBinary ? null : content.toString('utf8', 0, MAX_BLOB_TEXT);
  const byteSize = content.length;
  return { __typename: 'Blob', repository, oid, isBinary, text, byteSize, isTruncated: byteSize > MAX_BLOB_TEXT };
}

export function statusCheckRollup(repository: SimulatedRepository, oid: string): object | null {
  const checks = repository.checks.get(oid);
  return checks ? { state: rollUp(checks), checks, commit: commitAt(repository, oid) } : null;
}

function detail(read: (details: CommitDetails) => unknown): Fields<SimulatedCommit>[string] {
  return async ({ repository, oid }) => read(await repository.git.commit(oid));
}

const commit: Fields<SimulatedCommit> = {
  abbreviatedOid: ({ oid }) => oid.slice(0, 7),
  url: ({ repository, oid }, _, { world }) => `${webUrl(world, repository)}/commit/${oid}`,
  message: detail(({ message }) => message),
  messageHeadline: detail(({ message }) => headline(message)),
  author: detail(({ author }) => author),
  committer: detail(({ committer }) => committer),
  committedDate: detail(({ committer }) => timestamp(Date.parse(committer.date))),
  tree: ({ repository, oid }) => gitObject(repository, `${oid}^{tree}`),
  statusCheckRollup: ({ repository, oid }) => statusCheckRollup(repository, oid),
};

const tree: Fields<{ repository: SimulatedRepository; oid: string }> = {
  entries: async ({ repository, oid }) =>
    (await repository.git.entries(oid)).map((entry) => ({
      ...entry,
      mode: Number.parseInt(entry.mode, 8),
      repository,
    })),
};

const treeEntry: typeof tree = { object: ({ repository, oid }) => gitObject(repository, oid) };

const rollup: Fields<{ checks: SimulatedCheck[] }> = {
  contexts: ({ checks }, page: ConnectionPage, { caller }) => {
    for (const { repository, __typename } of checks) {
      requireRead(caller, repository, __typename === 'CheckRun' ? 'checks' : 'statuses');
    }
    return connection(checks, page);
  },
};

const checkRun: Fields<CheckRun> = {
  status: ({ conclusion }) => (conclusion ? 'COMPLETED' : 'IN_PROGRESS'),
  conclusion: ({ conclusion }) => conclusion?.toUpperCase() ?? null,
  startedAt: ({ createdAt }) => createdAt,
  completedAt: ({ conclusion, createdAt }) => conclusion && createdAt,
  url: (run, _, { world }) => webUrl(world, run),
  detailsUrl: (run, _, { world }) => webUrl(world, run),
  checkSuite: ({ suite }, _, { world }) => ({
    ...suite,
    app: { slug: world.actionsBot.login, name: 'GitHub Actions' },
  }),
};

export const commitFields = {
  Commit: commit,
  Tree: tree,
  TreeEntry: treeEntry,
  StatusCheckRollup: rollup,
  CheckRun: checkRun,
};
