// Builds a receipt from a finished thread.
import type { Entry, Thread, WrittenChange } from '../entries.js';
import { progressOf } from '../progress.js';
import { ENTRY_KINDS } from '../render-entry.js';
import { findingText } from '../reports.js';
import type { Receipt, SettledCriterion } from './receipt.js';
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
    verify: { commit: change.head, commands: verify?.commands ?? [] },
    testsWithoutChange: testsAlone?.outcome ?? { result: 'unknown', why: 'this run did not check' },
    rounds: written.filter(({ kind }) => kind === 'fix').length,
    rulings: thread.flatMap((entry) => (entry.kind === 'rulings' && !entry.guesswork ? entry.rulings : [])),
    minorFindings: [...new Set(findings.filter(({ severity }) => severity === 'Minor').map(findingText))],
    ledger: ledgerOf(thread),
  };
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
