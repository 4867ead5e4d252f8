import type { SimulatedProject } from '../model/types.js';
import type { World } from '../model/world.js';
import { ids, type Json, times, userJson } from './accounts.js';

export function projectJson(world: World, project: SimulatedProject): Json {
  const { owner, number, title, closed } = project;
  return {
    ...ids(project),
    number,
    title,
    owner: userJson(world, owner),
    creator: userJson(world, owner.__typename === 'User' ? owner : world.owner),
    description: null,
    short_description: null,
    public: project.public,
    state: closed ? 'closed' : 'open',
    ...times(project),
    closed_at: closed ? project.updatedAt : null,
    deleted_at: null,
    deleted_by: null,
  };
}
