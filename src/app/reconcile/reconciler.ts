// The first loop: observe GitHub, let the core decide, apply what it decided, and say what to look at again.
import { type Key, keyFor, type Requeue } from '../../core/keys.js';
import type { Effect } from '../../core/reconcile/actions.js';
import { advance, type Decision, decide, unwantedRuns } from '../../core/reconcile/decide.js';
import { dependenciesOf, lookUp } from '../../core/reconcile/graph.js';
import { stackQuestion } from '../../core/reconcile/item/stack-question.js';
import { backersOf } from '../../core/reconcile/scope.js';
import { issuesHere, type Observation, type ReconcileState, voidCommandsIn } from '../../core/reconcile/state.js';
import type { Layout } from '../../core/stack-layout.js';
import { planStacks } from '../../stack/plan.js';
import { commandsCountFrom } from '../joined.js';
import { aliasesOf, readInstalledRepositories } from '../repositories.js';
import { apply, type Result } from './apply.js';
import { withInterrupts } from './interrupts.js';
import { IssueCache } from './issue-cache.js';
import { observe, type Sources } from './observe.js';
import type { Pass } from './pass.js';

export function reconcile(keys: Key[], pass: Pass): Promise<Result> {
  const interrupt = (newer: Key[]): Promise<unknown> => observeAndCancel(newer, pass, sourcesOf(pass));
  return withInterrupts(pass, interrupt, () => makePass(keys, pass));
}

async function makePass(keys: Key[], pass: Pass): Promise<Result> {
  const startedAt = Date.now();
  const sources = sourcesOf(pass);
  const { observation, state } = await observeAndCancel(keys, pass, sources);
  await updateIndexes(observation, pass);

  // Without a layout only the stacks stand still.
  const { layout, error } = await planLayout(state, pass).catch((error: unknown) => ({ layout: undefined, error }));
  const decision = decide(state, layout);

  const stale = staleKeys(decision, observation, sources.issues);
  if (stale.length > 0 || (await pass.access.anyRevoked(pass.github, backersOf(decision.state), startedAt))) {
    return { requeue: [...keys, ...stale].map((key): Requeue => ({ key, why: 'a write would rest on an old read' })) };
  }
  if (pass.policy.dryRun) return report(decision.effects, pass);
  return { error, ...(await apply(decision, keys, pass)) };
}

/** Every stop takes effect here. It comes before all else, so that it neither waits for git or a write nor fails with one. */
async function observeAndCancel(
  keys: Key[],
  pass: Pass,
  sources: Sources,
): Promise<{ observation: Observation; state: ReconcileState }> {
  const observation = await observe({ repo: pass.repo, keys }, sources);
  const state = advance(observation);
  for (const { item, runId, revision } of pass.policy.dryRun ? [] : unwantedRuns(state)) {
    // During an interrupt the pass may have started the run, and recorded it, since the issue was read.
    const latest = (await pass.records.read(item))?.record;
    if (latest && latest.revision > revision && latest.run?.id === runId) continue;
    await pass.runs.revoke(pass.lease, item, runId);
    pass.log.info({ item, run: runId, action: 'revoke', reason: 'its run is no longer wanted' }, 'applied');
  }
  return { observation, state };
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

/** Later passes need these whatever this one goes on to do, in a dry run too. */
async function updateIndexes(observation: Observation, { records, voidCommands, lease }: Pass): Promise<void> {
  const present = issuesHere(observation).map(({ ref, current }) => [ref, current] as const);
  const gone = observation.gone.map(({ ref }) => [ref, undefined] as const);
  await Promise.all([
    records.track(lease, new Map([...present, ...gone])),
    voidCommands.add(voidCommandsIn(observation)),
  ]);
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

/** The issues that would be written to on the word of the cache. As keys of the next pass, they are read afresh. */
function staleKeys({ effects }: Decision, observation: Observation, cache: IssueCache): Key[] {
  const written = effects
    .filter(({ actions }) => actions.some((action) => action.kind !== 'dispatch' || action.launch))
    .flatMap(({ items }) => items);
  return lookUp(observation, [...new Set(written)])
    .filter((issue) => dependenciesOf(observation, issue).some(({ ref }) => !cache.isFresh(ref)))
    .map(({ ref }) => keyFor(ref));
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
