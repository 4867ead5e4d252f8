import { z } from 'zod';
import type { SimulatedReply } from '../http/exchange.js';
import { labelJson } from '../json/issues.js';
import {
  addLabels,
  createLabel,
  deleteLabel,
  findLabel,
  removeLabel,
  setLabels,
  updateLabel,
} from '../model/labels.js';
import { notFound } from '../model/refusal.js';
import type { Label } from '../model/types.js';
import { type Call, created, NO_CONTENT, ok, type Routes } from './call.js';

export const labelNames = z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]));

const labelList = z.union([labelNames, z.object({ labels: labelNames }).transform(({ labels }) => labels)]);
const appearance = z.object({ color: z.string().optional(), description: z.string().max(100).optional() });

function labelOf(call: Call): Label {
  return findLabel(call.repository('issues'), call.parameter('name')) ?? notFound();
}

function labelsOnIssue(call: Call): SimulatedReply {
  return ok([...call.topic().labels].map((label) => labelJson(call.world, label)));
}

export const labelRoutes: Routes = {
  'GET /repos/{owner}/{repo}/labels': (call) => call.page(call.repository('issues').labels.values(), labelJson),
  'POST /repos/{owner}/{repo}/labels': (call) => {
    const input = call.body(appearance.extend({ name: z.string() }));
    return created(labelJson(call.world, createLabel(call.world, call.caller, call.repository(), input)));
  },
  'GET /repos/{owner}/{repo}/labels/{name}': (call) => ok(labelJson(call.world, labelOf(call))),
  'PATCH /repos/{owner}/{repo}/labels/{name}': (call) => {
    const label = labelOf(call);
    const { new_name, ...changes } = call.body(appearance.extend({ new_name: z.string().default(label.name) }));
    updateLabel(call.caller, label, { ...changes, name: new_name });
    return ok(labelJson(call.world, label));
  },
  'DELETE /repos/{owner}/{repo}/labels/{name}': (call) => {
    deleteLabel(call.world, call.caller, labelOf(call));
    return NO_CONTENT;
  },

  'GET /repos/{owner}/{repo}/issues/{issue_number}/labels': (call) => call.page(call.topic().labels, labelJson),
  'POST /repos/{owner}/{repo}/issues/{issue_number}/labels': (call) => {
    addLabels(call.world, call.caller, call.topic(), call.body(labelList));
    return labelsOnIssue(call);
  },
  'PUT /repos/{owner}/{repo}/issues/{issue_number}/labels': (call) => {
    setLabels(call.world, call.caller, call.topic(), call.body(labelList));
    return labelsOnIssue(call);
  },
  'DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels': (call) => {
    setLabels(call.world, call.caller, call.topic(), []);
    return NO_CONTENT;
  },
  'DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/{name}': (call) => {
    removeLabel(call.world, call.caller, call.topic(), call.parameter('name'));
    return labelsOnIssue(call);
  },
};
