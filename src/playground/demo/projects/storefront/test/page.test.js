import assert from 'node:assert/strict';
import { test } from 'node:test';
import { page } from '../src/page.js';

test('a page underlines its heading', () => {
  assert.equal(page('Shop', ['Open']), 'Shop\n====\nOpen');
});
