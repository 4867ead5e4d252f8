import { randomBytes } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import type { SandboxProvider } from '../../src/core/ports.js';
import type { GatewayOptions } from '../../src/gateway/gateway.js';
import { baseImage, describeWithDocker } from '../support/docker.js';
import { DockerSandboxProvider, ProcessSandboxProvider } from '../support/sandboxes.js';
import { bareRepository, mockModel, openBox, recordingLog, recordingMeter } from './helpers.js';

describe('a box of processes', () => keepsTheContract((options) => new ProcessSandboxProvider(options)));
describeWithDocker('a container', () =>
  keepsTheContract((options) => new DockerSandboxProvider({ ...options, baseImage })),
);

function keepsTheContract(create: (options: GatewayOptions) => SandboxProvider) {
  const open = (spec = {}, options = {}) => openBox(create({ log: recordingLog(), ...options }), spec);

  test("starts in an empty workspace, with a home beside it that holds at most Node's headers", async () => {
    const box = await open();
    expect(
      await box.sh(
        'pwd; echo $HOME; ls -A; find $HOME -mindepth 1 ! -name .cache ! -path "*/.cache/node-gyp*"; touch a $HOME/b',
      ),
    ).toBe(`${box.workspace}\n${box.home}`);
    expect(box.home.startsWith(box.workspace)).toBe(false);
  });

  test('shares files between its commands and with no other box', async () => {
    const [one, other] = await Promise.all([open(), open()]);
    await one.sh('echo kept > note');
    expect([await one.sh('cat note'), await other.sh('ls')]).toEqual(['kept', '']);
  });

  test('answers the exit code and keeps the two streams apart', async () => {
    const result = await (await open()).run(['sh', '-c', 'echo out; echo err >&2; exit 3']);
    expect(result).toMatchObject({ exitCode: 3, stdoutTruncated: false });
    expect(String(result.stdout)).toBe('out\n');
    expect(result.tail.trim().split('\n').sort()).toEqual(['err', 'out']);
  });

  test('passes arguments and environment as they are', async () => {
    const box = await open();
    const awkward = '$(echo no) "x" ; ü 🙂\n*';
    const { stdout } = await box.run(['sh', '-c', 'printf "%s|%s" "$1" "$VALUE"', 'sh', awkward], {
      env: { VALUE: awkward },
    });
    expect(String(stdout)).toBe(`${awkward}|${awkward}`);
  });

  test('treats a missing program and a killed command as exit codes', async () => {
    const box = await open();
    expect(await box.run(['no-such-tool'])).toMatchObject({
      exitCode: 127,
      tail: expect.stringContaining('no-such-tool'),
    });
    expect((await box.run(['sh', '-c', 'kill -s KILL $$'])).exitCode).toBe(137);
    expect(await box.sh('echo alive')).toBe('alive');
  });

  test('carries megabytes of binary in and out unchanged', async () => {
    const input = randomBytes(8_000_000);
    const { stdout, stdoutTruncated } = await (await open()).run(['cat'], { input, maxStdoutBytes: input.length });
    expect([stdout.equals(input), stdoutTruncated]).toEqual([true, false]);
  });

  test('does not mind a command that leaves its input unread', async () => {
    const result = await (await open()).run(['sh', '-c', 'exit 4'], { input: randomBytes(8_000_000) });
    expect(result.exitCode).toBe(4);
  });

  test('keeps only the start and the end of long output, but shows all of it', async () => {
    let seen = 0;
    const result = await (await open()).run(['sh', '-c', 'head -c 3000000 /dev/zero; printf end'], {
      onOutput: (chunk) => {
        seen += chunk.length;
      },
    });
    expect([seen, result.stdout.length, result.stdoutTruncated]).toEqual([3_000_003, 1024 * 1024, true]);
    expect([result.tail.length, result.tail.slice(-3)]).toEqual([16 * 1024, 'end']);
  });

  test('returns from a command that leaves a process behind, and lets that run on', async () => {
    const box = await open();
    await box.sh('sleep 600 & echo $! > pid');
    expect(await box.sh('kill -0 $(cat pid); echo running')).toBe('running');
  });

  test('closes when a run is aborted, and rejects with the reason', async () => {
    const box = await open();
    const stop = new AbortController();
    const reason = new Error('Stopped by a person');
    const run = box.run(['sh', '-c', 'trap "" TERM; echo up; sleep 600'], {
      signal: stop.signal,
      onOutput: () => stop.abort(reason),
    });
    await expect(run).rejects.toBe(reason);
    await expect(box.run(['true'])).rejects.toThrow('The box is closed.');
    await box.close();
  });

  test('rejects a run that is closed under it, rather than inventing an exit code', async () => {
    const box = await open();
    await expect(box.run(['sh', '-c', 'echo up; sleep 600'], { onOutput: box.close })).rejects.toThrow();
  });

  test('fetches a commit by its id through the gateway', async () => {
    const { directory, looseCommit } = await bareRepository();
    const box = await open({ repositories: { origin: directory } });
    const fetched = await box.sh(`
      git init -q -b main; git fetch -q ${box.gatewayUrl}/git/origin ${looseCommit}
      git checkout -q FETCH_HEAD; wc -c < noise`);
    expect(fetched).toBe('2000000');
  });

  test('has settled a model request that was under way by the time it has closed', async () => {
    const { provider } = await mockModel(() => ({ interrupt: 'hang' }));
    const meter = recordingMeter();
    const box = await open({ meter }, { anthropic: provider });
    const body = JSON.stringify({ model: 'claude-sonnet-5', max_tokens: 1000, stream: true, messages: [] });
    const ask = `fetch('${box.gatewayUrl}/anthropic/v1/messages', { method: 'POST', body: '${body}' })
      .then(async (reply) => { for await (const chunk of reply.body) console.log(chunk.length); })`;

    await expect(box.run(['node', '-e', ask], { onOutput: box.close })).rejects.toThrow();
    expect(meter.settled).toEqual([(100 * 2 + 1000 * 10) / 1e6]);
  });
}
