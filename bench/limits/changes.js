// An agent's change on its way out of a box, with real git. The peak is that of the worker, not of git.
import { join } from 'node:path';
import { pino } from 'pino';
import { breachOf, MAX_PATCH_MIB } from '../../dist/core/work/guards.js';
import { Gateway } from '../../dist/gateway/gateway.js';
import { patch } from '../../dist/git/contents.js';
import { Git } from '../../dist/git/git.js';
import { Workspace } from '../../dist/git/workspace.js';
import { ProcessSandboxProvider } from '../../dist/sandbox/process.js';

export async function diffOf(kib) {
  const { box, change, close } = await commit(`seq 1000000000 9999999999 | head -c ${kib * 1024}`);
  const git = new Git(join(box.workspace, '.git'));
  const isRefused = async () => !!breachOf([], (await patch(git, change, MAX_PATCH_MIB * 2 ** 20)).truncated);
  return { isRefused, close };
}

export async function bundleOf(kib) {
  const { box, change, close } = await commit(`head -c ${kib * 1024} /dev/urandom`);
  const workspace = new Workspace(box, { url: '', identity: { name: 'a', email: 'a@localhost' } });
  const isRefused = async () => (await workspace.collect({ from: change.base, message: 'm', flatten: false })).trimmed;
  return { isRefused, close };
}

/** A box whose last commit adds a small file, and what `print` prints. */
async function commit(print) {
  const log = pino({ enabled: false });
  const box = await new ProcessSandboxProvider((spec) => new Gateway(spec, { log })).open({
    labels: {},
    repositories: {},
  });
  const script = `
    git init -q; git config user.name a; git config user.email a@localhost; git config core.compression 0
    git commit -q --allow-empty -m base; git rev-parse HEAD
    echo small > small; ${print} > large; git add .; git commit -q -m change; git rev-parse HEAD`;
  const [base, head] = (await box.run(['sh', '-ec', script])).stdout.toString().split('\n');
  return { box, change: { base, head }, close: () => box.close() };
}
