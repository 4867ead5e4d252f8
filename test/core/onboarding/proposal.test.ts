import { expect, test } from '@jest/globals';
import { type Precedents, readProposal } from '../../../src/core/onboarding/proposal.js';
import { DEFAULT_CEILING, parseSettings } from '../../../src/core/settings/parse.js';

const json = JSON.stringify;
const BASE = { alias: 'shop', limits: { itemBudgetUsd: 5 }, image: 'ghcr.io/acme/ci:1', setup: ['old'] };
const VALID = { alias: 'shop', limits: { itemBudgetUsd: 5 }, verify: ['make test'] };

function read(file: object | string | undefined, more: Partial<Precedents> = {}) {
  const settings = parseSettings(json(BASE), DEFAULT_CEILING);
  const text = typeof file === 'object' ? json(file) : file;
  return readProposal(text, { settings, inferred: {}, base: json(BASE), pushed: [], ...more });
}

const withService = (image: string) => ({ ...VALID, services: { db: { image, port: 5432 } } });

test('a proposal replaces the keys of onboarding, those that it leaves out included', () => {
  expect(read(VALID)).toMatchObject({
    settings: { verify: ['make test'], setup: undefined, image: undefined, limits: { itemBudgetUsd: 5 } },
  });
});

test.each([
  ['no file', undefined, /There is no/],
  ['broken JSON', '{"verify": ["a"],}', /not valid JSON/],
  ['an unknown key', { ...VALID, verfy: [] }, /Did you mean `verify`/],
  ['no verify', { ...VALID, verify: undefined }, /`verify` must list/],
  ['an empty verify', { ...VALID, verify: [] }, /`verify` must list/],
  ['a raised limit', { ...VALID, limits: { itemBudgetUsd: 50 } }, /^`limits` is not for onboarding/],
  ['a key removed', { ...VALID, alias: undefined }, /^`alias` is not for onboarding/],
  ['a key added', { ...VALID, base: 'next' }, /^`base` is not for onboarding/],
  ['an image of its own', { ...VALID, image: 'ghcr.io/acme/ci:2' }, /ci:2` is not an image/],
])('%s is refused', (_, file, problem) => {
  expect(read(file)).toEqual({ problem: expect.stringMatching(problem) });
});

test.each(['example.com/postgres:17', 'postgres:5000/db', 'postgres/db', 'someone/postgres', 'acme-internal:1'])(
  'an agent cannot choose the image %s',
  (image) => expect(read(withService(image))).toEqual({ problem: expect.stringContaining('is not an image') }),
);

test('it can choose an official image, and one that the repository or a person has named', () => {
  const inferred = { services: { db: { image: 'postgis/postgis:17', port: 5432 } } };
  const pushed = [{ before: json(VALID), after: json(withService('acme/db:1')) }];
  for (const image of ['postgres', 'postgres:17-alpine', 'ghcr.io/acme/ci:1', 'postgis/postgis:17', 'acme/db:1'])
    expect(read(withService(image), { inferred, pushed })).toHaveProperty('settings');
});

test("a person's edit of another key on the branch stands, and cannot be undone", () => {
  const edited = { ...VALID, alias: 'store' };
  const pushed = [
    { before: json(BASE), after: json(VALID) },
    { before: json(VALID), after: json(edited) },
  ];
  expect(read(edited, { pushed })).toHaveProperty('settings');
  expect(read(VALID, { pushed })).toEqual({ problem: expect.stringMatching(/^`alias`/) });
});
