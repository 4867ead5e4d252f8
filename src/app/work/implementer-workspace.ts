import type { ByProducts, Checked, Rewritten } from '../../core/work/entries.js';
import { describeFailure, progressOf } from '../../core/work/progress.js';
import type { WorkstreamFiles } from '../../core/work/prompts.js';
import type { Workspace } from '../../git/workspace.js';
import { workstreamFiles } from './ask.js';
import type { Project } from './project.js';
import { StepAborted, threadOf } from './run.js';
import { type Prepared, runCommands } from './workspaces.js';

const NOT_FOUND = 127;
/** Of each kind of by-product, in the thread. */
const MAX_REMEMBERED = 3000;
const MISSING_PROGRAM =
  'A program that the project needs is not in its container. Name an image that has it as `image` in `.armature.json`.';

/** The one box of a run in which agents write. It is set up once, for the baseline and for every round. */
export class ImplementerWorkspace {
  private ready?: Promise<Prepared>;
  private rewrittenBySetup: Rewritten[] = [];

  constructor(private readonly project: Project) {}

  async baseline(commit: string, despiteBaseline: boolean): Promise<Checked & { byProducts?: ByProducts | undefined }> {
    const { workspace, setup } = await this.setUp(commit);
    const checked = setup.failure
      ? { commands: [], failure: setup.failure }
      : await runCommands(workspace, 'verify', despiteBaseline ? [] : this.project.commands.verify);
    if (checked.failure?.exitCode !== NOT_FOUND)
      return { ...checked, byProducts: checked.commands.length > 0 ? await byProductsIn(workspace) : undefined };
    const cause = setup.failure ? 'setup' : 'baseline';
    throw new StepAborted({ cause, headline: MISSING_PROGRAM, detail: describeFailure(checked.failure) });
  }

  /** A setup that fails here is no stop: it may be the very thing that the agent has to mend. */
  async seatAt(commit: string): Promise<{ workspace: Workspace; files: WorkstreamFiles; readOnly: false }> {
    const { project } = this;
    const { workspace } = await this.setUp(commit);
    const files = await workstreamFiles(project, workspace, project.run.pages);
    await workspace.reset(commit, files);
    await workspace.ignore(this.byProducts()?.made ?? []);
    return { workspace, files, readOnly: false };
  }

  /** The tracked files that setup or verify rewrite by themselves, as they leave them. */
  rewritten(): Rewritten[] {
    return [...this.rewrittenBySetup, ...(this.byProducts()?.rewritten ?? [])];
  }

  private byProducts(): ByProducts | undefined {
    return progressOf(threadOf(this.project.run)).byProducts;
  }

  private setUp(commit: string): Promise<Prepared> {
    this.ready ??= this.open(commit);
    return this.ready;
  }

  private async open(commit: string): Promise<Prepared> {
    const { run, commands } = this.project;
    const prepared = await this.project.prepare('implement', run.signal, commit, run.meter);
    if (commands.setup.length === 0) return prepared;
    await prepared.workspace.ignoreUntracked();
    this.rewrittenBySetup = await prepared.workspace.rewritten();
    return prepared;
  }
}

async function byProductsIn(workspace: Workspace): Promise<ByProducts> {
  const [made, rewritten] = await Promise.all([workspace.untracked(), workspace.rewritten()]);
  return { made: made.slice(0, MAX_REMEMBERED), rewritten: rewritten.slice(0, MAX_REMEMBERED) };
}
