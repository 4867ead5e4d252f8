// How long a box takes to get ready, cold and warm, on 20,000 files with Armature's own dependencies.
// It needs a build, a container engine, npm's registry and conda-forge:  npm run build && node bench/warm-start.js
import { randomBytes } from 'node:crypto';
import { copyFile, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { cpus, hostname, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { pino } from 'pino';
import { z } from 'zod';
import { runtimeVariables } from '../dist/app/config/runtime.js';
import { openRuntime } from '../dist/app/runtime.js';
import { firstFailure } from '../dist/app/work/commands.js';
import { loadProject } from '../dist/app/work/project.js';
import { digestOf } from '../dist/core/digest.js';
import { DEFAULT_CEILING, parseSettings } from '../dist/core/settings/parse.js';
import { createMirrors } from '../dist/git/mirror.js';
import { connectToEngine } from '../dist/sandbox/docker/engine.js';
import { percentile } from './rig.js';

const FILES = 20_000;
const WARM_ROUNDS = 3;
const WANTED = 5;

const root = await mkdtemp(join(tmpdir(), 'armature-bench-'));
const origin = join(root, 'origin');
const git = async (...words) =>
  (await execa('git', ['-c', 'user.name=Ada', '-c', 'user.email=ada@example.com', ...words], { cwd: origin })).stdout;

async function commit() {
  await git('add', '--all');
  await git('commit', '--quiet', '--message', 'Change things');
  return git('rev-parse', 'HEAD');
}

async function makeRepository() {
  for (let at = 0; at < FILES; at++) {
    const directory = join(origin, `src/part-${Math.floor(at / 100)}`);
    await mkdir(directory, { recursive: true });
    await writeFile(join(directory, `${at}.js`), `export default '${randomBytes(1000).toString('hex')}';\n`);
  }
  for (const name of ['package.json', 'package-lock.json', '.gitignore']) {
    await copyFile(new URL(`../${name}`, import.meta.url), join(origin, name));
  }
  await git('init', '--quiet');
  const tip = await commit();
  await writeFile(join(origin, 'src/part-0/0.js'), 'export default 0;\n');
  return { repository: { name: 'acme/large', cloneUrl: origin, commit: tip }, change: await commit() };
}

const { repository, change } = await makeRepository();
const settingsWith = (more) =>
  parseSettings(JSON.stringify({ setup: ['npm ci --ignore-scripts'], ...more }), DEFAULT_CEILING);
const log = pino({ level: 'warn' });
const config = z.object(runtimeVariables).parse({ ...process.env, ARMATURE_AGENT: 'scripted' });
const runtime = await openRuntime({ ...config, ARMATURE_DATA_DIR: root, ARMATURE_MAX_STEP_MINUTES: 60 }, log);
const identity = async () => ({ name: 'Ada', email: 'ada@example.com' });
const mirror = await createMirrors({ directory: join(root, 'mirrors'), identity }).open({
  ...repository,
  token: async () => '',
});
await mirror.fetchCommits([repository.commit, change]);

/** From reading the project to the end of setup, on a commit that is not the snapshot's. */
async function secondsToPrepare(sandbox, settings = settingsWith({})) {
  const deps = { ...runtime, sandboxes: sandbox, log, commits: { mirrorWith: async () => mirror } };
  const assignment = {
    item: 'acme/large#1',
    attempt: 1,
    repository,
    neighbours: [],
    brief: { item: { title: 'Measure' } },
  };
  const start = performance.now();
  const project = await loadProject({ assignment, deps }, repository, settings, []);
  const { workspace, setup } = await project.workspaces.prepare('bench', new AbortController().signal, change, {});
  const seconds = (performance.now() - start) / 1000;
  const check = await workspace.sandbox.run(['sh', '-c', 'node -r zod -e 0 && grep "default 0" src/part-0/0.js']);
  await workspace.sandbox.close();
  if (firstFailure(setup) || check.exitCode !== 0) throw new Error(firstFailure(setup)?.output ?? check.tail);
  return seconds;
}

try {
  const withoutSnapshots = { open: (spec) => runtime.sandboxes.open({ ...spec, warmStart: undefined }) };
  const first = await secondsToPrepare(runtime.sandboxes);
  const cold = await secondsToPrepare(withoutSnapshots);
  const warm = [];
  while (warm.length < WARM_ROUNDS) warm.push(await secondsToPrepare(runtime.sandboxes));
  const tools = settingsWith({ tools: { node: '22', python: '3.13' } });
  const firstWithTools = await secondsToPrepare(runtime.sandboxes, tools);
  const warmWithTools = [];
  while (warmWithTools.length < WARM_ROUNDS) warmWithTools.push(await secondsToPrepare(runtime.sandboxes, tools));

  const median = (times) => percentile(times, 50);
  const shown = (times) => `${median(times).toFixed(1)} s (${times.map((time) => time.toFixed(1)).join(', ')})`;
  const { packages } = JSON.parse(await readFile(join(origin, 'package-lock.json'), 'utf8'));
  const ratio = cold / median(warm);
  console.log(`${FILES} files, ${Object.keys(packages).length - 1} locked packages
${cpus().length} cores (${cpus()[0].model}), load ${loadavg()[1].toFixed(1)}
Clone and setup:           ${cold.toFixed(1)} s
First start, and snapshot: ${first.toFixed(1)} s
Warm start:                ${shown(warm)}
With two tools, first:     ${firstWithTools.toFixed(1)} s
With two tools, warm:      ${shown(warmWithTools)}
A warm start is ${ratio.toFixed(1)} times faster.`);
  if (ratio < WANTED || median(warmWithTools) - median(warm) > 1) process.exitCode = 1;
} finally {
  const docker = await connectToEngine();
  const label = [`armature.owner=${digestOf(hostname(), root)}`];
  for (const { Id } of await docker.listImages({ filters: { label } })) await docker.getImage(Id).remove();
  await rm(root, { recursive: true, force: true });
}
