// Files a spec or a plan, and tells the next pass what to announce.

import { NeedsPerson } from '../../../core/errors.js';
import { parsePlan } from '../../../core/plans/parse.js';
import type { Plan } from '../../../core/plans/plan.js';
import { planComment } from '../../../core/plans/views.js';
import type { Action } from '../../../core/reconcile/actions.js';
import type { Filed, Subject } from '../../../core/reconcile/state.js';
import { titleKind } from '../../../core/reconcile/subject.js';
import { filedSpecOf } from '../../../core/record/states.js';
import { codeSpan } from '../../../core/text/inert.js';
import { filePlan, fileSpec } from '../../filing.js';
import type { Pass } from '../pass.js';

export async function file(pass: Pass, item: Subject, { what }: Extract<Action, { kind: 'file' }>): Promise<Filed> {
  const place = { github: pass.github, board: item.board };
  if (what.kind === 'spec') {
    const { ref, created } = await fileSpec(place, item.ref, what.spec);
    // A filing is repeated if its pass ends before the announcement, so only the record knows whether it is news.
    const isNew = created || (ref !== item.ref && ref !== filedSpecOf(item.desired));
    const announcement = `The spec is ${isNew ? 'filed as' : 'revised:'} ${ref}. Reply to change it, or comment \`/armature plan\` on it to approve it.`;
    return { announcement, spec: ref };
  }
  const plan = what.kind === 'plan' ? what.plan : await readPlan(pass, item, what.path);
  const spec = titleKind(item.issue) === 'spec' ? item.ref : undefined;
  return { announcement: planComment(await filePlan(place, plan, { repo: pass.repo, spec })) };
}

async function readPlan({ commits }: Pass, { repository, trunk }: Subject, path: string): Promise<Plan> {
  const text = trunk && (await (await commits.mirrorWith(repository, [trunk.tip])).readFile(trunk.tip, path));
  if (text === undefined)
    throw new NeedsPerson(`There is no file ${codeSpan(path)} on ${codeSpan(trunk?.name ?? '')}.`);
  return parsePlan(text, path);
}
