import { closeIssue, createIssue } from './issues.js';
import { addDraft, addItem, setArchived, setStatus } from './projects.js';
import type { SimulatedProject, SimulatedRepository } from './types.js';
import type { World } from './world.js';

export interface SeededCard<Where = SimulatedRepository> {
  title: string;
  /** Without one, the card is a draft. */
  repository?: Where;
  body?: string;
  labels?: string[];
  closed?: boolean;
  status?: string;
  archived?: boolean;
}

/** Puts new issues on a board as if they had been there before the App was: it hears nothing of them. */
export function seedCards(world: World, project: SimulatedProject, cards: SeededCard[]): void {
  const writer = { actor: world.owner };
  const editor = project.owner === world.organization ? writer : { actor: project.owner };
  const { announce } = world;
  world.announce = () => {};
  try {
    for (const { repository, closed, status, archived = false, ...text } of cards) {
      const issue = repository && createIssue(world, writer, repository, text);
      if (issue && closed) closeIssue(world, world.owner, issue);
      const item = issue ? addItem(world, editor, project, issue) : addDraft(world, editor, project, text);
      const option = project.statusField.options.find(({ name }) => name === status);
      if (status && !option) throw new Error(`The project has no status ${status}`);
      if (option) setStatus(world, editor, item, option.id);
      setArchived(world, editor, item, archived);
    }
  } finally {
    world.announce = announce;
  }
}
