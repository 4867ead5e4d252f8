import { expect, test } from '@jest/globals';
import { nearest, sameName } from '../../../src/core/text/names.js';

test.each([
  ['Agent Ready', ' agent-ready '],
  ['🏗️ In progress', 'IN_PROGRESS'],
  [':rocket: Done', 'done'],
  ['1️⃣ To do', 'Todo'],
  ['ℹ️ Info', 'info'],
  ['Ｄｏｎｅ', 'Done'],
  ['Termine\u0301', 'TERMINÉ'],
  ['Straße', 'STRASSE'],
  ['В работе', 'в  РАБОТЕ'],
  ['✅ 完了', '完了'],
  ['❤️', '❤'],
])('%s and %s are one name', (a, b) => expect(sameName(a, b)).toBe(true));

test.each([
  ['🚀', '✅'],
  [':rocket:', ':tada:'],
  ['🚀', ''],
  ['完了', '進行中'],
  ['P1', 'P2'],
  ['काम', 'कम'],
  ['area:api:ready', 'area:web:ready'],
])('%s and %s are two names', (a, b) => expect(sameName(a, b)).toBe(false));

test('a slip finds the word that was meant, and a different word finds none', () => {
  expect(['stpo', 'Publ', 'merge'].map((word) => nearest(word, ['stop', 'publish']))).toEqual([
    'stop',
    'publish',
    undefined,
  ]);
});
