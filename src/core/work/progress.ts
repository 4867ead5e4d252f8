// Reduces an item's thread to where the work stands.
import type { Change, Feedback } from '../run.js';
import { baselineStop } from './baseline-stop.js';
import type { CheckResult } from './checks.js';
import type {
  ByProducts,
  Entry,
  ItemTask,
  Reviewed,
  SavedChange,
  Stop,
  Thread,
  WorkstreamOpening,
  WrittenChange,
} from './entries.js';
import type { Finding } from './reports.js';

export interface Progress {
  change: Change;
  /** Commits up to this one came with the task, and may be other people's. Only later ones are held to the guards. */
  initialHead: string;
  /** The pull request's head when it was last revised. */
  revised?: string | undefined;
  /** What setup and verify left behind in the last baseline that ran verify. */
  byProducts?: ByProducts | undefined;
  empty: boolean;
  breach?: Stop | undefined;
  /** Ends the current run. */
  stop?: Stop | undefined;
  due: { baseline: boolean; implement: boolean; fix: boolean; review: boolean; testsAlone: boolean };
  /** The commit that the change has to move onto. Unset once it has moved. */
  onto?: string | undefined;
  /** Where the item's own branch starts, when `onto` is the head of that branch. */
  branchBase?: string | undefined;
  despiteBaseline: boolean;
  /** The digest of the item's text that the change was written for. */
  text?: string;
  /** The feedback that has no reply yet. */
  feedback: Feedback[];
  replies: WrittenChange['replies'];
  /** Fix rounds in the current run. */
  rounds: number;
  /** The last commit that a reviewer saw. Without one, the next review reads the whole change. */
  reviewed?: string | undefined;
  open: Finding[];
  findingCount: number;
  /** The result for the present head, if the current run has verified it. */
  verify?: CheckResult | undefined;
}

const NOTHING_DUE: Progress['due'] = {
  baseline: false,
  implement: false,
  fix: false,
  review: false,
  testsAlone: false,
};

function startingFrom(change: Change, earlier?: Progress): Progress {
  return {
    change,
    initialHead: change.head,
    byProducts: earlier?.byProducts,
    empty: false,
    due: NOTHING_DUE,
    despiteBaseline: earlier?.despiteBaseline ?? false,
    text: earlier?.text,
    feedback: [],
    replies: [],
    rounds: 0,
    open: [],
    findingCount: earlier?.findingCount ?? 0,
  };
}

export function progressOf(thread: Thread): Progress {
  return thread.reduce(after, startingFrom({ base: '', head: '' }));
}

function after(progress: Progress, entry: Entry): Progress {
  const { due } = progress;
  switch (entry.kind) {
    case 'order':
      return afterItemOpening(progress, entry.task, entry.text);
    case 'workstream':
      return afterWorkstreamOpening(progress, entry);
    case 'role':
      return withKept(progress, entry.kept);
    case 'baseline':
      return {
        ...progress,
        byProducts: entry.byProducts ?? progress.byProducts,
        due: { ...due, baseline: false },
        stop: entry.advisory ? undefined : baselineStop(entry),
      };
    case 'implement':
    case 'fix':
      return afterWriting(progress, entry);
    case 'resolve':
      if (entry.kept.breach) return { ...progress, stop: entry.kept.breach };
      return {
        ...withKept(progress, entry.kept),
        onto: undefined,
        branchBase: undefined,
        initialHead: entry.kept.change.head,
      };
    case 'review':
    case 're-review':
      return afterReview(progress, entry);
    case 'verify':
      return { ...progress, verify: entry };
    case 'tests-alone':
      return { ...progress, due: { ...due, testsAlone: false } };
    case 'rulings':
      return entry.guesswork ? { ...progress, stop: guessworkStop(entry.guesswork) } : { ...progress, open: [] };
    case 'cut': {
      const salvaged = entry.kept ? withKept(progress, entry.kept) : progress;
      const fix = due.fix || entry.step === 'fix';
      return { ...salvaged, due: { ...salvaged.due, fix }, stop: progress.stop ?? entry.stop };
    }
    default:
      return progress;
  }
}

