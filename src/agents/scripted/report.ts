// The scripted agent's account of its work. With no judgement to offer, it says only what the diff shows.
import type { Sandbox } from '../../core/ports.js';
import { shorten } from '../../core/text/characters.js';
import { readCriteria } from '../../core/text/checklist.js';
import { codeSpan } from '../../core/text/inert.js';
import { isTestFile } from '../../core/work/receipt/receipt.js';
import type { Evidence } from '../../core/work/reports.js';

export interface Changes {
  paths: string[];
  /** The lines that each file gained. */
  added: Map<string, string[]>;
}

const MAX_LISTED_FILES = 20;

/** Since the commit that `startFile` names, whether committed or not. */
export async function listChanges(sandbox: Sandbox, startFile: string): Promise<Changes> {
  const diff = `git -c core.quotePath=false diff --no-renames "$(cat ${startFile})"`;
  const script = `git add --all --intent-to-add; ${diff} --name-only; echo; ${diff} --unified=0`;
  const output = (await sandbox.run(['sh', '-c', script])).stdout.toString();
  const [names = '', ...files] = output.split(/^diff --git .*\n/m);
  const added = new Map<string, string[]>();
  for (const file of files) {
    const [header = '', ...hunks] = file.split(/^@@.*\n/m);
    const path = /^\+\+\+ b\/([^\t\n]+)/m.exec(header)?.[1];
    if (path) added.set(path, hunks.join('').match(/(?<=^\+).*/gm) ?? []);
  }
  return { paths: names.split('\n').filter(Boolean), added };
}

export function describeWork(title: string, body: string, changes: Changes): { summary: string; evidence: Evidence[] } {
  const { paths } = changes;
  if (paths.length === 0) return { summary: 'The script found nothing to change.', evidence: [] };
  const listed = paths.slice(0, MAX_LISTED_FILES).map((path) => `- ${codeSpan(shorten(path, 200))}`);
  if (paths.length > listed.length) listed.push(`- and ${paths.length - listed.length} more`);
  return {
    summary: `${title.replace(/\.?$/, '.')}\n\nThe scripted agent followed the item's own script, which changed:\n\n${listed.join('\n')}`,
    evidence: readCriteria(body)
      .flatMap(({ text }, index) => evidenceFor(text, changes).map((offer) => ({ ...offer, criterion: index + 1 })))
      .slice(0, 200),
  };
}

/** A new test named after the criterion, a file that it says exists, or a command that it says passes. */
function evidenceFor(criterion: string, { added }: Changes): Omit<Evidence, 'criterion'>[] {
  const words = criterion.replaceAll('`', '').replace(/\.$/, '').trim();
  if (!words || words.length > 500) return [];
  for (const [path, lines] of added) {
    const names = isTestFile(path) ? lines.flatMap((line) => [...line.matchAll(/(['"`])(.+?)\1/g)]) : [];
    const quote = names.map(([, , name]) => name).find((name) => name?.toLowerCase() === words.toLowerCase());
    if (quote) return [{ kind: 'test', subject: path, quote }];
  }
  const path = /^(\S+) exists$/.exec(words)?.[1];
  if (path) return [{ kind: 'file', subject: path }];
  const command = /^(.+) passes$/.exec(words)?.[1];
  return command ? [{ kind: 'command', subject: command }] : [];
}
