import { readFileSync } from 'node:fs';
import { afterAll, beforeEach, expect, test } from '@jest/globals';
import { Probot } from 'probot';
import { parse } from 'yaml';
import type { Key } from '../src/core/keys.js';
import armatureApp from '../src/index.js';
import { ExpectedEvents } from '../src/store/expected-events.js';
import { Watermarks } from '../src/store/watermarks.js';
import { startAcme } from './github/support/acme.js';
import { log, privateKey } from './github/support/scripted-api.js';
import { startTestRedis } from './support/redis.js';

const { redis, stop } = await startTestRedis();
const acme = await startAcme();
const queued: object[] = [];
const queues = {
  enqueue: async (keys: readonly Key[]) => void queued.push(...keys),
  enqueueDebounced: async (key: Key) => void queued.push({ debounced: key }),
  locate: async (installationId: number, issueId: string) => void queued.push({ installationId, issueId }),
};
const probot = new Probot({ appId: 1, privateKey, log });
await probot.load((app) => armatureApp(app, { self: 'armature[bot]', redis, queues }));
beforeEach(() => redis.flushall());
afterAll(stop);

/** Returns what the event queued. */
async function receive(event: string, sender: object, fields: object) {
  const [name, action] = event.split('.');
  const payload = { action, sender, repository: web, installation: { id: 1 }, ...fields };
  await probot.receive({ id: 'a', name, payload } as any);
  return queued.splice(0);
}

const ada = { login: 'ada', type: 'User' };
const armature = { login: 'armature[bot]', type: 'Bot' };
const robot = { login: 'github-project-automation[bot]', type: 'Bot' };
const web = { full_name: 'acme/web' };
const api = { full_name: 'acme/api' };
const AT = '2026-01-01T00:00:00Z';
const OURS = 'armature/issue-7-add-a-cart';

const item = { repo: 'acme/web', issue: 7 };
const repository = { repo: 'acme/web', all: true };
const farEnd = { repo: 'acme/api', issue: 2 };
const card = { installationId: 1, issueId: 'I_7' };

const issue = { issue: { number: 7, node_id: 'I_7', updated_at: AT, labels: [] } };
const comment = (body: string, user = ada) => ({ ...issue, comment: { node_id: 'IC_1', body, user } });
const pullComment = (body: string) => ({ ...comment(body), issue: { number: 9, pull_request: {} } });
const pull = (ref: string, repo: object | null = web) => ({
  pull_request: { number: 9, node_id: 'PR_9', head: { ref, repo } },
});
const review = { ...pull(OURS), review: { node_id: 'PRR_1' } };
const pullItself = { repo: 'acme/web', issue: 9 };
const check = (head_branch: string | null) => ({ check_run: { check_suite: { head_branch } } });
const status = (state: string) => ({ state, branches: [{ name: 'main' }, { name: OURS }] });
const onBoard = (field_name?: string, content_type = 'Issue') => ({
  projects_v2_item: { content_type, content_node_id: 'I_7', updated_at: AT },
  changes: { field_value: { field_name } },
});
const link = (near: string, far: string) => ({ [near]: { number: 7 }, [far]: { number: 2 }, [`${far}_repo`]: api });

