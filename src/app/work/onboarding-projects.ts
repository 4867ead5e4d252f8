// The repository of an onboarding, under the settings that each of its steps needs.
import { digestOf } from '../../core/digest.js';
import { type Proposal, readProposal, SETTINGS_FILE } from '../../core/onboarding/proposal.js';
import type { Settings } from '../../core/settings/settings.js';
import type { Recipe } from '../../core/toolchains/recipe.js';
import type { Stop } from '../../core/work/entries.js';
import { requireBudget } from './ask.js';
import { ImplementerWorkspace } from './implementer-workspace.js';
import { loadProject, type Project } from './project.js';
import { StepAborted } from './run.js';
import type { StepContext } from './steps/context.js';

type Writer = Pick<StepContext, 'project' | 'implementer'>;

export class OnboardingProjects {
  private latest?: { key: string; writer: Writer; over: AbortController };

  /** `present` has the settings of the default branch. */
  constructor(private readonly present: Project) {}

  /** No failure is excused, not even that of a setup command which the settings leave to inference. */
  strict(settings: Settings): Promise<Project> {
    return this.load(settings, (recipe) => ({
      ...recipe,
      setup: recipe.setup.map((command) => ({ ...command, optional: false })),
    }));
  }

  /** Its sandboxes ask for nothing that could be missing. */
  plain(): Promise<Project> {
    return this.load(this.present.settings, plainOf);
  }

  /** A sandbox with what the agent last proposed, so that it can try that out. Setup is left for it to run. */
  async forWriter(context: StepContext): Promise<Writer> {
    const { run, settings } = this.present;
    const { onto, change } = context.progress;
    await requireBudget(run);
    const proposal = await proposalIn(context);
    const { recipe } = 'settings' in proposal ? await this.strict(proposal.settings) : this.present;
    const key = digestOf(recipe.image, recipe.tools, recipe.env, recipe.services);
    if (this.latest?.key === key) return this.latest.writer;

    const open = async (chosen: Recipe): Promise<Writer> => {
      this.latest?.over.abort();
      const over = new AbortController();
      const signal = AbortSignal.any([run.signal, over.signal]);
      const project = await this.load(settings, () => chosen, { ...run, signal });
      const writer = { project, implementer: new ImplementerWorkspace(project) };
      this.latest = { key, writer, over };
      await writer.implementer.resetTo(onto ?? change.head);
      return writer;
    };
    return open({ ...recipe, setup: [] }).catch((error: unknown) => {
      if (!isUnfit(error)) throw error;
      return open(plainOf(recipe));
    });
  }

  /** The brief goes on saying what Armature does today. */
  private async load(settings: Settings, adjust: (recipe: Recipe) => Recipe, run = this.present.run): Promise<Project> {
    const project = await loadProject(run, run.assignment.repository, settings, [], adjust);
    return { ...project, briefIn: this.present.briefIn };
  }
}

function plainOf(recipe: Recipe): Recipe {
  return { ...recipe, image: undefined, tools: [], env: {}, services: {}, setup: [] };
}

/** Reads the settings at the change's head. */
export async function proposalIn({ project, progress: { change }, pushed }: StepContext): Promise<Proposal> {
  const read = (commit: string): Promise<string | undefined> => project.mirror.readFile(commit, SETTINGS_FILE);
  // A merge only brings in what the base had.
  const edits = pushed.flatMap(({ id, parents: [parent, other] }) => (parent && !other ? { id, parent } : []));
  return readProposal(await read(change.head), {
    settings: project.settings,
    inferred: project.recipe,
    base: await read(change.base),
    pushed: await Promise.all(
      edits.map(async ({ id, parent }) => ({ before: await read(parent), after: await read(id) })),
    ),
  });
}

/** Whether no sandbox could be made as the settings ask. */
export function isUnfit(error: unknown): error is StepAborted & { why: Stop } {
  return error instanceof StepAborted && 'cause' in error.why && error.why.cause === 'setup';
}