function afterItemOpening(earlier: Progress, task: ItemTask, text: string): Progress {
  if (task.kind !== 'build') {
    const progress = { ...startingFrom(task.change, earlier), text: earlier.text ?? text };
    if (task.kind === 'resolve') return { ...progress, onto: task.onto, branchBase: task.branchBase };
    const reviewed = task.change.head;
    if (task.kind === 'verify') return { ...progress, reviewed };
    return { ...progress, reviewed, revised: reviewed, feedback: task.feedback, due: { ...NOTHING_DUE, fix: true } };
  }

  const { base, despiteBaseline, guidance } = task;
  const { change, empty, initialHead } = earlier;
  if (change.head === change.base || (empty && initialHead === change.base)) {
    const due = { ...NOTHING_DUE, baseline: true, implement: true };
    return { ...startingFrom({ base, head: base }, earlier), due, despiteBaseline, text };
  }
  const implement = earlier.due.implement || earlier.text !== text;
  const fix = earlier.due.fix || Boolean(guidance) || earlier.breach !== undefined;
  // The guards skip files that a move carries along, so work that breaks a rule is not moved until that is undone.
  const move = task.moveKeptWork &&
    base !== change.base &&
    !earlier.breach && { onto: base, branchBase: undefined, reviewed: undefined };
  return {
    ...earlier,
    ...move,
    text,
    due: { ...earlier.due, implement, fix },
    rounds: 0,
    stop: undefined,
    verify: undefined,
  };
}

/** Once its roles are done, a workstream is carried on as an item is. */
function afterWorkstreamOpening(earlier: Progress, opening: WorkstreamOpening): Progress {
  const { base, text, fresh, role, words, flavour } = opening;
  const despiteBaseline =
    !fresh && (earlier.despiteBaseline || earlier.due.baseline || earlier.stop?.cause === 'baseline');
  if (fresh || (earlier.empty && !earlier.due.fix)) {
    const due = { ...NOTHING_DUE, baseline: fresh && flavour !== 'research' };
    return { ...startingFrom({ base, head: base }, earlier), empty: true, due, despiteBaseline, text };
  }
  const fix = role === undefined && (earlier.due.fix || words !== '' || earlier.breach !== undefined);
  return { ...earlier, text, due: { ...earlier.due, fix }, rounds: 0, stop: undefined, verify: undefined };
}

function withKept(progress: Progress, { change, empty, breach }: SavedChange): Progress {
  const moved = change.head !== progress.change.head;
  const { due, verify } = progress;
  return {
    ...progress,
    change,
    empty,
    breach,
    stop: breach,
    due: { ...due, review: due.review || moved, testsAlone: due.testsAlone || moved },
    // A failed verify is run again even on the same commit. One that passed is run again only if the head has moved.
    verify: moved || verify?.failure ? undefined : verify,
  };
}

function afterWriting(earlier: Progress, entry: WrittenChange): Progress {
  const progress = withKept(earlier, entry.kept);
  const { due } = progress;
  const stop = writerStop(entry);
  if (stop) return { ...progress, stop, due: { ...due, [entry.kind]: true } };
  if (entry.kind === 'implement') {
    const fix = progress.feedback.length > 0;
    return { ...progress, reviewed: undefined, open: [], due: { ...due, implement: false, fix, review: true } };
  }
  return {
    ...progress,
    rounds: progress.rounds + 1,
    feedback: [],
    replies: [...progress.replies, ...entry.replies],
    due: { ...due, fix: false, review: due.review || progress.open.length > 0 },
  };
}

function afterReview(progress: Progress, entry: Reviewed): Progress {
  const addressed = new Set(entry.verdicts.filter((verdict) => verdict.addressed).map(({ id }) => id));
  return {
    ...progress,
    due: { ...progress.due, review: false },
    reviewed: entry.commit,
    open: [
      ...progress.open.filter(({ id }) => !addressed.has(id)),
      ...entry.findings.filter(({ severity }) => severity !== 'Minor'),
    ],
    findingCount: progress.findingCount + entry.findings.length,
    stop: progress.stop ?? (entry.guesswork ? guessworkStop(entry.guesswork) : undefined),
  };
}

function writerStop({ status, note, kind, kept }: WrittenChange): Stop | undefined {
  if (status === 'NEEDS_CONTEXT') return { cause: 'question', headline: 'The agent has a question.', detail: note };
  if (status === 'BLOCKED') return { cause: 'blocked', headline: 'The agent is blocked.', detail: note };
  if (kind === 'fix' && kept.empty)
    return { cause: 'blocked', headline: 'A fix undid the whole change.', detail: note };
  return undefined;
}

function guessworkStop(detail: string): Stop {
  return { cause: 'guesswork', headline: 'The review found that every way forward is a guess.', detail };
}
