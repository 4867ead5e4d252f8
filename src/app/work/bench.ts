import type { Checked } from '../../core/thread/entries.js';
import type { WorkstreamFiles } from '../../core/thread/prompts.js';
import type { Workspace } from '../../git/workspace.js';
import { workstreamFiles } from './ask.js';
import { runCommands } from './checks.js';
import type { Project } from './project.js';

/** The one box of a run in which agents write. It is set up once, for the baseline and for every round. */
export class Bench {
  private ready?: Promise<{ workspace: Workspace; setup: Checked }>;

  constructor(private readonly project: Project) {}

  async baseline(commit: string, despiteBaseline: boolean): Promise<Checked> {
    const { workspace, setup } = await this.setUp(commit);
    if (setup.failure) return { commands: [], failure: setup.failure };
    return runCommands(workspace.box, 'verify', despiteBaseline ? [] : this.project.commands.verify);
  }

  /** A setup that fails here is no stop: it may be the very thing that the agent has to mend. */
  async seatAt(commit: string): Promise<{ workspace: Workspace; files: WorkstreamFiles; readOnly: false }> {
    const { project } = this;
    const { workspace } = await this.setUp(commit);
    const files = await workstreamFiles(project, workspace, project.run.pages);
    await workspace.reset(commit, files);
    return { workspace, files, readOnly: false };
  }

  private setUp(commit: string): Promise<{ workspace: Workspace; setup: Checked }> {
    this.ready ??= this.open(commit);
    return this.ready;
  }

  private async open(commit: string): Promise<{ workspace: Workspace; setup: Checked }> {
    const { run, commands } = this.project;
    const workspace = await this.project.open('implement', run.signal, run.meter);
    await workspace.reset(commit);
    const setup = await runCommands(workspace.box, 'setup', commands.setup);
    if (commands.setup.length > 0) await workspace.ignoreUntracked();
    return { workspace, setup };
  }
}
