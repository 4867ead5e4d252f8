import { type CheckResult, describeFailure } from '../../core/work/checks.js';
import type { ByProducts } from '../../core/work/entries.js';
import { progressOf } from '../../core/work/progress.js';
import type { WorkstreamFiles } from '../../core/work/prompts.js';
import type { ByProduct } from '../../git/by-products.js';
import type { Workspace } from '../../git/workspace.js';
import { workstreamFiles } from './ask.js';
import type { Project } from './project.js';
import { StepAborted, threadOf } from './run.js';
import { type PreparedWorkspace, runCommands } from './workspaces.js';

const NOT_FOUND = 127;
/** How many by-products of each kind the thread stores. */
const MAX_REMEMBERED = 3000;
const MISSING_PROGRAM =
  'A program that the project needs is not in its container. Name an image that has it as `image` in `.armature.json`.';

/** The one sandbox of a run in which agents write. It is set up once, for the baseline and for every round. */
export class ImplementerWorkspace {
  private ready?: Promise<PreparedWorkspace>;
  private rewrittenBySetup: ByProduct[] = [];

  constructor(private readonly project: Project) {}

  async baseline(
    commit: string,
    despiteBaseline: boolean,
  ): Promise<CheckResult & { byProducts?: ByProducts | undefined }> {
    const { workspace, setup } = await this.setUp(commit);
    const checked = setup.failure
      ? { commands: [], failure: setup.failure }
      : await runCommands(workspace, 'verify', despiteBaseline ? [] : this.project.commands.verify);
    if (checked.failure?.exitCode !== NOT_FOUND)
      return { ...checked, byProducts: checked.commands.length > 0 ? await byProductsIn(workspace) : undefined };
    const cause = setup.failure ? 'setup' : 'baseline';
    throw new StepAborted({ cause, headline: MISSING_PROGRAM, detail: describeFailure(checked.failure) });
  }

  /** A failed setup does not stop the run here, because it may be what the agent has to fix. */
  async resetTo(commit: string): Promise<{ workspace: Workspace; files: WorkstreamFiles; readOnly: false }> {
    const { project } = this;
    const { workspace } = await this.setUp(commit);
    const files = await workstreamFiles(project, workspace, project.run.entries);
    await workspace.reset(commit, files);
    await workspace.ignore(progressOf(threadOf(project.run)).byProducts?.made ?? []);
    return { workspace, files, readOnly: false };
  }

  /** The tracked files that setup or verify rewrite by themselves, as they leave them. */
  rewritten(): ByProduct[] {
    const { byProducts, change, onto } = progressOf(threadOf(this.project.run));
    // The baseline ran on the change's base. After a restack the new base stands in for it, or its edits would be undone.
    const measuredOn = onto ?? change.base;
    return [...(byProducts?.rewritten ?? []).map((file) => ({ ...file, measuredOn })), ...this.rewrittenBySetup];
  }

  private setUp(commit: string): Promise<PreparedWorkspace> {
    this.ready ??= this.open(commit);
    return this.ready;
  }

  private async open(commit: string): Promise<PreparedWorkspace> {
    const { run, commands } = this.project;
    const prepared = await this.project.workspaces.prepare('implement', run.signal, commit, run.meter);
    if (commands.setup.length === 0) return prepared;
    await prepared.workspace.ignoreUntracked();
    this.rewrittenBySetup = (await prepared.workspace.rewritten()).map((file) => ({ ...file, measuredOn: commit }));
    return prepared;
  }
}

async function byProductsIn(workspace: Workspace): Promise<ByProducts> {
  const [made, rewritten] = await Promise.all([workspace.untracked(), workspace.rewritten()]);
  return { made: made.slice(0, MAX_REMEMBERED), rewritten: rewritten.slice(0, MAX_REMEMBERED) };
}
