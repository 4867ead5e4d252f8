// Builds a receipt from a finished thread.

import type { CriterionKey } from '../../text/checklist.js';
import { codeSpan } from '../../text/inert.js';
import { type CheckResult, describeLeftOut } from '../checks.js';
import type { Claim, Entry, Thread, WrittenChange } from '../entries.js';
import { progressOf } from '../progress.js';
import { ENTRY_KINDS } from '../render-entry.js';
import { findingText } from '../reports.js';
import {
  apartFromRedTests,
  type CommandRun,
  describeRedTests,
  inBrief,
  isTestFile,
  type Receipt,
  type SettledCriterion,
} from './receipt.js';
import { conventionalTitle } from './title.js';

interface ReceiptInputs {
  itemTitle: string;
  template?: string | undefined;
  criteria: SettledCriterion[];
}

export function compileReceipt(whole: Thread, { itemTitle, template, criteria }: ReceiptInputs): Receipt {
  const { change, verify } = progressOf(whole);
  // Entries from before a workstream's latest fresh start belong to another change, so they are left out.
  const start = whole.findLastIndex((entry) => entry.kind === 'workstream' && entry.fresh);
  const thread = whole.slice(Math.max(0, start));
  const written = thread.filter(isFinishedWriting);
  const report = workstreamReport(thread);
  const summary = written.findLast((entry) => entry.summary?.trim())?.summary ?? report?.summary ?? itemTitle;
  const findings = thread.flatMap((entry) =>
    entry.kind === 'review' || entry.kind === 're-review' ? entry.findings : [],
  );
  const testsAlone = thread.findLast((entry) => entry.kind === 'tests-alone');
  return {
    title: conventionalTitle(written.findLast((entry) => entry.title?.trim())?.title ?? report?.title ?? itemTitle),
    summary,
    partial: !report && !written.some(({ kind }) => kind === 'implement'),
    unfilledTemplate: template && !follows(summary, template) ? template : undefined,
    concerns: [...new Set(written.filter(({ status }) => status === 'DONE_WITH_CONCERNS').map(({ note }) => note))],
    criteria,
    verify: {
      commit: change.head,
      commands: verify?.commands ?? [],
      gaps: verify && gapsOf(verify),
      tools: verify?.tools,
    },
    testsWithoutChange: testsAlone?.outcome ?? { result: 'unknown', why: 'this run did not check' },
    rounds: written.filter(({ kind }) => kind === 'fix').length,
    rulings: thread.flatMap((entry) => (entry.kind === 'rulings' && !entry.guesswork ? entry.rulings : [])),
    minorFindings: [...new Set(findings.filter(({ severity }) => severity === 'Minor').map(findingText))],
    ledger: ledgerOf(thread),
  };
}

function gapsOf({ commands, problems = [], leftOut = [] }: CheckResult): string[] {
  return [
    ...commands.flatMap((run) => describeRedTests(run, codeSpan)),
    ...problems,
    ...leftOut.map((each) => describeLeftOut(each, (text) => codeSpan(inBrief(text)))),
  ];
}

export function ledgerOf(thread: Thread): Receipt['ledger'] {
  return thread.flatMap((entry) => {
    const line = ledgerLine(entry);
    return line ? [{ step: ENTRY_KINDS[entry.kind].title, ...line }] : [];
  });
}

function workstreamReport(thread: Thread): { title: string | undefined; summary: string } | undefined {
  const [opening] = thread;
  const turns = thread.filter((entry) => entry.kind === 'role');
  const last = turns.at(-1);
  if (opening?.kind !== 'workstream' || !last) return undefined;
  const title = turns.findLast(({ pullRequestTitle }) => pullRequestTitle?.trim())?.pullRequestTitle;
  return { title, summary: `${last.body}\n\nFrom the workstream \`${opening.slug}\`.` };
}

function isFinishedWriting(entry: Entry): entry is WrittenChange {
  return 'status' in entry && entry.status.startsWith('DONE');
}

