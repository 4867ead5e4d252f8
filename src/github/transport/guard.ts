// Armature never merges. Every request passes through here in its final form, and only the writes listed can leave.
import { Kind, OperationTypeNode, parse } from 'graphql/language/index.js';

const WRITES = [
  'POST /app/installations/{id}/access_tokens',
  // These three create git objects for signed commits. None of them moves a ref.
  'POST /repos/{name}/{name}/git/blobs',
  'POST /repos/{name}/{name}/git/trees',
  'POST /repos/{name}/{name}/git/commits',
  'POST /repos/{name}/{name}/issues',
  'PATCH /repos/{name}/{name}/issues/{id}',
  'POST /repos/{name}/{name}/issues/{id}/sub_issues',
  'POST /repos/{name}/{name}/issues/{id}/dependencies/blocked_by',
  'POST /repos/{name}/{name}/issues/{id}/comments',
  'PATCH /repos/{name}/{name}/issues/comments/{id}',
  'DELETE /repos/{name}/{name}/issues/comments/{id}',
  'POST /repos/{name}/{name}/issues/comments/{id}/reactions',
  'POST /repos/{name}/{name}/labels',
  'POST /repos/{name}/{name}/pulls',
  'PATCH /repos/{name}/{name}/pulls/{id}',
  'POST /repos/{name}/{name}/pulls/{id}/requested_reviewers',
].map((route) => new RegExp(`^${route.replaceAll('{name}', '[\\w.-]+').replaceAll('{id}', '\\d+')}$`));

const MUTATIONS = new Set([
  'addProjectV2ItemById',
  'unarchiveProjectV2Item',
  'updateProjectV2ItemFieldValue',
  'updateProjectV2Field',
  'convertPullRequestToDraft',
  'markPullRequestReadyForReview',
  'addPullRequestReviewThreadReply',
]);

export class ForbiddenCall extends Error {
  override name = 'ForbiddenCall';

  constructor(call: string) {
    super(`Armature does not make this call to GitHub: ${call}`);
  }
}

/** `url` has been parsed, so dot segments are gone and what is judged is what would be sent. */
export function guardRest(apiUrl: string, method: string, url: URL): 'read' | 'write' {
  if (!url.href.startsWith(`${apiUrl}/`)) throw new ForbiddenCall(`${method} ${url.origin}${url.pathname}`);
  if (method === 'GET') return 'read';
  const call = `${method} ${url.href.slice(apiUrl.length)}`;
  if (!WRITES.some((route) => route.test(call))) throw new ForbiddenCall(call);
  return 'write';
}

export function guardGraphql(query: string): 'read' | 'write' {
  const writes = parse(query, { noLocation: true }).definitions.flatMap((definition) =>
    definition.kind === Kind.OPERATION_DEFINITION && definition.operation !== OperationTypeNode.QUERY
      ? definition.selectionSet.selections
      : [],
  );
  for (const write of writes) {
    if (write.kind !== Kind.FIELD) throw new ForbiddenCall('a mutation inside a fragment');
    if (!MUTATIONS.has(write.name.value)) throw new ForbiddenCall(write.name.value);
  }
  return writes.length > 0 ? 'write' : 'read';
}
