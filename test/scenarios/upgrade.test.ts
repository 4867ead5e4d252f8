// upgrade-1.json is what a build of commit a4110a0 left on the playground's GitHub and in Redis when it was killed.
// Its clock was set back, so that the data is old on every machine. Only BullMQ's event logs and the keys that had less
// than a minute to live are left out. Never write the file again: people have this data, and a later release adds a
// file of its own.
//
// In acme/shop, #1 is an epic in review, with #3 stacked on #2. #4 was stopped during its review, and #5 is still being
// reviewed. The implementers of those two write a random id, so a step that was done again would give another commit.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, jest, test } from '@jest/globals';
import { assertConforms } from '../support/openapi.js';
import { restoreRedis } from '../support/saved-redis.js';
import { type Issue, Repo, Stage } from '../support/stage.js';

const FIXTURE = readFileSync(new URL('upgrade-1.json', import.meta.url), 'utf8');
const [EPIC, BOTTOM, TOP, STOPPED, RUNNING] = [1, 2, 3, 4, 5];

describe.each([
  ['Redis and the markers', true],
  ['the markers alone', false],
])('what the first release stored is carried on from %s', (_, hasRedis) => {
  const stage = new Stage();
  let issues: Map<number, Issue>;
  const issue = (number: number) => issues.get(number)!;

  beforeAll(async () => {
    issues = await restoreGitHub(stage);
    if (hasRedis) await stage.withRedis((redis) => restoreRedis(redis, fixtureFor(stage).keys));
    await stage.start();
  });
  afterAll(async () => {
    await stage.close();
    assertConforms(stage.github);
  });

  async function expectOnePullRequest(number: number, file: string) {
    await issue(number).reaches('review');
    const pull = await issue(number).pullBecomes({ base: 'main', draft: false, files: [file] });
    expect(await issue(number).pulls()).toHaveLength(1);
    // An unpushed commit is kept only in Redis.
    expect(pull.head.sha === fixtureFor(stage).heads[number]).toBe(hasRedis);
  }

  test('the run under way ends in a pull request', () => expectOnePullRequest(RUNNING, 'search.txt'));

  test('the stopped item stays stopped, and resumes on a retry', async () => {
    await stage.quiet();
    expect([await issue(STOPPED).state(), await issue(STOPPED).pulls()]).toEqual(['stopped', []]);
    await issue(STOPPED).say('/armature retry');
    await expectOnePullRequest(STOPPED, 'help.txt');
    expect(await issue(STOPPED).notices()).toHaveLength(1);
  });

  test('the stack is left alone until its bottom is merged, and is then repaired', async () => {
    const [bottom, top] = [await issue(BOTTOM).pull(), await issue(TOP).pull()];
    const { heads } = fixtureFor(stage);
    expect([bottom.head.sha, top.head.sha]).toEqual([heads[BOTTOM], heads[TOP]]);
    expect(top).toMatchObject({ draft: true, base: { ref: bottom.head.ref } });

    await bottom.merge('squash');
    await issue(BOTTOM).reaches('done');
    const repaired = { number: top.number, base: 'main', draft: false, files: ['payment.txt'] };
    await (await issue(TOP).pullBecomes(repaired)).merge('squash');
    await issue(EPIC).reaches('done');
    for (const each of issues.values()) {
      expect((await each.heard()).filter((body) => body.includes('armature:state='))).toHaveLength(1);
    }
  });
});

/** The simulator's port differs in each run, and stored URLs hold it. */
function fixtureFor({ github }: Stage) {
  return JSON.parse(FIXTURE.replaceAll(JSON.parse(FIXTURE).origin, new URL(github.api).origin));
}

/** Sets the stage and posts everything again, with the ids and times that the stored data refers to. */
async function restoreGitHub(stage: Stage) {
  const { repositoryId, bundle, posts } = JSON.parse(FIXTURE);
  const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.parse(posts[0].at));
  await stage.set({}, {});
  const { github, ground, maintainer } = stage;
  const app = ground.person('armature', github.installationToken());
  const repo = new Repo(stage, 'shop');

  github.skipIdsTo(repositoryId);
  await github.addRepository(repo.name);
  writeFileSync(join(ground.directory, 'shop.bundle'), bundle, 'base64');
  await maintainer.git(ground.directory, 'clone', '--bare', 'shop.bundle');
  // The first branch to be pushed becomes the default.
  for (const branches of ['main', '--all']) {
    await maintainer.git(join(ground.directory, 'shop.git'), 'push', await maintainer.cloneUrl(repo.name), branches);
  }

  const issues = new Map<number, Issue>();
  for (const { id, at, by, issue, pull, comment } of posts) {
    clock.mockReturnValue(Date.parse(at));
    github.skipIdsTo(id);
    if (comment) await issues.get(comment.on)!.say(comment.body, by === 'armature' ? app : maintainer);
    if (pull) await app.api.request('POST /repos/{owner}/{repo}/pulls', { ...repo.at, ...pull });
    if (issue) {
      const links = { parent: issues.get(issue.parent), blockedBy: issue.blockedBy.map((each) => issues.get(each)) };
      const filed = await repo.issue(issue.title, issue.body, links);
      await filed.moveTo(issue.column, app);
      issues.set(issue.number, filed);
    }
  }
  clock.mockRestore();
  // The new service must find its work in what was stored, with no webhook to prompt it.
  await github.webhooks.idle();
  return issues;
}
