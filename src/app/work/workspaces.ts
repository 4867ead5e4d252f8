// Opens a project's sandboxes and sets them up, from a snapshot of its default branch where that saves time.
import { addAbortListener } from 'node:events';
import { digestOf } from '../../core/digest.js';
import { UnfitEnvironment } from '../../core/environment.js';
import type { PackageSources } from '../../core/package-sources.js';
import type { Meter, Sandbox, SandboxSpec, WarmStart } from '../../core/ports.js';
import type { RepositoryAtCommit } from '../../core/run.js';
import type { Installs } from '../../core/toolchains/installs.js';
import type { Recipe } from '../../core/toolchains/recipe.js';
import type { Identity } from '../../git/commits.js';
import { GITLINK, listEntries } from '../../git/contents.js';
import type { Mirror } from '../../git/mirror.js';
import { Workspace } from '../../git/workspace.js';
import { type CommandOutcome, type Leniency, runCommands } from './commands.js';
import { type Run, StepAborted } from './run.js';
import { type FetchedSubmodules, fetchSubmodules } from './submodules.js';

/** With nothing to install, a smaller checkout is quicker to make than a snapshot of it. */
const FILES_WORTH_A_SNAPSHOT = 2000;

interface WorkspaceOptions {
  repository: RepositoryAtCommit;
  recipe: Recipe;
  mirror: Mirror;
  /** The mirrors that the gateway serves besides submodules, as directories by repository name. */
  repositories: Record<string, string>;
  branch: string;
  identity: Identity;
  installs: Installs;
  fileCount: number;
  sources: PackageSources;
}

export interface PreparedWorkspace {
  workspace: Workspace;
  setup: CommandOutcome[];
}

/** Each sandbox is closed in the background when `until` aborts. It can reach a model only if it is given a meter. */
export class Workspaces {
  private readonly submodules = new Map<string, Promise<FetchedSubmodules>>();
  /** What kept a snapshot from being made. The run does not try to make one again. */
  private failedInstall: CommandOutcome | undefined;

  constructor(
    private readonly run: Pick<Run, 'assignment' | 'deps'>,
    private readonly options: WorkspaceOptions,
  ) {}

  /** Opens a workspace for reading: no setup is run and no service is started. It can do without the project's tools. */
  async open(purpose: string, until: AbortSignal, meter?: Meter): Promise<Workspace> {
    const sandbox = await this.openSandbox(purpose, until, { meter }).catch((error: unknown) => {
      if (!(error instanceof StepAborted) || this.options.recipe.tools.length === 0) throw error;
      return this.openSandbox(purpose, until, { meter, tools: [], warmStart: undefined });
    });
    return this.workspaceIn(sandbox);
  }

  /** Opens a workspace, checks out `commit` and runs setup. */
  async prepare(
    purpose: string,
    until: AbortSignal,
    commit: string,
    leniency: Leniency,
    meter?: Meter,
  ): Promise<PreparedWorkspace> {
    const { recipe, repository, installs } = this.options;
    const sandbox = await this.openSandbox(purpose, until, { meter, services: recipe.services });
    const workspace = this.workspaceIn(sandbox);
    const hasSameLocks = async (): Promise<boolean> =>
      (await this.snapshotKey(commit)) === (await this.snapshotKey(repository.commit));
    const installed = sandbox.warm && !installs.readSources && (await hasSameLocks());
    if (sandbox.warm && !installed) await workspace.forgetSetup();
    await workspace.reset(commit);
    const remaining = recipe.setup.slice(installed ? installs.commands.length : 0);

    // An install that has just failed on this very commit is not run again. With services it might do better.
    const failed =
      commit === repository.commit && Object.keys(recipe.services ?? {}).length === 0 && !leniency.onBase
        ? this.failedInstall
        : undefined;
    if (!failed) return { workspace, setup: await runCommands(workspace, 'setup', remaining, leniency) };
    const others =
      leniency.isTrial && failed.command.optional ? remaining.filter((command) => command !== failed.command) : [];
    return { workspace, setup: [failed, ...(await runCommands(workspace, 'setup', others, leniency))] };
  }

  private async openSandbox(
    purpose: string,
    until: AbortSignal,
    more: Pick<SandboxSpec, 'meter' | 'services' | 'tools' | 'warmStart'>,
  ): Promise<Sandbox> {
    const { assignment, deps } = this.run;
    const { recipe, repository, repositories, sources } = this.options;
    const [submodules, warmStart] = await Promise.all([this.submoduleMirrors(), this.warmStart(until)]);
    until.throwIfAborted();
    const spec: SandboxSpec = {
      labels: { item: assignment.item, step: purpose },
      repositories: { ...repositories, ...submodules },
      checkoutName: repository.name.split('/')[1],
      image: recipe.image,
      tools: recipe.tools,
      env: recipe.env,
      sources,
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

  /** Only the default branch is ever checked out in a sandbox that becomes a snapshot, and no agent runs there. */
  private async warmStart(until: AbortSignal): Promise<WarmStart | undefined> {
    const { repository, recipe, mirror, installs, fileCount } = this.options;
    if (this.failedInstall || (installs.commands.length === 0 && fileCount < FILES_WORTH_A_SNAPSHOT)) return undefined;
    return {
      key: await this.snapshotKey(repository.commit),
      repositories: { [repository.name]: mirror.directory, ...(await this.submoduleMirrors()) },
      prepare: async (sandbox) => {
        this.closeWhen(until, sandbox);
        const workspace = this.workspaceIn(sandbox, 'armature/snapshot');
        await workspace.reset(repository.commit);
        const outcomes = await runCommands(workspace, 'setup', recipe.setup.slice(0, installs.commands.length));
        this.failedInstall = outcomes.find(({ failure }) => failure);
        if (this.failedInstall) return false;
        await workspace.ignoreUntracked();
        return true;
      },
    };
  }

  private async snapshotKey(commit: string): Promise<string> {
    const { repository, recipe, mirror, installs } = this.options;
    const entries = await listEntries(mirror.git, commit);
    const inputs = entries.filter(({ path, mode }) => mode === GITLINK || installs.dependOn(path));
    return digestOf(repository.cloneUrl, recipe.env, installs.commands, inputs);
  }

  private workspaceIn(sandbox: Sandbox, branch = this.options.branch): Workspace {
    const { repository, identity } = this.options;
    return new Workspace(sandbox, {
      url: gitUrlIn(sandbox, repository.name),
      branch,
      identity,
      submodulesAt: async (commit) => {
        const [{ filled, gaps }, served] = await Promise.all([
          this.submodulesAt(commit),
          this.submodulesAt(repository.commit),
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
    const { filled } = await this.submodulesAt(this.options.repository.commit);
    return Object.fromEntries(filled.map(({ name, directory }) => [name, directory]));
  }

  private submodulesAt(commit: string): Promise<FetchedSubmodules> {
    const { repository, mirror } = this.options;
    const fetched = this.submodules.get(commit) ?? fetchSubmodules(this.run.deps, repository, mirror.git, commit);
    this.submodules.set(commit, fetched);
    return fetched;
  }

  private closeWhen(until: AbortSignal, sandbox: Sandbox): void {
    const { log } = this.run.deps;
    addAbortListener(until, () => void sandbox.close().catch((err) => log.warn({ err }, 'Could not close a sandbox')));
  }
}

/** The URL at which a sandbox can fetch this repository from the gateway. */
export function gitUrlIn({ gatewayUrl }: Sandbox, name: string): string {
  return `${gatewayUrl}/git/${name}`;
}