/** A template without headings gives nothing to check a summary against. */
function follows(summary: string, template: string): boolean {
  const headings = [...template.matchAll(/^#{1,6} +(.*\S)/gm)].map(([, heading = '']) => heading.toLowerCase());
  return headings.length > 0 && headings.every((heading) => summary.toLowerCase().includes(heading));
}

function ledgerLine(entry: Entry): Omit<Receipt['ledger'][number], 'step'> | undefined {
  switch (entry.kind) {
    case 'baseline':
    case 'verify': {
      const green = entry.commands.length > 0 ? 'green' : 'not run';
      return { commit: entry.commit, result: entry.failure ? 'red' : green };
    }
    case 'implement':
    case 'fix':
      return { model: entry.model, commit: entry.kept.change.head, result: entry.status };
    case 'role':
      return { model: entry.model, commit: entry.kept.change.head, result: `by the ${entry.role}` };
    case 'resolve':
      return { model: entry.model, commit: entry.kept.change.head, result: `conflicted files: ${entry.files.length}` };
    case 'review':
    case 're-review': {
      const results = [
        ...(entry.grades ? [`spec ${entry.grades.spec}`, `quality ${entry.grades.quality}`] : []),
        ...entry.verdicts.map(({ id, addressed }) => `${id} ${addressed ? 'addressed' : 'still open'}`),
        ...entry.findings.map(({ id, severity }) => `${id} ${severity}`),
      ];
      return { model: entry.model, commit: entry.commit, result: results.join(', ') || 'no findings' };
    }
    case 'rulings':
      return { model: entry.model, result: `findings ruled on: ${entry.rulings.length}` };
    case 'cut':
      return { commit: entry.kept?.change.head, result: entry.stop?.headline ?? 'had to wait' };
    default:
      return undefined;
  }
}

/** What Armature itself saw of the commit that it hands back. */
interface CommitFacts {
  commands: CommandRun[];
  changedPaths: string[];
  read(path: string): Promise<string | undefined>;
}

type Settlement = Pick<SettledCriterion, 'met' | 'note'>;

/** A criterion is met only on evidence that Armature confirms and no reviewer disputes. */
export function settleCriteria(
  criteria: CriterionKey[],
  thread: Thread,
  seen: CommitFacts,
): Promise<SettledCriterion[]> {
  return Promise.all(
    criteria.map(async ({ text, occurrence }) => {
      const settlement = await settle({ text, occurrence }, thread, seen);
      return { text, occurrence, ...settlement };
    }),
  );
}

async function settle(criterion: CriterionKey, thread: Thread, seen: CommitFacts): Promise<Settlement> {
  const isIt = ({ text, occurrence }: CriterionKey): boolean =>
    text === criterion.text && occurrence === criterion.occurrence;
  // The latest entry about a criterion wins, but once a reviewer has disputed it, new evidence counts only if reviewed.
  const doubts = (entry: Entry): boolean => 'unproven' in entry && entry.unproven.some(isIt);
  const reviewed = thread.slice(0, thread.findLastIndex((entry) => 'unproven' in entry) + 1);
  for (const entry of (thread.some(doubts) ? reviewed : thread).toReversed()) {
    if (doubts(entry)) return open('The reviewer found that its evidence falls short.');
    const claims = 'claims' in entry ? entry.claims.filter((claim) => isIt(claim.criterion)) : [];
    const settlements = await Promise.all(claims.map((claim) => confirm(claim, seen)));
    const best = settlements.find(({ met }) => met) ?? settlements[0];
    if (best) return best;
  }
  return open('No evidence was offered.');
}

async function confirm({ kind, subject, quote = '' }: Claim, seen: CommitFacts): Promise<Settlement> {
  if (kind === 'command') {
    const ran = seen.commands.find(({ command, passed }) => passed && command === subject.trim());
    return ran
      ? met(`${codeSpan(subject)} passed${apartFromRedTests(ran)}.`)
      : open(`${codeSpan(subject)} is not a command that Armature ran.`);
  }
  const path = subject.trim().replace(/^\.\//, '');
  const file = codeSpan(path);
  const content = await seen.read(path);
  if (content === undefined) return open(`${file} is not in the commit.`);
  if (!content.includes(quote)) return open(`${file} does not contain ${codeSpan(quote)}.`);
  if (kind === 'file') return met(quote.trim() ? `${file} contains ${codeSpan(quote)}.` : `${file} exists.`);

  if (!quote.trim()) return open(`No test in ${file} was named.`);
  if (!isTestFile(path) || !seen.changedPaths.includes(path)) return open(`${file} is not a test file of this change.`);
  if (seen.commands.some(({ redTests }) => redTests?.some((test) => test.includes(quote))))
    return open(`The test ${codeSpan(quote)} fails.`);
  if (seen.commands.length === 0) return open(`${file} has a test for it, but no tests were run.`);
  return met(`The test ${codeSpan(quote)} is in ${file}, and verify passed.`);
}

const met = (note: string): Settlement => ({ met: true, note });
const open = (note: string): Settlement => ({ met: false, note });
