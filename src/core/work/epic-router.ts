// An epic's own runs, the pre-flight read and the final review, and what Armature accepts from them.
import type { Ref } from '../refs.js';
import type { Preflight } from '../run.js';
import { currentRun, type Entry, type Move, type Step, stopAmong, type Thread } from './entries.js';
import { type PreflightReport, rulingLine } from './reports.js';

export function nextForEpic(thread: Thread): Move {
  const [opening, ...entries] = currentRun(thread);
  const stop = stopAmong(entries);
  if (stop) return { kind: 'stop', stop };
  const asked = opening?.kind === 'epic-order' ? opening.steps : [];
  const steps = asked.filter((step) => !entries.some((entry) => finishes(entry, step)));
  return steps.length > 0 ? { kind: 'steps', steps } : { kind: 'finish' };
}

function finishes(entry: Entry, step: Step): boolean {
  return entry.kind === step.name && (entry.kind !== 'final-review' || entry.repository === step.repository);
}

/** Drops whatever names an issue outside the epic. */
export function acceptPreflight(report: PreflightReport, children: Ref[], hasSpec: boolean): Preflight {
  return {
    rulings: report.rulings.map((ruling) => rulingLine(ruling, hasSpec)),
    dependencies: report.dependencies.flatMap((dependency) => {
      const item = childNamed(dependency.item, children);
      const blocker = childNamed(dependency.blocker, children);
      return item && blocker && item !== blocker ? [{ item, blocker, why: dependency.why }] : [];
    }),
    needPeople: report.needPeople.flatMap(({ item: name, why }) => {
      const item = childNamed(name, children);
      return item ? [{ item, why }] : [];
    }),
  };
}

/** The child that a finding names; else the last to change a file that it mentions; else the only one. */
export function ownerOf(text: string, children: { ref: Ref; files: string[] }[], named = ''): Ref | undefined {
  const refs = children.map(({ ref }) => ref);
  const words = new Set(text.split(/[\s`'"():,]+/).map((word) => word.replace(/^\.\/|\.$/g, '')));
  const mentions = (file: string): boolean => words.has(file) || text.includes(`/${file}`);
  return (
    childNamed(named, refs) ??
    refs.find((ref) => words.has(ref)) ??
    children.findLast(({ files }) => files.some(mentions))?.ref ??
    (refs.length === 1 ? refs[0] : undefined)
  );
}

function childNamed(name: string, children: Ref[]): Ref | undefined {
  const wanted = name.replaceAll('`', '').trim().toLowerCase();
  return children.find((child) => child.toLowerCase() === wanted);
}
