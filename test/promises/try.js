// Takes out the code behind each promise, in a copy of the project, and expects its test to fail on an assertion.
// Usage: npm run promises [-- <the number of a promise, or a clause>…]
// With --check, it only checks that each removal still applies and that its test exists.
import { cp, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { REMOVALS } from './removals.js';

const PROJECT = fileURLToPath(new URL('../../', import.meta.url));
const PARTS = ['src', 'test', 'scripts', 'docker', 'app.yml', 'package.json', 'tsconfig.json', 'jest.config.js'];
const CAUGHT = 'caught';

const testFileOf = ({ test }) => `test/${test}.test.ts`;
const patternOf = ({ title }) => title.replace(/[^\w ]/g, '\\$&');
const nameOf = ({ promise, clause, file }) => `${promise}. ${clause} (${file})`;

/** Runs Jest in a directory, and returns its result for each file. */
async function jest(cwd, words) {
  const options = ['--json', '--forceExit', '--reporters=default'];
  const { stdout } = await execa({ cwd, reject: false })`npm run --silent jest -- ${words} ${options}`;
  return stdout ? JSON.parse(stdout).testResults : [];
}

/** Returns why a removal does not apply, or undefined if it does. */
async function mismatchOf({ file, text }) {
  const source = await readFile(join(PROJECT, 'src', file), 'utf8').catch(() => undefined);
  if (source === undefined) return 'DOES NOT APPLY: its file is missing';
  const times = source.split(text).length - 1;
  return times === 1 ? undefined : `DOES NOT APPLY: its text is in the file ${times} times`;
}

/** Returns how many removals are up to date. */
async function check(removals) {
  // Many titles are made from tables, so Jest has to load the files to list them.
  const files = await jest(PROJECT, [...new Set(removals.map(testFileOf)), '--collectTests']);
  let upToDate = 0;
  for (const removal of removals) {
    const tests = files.find(({ name }) => name === join(PROJECT, testFileOf(removal)))?.assertionResults ?? [];
    const hasTest = tests.some(({ fullName }) => new RegExp(patternOf(removal), 'i').test(fullName));
    const faults = [await mismatchOf(removal), !hasTest && `NO TEST: "${removal.title}" in ${testFileOf(removal)}`];
    for (const fault of faults.filter(Boolean)) console.log(`${nameOf(removal)}: ${fault}`);
    if (!faults.some(Boolean)) upToDate++;
  }
  return upToDate;
}

/** Returns the results of the tests whose titles hold the removal's. */
async function runTests(copy, removal) {
  // Only scenarios run the built service.
  if (removal.test.startsWith('scenarios/')) await execa({ cwd: copy, all: true })`npm run --silent build`;
  const words = [testFileOf(removal), '-t', patternOf(removal), '--runInBand', '--cacheDirectory=.cache'];
  const files = await jest(copy, words);
  return files.flatMap((file) => file.assertionResults).filter(({ status }) => status !== 'pending');
}

const passes = new Map();

async function passesAsItIs(copy, removal) {
  const key = `${removal.test} ${removal.title}`;
  if (!passes.has(key)) {
    const results = await runTests(copy, removal);
    passes.set(key, results.length > 0 && results.every(({ status }) => status === 'passed'));
  }
  return passes.get(key);
}

async function verdictOn(copy, removal) {
  if (!(await passesAsItIs(copy, removal))) return 'NOT TRIED: its test is missing, skipped or failing';

  const path = join(copy, 'src', removal.file);
  const source = await readFile(path, 'utf8');
  await writeFile(path, source.split(removal.text).join(removal.replacement));
  const results = await runTests(copy, removal).finally(() => writeFile(path, source));
  const failures = results.flatMap(({ failureMessages }) => failureMessages);
  if (failures.some((message) => /^(Error: )?\S*expect\(/.test(message))) return CAUGHT;
  if (results.length > 0 && failures.length === 0) return 'SURVIVES';
  return `FAILS ON NO ASSERTION: ${failures[0]?.split('\n')[0] ?? 'the test did not load'}`;
}

/** Returns how many removals their tests caught. */
async function tryEach(removals) {
  const copy = await mkdtemp(join(tmpdir(), 'armature-promises-'));
  try {
    await Promise.all(PARTS.map((part) => cp(join(PROJECT, part), join(copy, part), { recursive: true })));
    await symlink(join(PROJECT, 'node_modules'), join(copy, 'node_modules'));
    let caught = 0;
    for (const removal of removals) {
      const verdict = (await mismatchOf(removal)) ?? (await verdictOn(copy, removal));
      if (verdict === CAUGHT) caught++;
      console.log(`${nameOf(removal)}: ${verdict}`);
    }
    return caught;
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}

const { values, positionals: wanted } = parseArgs({ options: { check: { type: 'boolean' } }, allowPositionals: true });
const chosen = REMOVALS.filter(
  ({ promise, clause }) => wanted.length === 0 || wanted.some((word) => word === `${promise}` || word === clause),
);
const good = await (values.check ? check(chosen) : tryEach(chosen));
console.log(`${good} of ${chosen.length} removals ${values.check ? 'apply and have a test' : 'were caught'}.`);
if (good === 0 || good < chosen.length) process.exitCode = 1;
