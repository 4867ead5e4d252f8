// The first loop: survey GitHub, ask the core what to do, and do it.

import { keyFor, refsIn } from '../../core/keys.js';
import type { Effect } from '../../core/reconcile/actions.js';
import { watchesOf } from '../../core/reconcile/blockers.js';
import { advance, decide } from '../../core/reconcile/decide.js';
import { dependenciesOf, revocations } from '../../core/reconcile/effects.js';
import { stackQuestion } from '../../core/reconcile/item/stack-question.js';
import { backersOf } from '../../core/reconcile/scope.js';
import { issuesHere, type ReconcileState } from '../../core/reconcile/state.js';
import { isFinished } from '../../core/reconcile/subject.js';
import { type Ref, type RepoName, repoOf } from '../../core/refs.js';
import type { Layout } from '../../core/stack-layout.js';
import { planStacks } from '../../stack/plan.js';
import type { Lease } from '../../store/lease.js';
import type { Context } from '../context.js';
import { noteJoined } from '../joined.js';
import { recordOverview } from '../overview.js';
import { applySteps } from './apply.js';
import { awaitLaggards } from './lag.js';
import { survey } from './observe.js';
import { type Pass, rereading, startPass } from './pass.js';
import { watchForStops } from './stop-watch.js';

/** Throws when anything is left undone. The inbox then still holds what it held, for the next try. */
export async function reconcile(context: Context, repo: RepoName, lease: Lease): Promise<void> {
  const pointers = await context.inbox.read(repo);
  const installation = pointers.length > 0 ? await context.app.installationFor(repo) : undefined;
  if (installation) {
    await noteJoined(context.watermarks, installation, repo);
    const pass = startPass(context, { repo, installation, lease, pointers });
    const over = new AbortController();
    const watching = pass.policy.dryRun || watchForStops(pass, over.signal);
    try {
      await makePass(pass);
      if (pass.refusals.size + pass.filed.size > 0) await makePass(rereading(pass));
    } finally {
      over.abort();
      await watching;
    }
  }
  await context.inbox.remove(repo, pointers);
}

async function makePass(pass: Pass): Promise<void> {
  const { repo, queues } = pass;
  const readAt = Date.now();
  let decision = await look(pass);
  while (pass.reader.invalidate(dependenciesOf(decision.effects, decision.world))) decision = await look(pass);
  if (await pass.access.anyRevoked(pass.github, backersOf(decision.world), readAt)) decision = await look(pass);
  const { world: state, effects, requests, wakeAt, planFailure } = decision;
  if (pass.policy.dryRun) return report(pass, effects);
  const failures = await applySteps(pass, state, effects);

  await recordOverview(pass, state, pass.lease);
  await pass.records.watch(pass.lease, watchesOf(state));
  const finished = issuesHere(state).filter(isFinished);
  const watchers = await Promise.all(finished.map(({ ref }) => pass.records.takeWatchers(ref)));
  // After a failure this repository is looked at again in its own time, or it would spin.
  const hasFailed = failures.length + pass.refusals.size > 0;
  const asked = requests.filter((ref) => !hasFailed || repoOf(ref) !== repo);
  await queues.enqueue([...asked, ...watchers.flat()].map(keyFor));
  await awaitLaggards(pass, state, readAt);
  if (wakeAt !== undefined) await queues.enqueueAfter({ repo, all: true }, Math.max(0, wakeAt - Date.now()));
  const failure = planFailure ?? failures[0];
  if (failure) throw failure;
}

async function look(pass: Pass): Promise<ReturnType<typeof decide> & { planFailure?: unknown }> {
  const { repo, pointers, records } = pass;
  const underWay = await records.underWay(repo);
  const pointedAt = refsIn(pointers.map(({ key }) => key));
  pass.reader.invalidate(pointedAt);
  const isAboutAll = pointers.some(({ key }) => 'all' in key) || pointedAt.some((ref) => underWay.includes(ref));
  const { snapshot: observation, gone } = await survey(
    pass,
    [...new Set([...pointedAt, ...(isAboutAll ? underWay : [])])],
    underWay,
  );
  await forget(pass, gone);
  await records.track(pass.lease, new Map(issuesHere(observation).map(({ ref, current }) => [ref, current])));

  const advanced = advance(observation);
  // A stop must neither wait for git nor fail with it. Without a layout, only the stacks stand still.
  if (!pass.policy.dryRun) await applySteps(pass, advanced, revocations(advanced));
  const [planned] = await Promise.allSettled([plan(pass, advanced)]);
  if (planned.status === 'fulfilled') return decide(advanced, planned.value);
  return { ...decide(advanced, undefined), planFailure: planned.reason };
}

function report({ log }: Pass, effects: Effect[]): void {
  for (const { items, reason, actions } of effects) {
    const writes = actions.map((action) => ({
      kind: action.kind,
      ...('to' in action && { to: action.to }),
      ...('body' in action && { body: action.body }),
    }));
    log.info({ dryRun: true, items, reason, writes }, 'would apply');
  }
}

async function plan({ commits }: Pass, state: ReconcileState): Promise<Layout | undefined> {
  const question = stackQuestion(state);
  const here = issuesHere(state);
  if (!question || !here[0]) return undefined;
  const drafts = question.items.flatMap(({ unpushed: draft }) => draft?.head ?? []);
  // Issues that were read at different times may disagree.
  const [trunkTip, ...others] = new Set(here.map(({ trunk }) => trunk?.tip));
  return planStacks(
    await commits.mirrorWith(here[0].repository, drafts),
    question,
    others.length > 0 ? undefined : trunkTip,
  );
}

async function forget({ runs, records, queues, lease }: Pass, gone: ReadonlyMap<Ref, Ref | undefined>): Promise<void> {
  for (const [ref, successor] of gone) {
    const status = await runs.status(ref);
    if (status) await runs.revoke(lease, ref, status.runId);
    if (successor) await queues.enqueue([keyFor(successor)]);
    await records.track(lease, new Map([[ref, undefined]]));
  }
}
