import { expect, test } from '@jest/globals';
import { LostRace, NeedsPerson } from '../../src/core/errors.js';
import { editComment, ensureComment, react } from '../../src/github/comments.js';
import { BOT, startAcme } from './support/acme.js';

const { simulator, newApp, github, repo, maintainer, outsider, call, file, during } = await startAcme();
const MARKER = '<!-- armature:once=stop -->';
const BODY = `${MARKER}\nStopped.`;

test('a comment takes one request, and can then be edited', async () => {
  const issue = await file();
  const posting = ensureComment(github, issue.ref, MARKER, BODY);
  expect(await during(() => posting)).toHaveLength(1);
  await editComment(github, repo, (await posting).databaseId, 'Edited');

  expect(await maintainer.heardFromArmature(issue)).toEqual(['Edited']);
});

test.each(['before', 'after'] as const)('a 502 %s the write leaves exactly one comment', async (when) => {
  const issue = await file();
  await outsider.comment(issue, `${MARKER}\nA forgery`);
  for (let count = 0; count < 100; count++) await maintainer.comment(issue, 'Chatter');
  simulator.fail({ route: '/repos/{owner}/{repo}/issues/{issue_number}/comments', actor: BOT }, { when });

  const { databaseId } = await ensureComment(github, issue.ref, MARKER, BODY);

  expect(await maintainer.heardFromArmature(issue)).toEqual([BODY]);
  expect((await call(`GET /issues/comments/${databaseId}`)).body).toBe(BODY);
});

test('when it cannot look, it does not post again', async () => {
  const issue = await file();
  simulator.fail({ method: 'POST', actor: BOT }, { when: 'after' });
  simulator.fail({ method: 'GET', actor: BOT }, { status: 403 });

  await expect(ensureComment(github, issue.ref, MARKER, BODY)).rejects.toThrow('403');
  expect(await maintainer.heardFromArmature(issue)).toEqual([BODY]);
});

test("a comment that is too long needs a person, who is given GitHub's reason", async () => {
  const error = await ensureComment(github, (await file()).ref, MARKER, BODY.padEnd(70_000, '.')).catch((e) => e);
  expect(error).toBeInstanceOf(NeedsPerson);
  expect(error.message).toContain('Body is too long');
});

test('reacting twice leaves one reaction', async () => {
  const id = await maintainer.comment(await file(), '/armature epic');
  await react(github, repo, id, 'eyes');
  await react(github, repo, id, 'eyes');

  expect(await call(`GET /issues/comments/${id}/reactions`)).toMatchObject([{ content: 'eyes', user: { login: BOT } }]);
});

test('writing to a comment that was deleted meanwhile is a lost race', async () => {
  const { databaseId } = await ensureComment(github, (await file()).ref, MARKER, BODY);
  await call(`DELETE /issues/comments/${databaseId}`);

  await expect(editComment(github, repo, databaseId, 'Edited')).rejects.toThrow(LostRace);
  await expect(react(github, repo, databaseId, '+1')).rejects.toThrow(LostRace);
});

test("GitHub's own limit on new content puts a write off, and none is lost or doubled", async () => {
  const issue = await file();
  const client = newApp().client(simulator.app.installationId);
  simulator.settings.limits = true;
  let posted = 0;
  const postUntilRefused = async () => {
    for (; posted < 200; posted++) await ensureComment(client, issue.ref, `${posted}.`, `${posted}.`);
  };

  await expect(postUntilRefused()).rejects.toMatchObject({ name: 'TryLater' });
  simulator.settings.limits = false;
  expect(await maintainer.heardFromArmature(issue)).toHaveLength(posted);
});
