import { z } from 'zod';
import { appJson, installationJson, repositorySelection } from '../json/accounts.js';
import { repositoryJson } from '../json/repositories.js';
import { type Caller, isBot } from '../model/access.js';
import { notFound, Refusal, unprocessable } from '../model/refusal.js';
import type { SimulatedRepository } from '../model/types.js';
import { timestamp } from '../model/world.js';
import { type Call, created, NO_CONTENT, ok, type Routes } from './call.js';

const tokenRequest = z.object({
  repositories: z.array(z.string()).max(500).default([]),
  repository_ids: z.array(z.int()).max(500).default([]),
  permissions: z.record(z.string(), z.enum(['read', 'write'])).optional(),
});

function requireInstallation(call: Call, exists: boolean | undefined): void {
  call.requireApp();
  if (!exists || !call.world.installation) notFound();
}

function grantOf({ caller }: Call): NonNullable<Caller['grant']> {
  if (caller.grant && isBot(caller)) return caller.grant;
  throw new Refusal(403, 'You must authenticate with an installation access token.');
}

function installed(repository: SimulatedRepository | undefined): SimulatedRepository {
  if (repository?.installed) return repository;
  return unprocessable(
    'There is at least one repository that does not exist or is not accessible to the parent installation.',
  );
}

export const appRoutes: Routes = {
  'GET /app': (call) => {
    call.requireApp();
    return ok({ ...appJson(call.world, call.world.bot), installations_count: call.world.installation ? 1 : 0 });
  },
  'POST /app-manifests/{code}/conversions': (call) => {
    const app = call.services.credentials.registrations.redeem(call.parameter('code')) ?? notFound();
    // An App whose webhook is not active is given no secret for it.
    const webhook_secret = call.services.courier.url ? app.webhookSecret : null;
    const secrets = { client_secret: app.clientSecret, pem: app.privateKey, webhook_secret };
    return created({ ...appJson(call.world, call.world.bot), ...secrets });
  },
  'GET /app/installations': (call) => {
    call.requireApp();
    return call.page(call.world.installation ? [call.world] : [], installationJson);
  },
  'GET /app/installations/{installation_id}': (call) => {
    requireInstallation(call, call.number('installation_id') === call.world.app.installationId);
    return ok(installationJson(call.world));
  },
  'GET /orgs/{org}/installation': (call) => {
    requireInstallation(call, call.world.account(call.parameter('org')) === call.world.organization);
    return ok(installationJson(call.world));
  },
  'GET /users/{username}/installation': (call) => {
    requireInstallation(call, call.world.account(call.parameter('username')) === call.world.organization);
    return ok(installationJson(call.world));
  },
  'GET /repos/{owner}/{repo}/installation': (call) => {
    requireInstallation(call, call.world.repository(call.parameter('owner'), call.parameter('repo'))?.installed);
    return ok(installationJson(call.world));
  },
  'POST /app/installations/{installation_id}/access_tokens': (call) => {
    const { world } = call;
    requireInstallation(call, call.number('installation_id') === world.app.installationId);
    const asked = call.body(tokenRequest);
    const named = [
      ...asked.repositories.map((name) => world.repository(world.organization.login, name, false)),
      ...asked.repository_ids.map((id) => world.find(id, 'Repository')),
    ].map(installed);
    const repositories = named.length > 0 ? named : undefined;
    const { token, expiresAt, permissions } = call.services.credentials.mint(repositories, asked.permissions);
    return created({
      token,
      expires_at: timestamp(expiresAt),
      permissions,
      repository_selection: repositories ? 'selected' : repositorySelection(world),
      repositories: repositories?.map((repository) => repositoryJson(world, repository)),
    });
  },
  'DELETE /installation/token': (call) => {
    grantOf(call);
    call.services.credentials.revoke(call.caller);
    return NO_CONTENT;
  },
  'GET /installation/repositories': (call) => {
    const covered = [...call.world.repositories.values()].filter(grantOf(call).covers);
    return call.page(covered, repositoryJson, 'repositories');
  },
  'GET /rate_limit': ({ services: { limits }, visitor }) => {
    const core = limits.quota(visitor, 'core');
    const search = { limit: 30, used: 0, remaining: 30, reset: core.reset };
    return ok({ resources: { core, graphql: limits.quota(visitor, 'graphql'), search }, rate: core });
  },
};
