import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { readConfig } from '../../src/app/config/config.js';
import { openRuntime } from '../../src/app/runtime.js';
import { connectToEngine } from '../../src/sandbox/docker/engine.js';
import { openBox, recordingLog, temporaryDirectory } from '../sandbox/helpers.js';
import { baseImage, describeWithDocker } from '../support/docker.js';

const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });

async function openContainer(maxStepMinutes: number) {
  const config = readConfig({
    APP_ID: '7',
    PRIVATE_KEY: privateKey.export({ type: 'pkcs1', format: 'pem' }).toString(),
    WEBHOOK_SECRET: 'hush',
    ARMATURE_AGENT: 'scripted',
    ARMATURE_BASE_IMAGE: baseImage,
    ARMATURE_DATA_DIR: temporaryDirectory(),
    ARMATURE_MAX_STEP_MINUTES: String(maxStepMinutes),
  });
  const { sandboxes } = await openRuntime(config, recordingLog());
  const id = randomUUID();
  const sandbox = await openBox(sandboxes, { labels: { test: id } });
  const [container] = await (await connectToEngine()).listContainers({ filters: { label: [`test=${id}`] } });
  return { sandbox, minutesLeft: (Number(container!.Labels['armature.end-by']) - Date.now()) / 60_000 };
}

describeWithDocker("a run's container", () => {
  test('outlasts a run in which every step of every fix round takes all of its time', async () => {
    const steps = ['resolve', 'baseline', 'implement', 'checks', ...Array(5).fill(['fix', 'checks']).flat(), 'rulings'];
    expect((await openContainer(60)).minutesLeft).toBeGreaterThan(steps.length * 60);
  });

  test('does not end at once when its lifetime is too long for a timer', async () => {
    const { sandbox } = await openContainer(100_000);
    expect(await sandbox.sh('sleep 1; echo alive')).toBe('alive');
  });
});