const cases: [string, string, object, object, object[]][] = [
  ['a label', 'issues.labeled', ada, issue, [item]],
  ['a new issue', 'issues.opened', ada, issue, []],
  ['a new issue with a label', 'issues.opened', ada, { issue: { number: 7, labels: [{}] } }, [item]],
  ['a pinned issue', 'issues.pinned', ada, issue, []],
  ["Armature's own edit", 'issues.edited', armature, issue, []],
  ["Armature's own close", 'issues.closed', armature, issue, [item]],
  ['what may be an answer', 'issue_comment.created', ada, comment('Use Postgres'), [item]],
  ['a stop', 'issue_comment.created', ada, comment('/armature STOP'), [item]],
  ["a bot's command (field case 7)", 'issue_comment.created', robot, comment('/armature epic', robot), []],
  ["Armature's edit of its comment", 'issue_comment.edited', armature, comment('', armature), []],
  ["a person's edit of Armature's comment", 'issue_comment.edited', ada, comment('', armature), [item]],
  ["a bot's deletion of Armature's comment", 'issue_comment.deleted', robot, comment('', armature), [item]],
  ["a person's edit of their own comment", 'issue_comment.edited', ada, comment('/armature epic'), []],
  ['talk on a pull request', 'issue_comment.created', ada, pullComment('Nice'), []],
  ['a command on a pull request', 'issue_comment.created', ada, pullComment('/Armature stop'), [repository]],
  ['a new child', 'sub_issues.sub_issue_added', ada, link('parent_issue', 'sub_issue'), [item, farEnd]],
  ['a lost parent', 'sub_issues.parent_issue_removed', ada, link('sub_issue', 'parent_issue'), [farEnd, item]],
  ['a blocker', 'issue_dependencies.blocked_by_added', ada, link('blocked_issue', 'blocking_issue'), [item, farEnd]],
  ['a merge', 'pull_request.closed', ada, pull(OURS), [item, pullItself]],
  ["a person's push", 'pull_request.synchronize', ada, pull(OURS), [item]],
  ["Armature's own push", 'pull_request.synchronize', armature, pull(OURS), []],
  ["someone else's pull request", 'pull_request.closed', ada, pull('fix-typo'), [pullItself]],
  ["a fork's look-alike branch", 'pull_request.opened', ada, pull(OURS, { full_name: 'eve/web' }), []],
  ["a deleted fork's branch", 'pull_request.closed', ada, pull(OURS, null), [pullItself]],
  ['a review', 'pull_request_review.submitted', ada, review, [item]],
  ["Armature's reply in a thread", 'pull_request_review.submitted', armature, review, []],
  ["a check of Armature's push", 'check_run.completed', armature, check(OURS), [item]],
  ['a check that has begun', 'check_run.created', robot, check(OURS), []],
  ['a check of no branch', 'check_run.completed', robot, check(null), []],
  ['a failed status', 'status', robot, status('failure'), [item]],
  ['a pending status', 'status', robot, status('pending'), []],
  ['a moved card', 'projects_v2_item.edited', ada, onBoard('Status'), [card]],
  ["a workflow's change to an unnamed field", 'projects_v2_item.edited', robot, onBoard(), [card]],
  ["Armature's own move", 'projects_v2_item.edited', armature, onBoard('Status'), []],
  ['a new estimate', 'projects_v2_item.edited', ada, onBoard('Estimate'), []],
  ['a reordered card', 'projects_v2_item.reordered', ada, onBoard(), []],
  ['a draft card', 'projects_v2_item.created', ada, onBoard(undefined, 'DraftIssue'), []],
  ['a ping', 'ping', ada, {}, []],
];

test.each(cases)('%s (%s) queues the keys that it should', async (_, event, sender, fields, keys) => {
  expect(await receive(event, sender, fields)).toEqual(keys);
});

test.each([
  ['installation.created', { repositories: [api] }, ['acme/api']],
  ['installation_repositories.added', { repositories_added: [api] }, ['acme/api']],
  ['installation.deleted', { repositories: [api] }, []],
])('%s marks when the repositories were added', async (event, fields, added) => {
  await receive(event, ada, fields);
  expect(await new Watermarks(redis).repositoriesWith('added')).toEqual(added);
});

test.each([
  ['issues.labeled', { ...issue, label: { name: 'go' } }, { on: 'I_7', kind: 'labeled', at: AT, label: 'go' }],
  ['issues.unlabeled', { ...issue, label: { name: 'go' } }, { on: 'I_7', kind: 'unlabeled', at: AT, label: 'go' }],
  ['issue_comment.created', comment('Yes'), { on: 'I_7', id: 'IC_1' }],
  ['pull_request_review.submitted', review, { on: 'PR_9', id: 'PRR_1' }],
  ['projects_v2_item.edited', onBoard('Status'), { on: 'I_7', kind: 'moved', at: AT }],
])("a pass is told to expect a person's %s, and not a bot's", async (event, fields, expected) => {
  await receive(event, robot, fields);
  await receive(event, ada, fields);
  expect((await new ExpectedEvents(redis).on([expected.on])).flatMap(Object.values)).toEqual([
    expected,
    expect.any(Number),
  ]);
});

test("of the simulator's own deliveries, a comment, a label and a close each queue their issue", async () => {
  const { number } = await acme.file();
  await acme.call(`POST /issues/${number}/comments`, { body: '/armature epic' });
  await acme.call(`POST /issues/${number}/labels`, { labels: ['bug'] });
  await acme.call(`PATCH /issues/${number}`, { state: 'closed' });
  for (const { event, payload } of acme.simulator.webhooks.journal)
    await probot.receive({ id: 'a', name: event, payload } as any);

  expect(queued.splice(0)).toEqual(Array(3).fill({ repo: acme.repo, issue: number }));
});

test('comments in a flood wait for a shared pass, and a stop does not', async () => {
  const say = (body: string) => receive('issue_comment.created', ada, comment(body));
  for (let count = 0; count < 30; count++) expect(await say('More')).toEqual([item]);

  expect(await say('More')).toEqual([{ debounced: item }]);
  expect(await say('/armature stop')).toEqual([item]);
});

test('the App is private, cannot change workflows, and subscribes to exactly the events that queue keys', () => {
  const manifest = parse(readFileSync(new URL('../app.yml', import.meta.url), 'utf8'));
  const useful = cases.filter((row) => row[4].length > 0).map(([, event]) => event.split('.')[0]);

  expect(manifest.public).toBe(false);
  expect(manifest.default_permissions).not.toHaveProperty('workflows');
  expect(new Set(manifest.default_events)).toEqual(new Set(useful));
});
