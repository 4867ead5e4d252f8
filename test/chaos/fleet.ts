// Two real workers on one Redis, each with a disk of its own, and what befalls them.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import type { ServiceProcess } from '../../src/playground/service-process.js';
import type { Stage } from '../support/stage.js';
import type { Dice } from './dice.js';
import { isWrite } from './outages.js';

/** BullMQ's lock lasts ten seconds, and it takes two looks, 2.5 seconds apart, to notice. */
const PAST_A_LEASE_MS = 16_000;
const LONGEST_AMBUSH_MS = 3000;

interface Worker {
  name: string;
  env: Record<string, string>;
  process: ServiceProcess;
}

export class Fleet {
  private constructor(
    private readonly stage: Stage,
    private readonly workers: Worker[],
  ) {}

  /** The stage's own service is the first, and alone is sent webhooks. */
  static async start(stage: Stage) {
    const first = { name: 'the first worker', env: {}, process: stage.service };
    const env = { PORT: String(await getPort()), ARMATURE_DATA_DIR: join(stage.ground.directory, 'second') };
    return new Fleet(stage, [first, { name: 'the second worker', env, process: await stage.start(env) }]);
  }

  /** Resolves when both workers are running again. */
  async suffer(dice: Dice, note: (line: string) => void) {
    const { stage } = this;
    const worker = dice.pick(this.workers)!;
    const mishaps: Record<string, () => Promise<unknown>> = {
      [`${worker.name} is killed`]: async () => {
        await worker.process.stop('SIGKILL');
        worker.process = await stage.start(worker.env);
      },
      [`${worker.name} is frozen`]: async () => {
        worker.process.signal('SIGSTOP');
        await sleep(PAST_A_LEASE_MS);
        worker.process.signal('SIGCONT');
      },
      'Redis is emptied': () => stage.withRedis((redis) => redis.flushall()),
      'the connections to Redis are cut': () =>
        stage.withRedis((redis) => redis.call('CLIENT', 'KILL', 'TYPE', 'normal')),
      'tokens expire': async () => stage.github.expireTokens(),
    };
    const [name, befall] = dice.pick(Object.entries(mishaps))!;
    await this.nextWrite();
    note(name);
    await befall();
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

  get casualties() {
    return this.workers.filter(({ process }) => !process.isAlive).map(({ name }) => name);
  }
}
