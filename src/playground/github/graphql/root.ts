import { canSee, isCollaborator } from '../model/access.js';
import { notFound } from '../model/refusal.js';
import type { SimulatedAccount, SimulatedRepository } from '../model/types.js';
import { appPage } from '../model/urls.js';
import { restLogin, timestamp } from '../model/world.js';
import { type ConnectionPage, connection, type Ordered, ordered } from './connection.js';
import { projectOwnerFields } from './projects.js';
import { type Fields, lookUp } from './resolver.js';

const query: Fields<unknown> = {
  node: (_, { id }: { id: string }, context) => lookUp(context, id),
  // An error in the list spoils only its own place.
  nodes: (_, { ids }: { ids: string[] }, context) => ids.map(async (id) => lookUp(context, id)),
  repository: (
    _,
    { owner, name, followRenames }: { owner: string; name: string; followRenames: boolean },
    { world, caller },
  ) => {
    const repository = world.repository(owner, name, followRenames);
    if (repository && canSee(caller, repository)) return repository;
    return notFound(`Could not resolve to a Repository with the name '${owner}/${name}'.`);
  },
  repositoryOwner: (_, { login }: { login: string }, { world }) => {
    const account = world.account(login);
    return account && account.__typename !== 'Bot' ? account : null;
  },
  organization: (_, { login }: { login: string }, { world }) =>
    world.account(login) === world.organization
      ? world.organization
      : notFound(`Could not resolve to an Organization with the login of '${login}'.`),
  user: (_, { login }: { login: string }, { world }) => {
    const account = world.account(login);
    return account?.__typename === 'User'
      ? account
      : notFound(`Could not resolve to a User with the login of '${login}'.`);
  },
  // The one place where a bot is a User, and has its suffix.
  viewer: (_, __, { caller }) => ({ ...caller.actor, login: restLogin(caller.actor) }),
  rateLimit: (_, __, { limits, caller, cost }) => {
    const { reset, ...quota } = limits.quota(caller, 'graphql');
    return { ...quota, resetAt: timestamp(reset * 1000), cost: cost.points, nodeCount: cost.nodes };
  },
};

function affiliations(account: SimulatedAccount, repository: SimulatedRepository): string[] {
  if (repository.owner === account) return ['OWNER'];
  if (!isCollaborator(account, repository)) return [];
  return [account.membership === 'none' ? 'COLLABORATOR' : 'ORGANIZATION_MEMBER'];
}

const account: Fields<SimulatedAccount> = {
  url: (self, _, { world }) => (self.__typename === 'Bot' ? appPage(world, self) : `${world.origin}/${self.login}`),
  name: () => null,
  repositories: (
    self,
    args: ConnectionPage & Ordered & { ownerAffiliations: string[] | null; isArchived?: boolean | null },
    { world, caller },
  ) => {
    const { ownerAffiliations, isArchived } = args;
    const matching = [...world.repositories.values()]
      .filter(
        (repository) => canSee(caller, repository) && repository.isArchived === (isArchived ?? repository.isArchived),
      )
      .filter((repository) => affiliations(self, repository).some((each) => ownerAffiliations?.includes(each) ?? true));
    return connection(ordered(matching, args), args);
  },
  ...projectOwnerFields,
};

const bot: Fields<SimulatedAccount> = {
  ...account,
  login: (self, _, { world }) => (world.settings.botSuffixInGraphql ? restLogin(self) : self.login),
};

export const rootFields = { Query: query, User: account, Organization: account, Bot: bot };
