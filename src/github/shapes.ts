// The small shapes that many operations share, from GitHub's terms into Armature's.
import { z } from 'zod';
import type { Actor, BoardAddress, Card, Comment } from '../core/facts.js';
import { numberOf, type Ref, refOf, repoNameSchema, repoOf, splitRepo } from '../core/refs.js';
import type {
  BoardAddressFragment,
  CardFactsFragment,
  CardPageFragment,
  CommentFactsFragment,
  IssueAddressFragment,
  WhoFragment,
} from './graphql/operations.generated.js';

export type LinkKind = 'sub_issues' | 'dependencies/blocked_by';

const GHOST: Actor = { login: 'ghost', kind: 'person' };

export const restUserSchema = z.object({ login: z.string(), type: z.string().optional() }).nullish();

/** `self` is `github.self()`. Only a user is a person: an imported mannequin can have a real user's login. */
export function actorOfRest(user: z.infer<typeof restUserSchema>, self: string): Actor {
  if (!user) return GHOST;
  const login = user.login.replace(/\[bot\]$/, '');
  if (user.login === self) return { login, kind: 'armature' };
  return { login, kind: user.type === 'User' ? 'person' : 'bot' };
}

export function actorOf(who: WhoFragment | null, self: string): Actor {
  if (!who) return GHOST;
  const login = who.__typename === 'Bot' ? who.login.replace(/(\[bot\])?$/, '[bot]') : who.login;
  return actorOfRest({ login, type: who.__typename }, self);
}

export function commentOf(node: CommentFactsFragment, self: string): Comment {
  return {
    kind: 'comment',
    id: node.id,
    databaseId: Number(z.string().parse(node.fullDatabaseId)),
    url: node.url,
    body: node.body,
    at: node.createdAt,
    by: actorOf(node.author, self),
    lastEdit: node.lastEditedAt ? { at: node.lastEditedAt, by: actorOf(node.editor, self) } : undefined,
  };
}

export function refOfNode({ repository, number }: IssueAddressFragment): Ref {
  return refOf(repoNameSchema.parse(repository.nameWithOwner), number);
}

export function addressOf({ owner, number }: BoardAddressFragment): BoardAddress {
  if (!('login' in owner)) throw new Error(`Board ${number} belongs to neither an organization nor a user.`);
  return { owner: owner.login, number };
}

export function statusOf({ status }: CardFactsFragment): string | undefined {
  return status?.__typename === 'ProjectV2ItemFieldSingleSelectValue' ? (status.name ?? undefined) : undefined;
}

export function cardsOf(nodes: NonNullable<NonNullable<CardPageFragment['nodes']>[number]>[]): Card[] {
  return nodes
    .filter(({ project }) => !project.closed)
    .map((card) => ({
      id: card.id,
      board: { ...addressOf(card.project), id: card.project.id },
      status: statusOf(card),
    }));
}

export function splitRef(ref: Ref): { owner: string; repo: string; number: number } {
  return { ...splitRepo(repoOf(ref)), number: numberOf(ref) };
}

export function issueParameters(ref: Ref): { owner: string; repo: string; issue_number: number } {
  return { ...splitRepo(repoOf(ref)), issue_number: numberOf(ref) };
}

export function pullParameters(ref: Ref): { owner: string; repo: string; pull_number: number } {
  return { ...splitRepo(repoOf(ref)), pull_number: numberOf(ref) };
}
