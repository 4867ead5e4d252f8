// The commands about one issue.

import { requestWork } from '../app/operations/changes.js';
import type { ConnectionOptions } from '../app/operations/connection.js';
import { describeEpic, explainItem } from '../app/operations/items.js';
import { readLogs } from '../app/operations/logs.js';
import { connectAsUser } from '../app/operations/user.js';
import type { Child, EpicReport, PullRequestSummary } from '../core/operations/epic.js';
import type { Explanation } from '../core/operations/explain.js';
import type { IssueSummary } from '../core/operations/summary.js';
import { printable } from '../core/text/characters.js';
import { count, listOf } from '../core/views/format.js';
import { colours, inColourOf, indented, type Output, plain, print, writeLines } from './terminal.js';

const { bold, dim } = colours;

export async function epic(ref: string, options: Output): Promise<void> {
  print(options, await describeEpic(await connectAsUser(), ref), epicLines);
}

export async function explain(ref: string, options: Output): Promise<void> {
  print(options, await explainItem(await connectAsUser(), ref), explanationLines);
}

export async function work(ref: string, options: ConnectionOptions & Output): Promise<void> {
  print(options, await requestWork(await connectAsUser(options), ref), (request) => [
    ...writeLines(request),
    ...(request.dryRun ? [] : [`The service takes it from here, and reports at ${request.url}`]),
  ]);
}

function epicLines({ epic, children, next, offBoard, hiddenChildren }: EpicReport): string[] {
  const notes = [
    next.item ? `Next: ${bold(next.item.ref)}` : `Nothing is next. ${plain(next.reason)}`,
    offBoard.length > 0 && `Not on the board: ${listOf(offBoard)}`,
    hiddenChildren > 0 && `You cannot see ${count(hiddenChildren, 'more sub-issue')}.`,
  ].filter((note) => note !== false);
  return [headline(epic), ...branchLines(children, undefined, ''), '', ...notes];
}

/** A graph drawn as a tree: each child hangs from the last of its blockers, and names the others. */
function branchLines(children: Child[], parent: Child | undefined, indent: string): string[] {
  const parentOf = (child: Child): Child | undefined =>
    children.slice(0, children.indexOf(child)).findLast(({ ref }) => child.blockedBy.includes(ref));
  return children
    .filter((child) => parentOf(child) === parent)
    .flatMap((child, index, siblings) => {
      const [twig, trunk] = index === siblings.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
      const others = child.blockedBy.filter((ref) => ref !== parent?.ref);
      const facts = [
        ...child.pullRequests.map(pullRequestWords),
        ...(others.length > 0 ? [`${parent ? 'also ' : ''}after ${listOf(others)}`] : []),
      ];
      return [
        `${dim(indent + twig)}${headline(child)}${facts.map((fact) => dim(` · ${fact}`)).join('')}`,
        ...branchLines(children, child, indent + trunk),
      ];
    });
}

function explanationLines(explanation: Explanation): string[] {
  const { reasons, pullRequests, nextStep } = explanation;
  return [
    headline(explanation),
    ...[...reasons, ...pullRequests.map((pull) => `It has ${pullRequestWords(pull)}: ${pull.url}`)].flatMap((reason) =>
      indented(reason, '  '),
    ),
    ...(nextStep ? ['', plain(nextStep)] : []),
  ];
}

function headline({ ref, title, open, status, state }: IssueSummary): string {
  const place = open ? plain(status ?? 'no status') : 'closed';
  return `${bold(ref)} ${plain(title)} ${inColourOf(state, `[${state === 'idle' ? place : state}]`)}`;
}

function pullRequestWords({ ref, state, draft }: PullRequestSummary): string {
  return `${state === 'open' && draft ? 'draft' : state} pull request ${ref}`;
}

export async function logs(ref: string, { follow = false, json }: Output & { follow?: boolean }): Promise<void> {
  for await (const event of readLogs(ref, follow)) {
    if (json) console.log(JSON.stringify(event));
    else if ('state' in event) console.log(inColourOf(event.state, `[${event.state}]`));
    else console.log('line' in event ? colours.dim(printable(event.line)) : `${printable(event.entry).trimEnd()}\n`);
  }
}
