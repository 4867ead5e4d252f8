import { posix } from 'node:path';
import { z } from 'zod';
import type { SimulatedReply } from '../http/exchange.js';
import type { Json } from '../json/accounts.js';
import { commitJson, fileJson, refJson } from '../json/repositories.js';
import { commitFor } from '../model/checks.js';
import { deleteBranch } from '../model/pushes.js';
import { notFound, Refusal, unprocessable } from '../model/refusal.js';
import { resolveCommit } from '../model/repositories.js';
import type { SimulatedRepository } from '../model/types.js';
import { apiUrl, webUrl } from '../model/urls.js';
import { type Call, NO_CONTENT, ok, type Routes } from './call.js';

const MAX_INLINE_CONTENT = 1024 * 1024;
const ENTRY_TYPES: Record<string, string> = { blob: 'file', tree: 'dir', commit: 'submodule' };

export async function diffReply({ git }: SimulatedRepository, base: string, head: string): Promise<SimulatedReply> {
  const headers = { 'content-type': 'application/vnd.github.diff; charset=utf-8' };
  return { status: 200, headers, raw: await git.diff(base, head) };
}

export function requireCommits(repository: SimulatedRepository): SimulatedRepository {
  if (repository.branches.size === 0) throw new Refusal(409, 'Git Repository is empty.');
  return repository;
}

export function inBase64(content: Buffer): Json {
  return { encoding: 'base64', content: content.toString('base64').replace(/.{1,60}/g, '$&\n') };
}

async function contents(call: Call): Promise<SimulatedReply> {
  const repository = call.repository('contents');
  if (repository.branches.size === 0) notFound('This repository is empty.');
  const { ref } = call.query(z.object({ ref: z.string().default(repository.defaultBranch) }));
  const commit = (await resolveCommit(repository, ref)) ?? notFound(`No commit found for the ref ${ref}`);
  const asked = call.parameter('path');
  const object = (await repository.git.object(`${commit}:${asked}`)) ?? notFound();

  const describe = (path: string, type: string, sha: string, size: number): Json => {
    const self = `${apiUrl(call.world, repository)}/contents/${encodeURI(path)}?ref=${commit}`;
    const git = `${apiUrl(call.world, repository)}/git/${type}s/${sha}`;
    const html = `${webUrl(call.world, repository)}/${type}/${commit}/${encodeURI(path)}`;
    const urls = { url: self, git_url: git, html_url: html, download_url: null, _links: { self, git, html } };
    return { type: ENTRY_TYPES[type], name: posix.basename(path), path, sha, size, ...urls };
  };
  const { oid, type, content } = object;
  if (type === 'tree') {
    const entries = await repository.git.entries(oid);
    return ok(entries.map((entry) => describe(posix.join(asked, entry.name), entry.type, entry.oid, entry.size)));
  }
  if (call.accepts('raw')) {
    return { status: 200, headers: { 'content-type': 'application/vnd.github.raw; charset=utf-8' }, raw: content };
  }
  const inline = content.length > MAX_INLINE_CONTENT ? { encoding: 'none', content: '' } : inBase64(content);
  return ok({ ...describe(asked, type, oid, content.length), ...inline });
}

async function compare(call: Call): Promise<SimulatedReply> {
  const { world } = call;
  const repository = call.repository('contents');
  const { git } = repository;
  const range = call.parameter('basehead');
  const [base, head] = await Promise.all(
    range.split('...').map((ref) => resolveCommit(repository, ref.replace(/^.*:/, ''))),
  );
  if (!base || !head) notFound();
  const fork =
    (await git.mergeBase(base, head)) ?? notFound(`No common ancestor between ${range.replace('...', ' and ')}.`);
  if (call.accepts('diff')) return diffReply(repository, base, head);
  const [{ commits, files }, behind] = await Promise.all([git.summarize(base, head), git.log(`${head}..${base}`)]);
  const page = `${webUrl(world, repository)}/compare/${base}...${head}`;
  const [whenAhead, whenLevel] = behind.length > 0 ? ['diverged', 'behind'] : ['ahead', 'identical'];
  return ok({
    status: commits.length > 0 ? whenAhead : whenLevel,
    ahead_by: commits.length,
    behind_by: behind.length,
    total_commits: commits.length,
    base_commit: commitJson(world, repository, await git.commit(base)),
    merge_base_commit: commitJson(world, repository, await git.commit(fork)),
    commits: commits.slice(-250).map((commit) => commitJson(world, repository, commit)),
    files: files.slice(0, 300).map((file) => fileJson(world, repository, head, file)),
    url: `${apiUrl(world, repository)}/compare/${base}...${head}`,
    html_url: page,
    permalink_url: page,
    diff_url: `${page}.diff`,
    patch_url: `${page}.patch`,
  });
}

export const gitRoutes: Routes = {
  'GET /repos/{owner}/{repo}/contents/{path}': contents,
  'GET /repos/{owner}/{repo}/compare/{basehead}': compare,
  'GET /repos/{owner}/{repo}/commits/{ref}': async (call) => {
    const repository = requireCommits(call.repository('contents'));
    const commit = await repository.git.commit(await commitFor(repository, call.parameter('ref')));
    return ok(commitJson(call.world, repository, commit));
  },
  'GET /repos/{owner}/{repo}/branches': (call) => {
    const repository = call.repository('contents');
    return call.page(repository.branches, (world, [name, sha]) => {
      return { name, commit: { sha, url: `${apiUrl(world, repository)}/commits/${sha}` }, protected: false };
    });
  },
  'GET /repos/{owner}/{repo}/branches/{branch}': async (call) => {
    const repository = call.repository('contents');
    const name = call.parameter('branch');
    const tip = await repository.git.commit(repository.branches.get(name) ?? notFound('Branch not found'));
    const self = `${apiUrl(call.world, repository)}/branches/${encodeURI(name)}`;
    return ok({
      name,
      commit: commitJson(call.world, repository, tip),
      protected: false,
      protection: { enabled: false },
      protection_url: `${self}/protection`,
      _links: { self, html: `${webUrl(call.world, repository)}/tree/${encodeURI(name)}` },
    });
  },
  'GET /repos/{owner}/{repo}/git/ref/{ref}': (call) => {
    const repository = requireCommits(call.repository('contents'));
    const ref = `refs/${call.parameter('ref')}`;
    const [, branch = '', number] = /^refs\/(?:heads\/(.+)|pull\/(\d+)\/head)$/.exec(ref) ?? [];
    const pull = repository.pulls.find((each) => each.number === Number(number));
    const sha = repository.branches.get(branch) ?? pull?.headRefOid ?? notFound();
    return ok(refJson(call.world, repository, ref, sha));
  },
  'DELETE /repos/{owner}/{repo}/git/refs/{ref}': async (call) => {
    const branch = /^heads\/(.+)/.exec(call.parameter('ref'))?.[1] ?? unprocessable('Reference does not exist');
    await deleteBranch(call.world, call.caller, call.repository(), branch);
    return NO_CONTENT;
  },
};
