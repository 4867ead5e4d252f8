import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { readConfig } from '../../src/app/config/config.js';

const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const pem = privateKey.export({ type: 'pkcs1', format: 'pem' }).toString();
const least = { APP_ID: '7', PRIVATE_KEY: pem, WEBHOOK_SECRET: 'hush', ANTHROPIC_API_KEY: 'sk-dummy' };

test('with the least that it needs, agents run in containers, paced and on a budget', () => {
  expect(readConfig(least)).toMatchObject({
    GITHUB_API_URL: 'https://api.github.com',
    HOST: '127.0.0.1',
    ARMATURE_SANDBOX: 'docker',
    ARMATURE_PACING: 'on',
    ARMATURE_DAILY_BUDGET: 300,
  });
});

test.each([
  ['with CRLF line ends', pem.replaceAll('\n', '\r\n')],
  ['on one line', pem.replaceAll('\n', '\\n')],
  ['in base64', Buffer.from(pem).toString('base64')],
])('a private key %s is the same key', (_how, PRIVATE_KEY) => {
  expect(readConfig({ ...least, PRIVATE_KEY }).PRIVATE_KEY).toBe(readConfig(least).PRIVATE_KEY);
});

test('with nothing set, every missing key is named at once', () => {
  expect(() => readConfig({ WEBHOOK_SECRET: ' ' })).toThrow(
    /APP_ID is not set.*PRIVATE_KEY is not set.*WEBHOOK_SECRET is not set.*ANTHROPIC_API_KEY is not set/s,
  );
});

test.each([
  [{ PORT: 'eighty' }, /PORT is not valid.*Set it to the port/],
  [{ PRIVATE_KEY: 'not a key' }, /PRIVATE_KEY is not valid/],
  [{ PRIVATE_KEY: '', PRIVATE_KEY_PATH: '/no/such.pem' }, /PRIVATE_KEY_PATH is not valid.*no such file/],
  [{ ARMATURE_BOARD: 'acme/1' }, /ARMATURE_BOARD is not valid.*github:acme\/1/],
  [{ ARMATURE_DAILY_BUDGET: '$50' }, /ARMATURE_DAILY_BUDGET is not valid.*dollars, such as 300/],
  [{ ARMATURE_DAYLY_BUDGET: '5' }, /Did you mean ARMATURE_DAILY_BUDGET/],
  [{ ARMATURE_SANDBOX: 'process', GITHUB_API_URL: 'http://127.0.0.1:1' }, /only for the scripted agent/],
  [{ ARMATURE_SANDBOX: 'Process', ARMATURE_AGENT: 'scripted' }, /against a loopback GitHub/],
  [
    { ARMATURE_SANDBOX: 'process', ARMATURE_AGENT: 'scripted', GITHUB_API_URL: 'https://127.0.0.1.example.com' },
    /loopback/,
  ],
])('%j is refused with the key and the fix', (change, message) => {
  expect(() => readConfig({ ...least, ...change })).toThrow(message);
});
