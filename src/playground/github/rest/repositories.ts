import { z } from 'zod';
import { userJson } from '../json/accounts.js';
import { permissionsJson, repositoryJson } from '../json/repositories.js';
import { actsAs, canSee, forbid, isBot, roleOf } from '../model/access.js';
import { notFound } from '../model/refusal.js';
import { createRepository, updateRepository } from '../model/repositories.js';
import { rulesFor } from '../model/rules.js';
import type { RepositoryRole } from '../model/types.js';
import { created, ok, type Routes } from './call.js';

const settings = z
  .object({
    description: z.string().nullable(),
    private: z.boolean(),
    has_issues: z.boolean(),
    visibility: z.enum(['public', 'private']),
    delete_branch_on_merge: z.boolean(),
  })
  .partial();
const creation = settings.extend({ name: z.string(), auto_init: z.literal(false, 'is not simulated').optional() });
const update = settings.extend({
  name: z.string().optional(),
  archived: z.boolean().optional(),
  default_branch: z.string().optional(),
});

const LEGACY_PERMISSION: Partial<Record<RepositoryRole, RepositoryRole>> = { triage: 'read', maintain: 'write' };

function withPrivacy<T extends z.infer<typeof settings>>(input: T): T {
  return input.visibility ? { ...input, private: input.visibility === 'private' } : input;
}

export const repositoryRoutes: Routes = {
  'POST /orgs/{org}/repos': async (call) => {
    call.organization();
    const repository = await createRepository(call.world, call.caller, withPrivacy(call.body(creation)));
    return created(repositoryJson(call.world, repository));
  },
  'GET /orgs/{org}/repos': (call) => {
    call.organization();
    const seen = [...call.world.repositories.values()].filter((repository) => canSee(call.visitor, repository));
    return call.page(seen, repositoryJson);
  },
  'GET /repos/{owner}/{repo}': (call) => {
    const { world, visitor } = call;
    const repository = call.repository();
    const permissions = visitor && !isBot(visitor) ? permissionsJson(visitor.actor, repository) : undefined;
    return ok({ ...repositoryJson(world, repository), permissions });
  },
  'PATCH /repos/{owner}/{repo}': async (call) => {
    const repository = call.repository();
    await updateRepository(call.world, call.caller, repository, withPrivacy(call.body(update)));
    return ok(repositoryJson(call.world, repository));
  },
  'GET /repos/{owner}/{repo}/collaborators/{username}/permission': (call) => {
    const { world, caller } = call;
    const repository = call.repository();
    if (caller.grant?.covers(repository) === false || !actsAs(caller, repository, 'write')) {
      forbid(caller, 'Must have push access to view collaborator permission.');
    }
    const login = call.parameter('username');
    const account = world.account(login) ?? notFound(`${login} is not a user`);
    const role = roleOf(account, repository);
    const role_name = role === 'none' ? '' : role;
    const user = { ...userJson(world, account), role_name };
    return ok({ permission: LEGACY_PERMISSION[role] ?? role, role_name, user });
  },
  'GET /repos/{owner}/{repo}/rules/branches/{branch}': (call) => {
    const repository = call.repository();
    const source = { ruleset_source_type: 'Repository', ruleset_source: repository.nameWithOwner, ruleset_id: 1 };
    return call.page(rulesFor(repository, call.parameter('branch')), (_, type) => ({ type, ...source }));
  },
};
