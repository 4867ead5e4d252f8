// The first loop: observe GitHub, let the core decide, apply what it decided, and say what to look at again.
import type { Key } from '../../core/keys.js';
import type { Effect } from '../../core/reconcile/actions.js';
import { advance, type Decision, decide, unwantedRuns } from '../../core/reconcile/decide.js';
import { lookUp, writeDependenciesOf } from '../../core/reconcile/graph.js';
import { stackQuestion } from '../../core/reconcile/item/stack-question.js';
import { approversOf } from '../../core/reconcile/scope.js';
import { issuesHere, type Observation, type ReconcileState, voidCommandsIn } from '../../core/reconcile/state.js';
import { type Ref, refsOf } from '../../core/refs.js';
import type { Layout } from '../../core/stack-layout.js';
import { planStacks } from '../../stack/plan.js';
import { commandsCountFrom } from '../joined.js';
import { aliasesOf, readInstalledRepositories } from '../repositories.js';
import { apply, type Result } from './apply.js';
import { withInterrupts } from './interrupts.js';
import { IssueCache } from './issue-cache.js';
import { Observer, observe, type Sources } from './observe.js';
import type { Pass } from './pass.js';

export function reconcile(keys: Key[], pass: Pass): Promise<Result> {
  const interrupt = async (newer: Key[]): Promise<void> =>
    cancelUnwantedRuns(advance(await observe({ repo: pass.repo, keys: newer }, sourcesOf(pass))), pass);
  return withInterrupts(pass, interrupt, () => makePass(keys, pass));
}

async function makePass(keys: Key[], pass: Pass): Promise<Result> {
  const startedAt = Date.now();
  const { decision, error } = await decideOnFreshIssues(keys, pass);
  if (await pass.access.anyRevoked(pass.github, approversOf(decision.state), startedAt))
    return { requeue: keys.map((key) => ({ key, why: 'access has changed' })) };
  if (pass.policy.dryRun) return report(decision.effects, pass);
  // The layout can end a run too, by showing that its work has landed.
  await cancelUnwantedRuns(decision.state, pass);
  const result = await apply(decision, keys, pass);
  return { ...result, error: error ?? result.error };
}

/** Only a decision shows which issues its writes rest on. If any was cached, it is refetched and all is decided anew. */
async function decideOnFreshIssues(keys: Key[], pass: Pass): Promise<{ decision: Decision; error?: unknown }> {
  const sources = sourcesOf(pass);
  const observer = new Observer({ repo: pass.repo, keys }, sources);
  for (;;) {
    const observation = await observer.observe();
    const state = advance(observation);
    // A stop must neither wait for git or a write nor fail with one, so it takes effect first.
    await cancelUnwantedRuns(state, pass);
    // Later passes need these whatever this one goes on to do, in a dry run too.
    await pass.records.track(pass.lease, new Map(issuesHere(observation).map(({ ref, current }) => [ref, current])));
    await pass.voidCommands.add(voidCommandsIn(observation));

    // Without a layout only the stacks stand still.
    const { layout, error } = await planLayout(state, pass).catch((error: unknown) => ({ layout: undefined, error }));
    const decision = decide(state, layout);
    if (!sources.issues.invalidate(groundsOf(decision, observation))) return { decision, error };
  }
}

/** Every stop takes effect here. */
async function cancelUnwantedRuns(state: ReconcileState, { runs, records, lease, policy, log }: Pass): Promise<void> {
  for (const { item, runId, revision } of policy.dryRun ? [] : unwantedRuns(state)) {
    // Since the issue was read, this pass may have ended the run, or recorded and started it.
    const [status, copy] = await Promise.all([runs.status(item), records.read(item)]);
    const isNewlyWanted = copy && copy.record.revision > revision && copy.record.run?.id === runId;
    if (status?.runId !== runId || status.phase === 'revoked' || isNewlyWanted) continue;
    await runs.revoke(lease, item, runId);
    log.info({ item, run: runId, action: 'revoke', reason: 'its run is no longer wanted' }, 'applied');
  }
}

function sourcesOf(pass: Pass): Sources {
  const { app, installation, github, boards, policy, access, watermarks } = pass;
  return {
    github,
    boards,
    policy,
    store: pass,
    issues: new IssueCache(github, pass.inbox),
    askAccess: (questions) => access.ask(github, questions),
    readAliases: async () => aliasesOf(await readInstalledRepositories(github, policy.ceiling)),
    commandsCountFrom: async (repo) =>
      (await app.installationFor(repo))?.id === installation.id
        ? commandsCountFrom(watermarks, installation, repo)
        : undefined,
  };
}

async function planLayout(state: ReconcileState, { commits }: Pass): Promise<{ layout?: Layout; error?: unknown }> {
  const question = stackQuestion(state);
  const here = issuesHere(state);
  if (!question || !here[0]) return {};
  const unpushedHeads = question.items.flatMap(({ unpushed }) => unpushed?.head ?? []);
  // Issues that were read at different times may disagree about the tip, and then the planner fetches it.
  const [trunkTip, ...others] = new Set(here.map(({ trunk }) => trunk?.tip));
  const mirror = await commits.mirrorWith(here[0].repository, unpushedHeads);
  return { layout: await planStacks(mirror, question, others.length > 0 ? undefined : trunkTip) };
}

/** The issues that the decision's writes rest on, new stack parents included. */
function groundsOf({ effects, state }: Decision, observation: Observation): Ref[] {
  const written = effects
    .filter(({ actions }) => actions.some((action) => action.kind !== 'dispatch' || action.launch))
    .flatMap(({ items }) => items);
  return refsOf([
    ...lookUp(observation, written).flatMap((issue) => writeDependenciesOf(observation, issue)),
    ...lookUp(state, written).flatMap(({ desired }) => lookUp(observation, [desired.place?.parent])),
  ]);
}

function report(effects: Effect[], { log }: Pass): Result {
  for (const { items, reason, actions } of effects) {
    const writes = actions.map((action) => ({
      kind: action.kind,
      ...('to' in action && { to: action.to }),
      ...('body' in action && { body: action.body }),
    }));
    log.info({ dryRun: true, items, reason, writes }, 'would apply');
  }
  return { requeue: [] };
}
