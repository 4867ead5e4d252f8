import { expect, test } from '@jest/globals';
import { noteSecretsIn } from '../../src/app/secrets.js';
import { secrets } from '../../src/core/secrets.js';

test.each([
  ['REDIS_URL', 'redis://default:p@ss/w0rd#unencoded@127.0.0.1', 'p@ss/w0rd#unencoded'],
  ['ARMATURE_PACKAGE_HOSTS', 'a.example,https://t0ken-as-the-user@b.example', 't0ken-as-the-user'],
  ['ARMATURE_PACKAGE_HOSTS', 'ada:n0%20scheme%20here@c.example', 'n0 scheme here'],
  ['APP_ID', 'q83vEjRWeJq8/3+aAbCdEfGhIjKlMnOp4Q==', 'q83vEjRWeJq8/3+aAbCdEfGhIjKlMnOp4Q=='],
  ['ARMATURE_AGENT_COMMAND', 'KEY=sk-dummy-0123456789abcdef agent', 'sk-dummy-0123456789abcdef'],
])('the secret in %s=%s is hidden', (name, value, secret) => {
  noteSecretsIn({ [name]: value });
  expect(secrets.scrub(secret)).toBe('[secret]');
});

test.each([
  ['ARMATURE_BASE_IMAGE', 'node:20-bookworm-slim@sha256:5f1c09e2ab7d4c36b8e0a1d97f3c2b64'],
  ['ARMATURE_DATA_DIR', '/srv/5f1c09e2ab7d4c36b8e0a1d97f3c2b64'],
  ['ARMATURE_PACKAGE_HOSTS', 'npm.example.com:8443/repository/npm/@acme'],
  ['HOST', 'armature-worker-01-production'],
  ['CACHE_KEY', 'node-modules-linux-x64'],
])('%s=%s holds no secret', (name, value) => {
  noteSecretsIn({ [name]: value });
  expect(secrets.scrubDiagnostic(value)).toBe(value);
});
