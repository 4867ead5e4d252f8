// A small project in each language, with no settings, from label to pull request: the built service, Docker and the
// real toolchain. A stand-in plays github.com and every registry but npm's. Run it with `npm run languages`.
import { mkdtempSync, rmSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { digestOf } from '../../src/core/digest.js';
import { type StandIn, startStandIn } from '../gateway/stand-in.js';
import { describeWithDocker, removeImagesOf } from '../support/docker.js';
import { eventually } from '../support/eventually.js';
import { Repo, script, useStage } from '../support/stage.js';
import type { Publish } from './project.js';

/** The first run downloads a toolchain. */
const SLOW = 20 * 60_000;

describeWithDocker('with no settings', () => {
  const directory = mkdtempSync(join(tmpdir(), 'armature-languages-'));
  let hosts: StandIn;
  let realHosts: string[];
  beforeAll(async () => {
    hosts = await startStandIn(directory);
    const { stdout } = await execa`micromamba info --json --no-rc`;
    const npm = await execa`npm config get registry --global`;
    const sources = [...JSON.parse(stdout).channels, npm.stdout, 'https://registry.npmjs.org'];
    realHosts = sources.map((url: string) => new URL(url).hostname);
  });
  const stage = useStage({ sandbox: 'docker' }, () => ({
    ...hosts.env,
    NODE_OPTIONS: `--import=${new URL('diverted-service.js', import.meta.url)}`,
    STAND_IN: JSON.stringify({ port: hosts.port, authorityFile: hosts.authorityFile, realHosts }),
  }));
  afterAll(async () => {
    hosts.close();
    rmSync(directory, { recursive: true });
    await removeImagesOf(digestOf(hostname(), stage.ground.env.ARMATURE_DATA_DIR));
  });

  async function worked(repo: Repo, implement: string, state: string) {
    const issue = await repo.issue('Change the greeting', script({ implement }));
    await issue.label();
    await eventually(async () => expect(await issue.state()).toMatch(/review|stopped/), SLOW);
    await issue.reaches(state, '', 2000);
    return issue;
  }

  test.each(process.env.LANGUAGES!.split(' '))(
    '%s: a sound change becomes a verified pull request, and a broken one does not',
    async (name) => {
      const { publish }: { publish: Publish } = await import(`./projects/${name}.js`);
      const { files, source, verify, downloads } = await publish(hosts);
      const [heard, logged] = [hosts.heard.length, stage.logText.length];
      await stage.maintainer.createRepository(name, files);
      const repo = new Repo(stage, name);

      const sound = await worked(repo, `sed -i 's/Hello/Hello there,/' ${source}`, 'review');
      expect(await sound.pull()).toMatchObject({ files: [source], body: expect.stringContaining(verify) });
      const fetched = hosts.heard.slice(heard).flatMap(({ url, status }) => (status === 200 ? url : []));
      expect(fetched).toEqual(expect.arrayContaining(downloads));
      // A refusal that does no harm would still be reported, and could be taken for the cause of a failure.
      expect(stage.logText.slice(logged).match(/.*The gateway (refused|failed).*/g)).toBeNull();

      const broken = await worked(repo, `sed -i 's/Hello/Goodbye/' ${source}`, 'stopped');
      await eventually(async () => expect((await broken.notices()).join()).toContain('greets'));
      expect(await broken.pulls()).toEqual([]);
    },
    2 * SLOW,
  );
});
