import { readFileSync } from 'node:fs';
import { afterAll, afterEach, describe, expect, test } from '@jest/globals';
import { buildSchema, parse } from 'graphql';
import { z } from 'zod';
import { ForbiddenCall } from '../../../src/github/transport/guard.js';
import { startScriptedApi } from '../support/scripted-api.js';

const read = (path: string) => readFileSync(new URL(`../../../node_modules/@octokit/${path}`, import.meta.url), 'utf8');
const api = await startScriptedApi();
const github = api.client();
afterEach(() => void api.requests.splice(0));
afterAll(api.close);

async function leaves(call: () => Promise<unknown>) {
  const before = api.requests.length;
  const error = await call().catch((thrown) => thrown);
  const left = api.requests.length > before;
  expect(error instanceof ForbiddenCall).toBe(!left);
  return left;
}
const write = (route: string, parameters = {}) => leaves(() => github.rest.write(route as any, parameters));
const mutate = (source: string) => leaves(() => github.mutate(parse(source), {}));

describe('Armature never merges', () => {
  test("of all the writes in GitHub's REST description, only these can leave, and none merges, approves or moves a ref", async () => {
    const { paths } = JSON.parse(read('openapi/generated/api.github.com.json'));
    const writes = Object.entries<object>(paths).flatMap(([path, methods]) =>
      ['post', 'put', 'patch', 'delete'].filter((method) => method in methods).map((m) => `${m.toUpperCase()} ${path}`),
    );
    const left = [];
    for (const route of writes) if (await write(route.replace(/{.*?}/g, '1'))) left.push(route);

    expect(writes).toContain('PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge');
    expect(left.sort()).toEqual([
      'DELETE /repos/{owner}/{repo}/issues/comments/{comment_id}',
      'PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}',
      'PATCH /repos/{owner}/{repo}/issues/{issue_number}',
      'PATCH /repos/{owner}/{repo}/pulls/{pull_number}',
      'POST /app/installations/{installation_id}/access_tokens',
      'POST /repos/{owner}/{repo}/git/blobs',
      'POST /repos/{owner}/{repo}/git/commits',
      'POST /repos/{owner}/{repo}/git/trees',
      'POST /repos/{owner}/{repo}/issues',
      'POST /repos/{owner}/{repo}/issues/comments/{comment_id}/reactions',
      'POST /repos/{owner}/{repo}/issues/{issue_number}/comments',
      'POST /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by',
      'POST /repos/{owner}/{repo}/issues/{issue_number}/sub_issues',
      'POST /repos/{owner}/{repo}/labels',
      'POST /repos/{owner}/{repo}/pulls',
      'POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers',
    ]);
  });

  test("of all the mutations in GitHub's schema, only these can leave, and none merges, approves or moves a ref", async () => {
    const mutations = Object.keys(buildSchema(read('graphql-schema/schema.graphql')).getMutationType()!.getFields());
    const left = [];
    for (const name of mutations) if (await mutate(`mutation { ${name}(input: {}) { __typename } }`)) left.push(name);

    expect(mutations).toEqual(
      expect.arrayContaining(['mergePullRequest', 'enablePullRequestAutoMerge', 'enqueuePullRequest', 'updateRef']),
    );
    expect(left.sort()).toEqual([
      'addProjectV2ItemById',
      'addPullRequestReviewThreadReply',
      'convertPullRequestToDraft',
      'markPullRequestReadyForReview',
      'unarchiveProjectV2Item',
      'updateProjectV2Field',
      'updateProjectV2ItemFieldValue',
    ]);
  });

  test.each([
    ['under an allowed alias', 'mutation { addProjectV2ItemById: mergePullRequest { __typename } }'],
    ['beside an allowed mutation', 'mutation { addProjectV2ItemById { __typename } mergePullRequest { __typename } }'],
    ['in a fragment', 'mutation { ...M } fragment M on Mutation { mergePullRequest { __typename } }'],
    ['in an inline fragment', 'mutation { ... on Mutation { mergePullRequest { __typename } } }'],
    ['after a query', 'query A { viewer { login } } mutation B { mergePullRequest { __typename } }'],
  ])('a merge %s is refused', async (_, source) => {
    expect(await mutate(source)).toBe(false);
  });

  test('a merge passed off as a query is refused', async () => {
    expect(await leaves(() => github.query(parse('mutation { mergePullRequest { __typename } }'), {}))).toBe(false);
  });

  test.each([
    ['dot segments', 'POST /repos/a/b/pulls/1/requested_reviewers/../reviews', {}],
    ['encoded dot segments', 'POST /repos/a/b/pulls/1/requested_reviewers/%2e%2e/reviews', {}],
    ['a slash in a name', 'POST /repos/{owner}/{repo}/pulls', { owner: 'a', repo: 'b/merges?' }],
    ['a query that ends like an allowed route', 'POST /repos/a/b/merges?/pulls', {}],
    ['a lower-case method', 'put /repos/a/b/pulls/1/merge', {}],
    ['a repository id', 'PUT /repositories/1/pulls/1/merge', {}],
    ['GraphQL as a REST route', 'POST /graphql', { query: 'mutation { mergePullRequest { __typename } }' }],
  ])('a merge or approval spelled with %s is refused', async (_, route, parameters) => {
    expect(await write(route, parameters)).toBe(false);
  });
});

test('a next page on another host is not sent the token', async () => {
  const elsewhere = await startScriptedApi();
  api.answer({ headers: { link: `<${elsewhere.url}/page-2>; rel="next"` }, body: [] });

  await expect(github.rest.list('GET /app/installations', {}, z.array(z.unknown()))).rejects.toThrow(ForbiddenCall);
  expect(elsewhere.requests).toEqual([]);
  await elsewhere.close();
});
