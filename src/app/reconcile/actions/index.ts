import { LostRace, NeedsPerson } from '../../../core/errors.js';
import type { Action, Description } from '../../../core/reconcile/actions.js';
import type { ReconcileState, Subject } from '../../../core/reconcile/state.js';
import { STATUS_MARKER } from '../../../core/record/marker.js';
import { tick } from '../../../core/text/checklist.js';
import { withSections } from '../../../core/views/pull-request.js';
import { renderReceipt, renderWholeReceipt } from '../../../core/work/receipt/render.js';
import { ensureCard, moveCard } from '../../../github/boards.js';
import { deleteComment, editComment, ensureComment, react } from '../../../github/comments.js';
import { editBody, ensureClosed } from '../../../github/issues.js';
import {
  ensurePullRequest,
  requestReview,
  retarget,
  setDraft,
  updatePullRequest,
} from '../../../github/pull-requests.js';
import type { Pass } from '../pass.js';
import { reportDiagnosis, workNext } from './board-commands.js';
import { dispatch } from './dispatch.js';
import { answerFeedback } from './feedback.js';
import { file } from './file.js';
import { onboard } from './onboard.js';
import { push } from './push.js';

type ActionOf<Kind> = Extract<Action, { kind: Kind }>;

export async function applyAction(pass: Pass, state: ReconcileState, item: Subject, action: Action): Promise<unknown> {
  const { github, repo, lease } = pass;
  switch (action.kind) {
    case 'comment':
      return ensureComment(github, action.on, action.marker, action.body);
    case 'delete-double':
      return asCourtesy(pass, deleteComment(github, repo, action.comment.databaseId));
    case 'react':
      return asCourtesy(pass, react(github, repo, action.comment.databaseId, 'eyes'));
    case 'move-card':
      return placeCard(pass, item, action);
    case 'record':
      return writeRecord(pass, item, action);
    case 'dispatch':
      return dispatch(pass, state, item, action.runId, action.launch);
    case 'close-pull-request':
      return updatePullRequest(github, action.pullRequest.ref, { state: 'closed' });
    case 'retarget':
      return retarget(github, action.pullRequest, action.base);
    case 'set-draft':
      // Not every plan has drafts.
      return asCourtesy(pass, setDraft(github, action.pullRequest.id, action.draft));
    case 'push':
      return push(pass, item, action.pushes);
    case 'open-pull-request': {
      const { branch, base, title, draft } = action;
      const body = await bodyOf(pass, item, action.formerBody, action.description);
      return ensurePullRequest(github, { repo, branch, base, title, draft, body });
    }
    case 'describe': {
      const { ref, body: before } = action.pullRequest;
      const body = await bodyOf(pass, item, before, action.description);
      return body === before ? undefined : updatePullRequest(github, ref, { body });
    }
    case 'request-review':
      return requestReview(github, action.pullRequest.ref, action.login);
    case 'answer-feedback':
      return answerFeedback(pass, action);
    case 'tick':
      return editBody(github, item.ref, (body) => tick(body, action.criteria));
    case 'close-issue':
      return ensureClosed(github, item.ref);
    case 'file':
      return pass.records.saveWriteResult(lease, item.ref, { filed: await file(pass, item, action) });
    case 'next':
      return workNext(pass, item, action);
    case 'doctor':
      return reportDiagnosis(pass, item, action);
    case 'onboard':
      return onboard(pass, state, item, action);
  }
}

/** A refusal of this is no reason to stop the work. */
async function asCourtesy({ log }: Pass, write: Promise<unknown>): Promise<void> {
  try {
    await write;
  } catch (error) {
    if (!(error instanceof NeedsPerson)) throw error;
    log.warn({ err: error }, 'GitHub refused a write that the work can do without');
  }
}

async function placeCard(
  { github, boards }: Pass,
  item: Subject,
  { board, card, to }: ActionOf<'move-card'>,
): Promise<void> {
  try {
    const placed = card ?? (await ensureCard(github, board, item.issue.id));
    if (to) await moveCard(github, board, placed, to, { justRead: !card, confirm: item.launch !== undefined });
  } catch (error) {
    // Its statuses may have been changed since they were read.
    boards.forget(board);
    throw error;
  }
}

async function writeRecord(
  { github, repo, records, lease }: Pass,
  item: Subject,
  { record, body }: ActionOf<'record'>,
): Promise<void> {
  // A comment that was only just posted can be missing from what was observed, and must not be posted again.
  let commentId = item.statusComment?.databaseId ?? (await records.read(item.ref))?.commentId;
  try {
    if (commentId) await editComment(github, repo, commentId, body);
  } catch (error) {
    if (!(error instanceof LostRace)) throw error;
    commentId = undefined;
  }
  commentId ??= (await ensureComment(github, item.ref, STATUS_MARKER, body)).databaseId;
  await records.save(lease, item.ref, { record, commentId });
}

async function bodyOf(
  { files, policy }: Pass,
  item: Subject,
  before: string,
  { receipt, stack }: Description,
): Promise<string> {
  if (!receipt) return withSections(before, { stack });
  const options = { item: item.ref, costUsd: item.spentUsd };
  const { body, shortened } = renderReceipt(receipt, options);
  if (!shortened) return withSections(before, { receipt: body, stack });
  const wholeUrl =
    policy.publicUrl + (await files.save(`${item.ref}.receipt.md`, renderWholeReceipt(receipt, options)));
  return withSections(before, { receipt: renderReceipt(receipt, { ...options, wholeUrl }).body, stack });
}
