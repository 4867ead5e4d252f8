// A base on which one test of many already fails, with the real Jest.
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { renderReceipt } from '../../../src/core/work/receipt/render.js';
import { as, block, useRuntime } from './runtime.js';

const newRuntime = useRuntime();
const JEST = fileURLToPath(new URL('../../../node_modules/jest/bin/jest.js', import.meta.url));
const suite = (good: number) => `
  const has = require('fs').existsSync;
  test('calls the internet', () => { throw new Error('offline'); });
  (has('skip') ? test.skip : test)('adds', () => expect(has('broken')).toBe(false));
  for (let at = 0; at < ${good}; at++) test('counts', () => {});`;
const project = (body: string, good = 30) =>
  newRuntime(body, {
    settings: { verify: undefined },
    files: {
      'package.json': JSON.stringify({
        jest: { transform: {} },
        scripts: { test: `node ${JEST} --cache=false && test ! -e untidy` },
      }),
      'a.test.js': suite(good),
    },
  });

test('it is listed and does not count, and the change is held to all the rest', async () => {
  const fix = 'if [ -e broken ]; then mv broken skip; elif [ -e skip ]; then mv skip untidy; else rm untidy; fi';
  const runtime = project(block('implement', 'touch broken b.txt') + block('fix', fix));
  const { receipt } = as('ready', await runtime.run());

  const prompts = runtime.calls.filter(({ step }) => step === 'fix').map(({ prompt }) => prompt);
  expect(prompts).toEqual([
    expect.stringContaining('These tests fail, and did not on the base (1):\n  a.test.js › adds'),
    expect.stringContaining('These tests passed on the base, and did not run (1):\n  a.test.js › adds'),
    expect.any(String),
  ]);
  const { body } = renderReceipt(receipt, { item: 'acme/shop#1', costUsd: 0 });
  expect(body).toMatch(/`npm test` passed in .*, apart from tests that already fail on the base\./);
  expect(body).toContain('The test `a.test.js › calls the internet` fails, as it does on the base.');
});

test('it is found after a retry too, which skips the baseline', async () => {
  const files = {
    'package.json': JSON.stringify({ jest: { transform: {} }, workspaces: [], scripts: { test: `node ${JEST}` } }),
    'a.test.js': suite(30),
  };
  const runtime = newRuntime(block('implement', 'touch b.txt'), { settings: { verify: undefined }, files });
  expect(as('ready', await runtime.retry()).receipt).toMatchObject({
    rounds: 0,
    verify: { gaps: [expect.stringContaining('calls the internet')] },
  });
});

test('a base on which a good part of the tests fail is red', async () => {
  expect(await project(block('implement', 'touch b.txt'), 3).run()).toMatchObject({ cause: 'baseline' });
});
