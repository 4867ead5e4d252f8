import { expect, test } from '@jest/globals';
import { breachOf } from '../../../src/core/work/guards.js';

test('a change may touch 3,000 files, and no more', () => {
  const paths = Array.from({ length: 3001 }, (_, at) => `src/${at}.ts`);
  expect(breachOf(paths.slice(1), false)).toBeUndefined();
  expect(breachOf(paths, false)).toMatchObject({ cause: 'size', detail: 'It changes 3001 files.' });
});
