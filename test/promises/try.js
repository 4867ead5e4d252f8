// Takes out the code behind each promise, in a copy of the project, and expects its test to fail on an assertion.
// Usage: npm run promises [-- <the number of a promise, or a clause>…]
import { cp, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { REMOVALS } from './removals.js';

const PROJECT = fileURLToPath(new URL('../../', import.meta.url));
const PARTS = ['src', 'test', 'scripts', 'docker', 'app.yml', 'package.json', 'tsconfig.json', 'jest.config.js'];
const CAUGHT = 'caught';

const copy = await mkdtemp(join(tmpdir(), 'armature-promises-'));
const inCopy = execa({ cwd: copy, reject: false, all: true });

/** The results of the tests whose titles hold `title`. */
async function runTests({ test, title }) {
  // Only scenarios run the built service.
  if (test.startsWith('scenarios/')) await inCopy({ reject: true })`npm run --silent build`;
  const pattern = title.replace(/[^\w ]/g, '\\$&');
  const options = ['--json', '--runInBand', '--forceExit', '--cacheDirectory=.cache', '--reporters=default'];
  const { stdout } = await inCopy`npm run --silent jest -- test/${test}.test.ts -t ${pattern} ${options}`;
  const results = stdout ? JSON.parse(stdout).testResults.flatMap((file) => file.assertionResults) : [];
  return results.filter(({ status }) => status !== 'pending');
}

const passes = new Map();

async function passesAsItIs(removal) {
  const key = `${removal.test} ${removal.title}`;
  if (!passes.has(key)) {
    const results = await runTests(removal);
    passes.set(key, results.length > 0 && results.every(({ status }) => status === 'passed'));
  }
  return passes.get(key);
}

async function verdictOn(removal) {
  const path = join(copy, 'src', removal.file);
  const source = await readFile(path, 'utf8').catch(() => '');
  const pieces = source.split(removal.text);
  if (pieces.length !== 2) return `DOES NOT APPLY: its text is in the file ${pieces.length - 1} times`;
  if (!(await passesAsItIs(removal))) return 'NOT TRIED: its test is missing, skipped or failing';

  await writeFile(path, pieces.join(removal.replacement));
  const results = await runTests(removal).finally(() => writeFile(path, source));
  const failures = results.flatMap(({ failureMessages }) => failureMessages);
  if (failures.some((message) => /^(Error: )?\S*expect\(/.test(message))) return CAUGHT;
  if (results.length > 0 && failures.length === 0) return 'SURVIVES';
  return `FAILS ON NO ASSERTION: ${failures[0]?.split('\n')[0] ?? 'the test did not load'}`;
}

try {
  await Promise.all(PARTS.map((part) => cp(join(PROJECT, part), join(copy, part), { recursive: true })));
  await symlink(join(PROJECT, 'node_modules'), join(copy, 'node_modules'));
  const wanted = process.argv.slice(2);
  const chosen = REMOVALS.filter(
    ({ promise, clause }) => wanted.length === 0 || wanted.some((word) => word === `${promise}` || word === clause),
  );
  let caught = 0;
  for (const removal of chosen) {
    const verdict = await verdictOn(removal);
    if (verdict === CAUGHT) caught++;
    console.log(`${removal.promise}. ${removal.clause} (${removal.file}): ${verdict}`);
  }
  console.log(`${caught} of ${chosen.length} removals were caught.`);
  if (caught === 0 || caught < chosen.length) process.exitCode = 1;
} finally {
  await rm(copy, { recursive: true, force: true });
}
