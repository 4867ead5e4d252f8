import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { type Issue, type Repo, script, useStage, writes } from '../support/stage.js';

const stage = useStage();

const bare = (issue: Issue) => `#${issue.at.issue_number}`;

async function ordered(repo: Repo, name: string, text = '') {
  const issue = await repo.issue(name, `${text}\n\n## Work\n\n${writes(name)}`);
  await issue.label();
  return issue;
}

async function landed(repo: Repo, name: string) {
  const issue = await ordered(repo, name);
  await issue.reaches('review');
  await (await issue.pull()).merge();
  await issue.reaches('done');
  await stage.quiet();
  return issue;
}

function close({ at }: Issue, state_reason: 'completed' | 'not_planned') {
  const route = 'PATCH /repos/{owner}/{repo}/issues/{issue_number}';
  return stage.maintainer.api.request(route, { ...at, state: 'closed', state_reason });
}

async function pullByHand(repo: Repo, body = '') {
  const { api } = stage.maintainer;
  await (await repo.clone())('push', 'origin', 'HEAD:refs/heads/by-hand');
  await repo.push('by-hand', { 'by-hand.txt': 'x\n' });
  const wanted = { ...repo.at, head: 'by-hand', base: 'main', title: 'By hand', body };
  const { data } = await api.request('POST /repos/{owner}/{repo}/pulls', wanted);
  const at = { ...repo.at, pull_number: data.number };
  return {
    ref: `acme/${repo.name}#${data.number}`,
    merge: () => api.request('PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge', at),
    setState: (state: 'open' | 'closed') =>
      api.request('PATCH /repos/{owner}/{repo}/pulls/{pull_number}', { ...at, state }),
  };
}

function adopt(parent: Issue, child: Issue) {
  const route = 'POST /repos/{owner}/{repo}/issues/{issue_number}/sub_issues';
  return stage.maintainer.api.request(route, { ...parent.at, sub_issue_id: child.id });
}

test('a waiting item goes by its text as it is now, where a bare number is in its own repository', async () => {
  const repo = await stage.repository();
  const [first, second] = [await repo.issue('First', ''), await repo.issue('Second', '')];
  const item = await ordered(repo, 'a', `**Blocked by:** ${bare(first)}`);
  await item.reaches('waiting', first.ref);

  await item.edit({ body: `## Blocked by\r\n\r\n- [ ] ${bare(first)}\r\n- [ ] ${bare(second)}\r\n\r\n${writes('a')}` });
  await close(first, 'completed');
  await item.reaches('waiting', `Waiting for ${second.ref}.`);
  await item.edit({ body: `No longer blocked by ${bare(second)}.\n\n${writes('a')}` });
  await item.reaches('review');
});

test('a blocker that was closed as not planned holds its item until it is done after all', async () => {
  const [lib, app] = [await stage.repository(), await stage.repository()];
  const blocker = await lib.issue('Given up', '');
  await close(blocker, 'not_planned');
  const items = [await ordered(lib, 'a', 'Blocked by #1'), await ordered(app, 'b', `Blocked by ${blocker.ref}`)];
  for (const item of items) await item.reaches('waiting', 'closed as not planned');
  await stage.quiet();

  await blocker.edit({ state: 'open' });
  await close(blocker, 'completed');
  for (const item of items) await item.reaches('review');
});

test.each(['done', 'unchanged'])('a blocker that was %s and is reopened holds its item', async (state) => {
  const repo = await stage.repository();
  const blocker = state === 'done' ? await landed(repo, 'a') : await repo.issue('Nothing to do', '');
  if (state === 'unchanged') {
    await blocker.label();
    await blocker.reaches('unchanged');
    await close(blocker, 'completed');
  }
  await blocker.edit({ state: 'open' });
  const item = await ordered(repo, 'b', `Depends on ${blocker.ref}`);
  await item.reaches('waiting', 'was reopened');
  await stage.quiet();
  await close(blocker, 'completed');
  await item.reaches('review');
});

test('a blocker in another repository that is closed while its pull request is open is met by the merge', async () => {
  const [lib, app] = [await stage.repository(), await stage.repository()];
  const blocker = await ordered(lib, 'a');
  await blocker.reaches('review');
  await close(blocker, 'completed');
  const item = await ordered(app, 'b', `Depends on ${blocker.ref}`);
  await item.reaches('waiting', 'is not merged yet');
  await (await blocker.pull()).merge();
  await item.reaches('review');
});

