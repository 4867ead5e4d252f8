// An onboarding is the item loop, with other settings for each step: the agent's proposal is what gets verified.
import { SETTINGS_FILE } from '../../../core/onboarding/proposal.js';
import type { CheckResult } from '../../../core/work/checks.js';
import type { Entry, ItemTask, Step } from '../../../core/work/entries.js';
import { nextForItem } from '../../../core/work/item-router.js';
import { tryOnBase } from '../base-trial.js';
import { isUnfit, OnboardingProjects, proposalIn } from '../onboarding-projects.js';
import { type Run, type StepResult, threadOf, type Workflow } from '../run.js';
import { openStepContext, type StepContext } from '../steps/context.js';
import { verifyClean } from '../steps/verify.js';
import { itemOutcome, itemWorkflow, performItemStep } from './item.js';

export function onboardingWorkflow(run: Run, task: ItemTask): Workflow {
  return {
    ...itemWorkflow(run, task),
    async prepare() {
      const { project, contextFor } = await openStepContext(run);
      const projects = new OnboardingProjects(project);
      return {
        perform: (step, attempt) => perform(step, contextFor(attempt), projects),
        conclude: () => itemOutcome(project, nextForItem(threadOf(run))),
      };
    },
  };
}

async function perform(step: Step, context: StepContext, projects: OnboardingProjects): Promise<StepResult> {
  switch (step.name) {
    case 'baseline':
      return { entry: await tryPresentSettings(context) };
    case 'verify':
      return { entry: await prove(context, projects) };
    case 'tests-alone':
      return { entry: { kind: step.name, outcome: { result: 'unknown', why: 'the change holds only settings' } } };
    case 'implement':
    case 'fix':
    case 'resolve':
      return performItemStep(step, { ...context, ...(await projects.forWriter(context)) });
    default:
      // A proposed variable or image could tamper with whoever judges it.
      return performItemStep(step, { ...context, project: await projects.plain() });
  }
}

/** The result is for the agent to read, and never stops the run. */
async function tryPresentSettings({ project, attempt, progress }: StepContext): Promise<Entry> {
  const commit = progress.change.head;
  const entry = { kind: 'baseline', commit, advisory: true } as const;
  attempt.fallback = { ...entry, ...unusable('Setup and verify did not finish in time.') };
  const result = await project.workspaces
    .prepare('baseline', attempt.signal, commit, { isTrial: true })
    .then((prepared) => tryOnBase(prepared, project.recipe.verify, commit), redIfUnfit);
  return { ...entry, ...result };
}

async function prove(context: StepContext, projects: OnboardingProjects): Promise<Entry> {
  const { change } = context.progress;
  const entry = { kind: 'verify', commit: change.head } as const;
  const proposal = await proposalIn(context);
  if ('problem' in proposal) return { ...entry, ...unusable(proposal.problem) };
  const project = await projects.strict(proposal.settings);
  // What the baseline left out says nothing of these settings, so it stays out of the receipt.
  const { commands, failure, tools } = await verifyClean(project, context.attempt, 'verify', change).catch(redIfUnfit);
  return { ...entry, commands, failure, tools };
}

/** An image, a tool or a service that cannot be had does not stop an onboarding, because the agent can choose another. */
function redIfUnfit(error: unknown): CheckResult {
  if (!isUnfit(error)) throw error;
  return unusable(`${error.why.headline}\n${error.why.detail}`);
}

function unusable(output: string): CheckResult {
  return { commands: [], failure: { phase: 'settings', command: SETTINGS_FILE, exitCode: 1, output } };
}
