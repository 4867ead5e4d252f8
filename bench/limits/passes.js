// What a pass decides, from issues that are already read.

import { pendingCommands } from '../../dist/core/reconcile/commands/read.js';
import { advance, decide } from '../../dist/core/reconcile/decide.js';
import { BLANK_RECORD } from '../../dist/core/record/record.js';
import { fromRecord } from '../../dist/core/record/states.js';
import { DEFAULT_CEILING, parseSettings } from '../../dist/core/settings/parse.js';

const AT = '2027-01-01T00:00:00Z';
const by = { login: 'ada', kind: 'person' };
const trunk = { name: 'main', tip: 'a'.repeat(40) };
const settings = parseSettings(undefined, DEFAULT_CEILING);
const refOf = (number) => `acme/api#${number}`;
const comment = (body, databaseId = 0) => ({ kind: 'comment', id: `c${databaseId}`, databaseId, at: AT, by, body });

/** The children lie under `levels` groups, one within the other, and each waits for the one before it. */
export function epicOf(size, levels) {
  const leaves = Array.from({ length: size }, (_, at) => refOf(levels + 1 + at));
  const groups = Array.from({ length: levels }, (_, at) =>
    observed(refOf(at + 1), {
      parent: at > 0 ? refOf(at) : undefined,
      children: at + 1 < levels ? [refOf(at + 2)] : leaves,
      timeline: at === 0 ? [comment('/armature epic')] : [],
    }),
  );
  const children = leaves.map((ref, at) =>
    observed(ref, { parent: refOf(levels), blockedBy: at > 0 ? [leaves[at - 1]] : [] }),
  );
  return { isRefused: () => says([...groups, ...children], 'An epic needs 1 to') };
}

export function floodOf(size) {
  const timeline = Array.from({ length: size }, (_, at) => comment('/armature help', at));
  return { isRefused: () => says([observed(refOf(1), { timeline })], 'commands here within a minute') };
}

function says(issues, words) {
  const snapshot = {
    repo: 'acme/api',
    now: Date.parse(AT),
    nonce: 'nonce',
    gone: [],
    policy: { ceiling: DEFAULT_CEILING, reviewQuietMs: 0, publicUrl: 'http://localhost' },
    issues: new Map(issues.map((each) => [each.ref, { ...each, commands: pendingCommands(each, AT) }])),
    access: new Map([['acme/api ada', true]]),
  };
  return decide(advance(snapshot)).effects.some(({ actions }) => actions.some(({ body }) => body?.includes(words)));
}

function observed(ref, links) {
  const lists = { edits: [], labels: [], assignees: [], cards: [], timeline: [], children: [], blockedBy: [] };
  return {
    ...{ ref, trunk, settings, installed: true, current: fromRecord(BLANK_RECORD), spentUsd: 0 },
    ...{ dependsOn: [], dependencyProblems: [], pullRequests: [], failedChecks: [] },
    issue: { ref, title: ref, body: '', open: true, author: by, hiddenChildren: 0, ...lists, ...links },
    repository: { name: 'acme/api', cloneUrl: '', private: false, defaultBranch: trunk },
  };
}
