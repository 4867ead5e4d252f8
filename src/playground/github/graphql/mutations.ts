import { linkByHand } from '../model/closing.js';
import { addBlocker, addSubIssue, removeBlocker, removeSubIssue } from '../model/links.js';
import { mergePull } from '../model/merges.js';
import { react } from '../model/posts.js';
import {
  addDraft,
  addItem,
  deleteItem,
  type OptionInput,
  setArchived,
  setStatus,
  updateStatusField,
} from '../model/projects.js';
import { setDraft } from '../model/pulls.js';
import { notFound, unprocessable } from '../model/refusal.js';
import { replyInThread, resolveThread } from '../model/reviews.js';
import type { ProjectItem } from '../model/types.js';
import { reactionGroups } from './posts.js';
import { visibleProjects } from './projects.js';
import { type Fields, lookUp, notSimulated, type ResolverContext, unknownNode } from './resolver.js';

type Mutation = Fields<unknown>[string];
type ItemInput = { projectId: string; itemId: string };
type FieldInput = ItemInput & { fieldId: string };

interface MergeArguments {
  pullRequestId: string;
  mergeMethod?: keyof typeof MERGE_METHODS | null;
  commitHeadline?: string;
  commitBody?: string;
  expectedHeadOid?: string;
}

const MERGE_METHODS = { MERGE: 'merge', SQUASH: 'squash', REBASE: 'rebase' } as const;

function mutation<Input>(apply: (input: Input, context: ResolverContext) => object | Promise<object>): Mutation {
  return async (_, { input }: { input: Input & { clientMutationId?: string } }, context) => ({
    clientMutationId: input.clientMutationId ?? null,
    ...(await apply(input, context)),
  });
}

function itemOf({ projectId, itemId }: ItemInput, context: ResolverContext): ProjectItem {
  const item = lookUp(context, itemId, 'ProjectV2Item');
  return item.project === lookUp(context, projectId, 'ProjectV2')
    ? item
    : notFound('The item does not exist in the project');
}

function writeStatus(input: FieldInput, context: ResolverContext, optionId: string | null): object {
  const item = itemOf(input, context);
  const field = lookUp(context, input.fieldId, 'ProjectV2SingleSelectField');
  if (field !== item.project.statusField) notFound('The field does not exist in the project');
  setStatus(context.world, context.caller, item, optionId);
  return { projectV2Item: item };
}

function archiving(archived: boolean): Mutation {
  return mutation((input: ItemInput, context) => {
    const item = itemOf(input, context);
    setArchived(context.world, context.caller, item, archived);
    return { item };
  });
}

function drafting(isDraft: boolean): Mutation {
  return mutation(({ pullRequestId }: { pullRequestId: string }, context) => {
    const pullRequest = lookUp(context, pullRequestId, 'PullRequest');
    setDraft(context.world, context.caller, pullRequest, isDraft);
    return { pullRequest };
  });
}

function parenting(change: typeof addSubIssue): Mutation {
  return mutation((input: { issueId: string; subIssueId?: string; replaceParent?: boolean }, context) => {
    const issue = lookUp(context, input.issueId, 'Issue');
    const subIssue = lookUp(context, input.subIssueId ?? notSimulated('subIssueUrl'), 'Issue');
    change(context.world, context.caller, issue, subIssue, input.replaceParent);
    return { issue, subIssue };
  });
}

function blocking(change: typeof addBlocker): Mutation {
  return mutation((input: { issueId: string; blockingIssueId: string }, context) => {
    const issue = lookUp(context, input.issueId, 'Issue');
    const blockingIssue = lookUp(context, input.blockingIssueId, 'Issue');
    change(context.world, context.caller, issue, blockingIssue);
    return { issue, blockingIssue };
  });
}

export const mutationFields: Fields<unknown> = {
  addProjectV2ItemById: mutation(({ projectId, contentId }: { projectId: string; contentId: string }, context) => {
    const content = lookUp(context, contentId, 'Issue', 'PullRequest');
    return { item: addItem(context.world, context.caller, lookUp(context, projectId, 'ProjectV2'), content) };
  }),
  addProjectV2DraftIssue: mutation((input: { projectId: string; title: string; body?: string | null }, context) => ({
    projectItem: addDraft(context.world, context.caller, lookUp(context, input.projectId, 'ProjectV2'), input),
  })),
  updateProjectV2Field: mutation(
    (input: { fieldId: string; name?: string | null; singleSelectOptions?: OptionInput[] | null }, context) => {
      const field = lookUp(context, input.fieldId, 'ProjectV2SingleSelectField');
      const project =
        visibleProjects(context).find(({ statusField }) => statusField === field) ?? unknownNode(field.id);
      updateStatusField(
        context.world,
        context.caller,
        project,
        input.name ?? field.name,
        input.singleSelectOptions ?? [],
      );
      return { projectV2Field: field };
    },
  ),
  updateProjectV2ItemFieldValue: mutation(
    (input: FieldInput & { value: { singleSelectOptionId?: string } }, context) => {
      const optionId =
        input.value.singleSelectOptionId ??
        unprocessable('Did not receive a single select option Id to update a field of type single_select');
      return writeStatus(input, context, optionId);
    },
  ),
  clearProjectV2ItemFieldValue: mutation((input: FieldInput, context) => writeStatus(input, context, null)),
  archiveProjectV2Item: archiving(true),
  unarchiveProjectV2Item: archiving(false),
  deleteProjectV2Item: mutation((input: ItemInput, context) => {
    deleteItem(context.world, context.caller, itemOf(input, context));
    return { deletedItemId: input.itemId };
  }),

  addSubIssue: parenting(addSubIssue),
  removeSubIssue: parenting(removeSubIssue),
  addBlockedBy: blocking(addBlocker),
  removeBlockedBy: blocking(removeBlocker),
  addCloseIssueReferences: mutation((input: { issueId: string; pullRequestIds: string[] }, context) => {
    const issue = lookUp(context, input.issueId, 'Issue');
    const pulls = input.pullRequestIds.map((id) => lookUp(context, id, 'PullRequest'));
    linkByHand(context.world, context.caller, issue, pulls);
    return { issue };
  }),
  addReaction: mutation(({ subjectId, content }: { subjectId: string; content: string }, context) => {
    const subject = lookUp(context, subjectId, 'Issue', 'PullRequest', 'IssueComment', 'PullRequestReviewComment');
    const { reaction } = react(context.world, context.caller, subject, content);
    return { reaction, subject, reactionGroups: reactionGroups(subject, context) };
  }),

  convertPullRequestToDraft: drafting(true),
  markPullRequestReadyForReview: drafting(false),
  addPullRequestReviewThreadReply: mutation((input: { pullRequestReviewThreadId: string; body: string }, context) => {
    const thread = lookUp(context, input.pullRequestReviewThreadId, 'PullRequestReviewThread');
    return { comment: replyInThread(context.world, context.caller, thread, input.body) };
  }),
  resolveReviewThread: mutation(({ threadId }: { threadId: string }, context) => {
    const thread = lookUp(context, threadId, 'PullRequestReviewThread');
    resolveThread(context.caller, thread);
    return { thread };
  }),
  mergePullRequest: mutation(async (input: MergeArguments, context) => {
    const pullRequest = lookUp(context, input.pullRequestId, 'PullRequest');
    await mergePull(context.world, context.caller, pullRequest, {
      method: MERGE_METHODS[input.mergeMethod ?? 'MERGE'],
      title: input.commitHeadline,
      message: input.commitBody,
      expectedHead: input.expectedHeadOid,
    });
    return { pullRequest, actor: context.caller.actor };
  }),
};
