// The git data API.
import { z } from 'zod';
import type { SimulatedReply } from '../http/exchange.js';
import type { Json } from '../json/accounts.js';
import { gitCommitJson, refJson } from '../json/repositories.js';
import { requireWrite } from '../model/access.js';
import { createCommit, createTree, setBranch } from '../model/objects.js';
import { notFound, unprocessable } from '../model/refusal.js';
import type { SimulatedRepository } from '../model/types.js';
import { apiUrl } from '../model/urls.js';
import { type Call, created, ok, type Routes } from './call.js';
import { inBase64, requireCommits } from './git.js';

const oid = z.string().regex(/^[0-9a-f]{40}$/, 'must be exactly 40 characters and contain only [0-9a-f]');
const blob = z.object({ content: z.string(), encoding: z.enum(['utf-8', 'base64']).default('utf-8') });
const tree = z.object({
  base_tree: oid.optional(),
  tree: z.array(
    z.object({
      path: z.string(),
      mode: z.enum(['100644', '100755', '040000', '160000', '120000']),
      type: z.enum(['blob', 'tree', 'commit']).optional(),
      sha: oid.nullish(),
      content: z.string().optional(),
    }),
  ),
});
const identity = z.object({
  name: z.string().min(1),
  email: z.string(),
  date: z.iso.datetime({ offset: true }).optional(),
});
const commit = z.object({
  message: z.string(),
  tree: oid,
  parents: z.array(oid).default([]),
  author: identity.optional(),
  committer: identity.partial().optional(),
  signature: z.string().optional(),
});

function writable(call: Call): SimulatedRepository {
  const repository = call.repository();
  requireWrite(call.caller, repository, 'contents');
  return requireCommits(repository);
}

async function treeJson(
  { world }: Call,
  repository: SimulatedRepository,
  sha: string,
  recursive = false,
): Promise<Json> {
  const api = `${apiUrl(world, repository)}/git`;
  const entries = (await repository.git.entries(sha, recursive)).map(({ name, mode, type, oid: id, size }) => {
    const url = type === 'commit' ? undefined : `${api}/${type}s/${id}`;
    return { path: name, mode, type, sha: id, size: type === 'blob' ? size : undefined, url };
  });
  return { sha, url: `${api}/trees/${sha}`, tree: entries, truncated: false };
}

async function pointBranch(
  call: Call,
  ref: string,
  sha: string,
  how: Parameters<typeof setBranch>[5],
): Promise<SimulatedReply> {
  const repository = writable(call);
  const branch = /^refs\/heads\/(.+)/.exec(ref)?.[1] ?? unprocessable('Refs other than branches are not simulated');
  await setBranch(call.world, call.caller, repository, branch, sha, how);
  return (how === 'create' ? created : ok)(refJson(call.world, repository, ref, sha));
}

export const objectRoutes: Routes = {
  'POST /repos/{owner}/{repo}/git/blobs': async (call) => {
    const repository = writable(call);
    const { content, encoding } = call.body(blob);
    const sha = await repository.git.writeBlob(Buffer.from(content, encoding));
    return created({ sha, url: `${apiUrl(call.world, repository)}/git/blobs/${sha}` });
  },
  'GET /repos/{owner}/{repo}/git/blobs/{file_sha}': async (call) => {
    const repository = requireCommits(call.repository('contents'));
    const sha = oid.safeParse(call.parameter('file_sha')).data ?? unprocessable('The sha must be 40 characters');
    const object = await repository.git.object(sha);
    if (object?.type !== 'blob') notFound();
    return ok({
      sha,
      node_id: `B_${sha}`,
      size: object.content.length,
      url: `${apiUrl(call.world, repository)}/git/blobs/${sha}`,
      ...inBase64(object.content),
    });
  },
  'GET /repos/{owner}/{repo}/git/trees/{tree_sha}': async (call) => {
    const repository = requireCommits(call.repository('contents'));
    // Any value makes it recursive, even "false".
    const { recursive } = call.query(z.object({ recursive: z.string().optional() }));
    const found = (await repository.git.object(`${call.parameter('tree_sha')}^{tree}`)) ?? notFound();
    return ok(await treeJson(call, repository, found.oid, recursive !== undefined));
  },
  'POST /repos/{owner}/{repo}/git/trees': async (call) => {
    const repository = writable(call);
    const input = call.body(tree);
    const sha = await createTree(call.caller, repository, input.tree, input.base_tree);
    return created(await treeJson(call, repository, sha));
  },
  'POST /repos/{owner}/{repo}/git/commits': async (call) => {
    const repository = writable(call);
    const sha = await createCommit(call.world, call.caller, repository, call.body(commit));
    return created(gitCommitJson(call.world, repository, await repository.git.commit(sha)));
  },
  'GET /repos/{owner}/{repo}/git/commits/{commit_sha}': async (call) => {
    const repository = requireCommits(call.repository('contents'));
    const sha = oid.safeParse(call.parameter('commit_sha')).data ?? notFound();
    if ((await repository.git.object(sha))?.type !== 'commit') notFound();
    return ok(gitCommitJson(call.world, repository, await repository.git.commit(sha)));
  },
  'POST /repos/{owner}/{repo}/git/refs': (call) => {
    const { ref, sha } = call.body(z.object({ ref: z.string(), sha: oid }));
    return pointBranch(call, ref, sha, 'create');
  },
  'PATCH /repos/{owner}/{repo}/git/refs/{ref}': (call) => {
    const { sha, force } = call.body(z.object({ sha: oid, force: z.boolean().optional() }));
    return pointBranch(call, `refs/${call.parameter('ref')}`, sha, force ? 'force' : 'advance');
  },
};
