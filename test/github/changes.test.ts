import { expect, test } from '@jest/globals';
import { commentsSince, issuesChangedSince, issuesWithLabel, listRepositories } from '../../src/github/changes.js';
import { MAINTAINER, startAcme } from './support/acme.js';

const { simulator, github, repo, maintainer, call, file, push, during } = await startAcme();

function aMomentLater() {
  simulator.clock.advance(5000);
  return `${new Date(simulator.clock.now() - 1000).toISOString().slice(0, 19)}Z`;
}

test('archived repositories are left out', async () => {
  await simulator.addRepository('old');
  await maintainer.api.request('PATCH /repos/acme/old', { archived: true });
  expect(await listRepositories(github)).toEqual([repo]);
});

test('a sweep sees what changed since the last one, and so do webhooks', async () => {
  await maintainer.comment(await file('Old'), 'Old news');
  const since = aMomentLater();
  simulator.webhooks.journal.length = 0;
  const issue = await file();
  await maintainer.comment(issue, '/armature epic');
  await call(`PATCH /issues/${issue.number}`, { state: 'closed', labels: ['bug'] });
  aMomentLater();
  await push('topic');
  const pull = await call('POST /pulls', { title: 'Topic', head: 'topic', base: 'main' });

  expect(await issuesChangedSince(github, repo, since)).toEqual([
    { number: pull.number, isPullRequest: true, open: true, labels: [], updatedAt: pull.updated_at },
    { number: issue.number, isPullRequest: false, open: false, labels: ['bug'], updatedAt: expect.any(String) },
  ]);
  expect(await commentsSince(github, repo, since)).toEqual([
    { issue: issue.number, body: '/armature epic', by: MAINTAINER },
  ]);
});

test.each(['agent-ready', 'ready, set', '🤖 & go'])(
  'open issues are found by the label %s, in any case',
  async (label) => {
    const [wanted, closed] = [await file(), await file()];
    await call(`PATCH /issues/${wanted.number}`, { labels: [label] });
    await call(`PATCH /issues/${closed.number}`, { labels: [label], state: 'closed' });

    expect(await issuesWithLabel(github, repo, label.toUpperCase())).toEqual([wanted.number]);
  },
);

test('an idle sweep of more than one page counts for nothing, and still sees the next change', async () => {
  const since = aMomentLater();
  for (let count = 0; count < 101; count++) await file();
  const sweep = () =>
    Promise.all([
      issuesChangedSince(github, repo, since),
      listRepositories(github),
      issuesWithLabel(github, repo, 'agent-ready'),
      commentsSince(github, repo, since),
    ]);
  const first = await sweep();
  expect(first[0]).toHaveLength(101);

  const idle = await during(async () => expect(await sweep()).toEqual(first));
  expect(idle).toMatchObject(Array(5).fill({ status: 304, counted: false }));

  await file();
  expect((await sweep())[0]).toHaveLength(102);
});
