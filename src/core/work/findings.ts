import type { Finding } from './entries.js';
import type { ReportedFinding, ReviewReport, Ruling } from './reports.js';

export function numbered(findings: ReportedFinding[], earlierCount: number): Finding[] {
  return findings.map((finding, index) => ({ ...finding, id: `F${earlierCount + index + 1}` }));
}

/** A failed spec verdict always leaves something for a fix round to answer, even when the reviewer listed nothing. */
export function findingsOf({ spec, summary, findings }: ReviewReport): ReportedFinding[] {
  const unexplained = spec === 'fail' && findings.every(({ severity }) => severity === 'Minor');
  return unexplained
    ? [{ severity: 'Important', text: `The change does not meet the brief. ${summary}` }, ...findings]
    : findings;
}

export function findingText({ gap, file, line, text }: ReportedFinding): string {
  const place = file && (line ? `${file}:${line}` : file);
  return [gap, place, text].filter(Boolean).join(': ');
}

/** With no spec to appeal to, a ruling is only provisional. */
export function rulingLine({ decision, why, costIfWrong }: Ruling, hasSpec: boolean): string {
  return `Ruling: ${decision}${hasSpec ? '' : ' (provisional)'} — ${why} — ${costIfWrong}`;
}
