import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { Repo, script, useStage } from '../support/stage.js';

const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'ab'.repeat(32)}\nsize 12345\n`;
const LFS = { '.gitattributes': '*.png filter=lfs diff=lfs merge=lfs -text\n', 'logo.png': POINTER };

const stage = useStage({}, () => ({ ARMATURE_PRIVATE_SUBMODULES: 'Acme/Shop=acme/theme' }));

async function repository(name: string, files: Record<string, string>, isPrivate = false) {
  await stage.maintainer.createRepository(name, files, isPrivate);
  return new Repo(stage, name);
}

async function link(parent: Repo, path: string, child: Repo) {
  const [git, commit] = [await parent.clone(), await (await child.clone())('rev-parse', 'HEAD')];
  await git('config', '-f', '.gitmodules', `submodule.${path}.path`, path);
  await git('config', '-f', '.gitmodules', `submodule.${path}.url`, `../${child.name}.git`);
  await git('add', '.gitmodules');
  await git('update-index', '--add', '--cacheinfo', `160000,${commit},${path}`);
  await git('commit', '-m', 'chore: add a submodule');
  await git('push');
  return commit;
}

async function worked(repo: Repo, implement: string, state: string) {
  const issue = await repo.issue('Do the thing', script({ implement }));
  await issue.label();
  await issue.reaches(state);
  return issue;
}

test('submodules are filled in and keep their gitlinks, and pointers stay pointers (field case 24)', async () => {
  const verify = ['cat "vendor/the lib/lib.txt" "vendor/the lib/deep/deep.txt" theme/theme.txt', 'grep -q oid *.png'];
  const settings = JSON.stringify({ setup: ['git submodule update --init'], verify });
  const shop = await repository('shop', { ...LFS, '.armature.json': settings }, true);
  const lib = await repository('lib', { 'lib.txt': 'lib' });
  await link(lib, 'deep', await repository('deep', { 'deep.txt': 'deep' }));
  const commit = await link(shop, 'vendor/the lib', lib);
  await link(shop, 'theme', await repository('theme', { 'theme.txt': 'theme' }, true));
  await lib.push('main', { 'lib.txt': 'newer' });

  // As in an image that has git-lfs.
  const filter = 'git config --global filter.lfs.clean "echo mangled"';
  const issue = await worked(shop, `${filter}; cp "vendor/the lib/lib.txt" seen.txt; mv logo.png mark.png`, 'review');

  const git = await shop.clone((await issue.pull()).head.ref);
  expect(await git('diff', '--name-only', '--no-renames', 'origin/main')).toBe('logo.png\nmark.png\nseen.txt');
  expect(await git('rev-parse', 'HEAD:vendor/the lib')).toBe(commit);
  expect(await git('show', 'HEAD:seen.txt')).toBe('lib');
  expect(await git('show', 'HEAD:mark.png')).toBe(POINTER.trimEnd());
});

test('a private submodule that the operator has not allowed stays empty, though the worker has a mirror of it', async () => {
  const vault = await repository('vault', { 'secret.txt': 'the secret' }, true);
  await worked(vault, 'echo a >a.txt', 'review');
  const nosy = await stage.repository({ verify: ['cat vault/secret.txt'] });
  await link(nosy, 'vault', vault);

  const issue = await worked(nosy, 'true', 'stopped');
  await eventually(async () =>
    expect((await issue.notices()).join()).toContain(
      `ARMATURE_PRIVATE_SUBMODULES does not list acme/${nosy.name}=acme/vault`,
    ),
  );
});

test('content in place of a pointer, or a commit inside a submodule, is a stop that names the paths', async () => {
  const repo = await stage.repository({}, LFS);
  await link(repo, 'kit', await repository('kit', { 'kit.txt': 'kit' }));
  const commitInside = 'git -C kit -c user.name=A -c user.email=a@example.com commit -q --allow-empty -m More';

  const issue = await worked(repo, `echo pixels >logo.png; echo fine >fine.txt; ${commitInside}`, 'stopped');
  await eventually(async () => expect((await issue.notices()).join()).toMatch(/can push neither.*\nkit\nlogo\.png\n/s));
  expect(await repo.branches()).toEqual(['main']);
});
