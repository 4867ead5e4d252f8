import { isTooLargeToStart } from '../reconcile/epic/size.js';
import { blockersOf, countHiddenChildren, leavesOf, lookUp, mergeOrderOf } from '../reconcile/graph.js';
import { whyLeftOut } from '../reconcile/readiness.js';
import type { Epic, ReconcileState, Subject } from '../reconcile/state.js';
import { openPullRequestOf, pullRequestOf } from '../reconcile/subject.js';
import { mayShow } from '../reconcile/trust.js';
import type { State } from '../record/record.js';
import { isUnclaimed } from '../record/states.js';
import { shorten } from '../text/characters.js';
import { inertLine, mermaidLabel } from '../text/inert.js';
import { count, dollars, flowchart, folded, paragraphs } from './format.js';

const MAX_TITLE_LENGTH = 60;
const MAX_NOTE_LENGTH = 160;
const NO_FINDINGS = 'The pull requests were merged together, and nothing was found.';

const COLOURS: Partial<Record<State, string>> = {
  working: '#bf8700',
  review: '#1a7f37',
  stopped: '#cf222e',
  done: '#8250df',
};

export function epicSections(epic: Epic, state: ReconcileState): string[] {
  // Only part of it has been read.
  if (isTooLargeToStart(state, epic)) return [];
  const children = leavesOf(state, epic);
  const hidden = countHiddenChildren(state, epic);
  const { plan, finalReview } = epic.desired;
  const findings =
    finalReview?.findings.map(({ item, text }) => `- ${item ? `${item}: ` : ''}${inertLine(text)}`) ?? [];
  const rulings = [
    ...(plan?.rulings.map((ruling) => `- Pre-flight: ${inertLine(ruling)}`) ?? []),
    ...(plan?.dependencies.map(({ item, blocker }) => `- Pre-flight: ${item} waits for ${blocker}.`) ?? []),
    ...children
      .filter((child) => mayShow(child, epic))
      .flatMap(({ ref, desired }) => desired.report?.rulings.map((ruling) => `- ${ref}: ${inertLine(ruling)}`) ?? []),
  ];
  return [
    hidden > 0
      ? `**Armature cannot see ${count(hidden, 'sub-issue')}.** Install the App on every repository of this epic.`
      : '',
    [
      '| Child | State | Pull request | Cost |',
      '|---|---|---|--:|',
      ...children.map((child) => row(child, epic, state)),
    ].join('\n'),
    mergeOrderList(epic, state),
    finalReview ? paragraphs('**Final review**', findings.join('\n') || NO_FINDINGS) : '',
    graph(children, epic, state),
    rulings.length > 0 ? folded(count(rulings.length, 'ruling'), rulings.join('\n')) : '',
  ].filter(Boolean);
}

export function mergeOrderList(epic: Subject, state: ReconcileState): string {
  const lines = mergeOrderOf(state, leavesOf(state, epic).filter(openPullRequestOf)).map((child, index) => {
    const [parent] = lookUp(state, [child.desired.place?.parent]);
    const below = parent && openPullRequestOf(parent)?.ref;
    return `${index + 1}. ${openPullRequestOf(child)?.ref}${below ? `, stacked on ${below}` : ''}`;
  });
  return lines.length > 0 ? paragraphs('**Merge order**', lines.join('\n')) : '';
}

function row(child: Subject, epic: Epic, state: ReconcileState): string {
  const title = mayShow(child, epic) ? ` ${inertLine(child.issue.title, MAX_TITLE_LENGTH)}` : '';
  return `| ${child.ref}${title} | ${standing(child, epic, state)} | ${pullRequestOf(child)?.ref ?? ''} | ${dollars(child.desired.spentUsd)} |`;
}

function standing(child: Subject, epic: Epic, state: ReconcileState): string {
  const { desired } = child;
  const { note } = desired;
  if (!isUnclaimed(desired)) {
    const isShort = note.length <= MAX_NOTE_LENGTH && !/[\n|]/.test(note);
    const explains = ['waiting', 'stopped'].includes(desired.state) && note && isShort && mayShow(child, epic);
    return explains ? `**${desired.state}** · ${note}` : `**${desired.state}**`;
  }
  const leftOut = whyLeftOut(child, epic, state);
  if (leftOut) return mayShow(child, epic) ? leftOut : 'Left to people.';
  if (epic.desired.state !== 'working') return 'Not ordered.';
  const blockers = blockersOf(state, child).filter(({ issue }) => issue.open);
  return blockers.length > 0 ? `Will run after ${blockers.map(({ ref }) => ref).join(', ')}.` : 'Will run.';
}

function graph(children: Subject[], epic: Subject, state: ReconcileState): string {
  const edges = children.flatMap((child) => blockersOf(state, child).map((blocker) => [blocker, child] as const));
  const nodes = [...new Set([...children, ...edges.map(([blocker]) => blocker)])];
  const id = (node: Subject): string => `n${nodes.indexOf(node)}`;
  const lines = [
    ...nodes.map((node) => {
      const label = mayShow(node, epic) ? `${node.ref} ${shorten(node.issue.title, MAX_TITLE_LENGTH / 2)}` : node.ref;
      return `${id(node)}["${mermaidLabel(label)}"]${COLOURS[node.desired.state] ? `:::${node.desired.state}` : ''}`;
    }),
    ...edges.map(([blocker, child]) => `${id(blocker)} --> ${id(child)}`),
    ...Object.entries(COLOURS).map(([name, colour]) => `classDef ${name} stroke:${colour},stroke-width:3px`),
  ];
  return flowchart(lines);
}
