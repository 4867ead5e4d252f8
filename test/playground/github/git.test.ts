import { expect, test } from '@jest/globals';
import { setUp, setUpStack, WEB } from './harness.js';

test('the first branch pushed becomes the default, and its files can be read', async () => {
  const { github, bot, checkout } = await setUp();
  const { git, commit } = await checkout();
  expect((await bot.send(`GET ${WEB}/git/ref/heads/main`)).status).toBe(409);
  await commit('.github/PULL_REQUEST_TEMPLATE.md', 'Why?');
  const tip = await commit('docs/é.md', 'héllo');
  await git('push', 'origin', 'main:refs/heads/team/trunk');

  expect(await git('ls-remote', '--symref', 'origin', 'HEAD')).toContain('ref: refs/heads/team/trunk');
  const { repository } = await bot.data(`{ repository(owner: "acme", name: "web") {
    defaultBranchRef { name target { oid } } pullRequestTemplates { body } absent: object(expression: "HEAD:no") { oid }
    file: object(expression: "HEAD:docs/é.md") { ... on Blob { text byteSize isTruncated } }
    folder: object(expression: "HEAD:docs") { ... on Tree { entries { name type } } } } }`);
  expect(repository).toEqual({
    defaultBranchRef: { name: 'team/trunk', target: { oid: tip } },
    pullRequestTemplates: [{ body: 'Why?' }],
    absent: null,
    file: { text: 'héllo', byteSize: 6, isTruncated: false },
    folder: { entries: [{ name: 'é.md', type: 'blob' }] },
  });
  expect(Buffer.from((await bot.ok(`GET ${WEB}/contents/docs/é.md?ref=${tip}`)).content, 'base64').toString()).toBe(
    'héllo',
  );
  expect(await bot.ok(`GET ${WEB}/contents/docs`)).toMatchObject([{ path: 'docs/é.md' }]);
  expect((await bot.ok(`GET ${WEB}/git/ref/heads%2Fteam%2Ftrunk`)).object.sha).toBe(tip);
  expect((await bot.ok(`GET ${WEB}/branches/team/trunk`)).commit).toEqual(await bot.ok(`GET ${WEB}/commits/${tip}`));
  expect(await bot.ok(`GET ${WEB}/branches`)).toHaveLength(1);
  github.setRules('web', '~ALL', ['required_signatures']);
  expect(await bot.ok(`GET ${WEB}/rules/branches/any/branch`)).toMatchObject([{ type: 'required_signatures' }]);
});

test('a comparison counts commits both ways and follows a rename', async () => {
  const { bot, git } = await setUpStack();
  await git('mv', 'README.md', 'READ ME.md');
  await git('commit', '-m', 'Rename');
  await git('push', 'origin', 'b');

  expect(await bot.ok(`GET ${WEB}/compare/b...main`)).toMatchObject({ status: 'behind', behind_by: 4 });
  expect((await bot.ok(`GET ${WEB}/compare/a...b`)).files).toMatchObject([
    { filename: 'READ ME.md', previous_filename: 'README.md', status: 'renamed', additions: 0 },
    { filename: 'b.txt', additions: 1 },
  ]);
});

test('only writers push, and a private repository is hidden from others', async () => {
  const { github, maintainer, git, remote } = await setUpStack();
  const outsider = remote(github.tokens.outsider);
  await git('fetch', outsider);
  await expect(git('push', outsider, 'b:refs/heads/c')).rejects.toThrow('denied to outsider');
  await expect(git('push', remote('wrong'), 'b:refs/heads/c')).rejects.toThrow('Authentication failed');
  await maintainer.ok(`PATCH ${WEB}`, { private: true });
  await expect(git('fetch', outsider)).rejects.toThrow('not found');
  await git('push', remote(github.installationToken()), 'b:refs/heads/c');
});

test('pull refs are kept and cannot be pushed, and an abandoned commit can still be fetched', async () => {
  const { git, commit, checkout, tips } = await setUpStack();
  await expect(git('push', 'origin', 'b:refs/pull/1/head')).rejects.toThrow('hidden ref');
  await expect(git('push', 'origin', ':main')).rejects.toThrow('deletion of the current branch');
  const abandoned = await commit('lost.txt');
  await git('push', 'origin', 'b');
  await git('push', '--force', 'origin', `${tips.b}:b`);
  await git('push', 'origin', ':b');

  expect(await git('ls-remote', 'origin', 'refs/pull/2/head')).toBe(`${tips.b}\trefs/pull/2/head`);
  const other = await checkout('other');
  await other.git('fetch', 'origin', abandoned);
  expect(await other.git('show', `${abandoned}:lost.txt`)).toBe('lost.txt');
});

test('the App may not change a workflow, but may carry one that a person has pushed', async () => {
  const { github, git, commit, remote } = await setUpStack();
  const app = remote(github.installationToken());
  await commit('.github/workflows/ci.yml');

  await expect(git('push', '--atomic', app, 'b', 'a:refs/heads/c')).rejects.toThrow(
    '[remote rejected] b -> b (refusing to allow a GitHub App to create or update workflow `.github/workflows/ci.yml` without `workflows` permission)',
  );
  expect(await git('ls-remote', 'origin', 'c')).toBe('');
  await git('push', 'origin', 'b');
  await git('commit', '--amend', '-m', 'Replayed');
  await git('push', '--force', app, 'b');
});

test('a branch in the merge queue takes no push', async () => {
  const { github, git, commit } = await setUpStack();
  github.setInMergeQueue('web', 2, true);
  await commit('late.txt');
  await expect(git('push', 'origin', 'b')).rejects.toThrow('protected branch hook declined');
});
