import { whyLeftOut } from '../control/eligibility.js';
import { isTooLargeToStart } from '../control/epic-size.js';
import { blockersOf, countHiddenChildren, leavesOf, lookUp, mergeOrderOf } from '../control/graph.js';
import { openPullRequestOf, pullRequestOf } from '../control/item.js';
import type { Item, World } from '../control/snapshot.js';
import { mayShow } from '../control/trust.js';
import { isUnclaimed, type State } from '../record/record.js';
import { shorten } from '../text/characters.js';
import { inertLine, mermaidLabel } from '../text/inert.js';
import { count, dollars, flowchart, folded, paragraphs } from './format.js';

const MAX_TITLE_LENGTH = 60;
const MAX_NOTE_LENGTH = 160;

const COLOURS: Partial<Record<State, string>> = {
  working: '#bf8700',
  review: '#1a7f37',
  stopped: '#cf222e',
  done: '#8250df',
};

export function epicSections(epic: Item, world: World): string[] {
  // Only part of it has been read.
  if (isTooLargeToStart(world, epic)) return [];
  const children = leavesOf(world, epic);
  const hidden = countHiddenChildren(world, epic);
  const { plan, finalReview } = epic.record.epic ?? {};
  const findings =
    finalReview?.findings.map(({ item, text }) => `- ${item ? `${item}: ` : ''}${inertLine(text)}`) ?? [];
  const rulings = [
    ...(plan?.rulings.map((ruling) => `- Pre-flight: ${inertLine(ruling)}`) ?? []),
    ...(plan?.dependencies.map(({ item, blocker }) => `- Pre-flight: ${item} waits for ${blocker}.`) ?? []),
    ...children
      .filter((child) => mayShow(child, epic))
      .flatMap(({ ref, record }) => record.report?.rulings.map((ruling) => `- ${ref}: ${inertLine(ruling)}`) ?? []),
  ];
  return [
    hidden > 0
      ? `**Armature cannot see ${count(hidden, 'sub-issue')}.** Install the App on every repository of this epic.`
      : '',
    [
      '| Child | State | Pull request | Cost |',
      '|---|---|---|--:|',
      ...children.map((child) => row(child, epic, world)),
    ].join('\n'),
    mergeOrderList(epic, world),
    finalReview
      ? paragraphs(
          '**Final review**',
          findings.join('\n') || 'The pull requests were merged together, and nothing was found.',
        )
      : '',
    graph(children, epic, world),
    rulings.length > 0 ? folded(count(rulings.length, 'ruling'), rulings.join('\n')) : '',
  ].filter(Boolean);
}

export function mergeOrderList(epic: Item, world: World): string {
  const lines = mergeOrderOf(world, leavesOf(world, epic).filter(openPullRequestOf)).map((child, index) => {
    const [parent] = lookUp(world, [child.record.place?.parent]);
    const below = parent && openPullRequestOf(parent)?.ref;
    return `${index + 1}. ${openPullRequestOf(child)?.ref}${below ? `, stacked on ${below}` : ''}`;
  });
  return lines.length > 0 ? paragraphs('**Merge order**', lines.join('\n')) : '';
}

function row(child: Item, epic: Item, world: World): string {
  const title = mayShow(child, epic) ? ` ${inertLine(child.issue.title, MAX_TITLE_LENGTH)}` : '';
  return `| ${child.ref}${title} | ${standing(child, epic, world)} | ${pullRequestOf(child)?.ref ?? ''} | ${dollars(child.record.spentUsd)} |`;
}

function standing(child: Item, epic: Item, world: World): string {
  const { state, note } = child.record;
  if (!isUnclaimed(child.record)) {
    const isShort = note.length <= MAX_NOTE_LENGTH && !/[\n|]/.test(note);
    const explains = (state === 'waiting' || state === 'stopped') && note && isShort && mayShow(child, epic);
    return explains ? `**${state}** · ${note}` : `**${state}**`;
  }
  const leftOut = whyLeftOut(child, epic, world);
  if (leftOut) return mayShow(child, epic) ? leftOut : 'Left to people.';
  if (epic.record.state !== 'working') return 'Not ordered.';
  const blockers = blockersOf(world, child).filter(({ issue }) => issue.open);
  return blockers.length > 0 ? `Will run after ${blockers.map(({ ref }) => ref).join(', ')}.` : 'Will run.';
}

function graph(children: Item[], epic: Item, world: World): string {
  const edges = children.flatMap((child) => blockersOf(world, child).map((blocker) => [blocker, child] as const));
  const nodes = [...new Set([...children, ...edges.map(([blocker]) => blocker)])];
  const id = (node: Item): string => `n${nodes.indexOf(node)}`;
  const lines = [
    ...nodes.map((node) => {
      const label = mayShow(node, epic) ? `${node.ref} ${shorten(node.issue.title, MAX_TITLE_LENGTH / 2)}` : node.ref;
      return `${id(node)}["${mermaidLabel(label)}"]${COLOURS[node.record.state] ? `:::${node.record.state}` : ''}`;
    }),
    ...edges.map(([blocker, child]) => `${id(blocker)} --> ${id(child)}`),
    ...Object.entries(COLOURS).map(([state, colour]) => `classDef ${state} stroke:${colour},stroke-width:3px`),
  ];
  return flowchart(lines);
}
