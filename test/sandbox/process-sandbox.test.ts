import { existsSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { ProcessSandboxProvider } from '../support/sandboxes.js';
import { eventually, openBox, recordingLog, startWorker } from './helpers.js';

const open = () => openBox(new ProcessSandboxProvider({ log: recordingLog() }));

async function isRunning(pid: string) {
  const { stdout } = await execa('ps', ['-o', 'stat=', '-p', pid], { reject: false });
  return /^\s*[^Z\s]/.test(stdout);
}

test("a command sees none of the worker's environment but PATH", async () => {
  const names = (await (await open()).sh('env')).split('\n').map((line) => line.split('=')[0]!);
  const setByTheShell = ['PWD', 'OLDPWD', 'SHLVL', '_'];
  expect(names.filter((name) => !setByTheShell.includes(name)).sort()).toEqual(['HOME', 'PATH']);
});

test('closing ends what earlier commands left running and deletes the files', async () => {
  const box = await open();
  const pid = await box.sh('mkdir locked; touch locked/file; chmod 500 locked; sleep 600 >/dev/null 2>&1 & echo $!');
  expect(await isRunning(pid)).toBe(true);

  await box.close();
  expect([existsSync(box.workspace), existsSync(box.home)]).toEqual([false, false]);
  await eventually(async () => expect(await isRunning(pid)).toBe(false));
});

test('its processes and files go when the worker is killed', async () => {
  const { worker, printed } = await startWorker('process', 'sleep 600 & echo $! $PWD; wait');
  const [pid, workspace] = printed.split(' ') as [string, string];
  expect([await isRunning(pid), existsSync(workspace)]).toEqual([true, true]);

  worker.kill('SIGKILL');
  await eventually(async () => expect([await isRunning(pid), existsSync(workspace)]).toEqual([false, false]));
});
