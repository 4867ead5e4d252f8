// Two real workers on one Redis, each with a disk of its own, and the failures that hit them.
import { readdirSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import type { ServiceProcess } from '../../src/playground/service-process.js';
import { connectToEngine } from '../../src/sandbox/docker/engine.js';
import { eventually } from '../support/eventually.js';
import type { Stage } from '../support/stage.js';
import type { Dice } from './dice.js';
import { isWrite } from './outages.js';
import { mayRestartEngine, restartEngine, restartRedis } from './restarts.js';

/** BullMQ's lock lasts ten seconds, and it takes two checks, 2.5 seconds apart, to notice. */
const PAST_A_LEASE_MS = 16_000;
const LONGEST_AMBUSH_MS = 3000;

interface Worker {
  name: string;
  env: Record<string, string>;
  process: ServiceProcess;
}

/** A worker refuses to start while the engine is away, and a supervisor would try again. */
const startWorker = (stage: Stage, env: Worker['env']) => eventually(() => stage.start(env), 120_000);

export class Fleet {
  private constructor(
    private readonly stage: Stage,
    private readonly workers: Worker[],
    private readonly scratch: string,
  ) {}

  /** The first worker alone is sent webhooks. */
  static async start(stage: Stage) {
    const { directory } = stage.ground;
    const TMPDIR = join(directory, 'scratch');
    await mkdir(TMPDIR);
    const second = { TMPDIR, PORT: String(await getPort()), ARMATURE_DATA_DIR: join(directory, 'second') };
    const start = async (name: string, env: Worker['env']) => ({ name, env, process: await startWorker(stage, env) });
    const workers = await Promise.all([start('the first worker', { TMPDIR }), start('the second worker', second)]);
    return new Fleet(stage, workers, TMPDIR);
  }

  /** Resolves when everything is running again. */
  async suffer(dice: Dice, note: (line: string) => void) {
    const { stage } = this;
    const worker = dice.pick(this.workers)!;
    const mishaps: Record<string, () => Promise<unknown>> = {
      [`${worker.name} is killed`]: async () => {
        await worker.process.stop('SIGKILL');
        worker.process = await startWorker(stage, worker.env);
      },
      [`${worker.name} is frozen`]: async () => {
        worker.process.signal('SIGSTOP');
        await sleep(PAST_A_LEASE_MS);
        worker.process.signal('SIGCONT');
      },
      'Redis is emptied': () => stage.withRedis((redis) => redis.flushall()),
      'tokens expire': async () => stage.github.expireTokens(),
      ...(stage.ground.redisIsDurable && {
        'Redis is killed, and restarted from its files': () => restartRedis(stage),
      }),
      ...(this.hasContainers && mayRestartEngine() && { 'the engine is restarted': restartEngine }),
    };
    const [name, befall] = dice.pick(Object.entries(mishaps))!;
    await this.nextWrite();
    note(name);
    await befall();
  }

  get casualties() {
    return this.workers.filter(({ process }) => !process.isAlive).map(({ name }) => name);
  }

  /** Containers in any state, or the directories that stand in for them. */
  async sandboxes() {
    if (!this.hasContainers) return readdirSync(this.scratch).filter((name) => name.startsWith('armature-box-'));
    const containers = await (await connectToEngine()).listContainers({ all: true, filters: { label: ['item'] } });
    return containers
      .filter(({ Labels }) => Labels.item?.includes(`/${this.stage.prefix}-`))
      .map(({ State, Labels }) => `${Labels.item} ${Labels.step} is ${State}`);
  }

  private get hasContainers() {
    return this.stage.ground.env.ARMATURE_SANDBOX === 'docker';
  }

  /** The worst moment for a mishap is while a write is on its way. */
  private async nextWrite() {
    let stopWatching = () => {};
    const seen = new Promise<void>((resolve) => {
      stopWatching = this.stage.github.intercept((request) => void (isWrite(request) && resolve()));
    });
    await Promise.race([seen, sleep(LONGEST_AMBUSH_MS)]);
    stopWatching();
  }
}
