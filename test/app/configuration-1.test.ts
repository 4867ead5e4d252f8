// Every key that the first release took, and what it made of each. Never write the file again: people have these.
import { generateKeyPairSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { readConfig } from '../../src/app/config/config.js';
import { DEFAULT_CEILING, parseSettings } from '../../src/core/settings/parse.js';

const { repository, operator } = JSON.parse(readFileSync(new URL('configuration-1.json', import.meta.url), 'utf8'));

test('a .armature.json with every key of the first release means what it did', () => {
  expect(parseSettings(JSON.stringify(repository.written), DEFAULT_CEILING)).toMatchObject(repository.read);
});

test('an environment with every variable of the first release means what it did', () => {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const PRIVATE_KEY = privateKey.export({ type: 'pkcs1', format: 'pem' }).toString();
  const config = readConfig({ ...operator.written, PRIVATE_KEY });
  expect(JSON.parse(JSON.stringify(config))).toMatchObject(operator.read);
});
