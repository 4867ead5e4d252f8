// A criterion is met only on evidence that Armature confirms and no reviewer disputes.
import { codeSpan } from '../../text/inert.js';
import type { Claim, CriterionKey, Entry, Thread } from '../entries.js';
import { type CommandRun, isTestFile, type SettledCriterion } from './receipt.js';

/** What Armature itself saw of the commit that it hands back. */
interface CommitFacts {
  commands: CommandRun[];
  changedPaths: string[];
  read(path: string): Promise<string | undefined>;
}

type Settlement = Pick<SettledCriterion, 'met' | 'note'>;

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
    const ran = seen.commands.some(({ command, passed }) => passed && command === subject.trim());
    return ran ? met(`${codeSpan(subject)} passed.`) : open(`${codeSpan(subject)} is not a command that Armature ran.`);
  }
  const path = subject.trim().replace(/^\.\//, '');
  const file = codeSpan(path);
  const content = await seen.read(path);
  if (content === undefined) return open(`${file} is not in the commit.`);
  if (!content.includes(quote)) return open(`${file} does not contain ${codeSpan(quote)}.`);
  if (kind === 'file') return met(quote.trim() ? `${file} contains ${codeSpan(quote)}.` : `${file} exists.`);

  if (!quote.trim()) return open(`No test in ${file} was named.`);
  if (!isTestFile(path) || !seen.changedPaths.includes(path)) return open(`${file} is not a test file of this change.`);
  if (seen.commands.length === 0) return open(`${file} has a test for it, but no tests were run.`);
  return met(`The test ${codeSpan(quote)} is in ${file}, and verify passed.`);
}

const met = (note: string): Settlement => ({ met: true, note });
const open = (note: string): Settlement => ({ met: false, note });
