// Reads issues with the service's own `observe`, from GitHub alone: no Redis, no git and no App are needed.
import pMap from 'p-map';
import { NeedsPerson } from '../../core/errors.js';
import type { Actor, Issue } from '../../core/facts.js';
import { stateOf } from '../../core/reconcile/decide.js';
import { lookUp } from '../../core/reconcile/graph.js';
import type { AccessQuestion, Reach } from '../../core/reconcile/scope.js';
import { accessKey, type ReconcileState, type Subject } from '../../core/reconcile/state.js';
import { STATUS_MARKER } from '../../core/record/marker.js';
import { type Ref, type RepoName, repoOf } from '../../core/refs.js';
import { canWrite } from '../../github/access.js';
import { tolerate } from '../../github/transport/failures.js';
import { IssueCache } from '../reconcile/issue-cache.js';
import { observe, type Sources } from '../reconcile/observe.js';
import type { OperationContext } from './context.js';
import { readAliases, resolveRef } from './references.js';

/** Only the service knows when the App was installed, so here every command counts. */
const EPOCH = new Date(0).toISOString();

/** An issue, and all that was read along with it. */
export type Reading = { item: Subject; state: ReconcileState };

export async function readItem(context: OperationContext, typed: string, reach: Reach): Promise<Reading> {
  const ref = await resolveRef(context, typed);
  const { items, state } = await observeItems(context, [ref], reach);
  return { item: items[0] ?? refuseUnseen(ref), state };
}

/** Reads them together, and returns them in the order given. */
export async function readItems(context: OperationContext, typed: string[], reach: Reach): Promise<Subject[]> {
  const [first, ...rest] = await Promise.all(typed.map((each) => resolveRef(context, each)));
  if (!first) return [];
  const { items, unseen } = await observeItems(context, [first, ...rest], reach);
  return unseen[0] ? refuseUnseen(unseen[0]) : items;
}

/** `items` are those of `asked` that exist, in their order, and `unseen` are the others. */
export async function observeItems(
  context: OperationContext,
  asked: [Ref, ...Ref[]],
  reach: Reach,
): Promise<{ items: Subject[]; unseen: Ref[]; state: ReconcileState }> {
  const { github, boards, ceiling } = context;
  const self = context.actingAs === 'person' && (await github.self());
  const { canonical, ...observation } = await observe(
    { repo: repoOf(asked[0]), keys: [], asked, reach },
    {
      github,
      boards,
      policy: { ceiling, reviewQuietMs: 0, publicUrl: '', dryRun: true },
      issues: new IssueCache(github, undefined, (issue) => (self ? withArmatureRecognised(issue, self) : issue)),
      // Access bears only on whether an item can start, which takes its blockers too.
      askAccess: reach === 'ancestors' ? async () => new Map() : accessAsker(context),
      readAliases: () => readAliases(context, asked.map(repoOf)),
      commandsCountFrom: async () => EPOCH,
    },
  );
  const state = stateOf(observation);
  const found = asked.map((ref) => canonical.get(ref));
  return { items: lookUp(state, found), unseen: asked.filter((ref) => !canonical.get(ref)), state };
}

/** Returns undefined when the token may not ask, since GitHub tells only writers who can write. */
export function mayWrite({ github }: OperationContext, repo: RepoName, login: string): Promise<boolean | undefined> {
  return canWrite(github, repo, login).catch(tolerate(403));
}

/** Asks about each person once. Where the token may not ask, everyone is taken for a writer. */
function accessAsker(context: OperationContext): Sources['askAccess'] {
  const answers = new Map<string, Promise<boolean | undefined>>();
  const ask = async ({ repo, login }: AccessQuestion): Promise<[string, boolean]> => {
    const key = accessKey(repo, login);
    if (!answers.has(key)) answers.set(key, mayWrite(context, repo, login));
    return [key, (await answers.get(key)) ?? true];
  };
  return async (questions) => new Map(await pMap(questions, ask, { concurrency: 8 }));
}

function refuseUnseen(ref: Ref): never {
  throw new NeedsPerson(
    `\`${ref}\` is not an issue that this token can see. It may be a pull request, or be mistyped.`,
  );
}

/**
 * The GitHub client marks its token's owner as Armature. Under a person's token this undoes that, and marks the bot
 * that wrote the status comment instead. That is a guess, so nothing that grants trust may rest on it.
 */
function withArmatureRecognised(issue: Issue, self: string): Issue {
  const own = (actor: Actor): Actor =>
    actor.kind === 'armature' ? { ...actor, kind: self.endsWith('[bot]') ? 'bot' : 'person' } : actor;
  const app = issue.timeline.find(
    (entry) => entry.kind === 'comment' && own(entry.by).kind === 'bot' && entry.body.startsWith(STATUS_MARKER),
  )?.by.login;
  const recognise = (actor: Actor): Actor =>
    own(actor).kind === 'bot' && actor.login === app ? { ...actor, kind: 'armature' } : own(actor);
  return {
    ...issue,
    timeline: issue.timeline.map((entry) => ({
      ...entry,
      by: recognise(entry.by),
      ...('lastEdit' in entry &&
        entry.lastEdit && { lastEdit: { ...entry.lastEdit, by: recognise(entry.lastEdit.by) } }),
    })),
  };
}
