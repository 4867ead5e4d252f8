import type { Redis } from 'ioredis';
import { digestOf } from '../core/digest.js';
import type { Repository } from '../core/facts.js';
import type { RepoName } from '../core/refs.js';
import { keyOf, RETENTION_SECONDS, readJson } from './redis.js';

/** What sweeps have seen, so that they act only on what has changed. */
export class ChangeDetector {
  constructor(
    private readonly redis: Redis,
    /** When this value changes, everything counts as changed. */
    private readonly generation: string,
    /** Anything also counts as changed once this long has passed since it was acted on. */
    private readonly keepMs: number,
  ) {}

  /**
   * Calls `act` with the things that have changed. Each change is reported twice in a row, because GitHub's times are
   * only to the second and its reads can lag. Nothing counts as seen until `act` has succeeded.
   */
  async onChanged<Thing>(
    things: Thing[],
    describe: (thing: Thing) => { name: string; snapshot: unknown },
    act: (changed: Thing[]) => Promise<unknown>,
  ): Promise<void> {
    const compared = await Promise.all(
      things.map(async (thing) => {
        const { name, snapshot } = describe(thing);
        const [key, once] = [keyOf('sighting', name), digestOf(this.generation, snapshot)];
        const [last, twice] = [await this.redis.get(key), `${once} twice`];
        return last === twice ? [] : { thing, key, seen: last === once ? twice : once };
      }),
    );
    const changed = compared.flat();
    if (changed.length === 0) return;
    await act(changed.map(({ thing }) => thing));
    await Promise.all(changed.map(({ key, seen }) => this.redis.set(key, seen, 'PX', this.keepMs)));
  }

  async saveRepository(repository: Repository): Promise<void> {
    await this.redis.set(keyOf('repository', repository.name), JSON.stringify(repository), 'EX', RETENTION_SECONDS);
  }

  repository(name: RepoName): Promise<Repository | undefined> {
    return readJson(this.redis, keyOf('repository', name));
  }
}