test("a person's pull request holds an item until it is merged, whether it is named or its closed issue is", async () => {
  const repo = await stage.repository();
  const blocker = await repo.issue('Theirs', '');
  const pull = await pullByHand(repo, `Closes ${bare(blocker)}`);
  await close(blocker, 'completed');
  const items = [await ordered(repo, 'a', 'Blocked by PR #2'), await ordered(repo, 'b', 'Blocked by #1')];
  for (const item of items) await item.reaches('waiting', pull.ref);
  await pull.setState('closed');
  for (const item of items) await item.reaches('waiting', 'closed without being merged');

  await pull.setState('open');
  await pull.merge();
  for (const item of items) await item.reaches('review');
});

test('a blocker that was completed after its pull request was given up holds nothing', async () => {
  const repo = await stage.repository();
  const blocker = await repo.issue('Fixed by hand', 'Soon.');
  await (await pullByHand(repo, `Closes ${bare(blocker)}`)).setState('closed');
  // GitHub's times are whole seconds.
  await sleep(1000);
  await blocker.edit({ state: 'closed' });
  const item = await repo.issue('Dependant', writes('a'), { blockedBy: [blocker] });
  await item.label();
  await item.reaches('review');
});

test('work that was reverted holds an item until the revert is reverted', async () => {
  const repo = await stage.repository();
  const blocker = await landed(repo, 'a');
  const git = await repo.clone();
  const revert = () => git('revert', '--no-edit', 'HEAD').then(() => git('push'));
  await revert();
  const item = await ordered(repo, 'b', `Depends on ${blocker.ref}`);
  await item.reaches('waiting', 'no longer on the branch');

  await revert();
  await item.say('/armature retry');
  await item.reaches('review');
});

test('work that was force-pushed away holds an item in another repository', async () => {
  const [lib, app] = [await stage.repository(), await stage.repository()];
  const blocker = await landed(lib, 'a');
  await (await lib.clone())('push', '--force', 'origin', 'HEAD^:main');
  await (await ordered(app, 'b', `Depends on ${blocker.ref}`)).reaches('waiting', 'no longer on the branch');
});

test("an epic's own account of its children's order holds none of them back", async () => {
  const repo = await stage.repository();
  const epic = await repo.issue('Epic: two', '## Dependencies\n\n- #2\n- #3 (blocked by #2)');
  const lower = await repo.issue('a', writes('a'), { parent: epic });
  const upper = await repo.issue('b', `Blocked by #2\n\n${writes('b')}`, { parent: epic });
  await epic.label();
  await epic.reaches('review');
  expect((await upper.pull()).base.ref).toBe((await lower.pull()).head.ref);
});

test.each(['ordered itself', "an epic's child"])(
  'a tracking issue that is %s stops, and what it says to do then works its issues',
  async (role) => {
    const repo = await stage.repository();
    const parts = [await repo.issue('a', writes('a')), await repo.issue('b', writes('b'))];
    const parent = role === 'ordered itself' ? undefined : await repo.issue('Epic: all', '');
    const body = `- [ ] #1\n- [ ] #2\n\n${script({ implement: 'touch guess' })}`;
    const tracker = await repo.issue('Discount codes', body, { parent });
    await (parent ?? tracker).say('/armature epic');
    await tracker.reaches('stopped', 'Add existing issue');
    await stage.quiet();
    expect(await tracker.notices()).toEqual([expect.stringMatching(`${parts[1].ref}[^]*/armature retry`)]);

    for (const part of parts) await adopt(tracker, part);
    await tracker.say('/armature retry');
    for (const part of parts) await part.reaches('review');
    await tracker.reaches('review');
    expect(await tracker.pulls()).toEqual([]);
  },
);

test('an item that gains sub-issues while it waits is not built as one', async () => {
  const repo = await stage.repository();
  const blocker = await repo.issue('First', '');
  const item = await ordered(repo, 'a', `Depends on ${blocker.ref}`);
  await item.reaches('waiting');
  const part = await repo.issue('b', writes('b'), { parent: item });
  await close(blocker, 'completed');
  await item.reaches('stopped', 'gained sub-issues');
  await item.say('/armature retry');
  await part.reaches('review');
  expect(await item.pulls()).toEqual([]);
});
