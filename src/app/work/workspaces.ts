// Opens a project's boxes and sets them up, from a snapshot of its default branch where that saves time.
import { addAbortListener } from 'node:events';
import { digestOf } from '../../core/digest.js';
import { UnfitEnvironment } from '../../core/environment.js';
import type { Meter, Sandbox, SandboxSpec, WarmStart } from '../../core/ports.js';
import type { RepositoryAtCommit } from '../../core/run.js';
import type { Settings } from '../../core/settings/settings.js';
import type { Installs } from '../../core/toolchains/installs.js';
import type { Checked } from '../../core/work/entries.js';
import type { Identity } from '../../git/commits.js';
import { GITLINK, listEntries } from '../../git/contents.js';
import type { Mirror } from '../../git/mirror.js';
import { Workspace } from '../../git/workspace.js';
import { runCommands } from './commands.js';
import type { Run } from './run.js';
import { StepAborted } from './step-attempt.js';
import { type Filling, fillingOf } from './submodules.js';

/** With nothing to install, a smaller checkout is quicker to make than a snapshot of it. */
const FILES_WORTH_A_SNAPSHOT = 2000;

export interface WorkspaceSite {
  repository: RepositoryAtCommit;
  settings: Settings;
  mirror: Mirror;
  /** What the gateway serves, besides submodules. */
  repositories: Record<string, string>;
  branch: string;
  identity: Identity;
  setup: string[];
  installs: Installs;
  fileCount: number;
  goModules: string[] | undefined;
}

export interface Prepared {
  workspace: Workspace;
  setup: Checked;
}

/** Each box closes when `until` aborts, and nobody waits for that. Only with a meter can it reach a model. */
export class Workspaces {
  private readonly fillings = new Map<string, Promise<Filling>>();

  constructor(
    private readonly run: Pick<Run, 'assignment' | 'deps'>,
    private readonly site: WorkspaceSite,
  ) {}

  /** For reading: no setup is run and no service is started. */
  async open(purpose: string, until: AbortSignal, meter?: Meter): Promise<Workspace> {
    return this.workspaceIn(await this.openBox(purpose, until, { meter }));
  }

  /** With `commit` checked out and set up. */
  async prepare(purpose: string, until: AbortSignal, commit: string, meter?: Meter): Promise<Prepared> {
    const { settings, repository, setup, installs } = this.site;
    const sandbox = await this.openBox(purpose, until, { meter, services: settings.services });
    const workspace = this.workspaceIn(sandbox);
    const installed =
      sandbox.warm && !installs.readSources && (await this.keyOf(commit)) === (await this.keyOf(repository.commit));
    if (sandbox.warm && !installed) await workspace.forgetSetup();
    await workspace.reset(commit);
    const checked = await runCommands(workspace, 'setup', setup.slice(installed ? installs.commands.length : 0));
    return { workspace, setup: checked };
  }

  private async openBox(
    purpose: string,
    until: AbortSignal,
    more: Pick<SandboxSpec, 'meter' | 'services'>,
  ): Promise<Sandbox> {
    const { assignment, deps } = this.run;
    const { settings, repositories, goModules } = this.site;
    const [submodules, warmStart] = await Promise.all([this.submoduleMirrors(), this.warmStart(until)]);
    until.throwIfAborted();
    const spec: SandboxSpec = {
      labels: { item: assignment.item, step: purpose },
      repositories: { ...repositories, ...submodules },
      image: settings.image,
      env: settings.env,
      goModules,
      warmStart,
      ...more,
    };
    const sandbox = await deps.sandboxes.open(spec).catch((error: unknown) => {
      if (!(error instanceof UnfitEnvironment)) throw error;
      throw new StepAborted({ cause: 'setup', headline: error.message, detail: error.detail });
    });
    this.closeWhen(until, sandbox);
    return sandbox;
  }

  /** Only the default branch is ever checked out in a box that becomes a snapshot, and no agent runs there. */
  private async warmStart(until: AbortSignal): Promise<WarmStart | undefined> {
    const { repository, mirror, installs, fileCount } = this.site;
    if (installs.commands.length === 0 && fileCount < FILES_WORTH_A_SNAPSHOT) return undefined;
    return {
      key: await this.keyOf(repository.commit),
      repositories: { [repository.name]: mirror.directory, ...(await this.submoduleMirrors()) },
      prepare: async (sandbox) => {
        this.closeWhen(until, sandbox);
        const workspace = this.workspaceIn(sandbox, 'armature/snapshot');
        await workspace.reset(repository.commit);
        if ((await runCommands(workspace, 'setup', installs.commands)).failure) return false;
        await workspace.ignoreUntracked();
        return true;
      },
    };
  }

  private async keyOf(commit: string): Promise<string> {
    const { repository, settings, mirror, installs } = this.site;
    const entries = await listEntries(mirror.git, commit);
    const inputs = entries.filter(({ path, mode }) => mode === GITLINK || installs.dependOn(path));
    return digestOf(repository.cloneUrl, settings.env, installs.commands, inputs);
  }

  private workspaceIn(sandbox: Sandbox, branch = this.site.branch): Workspace {
    const { repository, identity } = this.site;
    return new Workspace(sandbox, {
      url: gitUrlIn(sandbox, repository.name),
      branch,
      identity,
      submodulesAt: async (commit) => {
        const [{ filled, gaps }, served] = await Promise.all([
          this.fillingAt(commit),
          this.fillingAt(repository.commit),
        ]);
        const reachable = filled.filter(({ name }) => served.filled.some((other) => other.name === name));
        return {
          gaps,
          filled: reachable.map(({ path, commit, name }) => ({ path, commit, url: gitUrlIn(sandbox, name) })),
        };
      },
    });
  }

  private async submoduleMirrors(): Promise<Record<string, string>> {
    const { filled } = await this.fillingAt(this.site.repository.commit);
    return Object.fromEntries(filled.map(({ name, directory }) => [name, directory]));
  }

  private fillingAt(commit: string): Promise<Filling> {
    const { repository, mirror } = this.site;
    const filling = this.fillings.get(commit) ?? fillingOf(this.run.deps, repository, mirror.git, commit);
    this.fillings.set(commit, filling);
    return filling;
  }

  private closeWhen(until: AbortSignal, sandbox: Sandbox): void {
    const { log } = this.run.deps;
    addAbortListener(until, () => void sandbox.close().catch((err) => log.warn({ err }, 'Could not close a box')));
  }
}

/** Where the gateway serves a box the repository of this name. */
export function gitUrlIn({ gatewayUrl }: Sandbox, name: string): string {
  return `${gatewayUrl}/git/${name}`;
}
