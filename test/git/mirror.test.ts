import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { LostRace, NeedsPerson } from '../../src/core/errors.js';
import { createMirrors, type Mirror } from '../../src/git/mirror.js';
import { ARMATURE, git, Repository } from './repository.js';

let directory: string;
let remote: Repository;
let mirror: Mirror;
let base: string;

const mirrorsIn = (name: string) => createMirrors({ directory: join(directory, name), identity: async () => ARMATURE });
const open = (name: string, cloneUrl = remote.directory, token = async (_rejected?: string) => 'unused') =>
  mirrorsIn(name).open({ name: 'acme/shop', cloneUrl, token });

async function fetched(...commit: Parameters<Repository['commit']>) {
  const id = remote.commit(...commit);
  await mirror.fetchCommits([id]);
  return id;
}

beforeEach(async () => {
  directory = mkdtempSync(join(tmpdir(), 'armature-mirror-'));
  remote = Repository.create(join(directory, 'remote.git'));
  base = remote.setBranch('main', remote.commit(undefined, { 'README.md': 'Hello\n', 'src/café *.ts': 'one\n' }));
  mirror = await open('mirrors');
  await mirror.fetch('main');
});
afterEach(() => rmSync(directory, { recursive: true, force: true }));

describe('fetching', () => {
  test('brings the default branch and armature/*, and forgets what was deleted', async () => {
    for (const branch of ['armature/one', 'armature/two', 'feature']) remote.setBranch(branch, base);
    await mirror.fetch('main');
    remote.git('branch', '-D', 'armature/two');

    expect(await mirror.fetch('main')).toEqual({ defaultTip: base, branches: new Map([['armature/one', base]]) });
    await expect(mirror.fetch('trunk')).rejects.toThrow('trunk');
  });

  test('by id tells a commit that is gone from a remote that is unreachable', async () => {
    const [kept, gone] = [remote.commit(base, { a: 'a' }), '1'.repeat(40)];
    expect(await mirror.fetchIfServed([gone, kept])).toEqual([gone]);
    expect(await mirror.has(kept)).toBe(true);
    await expect(mirror.fetchCommits([gone])).rejects.toThrow(`acme/shop does not have ${gone}`);
    await expect(mirror.fetchCommits(['--all'])).rejects.toThrow('not a full commit id');

    rmSync(remote.directory, { recursive: true });
    await expect(mirror.fetchIfServed([gone])).rejects.toThrow('git fetch failed');
  });

  test('works many times at once, and after a process was killed', async () => {
    mkdirSync(join(directory, 'killed/acme/shop.git.unfinished/objects'), { recursive: true });
    const mirrors = mirrorsIn('killed');
    const again = () => mirrors.open({ name: 'acme/shop', cloneUrl: remote.directory, token: async () => '' });
    const tips = await Promise.all([1, 2, 3, 4].map(async () => (await (await again()).fetch('main')).defaultTip));
    expect(tips).toEqual([base, base, base, base]);

    writeFileSync(join(mirror.directory, 'refs/heads/main.lock'), '');
    const next = remote.setBranch('main', remote.commit(base, { a: 'a' }));
    expect((await (await open('mirrors')).fetch('main')).defaultTip).toBe(next);
  });

  test('over HTTP asks for a token each time, replaces a refused one, and leaves none on disk or in an error', async () => {
    const passwords = new Set<string>();
    const server = createServer((request, response) => {
      const password = atob(request.headers.authorization!.replace('Basic ', '')).replace('x-access-token:', '');
      passwords.add(password);
      if (password === 'ghs_expired') return void response.writeHead(401).end();
      const isAdvert = request.method === 'GET';
      const args = ['upload-pack', '--stateless-rpc', ...(isAdvert ? ['--advertise-refs'] : []), remote.directory];
      const child = spawn('git', args);
      response.setHeader('content-type', `application/x-git-upload-pack-${isAdvert ? 'advertisement' : 'result'}`);
      if (isAdvert) response.write('001e# service=git-upload-pack\n0000');
      request.pipe(child.stdin);
      child.stdout.pipe(response);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    try {
      const tokens = ['ghs_first', 'ghs_expired', 'ghs_renewed', 'ghs_expired', 'ghs_expired'];
      const rejections: unknown[] = [];
      const url = `http://127.0.0.1:${(server.address() as any).port}/acme/shop.git`;
      const overHttp = await open('http', url, async (rejected) => {
        rejections.push(rejected);
        return tokens.shift()!;
      });
      expect((await overHttp.fetch('main')).defaultTip).toBe(base);
      expect((await overHttp.fetch('main')).defaultTip).toBe(base);
      const error = await overHttp.fetch('main').catch((thrown) => thrown);

      const files = readdirSync(overHttp.directory, { recursive: true, withFileTypes: true }).filter((each) =>
        each.isFile(),
      );
      const traces = [error.stack, ...files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1'))];
      expect([...passwords]).toEqual(['ghs_first', 'ghs_expired', 'ghs_renewed']);
      expect(rejections).toEqual([undefined, undefined, 'ghs_expired', undefined, 'ghs_expired']);
      expect(error.message).toContain('git fetch failed');
      expect(traces.join()).not.toMatch(new RegExp(`ghs_|${btoa('x-access-token:')}`));
    } finally {
      server.close();
    }
  });
});

describe('reading', () => {
  test('finds regular files by their literal path', async () => {
    const head = await fetched(base, { link: { mode: '120000', content: 'README.md' } });

    expect(await mirror.readFile(head, 'src/café *.ts')).toBe('one\n');
    for (const path of ['absent', 'src', 'link', '*.md']) expect(await mirror.readFile(head, path)).toBeUndefined();
    expect(await mirror.listFiles(head)).toEqual(['README.md', 'link', 'src/café *.ts']);
    expect(await mirror.listFiles(head, 'src')).toEqual(['src/café *.ts']);
    expect(await mirror.treeOf(head)).toBe(remote.git('rev-parse', `${head}^{tree}`));
  });

  test('lists a change’s commits and files, with both ends of a rename', async () => {
    const first = await fetched(base, { 'README.md': null, 'READ.md': 'Hello\n' }, 'Rename\n\nIt is shorter.');
    const head = await fetched(first, { 'src/café *.ts': 'two\n' });

    expect(await mirror.commits({ base, head })).toMatchObject([
      { id: first, parents: [base], message: 'Rename\n\nIt is shorter.\n' },
      { id: head, parents: [first] },
    ]);
    expect(await mirror.changedFiles({ base, head })).toEqual([
      { path: 'READ.md', status: 'added' },
      { path: 'README.md', status: 'deleted' },
      { path: 'src/café *.ts', status: 'modified' },
    ]);
  });

  test('cuts a long diff, and says so', async () => {
    const head = await fetched(base, { long: 'line\n'.repeat(400_000) });
    const { text, truncated } = await mirror.diff({ base, head });

    expect([text.length, truncated]).toEqual([1024 ** 2, true]);
    expect(await mirror.diff({ base, head: base })).toMatchObject({ text: '', truncated: false });
  });

  test('gives a patch from which `git am` makes the same tree', async () => {
    const head = await fetched(base, { 'logo.png': Buffer.from([0, 1, 255]), 'latin.txt': Buffer.from([0xe9, 10]) });
    git(directory, ['clone', '--quiet', remote.directory, 'clone']);
    git(join(directory, 'clone'), ['am'], (await mirror.patch({ base, head })).bytes);

    expect(git(join(directory, 'clone'), ['rev-parse', 'HEAD^{tree}'])).toBe(await mirror.treeOf(head));
  });
});

describe('bundles', () => {
  function bundleOf(head: string) {
    remote.setBranch('main', head);
    remote.git('bundle', 'create', join(directory, 'bundle'), `${base}..main`);
    return readFileSync(join(directory, 'bundle'));
  }

  test('move no ref, and their commits are still served by id after collection', async () => {
    const head = remote.commit(base, { a: 'a' });
    await mirror.importBundle(bundleOf(head), head);
    git(mirror.directory, ['gc', '--quiet']);
    expect(git(mirror.directory, ['for-each-ref', '--format=%(objectname)'])).toBe(base);

    const reader = Repository.create(join(directory, 'reader.git'));
    reader.git('-c', 'protocol.version=0', 'fetch', mirror.directory, head);
    expect(reader.git('show', `${head}:a`)).toBe('a');
  });

  test('are refused when malformed, cut short, incomplete or without the head', async () => {
    const good = remote.commit(base, { a: 'a' });
    const bad = remote.commit(base, { '.git/config': '' });
    await expect(mirror.importBundle(bundleOf(bad), bad)).rejects.toThrow('hasDotgit');
    await expect(mirror.importBundle(bundleOf(good).subarray(0, -30), good)).rejects.toThrow('index-pack');
    await expect((await open('empty')).importBundle(bundleOf(good), good)).rejects.toThrow('index-pack');
    await expect(mirror.importBundle(Buffer.from('hello'), good)).rejects.toThrow('not a git bundle');
    await expect(mirror.importBundle(bundleOf(good), bad)).rejects.toThrow('does not hold');
  });

  test('are made for commits that no ref names, in a form that git reads', async () => {
    const head = await fetched(base, { a: 'a' });
    const bytes = (await mirror.bundle(head, [base]))!;
    writeFileSync(join(directory, 'bundle'), bytes);
    const other = await open('other');
    await other.fetch('main');
    await other.importBundle(bytes, head);

    expect(remote.git('bundle', 'unbundle', join(directory, 'bundle'))).toBe(`${head} HEAD`);
    expect(await other.readFile(head, 'a')).toBe('a');
    expect(await mirror.bundle(base, [head])).toBeUndefined();
  });
});

describe('making commits', () => {
  test('rewrites messages and authors, but no tree', async () => {
    const head = await fetched(remote.commit(base, { a: 'a' }, 'Fixes #1'), { b: 'b' }, 'Fixes #2');
    const rewritten = await mirror.rewriteMessages({ base, head }, (message) => message.replace('#', 'number '));

    expect(await mirror.commits({ base, head: rewritten })).toMatchObject([
      { message: 'Fixes number 1\n', author: ARMATURE, committer: ARMATURE, parents: [base] },
      { message: 'Fixes number 2\n', tree: await mirror.treeOf(head) },
    ]);
  });

  test('takes just some files from a head', async () => {
    const head = await fetched(base, { 'README.md': null, 'test/a.ts': 'test', 'src/a.ts': 'code' });
    const commit = await mirror.withFilesFrom(base, head, ['README.md', 'test/a.ts']);

    expect(await mirror.listFiles(commit)).toEqual(['src/café *.ts', 'test/a.ts']);
  });

  test('merges several heads, or names the first that conflicts', async () => {
    const [a, b, c] = [
      await fetched(base, { a: 'a' }),
      await fetched(base, { b: 'b' }),
      await fetched(base, { a: 'c' }),
    ];
    const { commit } = (await mirror.mergeAll(base, [a, b])) as { commit: string };

    expect(await mirror.listFiles(commit)).toEqual(['README.md', 'a', 'b', 'src/café *.ts']);
    expect(await mirror.mergeAll(base, [a, b, c])).toEqual({ conflict: { head: c, files: ['a'] } });
  });
});

describe('pushing', () => {
  const branches = () => remote.git('for-each-ref', '--format=%(refname:short) %(objectname)').split('\n');

  test.each(['main', 'armature', 'armature/../main', 'armature/a:refs/heads/main'])(
    'refuses the branch %s (promise 1)',
    async (branch) => {
      const to = await fetched(base, { a: 'a' });
      await expect(mirror.push([{ branch, from: base, to }])).rejects.toThrow('pushes only to armature/*');
      expect(branches()).toEqual([`main ${base}`]);
    },
  );

  test('names a branch called `armature` as being in the way', async () => {
    const to = await fetched(base, { a: 'a' });
    remote.setBranch('armature', base);
    await expect(mirror.push([{ branch: 'armature/one', to }])).rejects.toThrow('Rename or delete it');
  });

  test('moves every branch or none, and only from the commit expected', async () => {
    const [ours, theirs] = [await fetched(base, { a: 'a' }), remote.commit(base, { b: 'b' })];
    remote.setBranch('armature/two', theirs);
    const pushFrom = (from) =>
      mirror.push([
        { branch: 'armature/one', to: ours },
        { branch: 'armature/two', from, to: ours },
      ]);

    await expect(pushFrom(base)).rejects.toThrow(LostRace);
    await expect(pushFrom(undefined)).rejects.toThrow(LostRace);
    expect(branches()).toEqual([`armature/two ${theirs}`, `main ${base}`]);
    await pushFrom(theirs);
    expect(branches()).toEqual([`armature/one ${ours}`, `armature/two ${ours}`, `main ${base}`]);
  });

  test('passes on the words of a rule that forbids it', async () => {
    mkdirSync(join(remote.directory, 'hooks'));
    const hook = '#!/bin/sh\necho "Commits must have verified signatures." >&2\nexit 1\n';
    writeFileSync(join(remote.directory, 'hooks/pre-receive'), hook, { mode: 0o755 });
    const pushing = mirror.push([{ branch: 'armature/one', to: base }]);

    await expect(pushing).rejects.toThrow(NeedsPerson);
    await expect(pushing).rejects.toThrow('Commits must have verified signatures.');
  });

  test.each(['src/mail.js', 'docs/stale info.md'])(
    'passes on where push protection found a secret: %s',
    async (path) => {
      mkdirSync(join(remote.directory, 'hooks'));
      const words = `error: GH013: Repository rule violations found for refs/heads/armature/one.

- GITHUB PUSH PROTECTION
    - Push cannot contain secrets
           path: ${path}:34`;
      writeFileSync(join(remote.directory, 'hooks/pre-receive'), `#!/bin/sh\necho '${words}' >&2\nexit 1\n`, {
        mode: 0o755,
      });
      const pushing = mirror.push([{ branch: 'armature/one', to: base }]);

      await expect(pushing).rejects.toThrow(NeedsPerson);
      await expect(pushing).rejects.toThrow(`Push cannot contain secrets\npath: ${path}:34`);
    },
  );
});
