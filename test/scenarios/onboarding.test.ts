import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { Issue, type Repo, script, useStage, writes } from '../support/stage.js';

const stage = useStage();
const proposing = (settings: object) =>
  script({ implement: `echo '${JSON.stringify(settings)}' > .armature.json` }, '/armature onboard No installs.');

async function onboardingsIn(repo: Repo) {
  const { data } = await stage.maintainer.api.request('GET /repos/{owner}/{repo}/issues', { ...repo.at, state: 'all' });
  return data
    .filter(({ user, pull_request }) => user?.type === 'Bot' && !pull_request)
    .map(({ id, node_id: nodeId, number }) => {
      const at = { ...repo.at, issue_number: number };
      return new Issue(repo, { id, nodeId, at, ref: `${at.owner}/${at.repo}#${number}` });
    });
}

const firstOnboardingIn = (repo: Repo) =>
  eventually(async () => {
    const [onboarding] = await onboardingsIn(repo);
    if (!onboarding) throw new Error('Nothing is filed yet');
    return onboarding;
  });

test('an issue that stopped in setup is onboarded in one issue of its own, and goes on after the merge', async () => {
  const repo = await stage.repository({ alias: 'onboarded', setup: ['exit 3'] });
  const [feature, other] = [await repo.issue('Feature', writes('a')), await repo.issue('Other', '')];
  await feature.label();
  await feature.reaches('stopped');

  await feature.say('/armature onboard', stage.outsider);
  await stage.quiet();
  expect(await onboardingsIn(repo)).toEqual([]);

  await feature.say(proposing({ alias: 'onboarded', setup: [], verify: ['test -f README.md'] }));
  await other.say('/armature onboard');
  const onboarding = await firstOnboardingIn(repo);
  await onboarding.reaches('review', 'ordered by `maintainer`');
  await other.say('Another look must not answer again.');
  await stage.quiet();

  const pull = await onboarding.pull();
  expect(await onboardingsIn(repo)).toHaveLength(1);
  expect((await onboarding.read()).body).toMatch(new RegExp(`${feature.ref}.*had stopped.*No installs`, 's'));
  expect(pull.files).toEqual(['.armature.json']);
  expect(pull.body).toContain(`Closes ${onboarding.ref}`);
  expect((await feature.notices()).at(-1)).toMatch(new RegExp(`started in ${onboarding.ref}.*/armature work`, 's'));
  expect(await other.heard()).toEqual([expect.stringContaining(`already open as ${onboarding.ref}`)]);

  await pull.merge();
  await onboarding.reaches('done');
  expect(await feature.state()).toBe('stopped');
  await feature.say('/armature retry');
  await feature.reaches('review');
  expect((await feature.pull()).body).toContain('`test -f README.md` passed');
});

test("a fresh issue's words reach the agent if a writer wrote them, and a closed onboarding makes way", async () => {
  const repo = await stage.repository();
  const strangers = await repo.issue('Help', 'Words of a stranger.', { by: stage.outsider });
  await strangers.say('/armature onboard');
  const first = await firstOnboardingIn(repo);
  await first.reaches('unchanged');
  expect((await first.read()).body).not.toContain('stranger');
  await first.edit({ state: 'closed' });

  await (await repo.issue('Onboard', 'We build with Bazel.\n\n- [ ] Not a criterion')).say('/armature onboard');
  await eventually(async () => expect(await onboardingsIn(repo)).toHaveLength(2));
  const [second] = await onboardingsIn(repo);
  expect((await second!.read()).body).toMatch(/```\nWe build with Bazel/);
  await second!.reaches('unchanged');
});

test('a lost reply to the filing, and a failed pass after it, still give one issue, one order and one reply', async () => {
  const repo = await stage.repository();
  const issue = await repo.issue('Onboard', '');
  const issues = { method: 'POST', actor: 'armature[bot]', route: '/repos/{owner}/{repo}/issues' };
  stage.github.fail(issues, { when: 'after' });
  stage.github.fail({ ...issues, route: `${issues.route}/{issue_number}/comments` }, { status: 400 });
  await issue.say('/armature onboard');

  const onboarding = await firstOnboardingIn(repo);
  await onboarding.reaches('unchanged');
  expect(await onboardingsIn(repo)).toHaveLength(1);
  expect(await onboarding.notices()).toEqual([expect.stringContaining('asked for this onboarding')]);
  expect(await issue.heard()).toEqual([expect.stringContaining('has started')]);
});

test('broken settings are reported, and nothing is filed', async () => {
  const repo = await stage.repository('{ "verify": ');
  const issue = await repo.issue('Onboard', '');
  await issue.say('/armature onboard');
  await eventually(async () => expect(await issue.heard()).toEqual([expect.stringContaining('not valid JSON')]));
  expect(await onboardingsIn(repo)).toEqual([]);
});
