import assert from 'node:assert/strict';
import { test } from 'node:test';
import { subtotal } from '../src/cart.js';

test('a subtotal counts each line by its quantity', () => {
  assert.equal(subtotal([{ cents: 250, quantity: 4 }]), 1000);
});
