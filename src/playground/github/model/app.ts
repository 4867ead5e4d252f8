// The one App of the simulated GitHub, and its installation on the organization.
import { isCollaborator } from './access.js';
import { notFound } from './refusal.js';
import type { AppRegistration, SimulatedAccount, SimulatedRepository, Terms } from './types.js';
import type { World } from './world.js';

/** The App starts afresh, installed nowhere. It keeps its identity, since the simulator has room for only one. */
export function register(world: World, registration: AppRegistration): void {
  Object.assign(world.app, registration);
  world.installation = undefined;
}

export function install(world: World): void {
  if (world.installation) return;
  const { permissions, events } = world.app;
  world.installation = { permissions, events };
  world.announce({ event: 'installation', action: 'created', sender: world.owner });
}

export function installationOf(world: World): Terms {
  return world.installation ?? notFound();
}

export function installedRepositories(world: World): SimulatedRepository[] {
  return world.installation ? [...world.repositories.values()].filter(({ installed }) => installed) : [];
}

/** The installation's repositories that a person was given access to. Being public is not enough. */
export function sharedWith(world: World, person: SimulatedAccount): SimulatedRepository[] {
  return installedRepositories(world).filter((repository) => isCollaborator(person, repository));
}
