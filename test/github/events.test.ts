import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { ZodError } from 'zod';
import { hintsFrom } from '../../src/github/events.js';

const ada = { login: 'ada', type: 'User' };
const armature = { login: 'armature[bot]', type: 'Bot' };
const robot = { login: 'github-project-automation[bot]', type: 'Bot' };
const web = { full_name: 'acme/web' };
const api = { full_name: 'acme/api' };
const OURS = 'armature/issue-7-add-a-cart';

const item = { kind: 'repository', repo: 'acme/web', issue: 7 };
const repository = { kind: 'repository', repo: 'acme/web' };
const farEnd = { kind: 'repository', repo: 'acme/api', issue: 2 };
const card = { kind: 'card', installationId: 1, issueId: 'I_7' };
const installed = { kind: 'installed', repos: ['acme/api'] };

const issue = { issue: { number: 7, labels: [] } };
const comment = (body: string, user = ada) => ({ ...issue, comment: { body, user } });
const pullComment = (body: string) => ({ ...comment(body), issue: { number: 9, pull_request: {} } });
const pull = (ref: string, repo: object | null = web) => ({ pull_request: { number: 9, head: { ref, repo } } });
const pullItself = { kind: 'repository', repo: 'acme/web', issue: 9 };
const check = (head_branch: string | null) => ({ check_run: { check_suite: { head_branch } } });
const status = (state: string) => ({ state, branches: [{ name: 'main' }, { name: OURS }] });
const onBoard = (field_name?: string, content_type = 'Issue') => ({
  projects_v2_item: { content_type, content_node_id: 'I_7' },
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
  ['what may be an answer', 'issue_comment.created', ada, comment('Use Postgres'), [{ ...item, canWait: true }]],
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
  ['a review', 'pull_request_review.submitted', ada, pull(OURS), [item]],
  ["Armature's reply in a thread", 'pull_request_review.submitted', armature, pull(OURS), []],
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
  ['an installation', 'installation.created', ada, { repositories: [api] }, [installed]],
  ['a repository added', 'installation_repositories.added', ada, { repositories_added: [api] }, [installed]],
  ['an uninstallation', 'installation.deleted', ada, { repositories: [api] }, []],
  ['a ping', 'ping', ada, {}, []],
];

test.each(cases)('%s (%s) gives the hints that it should', (_, event, sender, fields, hints) => {
  const [name, action] = event.split('.');
  const payload = { action, sender, repository: web, installation: { id: 1 }, ...fields };
  expect(hintsFrom(name!, payload, 'armature[bot]')).toEqual(hints);
});

test('a payload that lacks what GitHub promises is an error', () => {
  expect(() => hintsFrom('issues', { action: 'labeled', sender: ada }, 'armature[bot]')).toThrow(ZodError);
});

test('the App is private, cannot change workflows, and subscribes to exactly the events that give hints', () => {
  const manifest = parse(readFileSync(new URL('../../app.yml', import.meta.url), 'utf8'));
  const useful = cases.filter((row) => row[4].length > 0).map(([, event]) => event.split('.')[0]);

  expect(manifest.public).toBe(false);
  expect(manifest.default_permissions).not.toHaveProperty('workflows');
  expect(new Set([...manifest.default_events, 'installation', 'installation_repositories'])).toEqual(new Set(useful));
});
