import { expect, test } from '@jest/globals';
import { canWrite } from '../../src/github/access.js';
import { startAcme } from './support/acme.js';

const { simulator, github, repo } = await startAcme();

test.each([
  ['admin', true],
  ['maintain', true],
  ['write', true],
  ['triage', false],
  ['read', false],
] as const)('whether the %s role can write is %s', async (role, expected) => {
  simulator.addUser(`a-${role}`, { web: role });
  expect(await canWrite(github, repo, `a-${role}`)).toBe(expected);
});

test.each(['outsider', 'no-such-person'])('%s cannot write', async (login) => {
  expect(await canWrite(github, repo, login)).toBe(false);
});

test('a repository out of sight is an error, not a no', async () => {
  await simulator.addRepository('secret', { private: true, installed: false });
  await expect(canWrite(github, 'acme/secret', 'maintainer')).rejects.toThrow('404');
});
