import { expect, test } from '@jest/globals';
import { setUp, setUpStack, WEB } from './harness.js';

const GIT = `${WEB}/git`;

async function setUpMain() {
  const stage = await setUp();
  const work = await stage.checkout();
  await work.commit('old/gone.txt');
  const main = await work.commit('src/kept.txt');
  await work.git('push', 'origin', 'main');
  return { ...stage, ...work, main, tree: await work.git('rev-parse', 'HEAD^{tree}') };
}

test('a tree built through the API is the one that git would build', async () => {
  const { bot, git, commit, tree } = await setUpMain();
  await git('rm', 'old/gone.txt');
  await commit('src/deep/é.txt', 'text\n');
  await commit('run.sh', '\0binary');
  await git('update-index', '--chmod=+x', 'run.sh');

  const blob = await bot.ok(`POST ${GIT}/blobs`, { content: btoa('\0binary'), encoding: 'base64' });
  const edit = (...entries: object[]) => bot.send(`POST ${GIT}/trees`, { base_tree: tree, tree: entries });
  const built = await edit(
    { path: 'old/gone.txt', mode: '100644', sha: null },
    { path: 'src/deep/é.txt', mode: '100644', content: 'text\n' },
    { path: 'run.sh', mode: '100755', type: 'blob', sha: blob.sha },
  );
  expect(built.json.sha).toBe(await git('write-tree'));
  expect((await edit({ path: 'absent', mode: '100644', sha: null })).status).toBe(422);
  expect((await edit({ path: 'file', mode: '100644', sha: tree })).status).toBe(422);
  expect((await edit({ path: '../up', mode: '100644', sha: blob.sha })).status).toBe(422);
  expect((await edit({ path: '.github/workflows/ci.yml', mode: '100644', sha: blob.sha })).status).toBe(403);
});

test('GitHub signs a commit only for an App that leaves authorship to it', async () => {
  const { bot, maintainer, main, tree } = await setUpMain();
  const input = { message: 'Change', tree, parents: [main] };
  const mona = { name: 'Mona', email: 'mona@example.com' };
  const reason = async (client: typeof bot, extra = {}) =>
    (await client.ok(`POST ${GIT}/commits`, { ...input, ...extra })).verification.reason;

  const { sha } = await bot.ok(`POST ${GIT}/commits`, input);
  expect(await bot.ok(`GET ${GIT}/commits/${sha}`)).toMatchObject({
    author: { name: 'armature[bot]' },
    committer: { name: 'GitHub' },
    verification: { verified: true },
  });
  expect(await reason(bot, { author: mona })).toBe('unsigned');
  expect(await reason(bot, { committer: mona })).toBe('unsigned');
  expect(await reason(bot, { signature: 'mine' })).toBe('unknown_key');
  expect(await reason(maintainer)).toBe('unsigned');
});

test('a branch that requires signatures takes only signed commits, by git and by the API', async () => {
  const { github, bot, git, commit, main, tree } = await setUpMain();
  github.setRules('web', 'armature/**', ['required_signatures']);
  expect(await bot.ok(`GET ${WEB}/rules/branches/armature/one`)).toMatchObject([{ type: 'required_signatures' }]);
  const unsigned = await commit('new.txt');
  await expect(git('push', 'origin', 'HEAD:refs/heads/armature/one')).rejects.toThrow(
    new RegExp(`GH013.*verified signatures.*${unsigned}.*push declined due to repository rule violations`, 's'),
  );

  const { sha } = await bot.ok(`POST ${GIT}/commits`, { message: 'Signed', tree, parents: [main] });
  await git('fetch', 'origin', sha);
  await git('push', 'origin', `${sha}:refs/heads/armature/one`, 'HEAD:refs/heads/free');
  await bot.ok(`POST ${GIT}/refs`, { ref: 'refs/heads/armature/two', sha });
  const move = async (force: boolean) =>
    (await bot.send(`PATCH ${GIT}/refs/heads/armature/two`, { sha: unsigned, force })).json.message;
  expect(await move(false)).toBe('Update is not a fast forward');
  expect(await move(true)).toContain('Commits must have verified signatures');
});

test('a base that requires signatures refuses unsigned commits and rebases, and gets a signed merge', async () => {
  const { github, bot, maintainer, git, tips } = await setUpStack();
  github.setRules('web', '~DEFAULT_BRANCH', ['required_signatures']);
  const merge = async (merge_method: string) =>
    (await maintainer.send(`PUT ${WEB}/pulls/1/merge`, { merge_method })).json;
  expect((await merge('squash')).message).toContain('Commits must have verified signatures');

  const tree = await git('rev-parse', 'a^{tree}');
  const { sha } = await bot.ok(`POST ${GIT}/commits`, { message: 'Signed', tree, parents: [tips.main] });
  await bot.ok(`PATCH ${GIT}/refs/heads/a`, { sha, force: true });
  expect((await merge('rebase')).message).toContain('Rebase merges cannot be automatically signed');
  expect((await merge('merge')).merged).toBe(true);
  expect((await bot.ok(`GET ${WEB}/commits/main`)).commit.verification.verified).toBe(true);
});
