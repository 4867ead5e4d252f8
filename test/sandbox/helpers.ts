import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterEach } from '@jest/globals';
import { execa } from 'execa';
import type { SandboxProvider, SandboxSpec } from '../../src/core/ports.js';
import { type ModelRequest, type Script, startMockModel } from '../support/mock-model.js';

export { eventually } from '../support/eventually.js';

export const API_KEY = 'sk-ant-only-the-gateway-knows-this';

const cleanups: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

export function afterTest(cleanup: () => unknown) {
  cleanups.push(cleanup);
}

export function temporaryDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'armature-test-'));
  afterTest(() => rmSync(directory, { recursive: true }));
  return directory;
}

export function recordingLog() {
  const entries: object[] = [];
  const record = (fields: object, message: string) => void entries.push({ ...fields, message });
  const log = { entries, debug: record, info: record, warn: record, error: record, child: () => log };
  return log;
}

export function recordingMeter(budget = 20) {
  const reserved: number[] = [];
  const settled: number[] = [];
  async function reserve(usd: number) {
    reserved.push(usd);
    if (settled.reduce((sum, each) => sum + each, usd) > budget) return undefined;
    return { settle: async (cost: number) => void settled.push(cost) };
  }
  return { reserved, settled, reserve };
}

export async function mockModel(script: (request: ModelRequest) => Script | Promise<Script> = () => ({})) {
  const model = await startMockModel(script);
  afterTest(model.close);
  return { ...model, provider: { apiKey: API_KEY, baseUrl: model.url } };
}

export async function openBox(sandbox: SandboxProvider, spec: Partial<SandboxSpec> = {}) {
  const box = await sandbox.open({ labels: {}, repositories: {}, ...spec });
  afterTest(box.close);
  const sh = async (script: string) => (await box.run(['sh', '-ec', script])).tail.trim();
  return { ...box, sh };
}

export function shell(cwd: string) {
  const env = { PATH: process.env.PATH, HOME: cwd, GIT_CONFIG_NOSYSTEM: '1' };
  return (script: string) => execa('sh', ['-ec', script], { cwd, env, extendEnv: false, reject: false, all: true });
}

/** A bare repository with one commit on main, and one with 2 MB of noise that no ref points to. */
export async function bareRepository() {
  const root = temporaryDirectory();
  const { stdout } = await shell(root)(`
    git config --global user.name Ada; git config --global user.email ada@example.com
    git init -q --bare -b main bare.git; git init -q -b main work; cd work
    echo hello > README; git add .; git commit -qm First; git push -q ../bare.git main
    head -c 2000000 /dev/urandom > noise; git add .; git commit -qm Loose
    git push -q ../bare.git main:loose; git push -q ../bare.git :loose; git rev-parse HEAD`);
  return { directory: join(root, 'bare.git'), looseCommit: stdout };
}

/** Starts a worker of its own, and answers once its box is running `script` and that has printed something. */
export async function startWorker(kind: 'docker' | 'process', script: string, labels = {}) {
  const path = fileURLToPath(new URL('worker.js', import.meta.url));
  const worker = spawn(process.execPath, [path, kind, script, JSON.stringify(labels)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  afterTest(() => worker.kill('SIGKILL'));
  const [printed] = await once(worker.stdout, 'data');
  return { worker, printed: String(printed).trim() };
}
