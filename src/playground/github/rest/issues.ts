import { z } from 'zod';
import { issueJson } from '../json/issues.js';
import { visible } from '../model/access.js';
import { createIssue, triage, updateIssue } from '../model/issues.js';
import { hasLabel } from '../model/labels.js';
import { addBlocker, addSubIssue, removeBlocker, removeSubIssue } from '../model/links.js';
import { updatePull } from '../model/pulls.js';
import { notFound } from '../model/refusal.js';
import { setAssignees } from '../model/topics.js';
import type { SimulatedIssue } from '../model/types.js';
import { restLogin } from '../model/world.js';
import { type Call, created, ok, type Routes } from './call.js';
import { labelNames } from './labels.js';
import { arrange, isInState, listing, stateFilter } from './listing.js';

const REASONS = {
  completed: 'COMPLETED',
  not_planned: 'NOT_PLANNED',
  duplicate: 'DUPLICATE',
  reopened: undefined,
} as const;

const logins = z.array(z.string());
const creation = z.object({
  title: z.union([z.string(), z.int().transform(String)]),
  body: z.string().nullish(),
  labels: labelNames.optional(),
  assignees: logins.optional(),
});
const update = creation.partial().extend({
  state: z.enum(['open', 'closed']).optional(),
  state_reason: z.enum(['completed', 'not_planned', 'duplicate', 'reopened']).nullish(),
});
const filters = listing.extend({ state: stateFilter, labels: z.string().default(''), creator: z.string().optional() });
const subIssue = z.object({ sub_issue_id: z.int(), replace_parent: z.boolean().optional() });

/** Links name an issue by its database id, not its number. */
function issueById(call: Call, id: number): SimulatedIssue {
  return call.world.find(id, 'Issue') ?? notFound();
}

export const issueRoutes: Routes = {
  'GET /repos/{owner}/{repo}/issues': (call) => {
    const query = call.query(filters);
    const labels = query.labels.split(',').flatMap((name) => name.trim() || []);
    const matching = call
      .repository('issues')
      .topics.filter((topic) => isInState(topic, query.state) && labels.every((name) => hasLabel(topic, name)))
      .filter((topic) => !query.creator || topic.author === call.world.account(query.creator));
    return call.page(arrange(call.world.listed(matching), query, 'desc'), issueJson);
  },
  'POST /repos/{owner}/{repo}/issues': (call) =>
    created(issueJson(call.world, createIssue(call.world, call.caller, call.repository(), call.body(creation)))),
  'GET /repos/{owner}/{repo}/issues/{issue_number}': (call) => ok(issueJson(call.world, call.topic())),
  'PATCH /repos/{owner}/{repo}/issues/{issue_number}': async (call) => {
    const { world, caller } = call;
    const topic = call.topic();
    const changes = call.body(update);
    if (topic.__typename === 'Issue') {
      updateIssue(world, caller, topic, { ...changes, reason: REASONS[changes.state_reason ?? 'completed'] });
    } else {
      await updatePull(world, caller, topic, changes);
      triage(world, caller, topic, changes);
    }
    return ok(issueJson(world, topic));
  },

  'POST /repos/{owner}/{repo}/issues/{issue_number}/assignees': (call) => {
    const topic = call.topic();
    const { assignees } = call.body(z.object({ assignees: logins }));
    setAssignees(call.world, call.caller, topic, [...[...topic.assignees].map(restLogin), ...assignees]);
    return created(issueJson(call.world, topic));
  },
  'DELETE /repos/{owner}/{repo}/issues/{issue_number}/assignees': (call) => {
    const topic = call.topic();
    const leaving = call.body(z.object({ assignees: logins })).assignees.map((login) => call.world.account(login));
    const staying = [...topic.assignees].filter((account) => !leaving.includes(account));
    setAssignees(call.world, call.caller, topic, staying.map(restLogin));
    return ok(issueJson(call.world, topic));
  },

  'GET /repos/{owner}/{repo}/issues/{issue_number}/parent': (call) => {
    const { parent } = call.issue();
    return ok(
      issueJson(call.world, visible(call.visitor, parent ? [parent] : [])[0] ?? notFound('No parent issue found')),
    );
  },
  'GET /repos/{owner}/{repo}/issues/{issue_number}/sub_issues': (call) =>
    call.page(visible(call.visitor, call.issue().subIssues), issueJson),
  'POST /repos/{owner}/{repo}/issues/{issue_number}/sub_issues': (call) => {
    const { sub_issue_id, replace_parent } = call.body(subIssue);
    addSubIssue(call.world, call.caller, call.issue(), issueById(call, sub_issue_id), replace_parent);
    return created(issueJson(call.world, call.issue()));
  },
  'DELETE /repos/{owner}/{repo}/issues/{issue_number}/sub_issue': (call) => {
    removeSubIssue(call.world, call.caller, call.issue(), issueById(call, call.body(subIssue).sub_issue_id));
    return ok(issueJson(call.world, call.issue()));
  },

  'GET /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by': (call) =>
    call.page(visible(call.visitor, call.issue().blockedBy), issueJson),
  'GET /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocking': (call) =>
    call.page(visible(call.visitor, call.issue().blocking), issueJson),
  'POST /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by': (call) => {
    const { issue_id } = call.body(z.object({ issue_id: z.int() }));
    addBlocker(call.world, call.caller, call.issue(), issueById(call, issue_id));
    return created(issueJson(call.world, call.issue()));
  },
  'DELETE /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by/{issue_id}': (call) => {
    removeBlocker(call.world, call.caller, call.issue(), issueById(call, call.number('issue_id')));
    return ok(issueJson(call.world, call.issue()));
  },
};
