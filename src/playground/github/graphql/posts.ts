// Fields that several types share.
import { association, canUseProject, forbid, isBarredFrom } from '../model/access.js';
import { REACTIONS } from '../model/posts.js';
import type { IssueComment, Post, ReviewComment, SimulatedReview, Topic } from '../model/types.js';
import { webUrl } from '../model/urls.js';
import { type ConnectionPage, connection, listOf, type Ordered, ordered } from './connection.js';
import type { Fields, ResolverContext } from './resolver.js';

export function reactionGroups({ reacted }: Post, { caller }: ResolverContext): object[] {
  return Object.keys(REACTIONS).map((content) => ({
    content,
    viewerHasReacted: reacted.some((reaction) => reaction.content === content && reaction.user === caller.actor),
  }));
}

export const postFields: Fields<Topic | IssueComment | SimulatedReview | ReviewComment> = {
  url: (post, _, { world }) => webUrl(world, post),
  authorAssociation: ({ author, repository }, _, { world }) => association(author, repository, world.settings),
  viewerDidAuthor: ({ author }, _, { caller }) => author === caller.actor,
  includesCreatedEdit: ({ revisions }) => revisions.length > 0,
  userContentEdits: listOf(({ revisions }) => revisions),
  reactions: listOf(({ reacted }) => reacted),
  reactionGroups: (post, _, context) => reactionGroups(post, context),
};

/** `AddedToProjectV2Event` is asked for as `ADDED_TO_PROJECT_V2_EVENT`. */
function itemType(typename: string): string {
  return typename.replace(/(?<=[a-z\d])(?=[A-Z])/g, '_').toUpperCase();
}

export const topicFields: Fields<Topic> = {
  ...postFields,
  closed: ({ state }) => state !== 'OPEN',
  locked: () => false,
  labels: ({ labels }, args: ConnectionPage & Ordered) => connection(ordered(labels, args), args),
  assignees: listOf(({ assignees }) => assignees),
  comments: ({ comments }, args: ConnectionPage & Ordered, { world }) =>
    connection(ordered(world.listed(comments), args), args),
  projectItems: (
    { projectItems, repository },
    args: ConnectionPage & { includeArchived: boolean },
    { world, caller },
  ) => {
    const { includeArchived } = args;
    // Cards on another owner's board are left out, whoever asks.
    const cards = [...projectItems].filter(({ project }) => project.owner === repository.owner);
    const readable = world.listed(cards).filter(({ project }) => canUseProject(caller, project, 'read'));
    if (cards.some(({ project }) => isBarredFrom(caller, project.owner, world.settings))) forbid(caller);
    return connection(
      readable.filter((item) => includeArchived || !item.archivedAt),
      args,
    );
  },
  timelineItems: (
    { timeline },
    args: ConnectionPage & { itemTypes?: string[] | null; since?: string | null },
    { world },
  ) => {
    const { itemTypes, since } = args;
    const matching = [...timeline]
      .filter((entry) => entry.__typename !== 'IssueComment' || world.listed([entry]).length > 0)
      .filter(({ __typename }) => itemTypes?.includes(itemType(__typename)) ?? true)
      .filter(({ createdAt }) => !since || Date.parse(createdAt) >= Date.parse(since));
    return connection(matching, args);
  },
};
