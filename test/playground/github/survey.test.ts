import { expect, test } from '@jest/globals';
import { setUpStack, WEB } from './harness.js';

const SURVEY = `
  { viewer { login } rateLimit { remaining resetAt }
    repositoryOwner(login: "acme") { ... on ProjectV2Owner { projectsV2(first: 9) { nodes {
      owner { ... on Organization { login } } closed url workflows(first: 9) { nodes { name enabled } }
      fields(first: 9) { nodes { ... on ProjectV2FieldCommon { id name dataType } } } } } } }
    repository(owner: "acme", name: "web") {
      id databaseId name nameWithOwner owner { login } url isPrivate visibility isArchived
      ref(qualifiedName: "refs/heads/b") { target { ... on Commit { message committedDate tree { oid } } } }
      issueOrPullRequest(number: 1) { __typename }
      issues(first: 9) { nodes {
        id databaseId number url title body state stateReason createdAt updatedAt closedAt lastEditedAt
        author { login } editor { login } labels(first: 9) { nodes { name } } assignees(first: 9) { nodes { login } }
        parent { number } blocking(first: 9) { totalCount }
        closedByPullRequestsReferences(first: 9, includeClosedPrs: true) { nodes { number } }
        projectItems(first: 9) { nodes { type isArchived project { number }
          fieldValueByName(name: "Status") { ... on ProjectV2ItemFieldSingleSelectValue { optionId name } }
          fieldValues(first: 9) { nodes { ... on ProjectV2ItemFieldTextValue { text } } } } }
        timelineItems(first: 9, since: "2020-01-01T00:00:00Z") { nodes {
          ... on LabeledEvent { id createdAt actor { login } label { name } }
          ... on AddedToProjectV2Event { wasAutomated project { number } }
          ... on ClosedEvent { closer { ... on PullRequest { number } } } } } } }
      pullRequests(first: 9, baseRefName: "main", states: [OPEN, MERGED], orderBy: { field: CREATED_AT, direction: DESC }) { nodes {
        number url title body state isDraft merged mergedAt mergeCommit { oid } closedAt author { login }
        headRefName headRefOid baseRefName baseRefOid headRef { name } baseRef { name }
        isCrossRepository isInMergeQueue mergeable reviews(first: 9) { nodes { state submittedAt url } }
        reviewRequests(first: 9) { nodes { requestedReviewer { ... on User { login } } } }
        closingIssuesReferences(first: 9) { nodes { number } }
        timelineItems(first: 9, itemTypes: [AUTOMATIC_BASE_CHANGE_SUCCEEDED_EVENT]) { nodes {
          ... on AutomaticBaseChangeSucceededEvent { oldBase newBase } } } } } } }`;

test('one query reads the whole story of an issue that a merged pull request closed', async () => {
  const { github, maintainer, bot, pull } = await setUpStack({ deleteBranchOnMerge: true });
  github.enableWorkflow('Pull request linked to issue');
  const issue = await maintainer.ok(`POST ${WEB}/issues`, { title: 'Work', labels: ['go'] });
  const { organization } = await bot.data('{ organization(login: "acme") { projectV2(number: 1) { id } } }');
  await bot.data(`mutation {
    addProjectV2ItemById(input: { projectId: "${organization.projectV2.id}", contentId: "${issue.node_id}" }) { item { id } }
    addReaction(input: { subjectId: "${issue.node_id}", content: EYES }) { reaction { content } } }`);
  await bot.ok(`PATCH ${WEB}/pulls/1`, { body: `Resolves ${issue.html_url}` });
  await bot.ok(`POST ${WEB}/pulls/2/requested_reviewers`, { reviewers: ['maintainer'] });
  await maintainer.ok(`POST ${WEB}/pulls/1/reviews`, { event: 'APPROVE' });
  const input = `pullRequestId: "${(await pull(1)).node_id}", mergeMethod: SQUASH`;
  await maintainer.data(`mutation { mergePullRequest(input: { ${input} }) { pullRequest { merged } } }`);

  const { repository } = await bot.data(SURVEY);
  expect(repository.issues.nodes).toMatchObject([
    {
      state: 'CLOSED',
      closedByPullRequestsReferences: { nodes: [{ number: 1 }] },
      projectItems: { nodes: [{ fieldValueByName: { name: 'In Progress' } }] },
      timelineItems: { nodes: [{ label: { name: 'go' } }, { project: { number: 1 } }, {}, { closer: { number: 1 } }] },
    },
  ]);
  expect(repository.pullRequests.nodes).toMatchObject([
    { number: 2, timelineItems: { nodes: [{ oldBase: 'a', newBase: 'main' }] } },
    { number: 1, state: 'MERGED', headRef: null, reviews: { nodes: [{ state: 'APPROVED' }] } },
  ]);
});
