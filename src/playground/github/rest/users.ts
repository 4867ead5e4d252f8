import { z } from 'zod';
import { installationJson, profileJson, repositorySelection } from '../json/accounts.js';
import { projectJson } from '../json/projects.js';
import { permissionsJson, repositoryJson } from '../json/repositories.js';
import { canUseProject, forbid, isBot, permits } from '../model/access.js';
import { sharedWith } from '../model/app.js';
import { projectsOf } from '../model/projects.js';
import { notFound, Refusal } from '../model/refusal.js';
import type { SimulatedAccount } from '../model/types.js';
import { type Call, ok, type Routes } from './call.js';

/** The person who signed in through the App. */
function signedIn({ caller }: Call): SimulatedAccount {
  if (caller.grant && !isBot(caller)) return caller.actor;
  const message =
    'You must authenticate with an access token authorized to a GitHub App in order to list installations';
  throw new Refusal(403, message);
}

function seesInstallation({ world }: Call, person: SimulatedAccount): boolean {
  return world.installation !== undefined && (person.membership === 'owner' || sharedWith(world, person).length > 0);
}

export const userRoutes: Routes = {
  'GET /user': ({ world, caller }) => (isBot(caller) ? forbid(caller) : ok(profileJson(world, caller.actor))),
  'GET /users/{username}': (call) =>
    ok(profileJson(call.world, call.world.account(call.parameter('username')) ?? notFound())),
  'GET /user/installations': (call) =>
    call.page(seesInstallation(call, signedIn(call)) ? [call.world] : [], installationJson, 'installations'),
  'GET /user/installations/{installation_id}/repositories': (call) => {
    const { world } = call;
    const person = signedIn(call);
    if (call.number('installation_id') !== world.app.installationId || !seesInstallation(call, person)) notFound();
    return call.page(
      sharedWith(world, person),
      (_, repository) => ({ ...repositoryJson(world, repository), permissions: permissionsJson(person, repository) }),
      'repositories',
      { repository_selection: repositorySelection(world) },
    );
  },
  'GET /orgs/{org}/projectsV2': (call) => {
    const { world, caller } = call;
    const owner = call.organization();
    call.query(z.object({ q: z.never('is not simulated').optional() }));
    if (caller.grant && !permits(caller.grant.permissions, 'organization_projects', 'read')) forbid(caller);
    const projects = projectsOf(world, owner).filter((project) => canUseProject(caller, project, 'read'));
    return call.pageByCursor(projects, 'after', projectJson);
  },
};
