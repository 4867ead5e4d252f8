// Who may do what. People act through their role in a repository, bots through their token's grant, and a person
// who signed in through the App is held to both.
import { notFound, Refusal } from './refusal.js';
import type { SimulatorSettings } from './settings.js';
import type {
  DraftIssue,
  Level,
  Node,
  Permissions,
  RepositoryRole,
  SimulatedAccount,
  SimulatedProject,
  SimulatedRepository,
  Topic,
} from './types.js';

export interface Caller {
  readonly actor: SimulatedAccount;
  /** Present for a token that an App obtained. */
  readonly grant?: { readonly permissions: Permissions; covers(repository: SimulatedRepository): boolean };
  /** Present for a classic token. */
  readonly scopes?: readonly string[];
}

/** Null is someone who has not signed in. */
export type Visitor = Caller | null;

const ROLES: readonly RepositoryRole[] = ['none', 'read', 'triage', 'write', 'maintain', 'admin'];

export function isBot({ actor }: Caller): boolean {
  return actor.__typename === 'Bot';
}

export function roleOf(account: SimulatedAccount, repository: SimulatedRepository): RepositoryRole {
  if (account.__typename !== 'User') return 'none';
  if (account.membership === 'owner') return 'admin';
  return repository.roles.get(account) ?? (repository.isPrivate ? 'none' : 'read');
}

export function hasRole(account: SimulatedAccount, repository: SimulatedRepository, role: RepositoryRole): boolean {
  return ROLES.indexOf(roleOf(account, repository)) >= ROLES.indexOf(role);
}

export function isCollaborator(account: SimulatedAccount, repository: SimulatedRepository): boolean {
  return account.membership === 'owner' || repository.roles.has(account);
}

export function permits(permissions: Permissions, scope: string, level: Level): boolean {
  return permissions[scope] === 'write' || permissions[scope] === level;
}

export function scopeOf(topic: Topic): string {
  return topic.__typename === 'Issue' ? 'issues' : 'pull_requests';
}

/** A bot needs no role. */
export function actsAs(caller: Caller, repository: SimulatedRepository, role: RepositoryRole): boolean {
  return isBot(caller) || hasRole(caller.actor, repository, role);
}

export function canSee(visitor: Visitor, repository: SimulatedRepository): boolean {
  if (!repository.isPrivate) return true;
  if (!visitor || visitor.scopes?.includes('repo') === false) return false;
  return (visitor.grant?.covers(repository) ?? true) && actsAs(visitor, repository, 'read');
}

/** A token reads the repositories that it covers by its permissions, and other public ones as anybody does. */
export function canRead(visitor: Visitor, repository: SimulatedRepository, scope: string): boolean {
  if (!canSee(visitor, repository)) return false;
  return !visitor?.grant?.covers(repository) || permits(visitor.grant.permissions, scope, 'read');
}

/** `role` is what a person needs; a token needs write permission on `scope`. */
export function canWrite(
  caller: Caller,
  repository: SimulatedRepository,
  scope: string,
  role: RepositoryRole,
): boolean {
  const { grant, scopes } = caller;
  if (scopes && !scopes.includes(scope === 'workflows' ? 'workflow' : 'repo')) return false;
  const granted = !grant || (grant.covers(repository) && permits(grant.permissions, scope, 'write'));
  return granted && actsAs(caller, repository, role);
}

export function forbid(visitor: Visitor, toPerson = 'Must have admin rights to Repository.'): never {
  throw new Refusal(403, visitor?.grant ? 'Resource not accessible by integration' : toPerson);
}

export function requireRead(visitor: Visitor, repository: SimulatedRepository, scope: string): void {
  if (!canSee(visitor, repository)) notFound();
  if (!canRead(visitor, repository, scope)) forbid(visitor);
}

export function requireWrite(
  caller: Caller,
  repository: SimulatedRepository,
  scope: string,
  role: RepositoryRole = 'write',
): void {
  if (!canSee(caller, repository)) notFound();
  if (!canWrite(caller, repository, scope, role)) forbid(caller);
  if (repository.isArchived) throw new Refusal(403, 'Repository was archived so is read-only.');
}

export function requireIssues({ hasIssuesEnabled }: SimulatedRepository): void {
  if (!hasIssuesEnabled) throw new Refusal(410, 'Issues are disabled for this repo');
}

/** Authors may change their own posts; anyone else needs `role`. */
export function requireAuthorOr(role: RepositoryRole, caller: Caller, author: SimulatedAccount, topic: Topic): void {
  requireWrite(caller, topic.repository, scopeOf(topic), caller.actor === author ? 'read' : role);
}

export function canUseProject(caller: Caller, project: SimulatedProject, level: Level): boolean {
  const { actor, grant } = caller;
  // No permission opens a person's own projects to an App.
  if (project.owner.__typename === 'User')
    return !grant && (actor === project.owner || (level === 'read' && project.public));
  if (grant && !permits(grant.permissions, 'organization_projects', level)) return false;
  return isBot(caller) || actor.membership !== 'none' || (level === 'read' && project.public);
}

/** Whether an App is told that an owner's projects are forbidden, instead of finding none. */
export function isBarredFrom({ grant }: Caller, owner: SimulatedAccount, settings: SimulatorSettings): boolean {
  if (!grant) return false;
  if (owner.__typename === 'User') return settings.forbidPersonalProjects;
  return !permits(grant.permissions, 'organization_projects', 'read');
}

export function canSeeNode(caller: Caller, node: Node | DraftIssue): boolean {
  if (node.__typename === 'Repository') return canSee(caller, node);
  if (node.__typename === 'ProjectV2') return canUseProject(caller, node, 'read');
  if (node.__typename === 'ProjectV2Item') return canUseProject(caller, node.project, 'read');
  if (node.__typename === 'Issue' || node.__typename === 'PullRequest') {
    return canRead(caller, node.repository, scopeOf(node));
  }
  if (node.__typename === 'IssueComment') return canSeeNode(caller, node.topic);
  return !('repository' in node) || canSee(caller, node.repository);
}

/** What the caller cannot see leaves no trace in a list. */
export function visible<T extends Topic>(visitor: Visitor, topics: Iterable<T>): T[] {
  return [...topics].filter((topic) => canRead(visitor, topic.repository, scopeOf(topic)));
}

export function association(
  account: SimulatedAccount,
  repository: SimulatedRepository,
  settings: SimulatorSettings,
): string {
  if (account.membership !== 'none') return settings.privateMembership ? 'NONE' : 'MEMBER';
  return repository.roles.has(account) ? 'COLLABORATOR' : 'NONE';
}
