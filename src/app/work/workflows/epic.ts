// An epic's own runs, as workflows for the engine.
import { repoOf } from '../../../core/refs.js';
import type { EpicFinding, Outcome, StackUnderReview, Task } from '../../../core/run.js';
import { codeBlock } from '../../../core/text/inert.js';
import { describeFailure } from '../../../core/work/checks.js';
import { currentRun, type Entry, type Step, type StoredEntry } from '../../../core/work/entries.js';
import { acceptPreflight, nextForEpic, ownerOf } from '../../../core/work/epic-router.js';
import { finalReviewInstructions, preflightInstructions } from '../../../core/work/prompts.js';
import { finalReviewReport, findingText, preflightReport } from '../../../core/work/reports.js';
import { askReader } from '../ask.js';
import { loadProject, type Project } from '../project.js';
import { type Run, type StepAttempt, threadOf, type Workflow } from '../run.js';
import { verifyClean } from '../steps/verify.js';

export function preflightWorkflow(run: Run, { children }: Extract<Task, { kind: 'preflight' }>): Workflow {
  const { repository, settings, brief } = run.assignment;
  return {
    opening: { kind: 'epic-order', steps: [{ name: 'preflight' }] },
    next: nextForEpic,
    async prepare() {
      const project = await loadProject(run, repository, settings, []);
      return {
        async perform(_, attempt) {
          const instructions = preflightInstructions(children);
          const report = await askReader(
            project,
            attempt,
            { step: 'preflight', instructions, model: settings.models.strong, report: preflightReport },
            { commit: repository.commit, entries: openingOnly(run) },
          );
          const refs = children.map(({ ref }) => ref);
          return { entry: { kind: 'preflight', preflight: acceptPreflight(report, refs, brief.spec !== undefined) } };
        },
        conclude: async () => epicOutcome(run),
      };
    },
  };
}

export function finalReviewWorkflow(run: Run, { stacks, earlier }: Extract<Task, { kind: 'final-review' }>): Workflow {
  return {
    opening: {
      kind: 'epic-order',
      steps: stacks.map(({ repository }): Step => ({ name: 'final-review', repository: repository.name })),
    },
    next: nextForEpic,
    async prepare() {
      const loaded = await Promise.all(
        stacks.map(async (stack) => {
          const commits = stack.items.flatMap(({ change }) => [change.base, change.head]);
          return { stack, project: await loadProject(run, stack.repository, stack.settings, commits) };
        }),
      );
      return {
        async perform(step, attempt) {
          const one = loaded.find(({ stack }) => stack.repository.name === step.repository);
          if (!one) throw new Error(`The final review has no stack in ${step.repository}.`);
          const own = earlier?.filter(({ item }) => !item || repoOf(item) === step.repository);
          return { entry: await reviewStack(one.project, attempt, one.stack, own) };
        },
        conclude: async () => epicOutcome(run),
      };
    },
  };
}

async function reviewStack(
  project: Project,
  attempt: StepAttempt,
  stack: StackUnderReview,
  earlier?: EpicFinding[],
): Promise<Entry> {
  const { run, mirror, settings } = project;
  const { name: repository, commit: base } = stack.repository;
  const heads = stack.items.map(({ change }) => change.head);
  const merged = await mirror.mergeAll(base, heads);
  if ('conflict' in merged) {
    const { head, files } = merged.conflict;
    const item = stack.items.find(({ change }) => change.head === head)?.ref;
    const text = `It conflicts with what is merged before it, in: ${files.join(', ')}`;
    return { kind: 'final-review', repository, summary: 'The pull requests do not merge.', findings: [{ item, text }] };
  }

  const children = await Promise.all(
    stack.items.map(async (item) => ({
      ...item,
      files: (await mirror.changedFiles(item.change)).map(({ path }) => path),
    })),
  );
  const instructions = finalReviewInstructions(children, earlier);
  const [{ failure }, report] = await Promise.all([
    verifyClean(project, attempt, 'final-verify', { base, head: merged.commit }),
    askReader(
      project,
      attempt,
      { step: 'final-review', instructions, model: settings.models.strong, report: finalReviewReport },
      { commit: merged.commit, diff: { base, head: merged.commit }, entries: openingOnly(run) },
    ),
  ]);

  const findings: EpicFinding[] = report.findings
    .filter(({ severity }) => severity !== 'Minor')
    .map((finding) => ({ item: ownerOf(findingText(finding), children, finding.item), text: findingText(finding) }));
  if (failure) {
    const text = `Verify fails in ${repository} once all pull requests are merged.\n\n${codeBlock(describeFailure(failure))}`;
    findings.unshift({ item: ownerOf(failure.output, children), text });
  }
  return { kind: 'final-review', repository, summary: report.summary, findings };
}

/** The rest of an epic's thread mentions other repositories, which may be private. */
function openingOnly({ entries }: Run): StoredEntry[] {
  return entries.filter(({ entry }) => entry.kind === 'epic-order').slice(-1);
}

function epicOutcome(run: Run): Outcome {
  const move = nextForEpic(threadOf(run));
  if (move.kind === 'stop') return { kind: 'stopped', ...move.stop };
  const entries = currentRun(threadOf(run));
  return (
    entries.find((entry) => entry.kind === 'preflight') ?? {
      kind: 'final-review',
      findings: entries.flatMap((entry) => (entry.kind === 'final-review' ? entry.findings : [])),
    }
  );
}
