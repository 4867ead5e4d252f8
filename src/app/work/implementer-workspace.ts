import type { ProjectCommand } from '../../core/toolchains/recipe.js';
import type { CheckResult } from '../../core/work/checks.js';
import type { ByProducts } from '../../core/work/entries.js';
import { progressOf } from '../../core/work/progress.js';
import type { WorkstreamFiles } from '../../core/work/prompts.js';
import type { ByProduct } from '../../git/by-products.js';
import type { Workspace } from '../../git/workspace.js';
import { workstreamFiles } from './ask.js';
import { tryOnBase } from './base-trial.js';
import type { Project } from './project.js';
import { threadOf } from './run.js';
import type { PreparedWorkspace } from './workspaces.js';

/** How many by-products of each kind the thread stores. */
const MAX_REMEMBERED = 3000;

/** The one sandbox of a run in which agents write. It is set up once, for the baseline and for every round. */
export class ImplementerWorkspace {
  private ready?: Promise<PreparedWorkspace>;
  private rewrittenBySetup: ByProduct[] = [];

  constructor(private readonly project: Project) {}

  /** Tries setup and `verify` on the base. */
  async baseline(
    commit: string,
    verify: ProjectCommand[],
  ): Promise<CheckResult & { byProducts?: ByProducts | undefined }> {
    const prepared = await this.setUp(commit);
    const checked = await tryOnBase(prepared, verify, commit);
    return { ...checked, byProducts: checked.commands.length > 0 ? await byProductsIn(prepared.workspace) : undefined };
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
    const { run, recipe } = this.project;
    const prepared = await this.project.workspaces.prepare(
      'implement',
      run.signal,
      commit,
      { isTrial: true },
      run.meter,
    );
    if (recipe.setup.length === 0) return prepared;
    await prepared.workspace.ignoreUntracked();
    this.rewrittenBySetup = (await prepared.workspace.rewritten()).map((file) => ({ ...file, measuredOn: commit }));
    return prepared;
  }
}

async function byProductsIn(workspace: Workspace): Promise<ByProducts> {
  const [made, rewritten] = await Promise.all([workspace.untracked(), workspace.rewritten()]);
  return { made: made.slice(0, MAX_REMEMBERED), rewritten: rewritten.slice(0, MAX_REMEMBERED) };
}
