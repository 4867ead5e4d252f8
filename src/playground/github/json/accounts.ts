// The files in this folder give the JSON that REST replies and webhooks share.
import { installationOf } from '../model/app.js';
import type { Entity, SimulatedAccount } from '../model/types.js';
import { appPage } from '../model/urls.js';
import { restLogin, type World } from '../model/world.js';

export type Json = Record<string, unknown>;

export function ids({ databaseId, id }: Entity<string>): Json {
  return { id: databaseId, node_id: id };
}

export function times({ createdAt, updatedAt }: Entity<string>): Json {
  return { created_at: createdAt, updated_at: updatedAt };
}

/** `{ events: '/events' }` becomes `{ events_url: '<base>/events' }`. */
export function links(base: string, paths: Record<string, string>): Json {
  return Object.fromEntries(Object.entries(paths).map(([name, path]) => [`${name}_url`, base + path]));
}

export function userJson({ origin, site }: World, account: SimulatedAccount): Json {
  const login = restLogin(account);
  const url = `${site.api}/users/${encodeURIComponent(login)}`;
  return {
    login,
    ...ids(account),
    type: account.__typename,
    site_admin: false,
    gravatar_id: '',
    url,
    ...links(origin, { avatar: `/avatars/${account.databaseId}`, html: `/${encodeURIComponent(login)}` }),
    ...links(url, {
      events: '/events{/privacy}',
      followers: '/followers',
      following: '/following{/other_user}',
      gists: '/gists{/gist_id}',
      organizations: '/orgs',
      received_events: '/received_events',
      repos: '/repos',
      starred: '/starred{/owner}{/repo}',
      subscriptions: '/subscriptions',
    }),
  };
}

export function profileJson(world: World, account: SimulatedAccount): Json {
  const blank = { name: null, bio: null, blog: '', company: null, email: null, hireable: null, location: null };
  const counts = { followers: 0, following: 0, public_gists: 0, public_repos: 0 };
  return { ...userJson(world, account), ...blank, ...counts, ...times(account) };
}

export function organizationJson({ origin, site, organization }: World): Json {
  const url = `${site.api}/orgs/${organization.login}`;
  return {
    login: organization.login,
    ...ids(organization),
    description: null,
    url,
    avatar_url: `${origin}/avatars/${organization.databaseId}`,
    ...links(url, {
      events: '/events',
      hooks: '/hooks',
      issues: '/issues',
      members: '/members{/member}',
      public_members: '/public_members{/member}',
      repos: '/repos',
    }),
  };
}

/** The App behind a bot. */
export function appJson(world: World, bot: SimulatedAccount): Json {
  const page = appPage(world, bot);
  const { id, clientId, permissions, events } = world.app;
  return {
    ...ids(bot),
    slug: bot.login,
    name: bot.login,
    description: null,
    owner: userJson(world, world.organization),
    external_url: page,
    html_url: page,
    created_at: world.installedAt,
    updated_at: world.installedAt,
    ...(bot === world.bot ? { id, client_id: clientId, permissions, events } : { permissions: {}, events: [] }),
  };
}

export function repositorySelection(world: World): string {
  return [...world.repositories.values()].every((repository) => repository.installed) ? 'all' : 'selected';
}

export function installationJson(world: World): Json {
  const { app, organization, origin, installedAt } = world;
  return {
    id: app.installationId,
    app_id: app.id,
    app_slug: app.slug,
    account: userJson(world, organization),
    target_id: organization.databaseId,
    target_type: 'Organization',
    repository_selection: repositorySelection(world),
    ...installationOf(world),
    single_file_name: null,
    suspended_at: null,
    suspended_by: null,
    created_at: installedAt,
    updated_at: world.installationUpdatedAt,
    html_url: `${origin}/organizations/${organization.login}/settings/installations/${app.installationId}`,
    ...links(world.site.api, {
      access_tokens: `/app/installations/${app.installationId}/access_tokens`,
      repositories: '/installation/repositories',
    }),
  };
}
