import { inflateRawSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { script, useStage } from '../support/stage.js';

const KEY = 'dummy-7Qm2xV9pL4tR8wZ1c3Fh';
const stage = useStage({}, () => ({ ANTHROPIC_API_KEY: KEY }));
const PRINT_KEY = `printf '%s%s\\n' ${KEY.slice(0, 9)} ${KEY.slice(9)}`;

test('a secret in the reason for a stop reaches no comment, marker, page, transcript or log', async () => {
  const repo = await stage.repository();
  const issue = await repo.issue(`Rotate ${KEY}`, script({ implement: `${PRINT_KEY}; exit 1` }));
  await issue.label();
  await issue.reaches('stopped');
  await stage.quiet();

  const comments = (await issue.heard()).join('\n');
  const record = inflateRawSync(Buffer.from(/record=v1:([\w-]+)/.exec(comments)![1]!, 'base64url')).toString();
  const { PORT, ARMATURE_OPERATOR_TOKEN } = stage.ground.env;
  const headers = { authorization: `Bearer ${ARMATURE_OPERATOR_TOKEN}`, accept: 'text/html' };
  const page = await (await fetch(`http://127.0.0.1:${PORT}/items/acme/${repo.name}/1`, { headers })).text();
  const stored = await stage.withRedis(async (redis) => {
    const keys = [...(await redis.keys('*:transcript')), ...(await redis.keys('*:pages'))];
    return (await Promise.all(keys.map((key) => redis.lrange(key, 0, -1)))).join();
  });
  for (const text of [comments, page, stored]) expect(text).toContain('[secret]');
  for (const text of [comments, record, page, stored, stage.logText]) expect(text).not.toContain(KEY);
});

test('an item whose title and output hold a secret still reaches review, and then rests', async () => {
  const repo = await stage.repository();
  const issue = await repo.issue(`Rotate ${KEY}`, script({ implement: `${PRINT_KEY}; echo new > key.txt` }));
  await issue.label();
  await issue.reaches('review');
  await stage.quiet();
  expect(await repo.pulls()).toMatchObject([{ title: expect.stringContaining('[secret]') }]);
});
