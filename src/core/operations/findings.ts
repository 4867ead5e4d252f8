// What `doctor` finds, and how that reads in a comment.
import type { RepoName } from '../refs.js';
import { count, paragraphs } from '../views/format.js';

const MAX_LISTED = 60;
const MAX_ITEMS = 40;
const MARKS = { ok: '✅', warning: '⚠️', failure: '❌' };

/** What `--fix` would do. */
export type Remedy =
  | { kind: 'label'; repo: RepoName; name: string }
  | { kind: 'status'; field: string; name: string; before?: string | undefined };

export interface Diagnostic {
  check: string;
  result: keyof typeof MARKS;
  /** Markdown, as is `fix`. Neither holds a secret, or anything about the machine that Armature runs on. */
  says: string;
  /** A list that follows `says`. Each is one line of Markdown. */
  items?: string[];
  fix?: string | undefined;
  /** Plain text for the operator alone: addresses, and errors as they came. */
  detail?: string | undefined;
  /** It tells of a private repository. */
  private?: boolean;
  remedy?: Remedy;
}

type More = Pick<Diagnostic, 'items' | 'detail' | 'private' | 'remedy'>;

export function ok(check: string, says: string, more?: More): Diagnostic {
  return { check, result: 'ok', says, ...more };
}

export function warning(check: string, says: string, fix: string, more?: More): Diagnostic {
  return { check, result: 'warning', says, fix, ...more };
}

export function failure(check: string, says: string, fix: string | undefined, more?: More): Diagnostic {
  return { check, result: 'failure', says, fix, ...more };
}

export function verdictOf(findings: readonly Diagnostic[]): string {
  const [failures = 0, warnings = 0] = ['failure', 'warning'].map(
    (kind) => findings.filter(({ result }) => result === kind).length,
  );
  return failures + warnings === 0 ? 'All is well.' : `${count(failures, 'failure')}, ${count(warnings, 'warning')}.`;
}

/** For a comment: without details, and in a public repository without what tells of a private one. */
export function doctorComment(findings: readonly Diagnostic[], reader: { private: boolean }): string {
  const visible = findings.filter((finding) => reader.private || !finding.private);
  const worstFirst = ['failure', 'warning', 'ok'].flatMap((kind) => visible.filter(({ result }) => result === kind));
  const listed = worstFirst.slice(0, MAX_LISTED);
  const rest = findings.length - listed.length;
  return paragraphs(
    `**Doctor:** ${verdictOf(findings)}`,
    listed.flatMap(bulletsOf).join('\n'),
    rest > 0 && `\`armature doctor\` shows ${count(rest, 'more finding')}.`,
  );
}

function bulletsOf({ result, check, says, items = [], fix }: Diagnostic): string[] {
  const rest = items.length - MAX_ITEMS;
  const shown = rest > 0 ? [...items.slice(0, MAX_ITEMS), `\`armature doctor\` shows ${rest} more.`] : items;
  return [`- ${MARKS[result]} **${check}:** ${says}${fix ? ` ${fix}` : ''}`, ...shown.map((item) => `  - ${item}`)];
}
