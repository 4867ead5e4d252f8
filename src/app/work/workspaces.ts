// Opens a project's boxes and sets them up, from a snapshot of its default branch where that saves time.
import { addAbortListener } from 'node:events';
import { digestOf } from '../../core/digest.js';
import { UnfitEnvironment } from '../../core/environment.js';
import type { Box, BoxSpec, Meter, WarmStart } from '../../core/ports.js';
import type { RepositoryAtCommit } from '../../core/run.js';
import type { Settings } from '../../core/settings/settings.js';
import type { Checked } from '../../core/thread/entries.js';
import type { Installs } from '../../core/toolchains/installs.js';
import type { Identity } from '../../git/commits.js';
import { GITLINK, listEntries } from '../../git/contents.js';
import type { Mirror } from '../../git/mirror.js';
import { Workspace } from '../../git/workspace.js';
import { runCommands } from './commands.js';
import type { Run } from './run.js';
import { type Filling, fillingOf } from './submodules.js';
import { Cut } from './turn.js';

/** With nothing to install, a smaller checkout is quicker to make than a snapshot of it. */
const FILES_WORTH_A_SNAPSHOT = 2000;

export interface Site {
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
    private readonly site: Site,
  ) {}

  /** For reading: no setup is run and no service is started. */
  async open(purpose: string, until: AbortSignal, meter?: Meter): Promise<Workspace> {
    return this.workspaceIn(await this.openBox(purpose, until, { meter }));
  }

  /** With `commit` checked out and set up. */
  async prepare(purpose: string, until: AbortSignal, commit: string, meter?: Meter): Promise<Prepared> {
    const { settings, repository, setup, installs } = this.site;
    const box = await this.openBox(purpose, until, { meter, services: settings.services });
    const workspace = this.workspaceIn(box);
    const installed =
      box.warm && !installs.readSources && (await this.keyOf(commit)) === (await this.keyOf(repository.commit));
    if (box.warm && !installed) await workspace.forgetSetup();
    await workspace.reset(commit);
    const checked = await runCommands(workspace, 'setup', setup.slice(installed ? installs.commands.length : 0));
    return { workspace, setup: checked };
  }

  private async openBox(purpose: string, until: AbortSignal, more: Pick<BoxSpec, 'meter' | 'services'>): Promise<Box> {
    const { assignment, deps } = this.run;
    const { settings, repositories, goModules } = this.site;
    const [submodules, warmStart] = await Promise.all([this.submoduleMirrors(), this.warmStart(until)]);
    until.throwIfAborted();
    const spec: BoxSpec = {
      labels: { item: assignment.item, step: purpose },
      repositories: { ...repositories, ...submodules },
      image: settings.image,
      env: settings.env,
      goModules,
      warmStart,
      ...more,
    };
    const box = await deps.sandbox.open(spec).catch((error: unknown) => {
      if (!(error instanceof UnfitEnvironment)) throw error;
      throw new Cut({ cause: 'setup', headline: error.message, detail: error.detail });
    });
    this.closeWhen(until, box);
    return box;
  }

  /** Only the default branch is ever checked out in a box that becomes a snapshot, and no agent runs there. */
  private async warmStart(until: AbortSignal): Promise<WarmStart | undefined> {
    const { repository, mirror, installs, fileCount } = this.site;
    if (installs.commands.length === 0 && fileCount < FILES_WORTH_A_SNAPSHOT) return undefined;
    return {
      key: await this.keyOf(repository.commit),
      repositories: { [repository.name]: mirror.directory, ...(await this.submoduleMirrors()) },
      prepare: async (box) => {
        this.closeWhen(until, box);
        const workspace = this.workspaceIn(box, 'armature/snapshot');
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

  private workspaceIn(box: Box, branch = this.site.branch): Workspace {
    const { repository, identity } = this.site;
    return new Workspace(box, {
      url: gitUrlIn(box, repository.name),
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
          filled: reachable.map(({ path, commit, name }) => ({ path, commit, url: gitUrlIn(box, name) })),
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

  private closeWhen(until: AbortSignal, box: Box): void {
    const { log } = this.run.deps;
    addAbortListener(until, () => void box.close().catch((err) => log.warn({ err }, 'Could not close a box')));
  }
}

/** Where the gateway serves a box the repository of this name. */
export function gitUrlIn({ gatewayUrl }: Box, name: string): string {
  return `${gatewayUrl}/git/${name}`;
}
