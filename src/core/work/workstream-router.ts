// A workstream: each role's next steps say who follows. What they changed then goes through the item loop's checks.
import slugify from '@sindresorhus/slugify';
import { numberOf } from '../refs.js';
import type { Assignment, StopCause } from '../run.js';
import { codeSpan } from '../text/inert.js';
import { nearest } from '../text/names.js';
import { paragraphs } from '../views/format.js';
import {
  currentRun,
  type Move,
  type RoleTurn,
  type Thread,
  type WorkstreamOpening,
  type WorkstreamTask,
} from './entries.js';
import { nextForItem } from './item-router.js';
import { progressOf } from './progress.js';
import { BUILT_IN_ROLES } from './roles.js';

/** The most turns that roles may take before a person has to say something. */
export const MAX_TURNS = 12;
const MAX_SLUG_LENGTH = 40;

export function nextForWorkstream(thread: Thread): Move {
  const { stop, due } = progressOf(thread);
  const [opening] = currentRun(thread);
  if (stop || due.baseline || opening?.kind !== 'workstream') return nextForItem(thread);
  const turns = turnsOf(thread);
  const last = turns.at(-1);
  const role = nextRole(opening, last);
  if (role === undefined) return nextForItem(thread);

  const stopFor = (cause: StopCause, what: string, detail: string): Move => ({
    kind: 'stop',
    stop: { cause, headline: `The workstream ${codeSpan(opening.slug)} ${what}.`, detail },
  });
  if (last?.problem && turns.at(-2)?.problem)
    return stopFor('agent', `stopped, because ${codeSpan(last.role)} was sent back twice`, last.problem);
  if (last && routeOf(last) === 'user') {
    const questions = last.next.filter(({ to }) => to === 'user').map(({ what }) => what);
    return stopFor(
      'question',
      'has a question',
      paragraphs(last.body, ...questions, `Asked by the ${last.role} of the workstream ${codeSpan(opening.slug)}.`),
    );
  }
  if (turns.length >= MAX_TURNS) return stopFor('blocked', `is not done after ${MAX_TURNS} turns`, last?.body ?? '');
  return { kind: 'steps', steps: [{ name: 'role', role }] };
}

/** Whether the workstream has finished with a change. From then on it is worked like any other item. */
export function hasDeliveredChange(thread: Thread): boolean {
  const [opening] = currentRun(thread);
  if (opening?.kind !== 'workstream') return opening?.kind === 'order';
  return !progressOf(thread).empty && nextForWorkstream(thread).kind === 'finish';
}

export function turnsOf(thread: Thread): RoleTurn[] {
  return currentRun(thread).filter((entry) => entry.kind === 'role');
}

/** Who takes the first of the next steps, or `done`. Undefined when the entry was sent back. */
export function routeOf({ next, problem }: Pick<RoleTurn, 'next' | 'problem'>): string | undefined {
  return problem ? undefined : (next.find(({ to }) => to !== 'done')?.to ?? 'done');
}

/** A role that asked a person, or has something to correct, goes again. Undefined once the roles are done. */
function nextRole(opening: WorkstreamOpening, last?: RoleTurn): string | undefined {
  if (!last) return opening.role;
  const route = routeOf(last);
  if (route === 'done') return undefined;
  return route === undefined || route === 'user' || last.kept.breach ? last.role : route;
}

/** Why these next steps cannot be followed. */
export function routeProblem(next: RoleTurn['next'], roles: string[]): string | undefined {
  const known = [...roles, 'user', 'done'];
  const choices = `Each goes to one of ${known.map((name) => `@${name}`).join(', ')}.`;
  if (next.length === 0) return `The entry has no next step. ${choices}`;
  const unknown = next.find(({ to }) => !known.includes(to));
  if (!unknown) return undefined;
  const meant = nearest(unknown.to, known);
  return `There is no role @${unknown.to}.${meant ? ` Was @${meant} meant?` : ''} ${choices}`;
}

/** An unfinished workstream carries on where it stood. A finished one starts from the base, with the same thread. */
export function openingFor(thread: Thread, task: WorkstreamTask, slug: string, text: string): WorkstreamOpening {
  const [earlier] = currentRun(thread);
  const opening = { kind: 'workstream', slug, words: task.words, base: task.base, text } as const;
  const same = earlier?.kind === 'workstream' && (task.slug !== undefined || earlier.flavour === task.flavour);
  if (!same || nextForWorkstream(thread).kind === 'finish')
    return { ...opening, flavour: task.flavour, fresh: true, role: BUILT_IN_ROLES[task.flavour][0] };
  return { ...opening, flavour: earlier.flavour, fresh: false, role: nextRole(earlier, turnsOf(thread).at(-1)) };
}

/** The slug that was asked for, else the thread's own, else a new one that the issue's number makes unique. */
export function slugFor(thread: Thread, task: WorkstreamTask, { item, attempt, brief }: Assignment): string {
  if (task.slug !== undefined) return slugify(task.slug, { decamelize: false });
  const own = thread.findLast((entry) => entry.kind === 'workstream')?.slug;
  const words = slugify(task.words.slice(0, 200) || brief.item.title, { decamelize: false });
  const start = `${words}-`.slice(0, MAX_SLUG_LENGTH + 1).replace(/-[^-]*$/, '');
  return own ?? `${start || 'workstream'}-${numberOf(item)}${attempt > 1 ? `-take${attempt}` : ''}`;
}
