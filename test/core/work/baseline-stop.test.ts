import { expect, test } from '@jest/globals';
import { baselineStop } from '../../../src/core/work/baseline-stop.js';

const REFUSED = "Armature's gateway refuses cdn.example.com: it is no usual registry.";
const stopFor = (output: string, phase = 'verify') =>
  baselineStop({ commands: [], failure: { phase, command: 'npm test', exitCode: 1, output } });

test.each([
  ['sh: 1: cargo: not found', 'the program `cargo`. Add `"rust": "*"` to `tools`'],
  ['bash: line 1: protoc: command not found\r\n', 'the program `protoc`. Add its conda-forge package to `tools`'],
  ['make: g++: No such file or directory', 'the program `g++`'],
  ['Error: spawn ffmpeg ENOENT', 'the program `ffmpeg`'],
  ['a.c:1:10: fatal error: libpq-fe.h: No such file or directory', 'the system file `libpq-fe.h`. Name an image'],
  [
    '\u001B[31mError: connect ECONNREFUSED 127.0.0.1:27017\u001B[0m',
    "port 27017, which is MongoDB's. Add it to `services`",
  ],
  ['connection to server at "localhost" (::1), port 5432 failed: Connection refused', "which is PostgreSQL's"],
  ['dial tcp 127.0.0.1:6379: connect: connection refused', "which is Redis's"],
  [
    'Config validation error: "MONGODB_URL" is required',
    'the variable `MONGODB_URL`. If it is no secret, set it in `env`',
  ],
  ['Error: getaddrinfo EAI_AGAIN api.example.com', 'the internet, and a check calls `api.example.com`'],
  ['Error: getaddrinfo ENOTFOUND db', 'the name `db`. Add it to `services`'],
  ["launch: Executable doesn't exist at /home/a/.cache/ms-playwright/firefox", "Playwright's browsers"],
  ["KeyError: 'DATABASE_URL'", 'the variable `DATABASE_URL`'],
  ['Error: Missing environment variable: API_KEY', 'the variable `API_KEY`'],
  [
    `No version of Cypress is installed in: ~/.cache\n${REFUSED}`,
    'a download from `cdn.example.com`, which the gateway refused',
  ],
  [
    "GET cdn.example.com\nArmature's gateway could not reach cdn.example.com (ENOTFOUND).",
    'which the worker could not reach',
  ],
])('%j is not blamed on the base', (output, named) => {
  expect(stopFor(output)).toMatchObject({ cause: 'setup', headline: expect.stringContaining(named) });
});

test.each([
  'AssertionError: expected 1 to equal 2',
  'Error: connect ECONNREFUSED 127.0.0.1:3000',
  'ReferenceError: MAX_SIZE is not defined',
  'Error: user: not found\n  at find (users.js:1)',
  'console.warn SENTRY_DSN is not set\nAssertionError: 1 is not 2',
  'expected 404: not found',
  `1 test failed\n${REFUSED}`,
])('%j is a red base', (output) => {
  expect(stopFor(output)).toMatchObject({ cause: 'baseline', detail: expect.stringContaining(output) });
});

test('a refusal during a failed install is its cause, whatever failed after it', () => {
  expect(stopFor(`sh: 1: cmake: not found\n${REFUSED}`, 'setup').headline).toContain('`cdn.example.com`');
});
