// A project that depends on other repositories of its own GitHub, installed by real npm in a container.
import { hostname } from 'node:os';
import { afterAll, expect, test } from '@jest/globals';
import { digestOf } from '../../src/core/digest.js';
import { describeWithDocker, removeImagesOf } from '../support/docker.js';
import { eventually } from '../support/eventually.js';
import { Repo, useStage, writes } from '../support/stage.js';

const SLOW = 240_000;

describeWithDocker('git dependencies', () => {
  const stage = useStage({ sandbox: 'docker' }, () => ({ ARMATURE_PRIVATE_SUBMODULES: 'acme/shop=acme/theme' }));
  afterAll(() => removeImagesOf(digestOf(hostname(), stage.ground.env.ARMATURE_DATA_DIR)));

  /** Returns how a manifest names it. */
  async function library(name: string, isPrivate: boolean) {
    const files = { 'package.json': JSON.stringify({ name, version: '1.0.0' }), 'index.js': '' };
    await stage.maintainer.createRepository(name, files, isPrivate);
    const { origin, pathname } = new URL(await stage.maintainer.cloneUrl(name));
    return `git+${origin}${pathname}#${await (await new Repo(stage, name).clone())('rev-parse', 'HEAD')}`;
  }

  async function worked(name: string, dependencies: Record<string, string>) {
    const scripts = { test: `node -e "for (const name of '${Object.keys(dependencies)}'.split(',')) require(name)"` };
    await stage.maintainer.createRepository(name, { 'package.json': JSON.stringify({ scripts, dependencies }) }, true);
    const issue = await new Repo(stage, name).issue('Do the thing', writes('a'));
    await issue.label();
    await eventually(async () => expect(await issue.state()).toMatch(/review|stopped/), SLOW);
    return issue;
  }

  test(
    'a public one needs nothing, and a private one is read only by the project that the operator pairs it with',
    async () => {
      const [kit, theme] = [await library('kit', false), await library('theme', true)];
      const shop = await worked('shop', { kit, theme });
      await shop.reaches('review', '', 1000);
      expect(await shop.pull()).toMatchObject({ files: ['a.txt'], body: expect.stringContaining('npm test') });

      const nosy = await worked('nosy', { theme });
      await nosy.reaches('stopped', '', 1000);
      await eventually(async () =>
        expect((await nosy.notices()).join()).toMatch(/acme\/theme: it is no public .*ARMATURE_PRIVATE_SUBMODULES/),
      );
    },
    2 * SLOW,
  );
});
