// One repository as a run works on it: its mirror, what its default branch says, and boxes that hold a checkout of it.
import { branchFor } from '../../core/branches.js';
import type { Box, Meter } from '../../core/ports.js';
import type { RepoName } from '../../core/refs.js';
import type { RepositoryAtCommit } from '../../core/run.js';
import type { Settings } from '../../core/settings/settings.js';
import { commandsFor, type ProjectCommands } from '../../core/thread/project-commands.js';
import { renderBrief, type Surroundings } from '../../core/thread/render-brief.js';
import type { Mirror } from '../../git/mirror.js';
import { Workspace } from '../../git/workspace.js';
import type { Run } from './run.js';
import { whenAborted } from './turn.js';

export interface Project {
  run: Run;
  settings: Settings;
  mirror: Mirror;
  commands: ProjectCommands;
  template: string | undefined;
  /** The box closes when `until` aborts, and nobody waits for that. Only with a meter can it reach a model. */
  open(purpose: string, until: AbortSignal, meter?: Meter): Promise<Workspace>;
  briefIn(box: Box): string;
}

const GUIDES = [/^AGENTS\.md$/i, /^CLAUDE\.md$/i, /^(\.github\/|docs\/)?CONTRIBUTING\.md$/i];
const TEMPLATE = /^(\.github\/|docs\/)?pull_request_template(\.md|\.txt)?$/i;

export async function loadProject(
  run: Run,
  repository: RepositoryAtCommit,
  settings: Settings,
  commits: string[],
): Promise<Project> {
  const { assignment, deps } = run;
  const neighbours = assignment.neighbours.filter(({ name }) => name !== repository.name);
  const [mirror, directories] = await Promise.all([
    deps.commits.mirrorWith(repository, [repository.commit, ...commits]),
    Promise.all(
      neighbours.map(async (other) => [other.name, (await deps.commits.mirrorWith(other, [other.commit])).directory]),
    ),
  ]);
  const repositories = Object.fromEntries([...directories, [repository.name, mirror.directory]]);
  const [house, identity] = await Promise.all([readHouseRules(mirror, repository.commit, settings), mirror.identity()]);
  const branch = branchFor(assignment.item, assignment.brief.item.title, assignment.attempt);
  const urlOf = (box: Box, name: RepoName): string => `${box.gatewayUrl}/git/${name}`;

  return {
    run,
    settings,
    mirror,
    commands: house.commands,
    template: house.template,

    async open(purpose, until, meter) {
      until.throwIfAborted();
      const box = await deps.sandbox.open({ labels: { item: assignment.item, step: purpose }, repositories, meter });
      whenAborted(until, () => void box.close().catch((err) => deps.log.warn({ err }, 'Could not close a box')));
      return new Workspace(box, { url: urlOf(box, repository.name), branch, identity });
    },

    briefIn: (box) =>
      renderBrief(assignment.brief, {
        ...house,
        neighbours: neighbours.map(({ name, commit }) => ({ name, commit, url: urlOf(box, name) })),
      }),
  };
}

/** From the default branch only: an agent cannot rewrite the rules that it is held to. */
async function readHouseRules(
  mirror: Mirror,
  commit: string,
  settings: Settings,
): Promise<Omit<Surroundings, 'neighbours'>> {
  const paths = await mirror.listFiles(commit);
  const read = async (path?: string): Promise<string | undefined> =>
    path && paths.includes(path) ? mirror.readFile(commit, path) : undefined;
  const find = (pattern: RegExp): string | undefined => paths.find((path) => pattern.test(path));

  const [commands, template, guides] = await Promise.all([
    commandsFor(settings, { read }),
    read(find(TEMPLATE)),
    Promise.all(
      GUIDES.map(find).map(async (path) => {
        const text = await read(path);
        return path && text ? [{ path, text }] : [];
      }),
    ),
  ]);
  return { commands, template, guides: guides.flat() };
}
