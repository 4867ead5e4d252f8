import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { Secrets, scrubErrorBody } from '../../src/core/secrets.js';
import { chunksOf } from '../support/streams.js';

const KEY = 'key-7Qm2/xV9+"pL4&tR8wZ1é-c3Fh';
const known = new Secrets([KEY, 'development']);
const base64 = (text: string) => Buffer.from(text).toString('base64');

test.each([
  ['as it is', KEY],
  ['in a URL', encodeURIComponent(KEY)],
  ['in JSON', JSON.stringify(KEY)],
  ['in JSON within JSON', JSON.stringify(JSON.stringify(KEY))],
  ...['', 'a:', 'me:', 'ada:'].map((user) => [`in base64 after "${user}"`, base64(user + KEY)]),
])('a secret is hidden %s', (_, spelling) => {
  expect(known.scrub(`Got ${spelling}.`)).toMatch(/^Got .{0,6}\[secret\].{0,4}\.$/);
});

test.each([
  ['masked', 'key-7Q********c3Fh'],
  ['shortened', 'key...c3Fh'],
  ['cut off', KEY.slice(0, 12)],
  ['that is an ordinary word', 'development'],
  ['that only has the shape of one', `github_pat_${'a1'.repeat(20)}`],
  ['in PEM', '-----BEGIN RSA PRIVATE KEY-----\nMIIE\nabcd==\n-----END RSA PRIVATE KEY-----'],
])("a secret %s is hidden in an error, and people's text stays as it is", (_, text) => {
  expect(known.scrubDiagnostic(`Got ${text}, sadly`)).toBe('Got [secret], sadly');
  expect(known.scrub(text)).toBe(text);
});

test('an error without a secret stays whole', () => {
  const text = '{ "error": "key... **not** found at https://example.com/@acme/ui for task-0123456789abcdef01234" }';
  expect(scrubErrorBody(text, known)).toBe(text);
});

test("a secret is found behind any of JSON's escapes", () => {
  const body = JSON.stringify({ error: KEY }).replace('&', '\\u0026');
  expect(scrubErrorBody(body, known)).toBe('{"error":"[secret]"}');
});

test('a stream loses the secret and nothing else, wherever it is cut', async () => {
  const around = (middle: string) => Buffer.concat([Buffer.from([0xff, 0]), Buffer.from(`k${middle}key-7`)]);
  for (let at = 0; at < around(KEY).length; at++) {
    const scrubbed = await buffer(known.scrubStream(Readable.from(chunksOf(around(KEY), [at]))));
    expect(scrubbed.toString('hex')).toBe(around('*'.repeat(Buffer.byteLength(KEY))).toString('hex'));
  }
});
